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
