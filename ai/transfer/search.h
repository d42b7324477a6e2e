// Searches for the firing schedule that ends a board with the most cells.
#pragma once

#include "ai/transfer/rehearsal.h"

typedef struct {
    int16_t step, wire; // the step counts from the start of play
} pf_shot;

// Shots in the order of time, with enough steps between them to walk from the park.
typedef struct {
    int16_t count;
    int16_t lead; // what the search expects of it
    pf_shot shots[PF_MAX_SHOTS];
} pf_schedule;

// What a schedule must keep to.
typedef struct {
    int now, end, shots;
    int life;                     // steps before a wire can be fired on again
    int16_t walk[PF_MAX_WIRES];   // moves from the park
    int16_t reach[PF_MAX_WIRES];  // the first step at which the cursor can be on a wire
    int16_t cold[PF_MAX_WIRES];   // the first step at which a wire's shot has ended
    uint8_t useful[PF_MAX_WIRES]; // the wires that lead to a cell
    int useful_count;
} pf_shot_limits;

// Those of a seat in a duel in play.
pf_shot_limits pf_shot_limits_of(const pf_duel *duel, int seat);

// Makes a small random change to a schedule, which stays playable. The seat must have a shot, and a
// wire that leads to a cell.
void pf_schedule_change(pf_schedule *schedule, const pf_shot_limits *bounds, pf_rng *rng);

// The move towards a shot. It waits where it is until it is time to walk.
uint16_t pf_shot_move(pf_shot next, int now, int cursor, int wires);

// The same for a schedule's first shot, which it takes out when it fires.
uint16_t pf_schedule_follow(pf_schedule *schedule, const pf_duel *duel, int seat);

// What a search is up against.
typedef struct {
    const pf_duel *duel; // in play
    int seat;
    const pf_duel_habit *model; // of the foe, as for pf_rehearsal_init
    const pf_robot *foe;
} pf_search;

// Improves a schedule, which may be empty or out of date, by playing about `simulations` boards
// out. The result can be played from the seat's position.
void pf_search_improve(const pf_search *search, pf_schedule *schedule, int simulations,
                       pf_rng *rng);
