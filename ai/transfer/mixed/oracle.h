// Best replies to a mixture of the foe's plans, and an equilibrium of plans by the double oracle
// method (McMahan, Gordon and Blum, 2003). Every SIMD level gives the same results.
#pragma once

#include "ai/transfer/mixed/plan.h"

enum {
    PF_POOL_PLANS = 32,
    PF_WIN_WORTH = 224, // and a little more for each cell, so that a lost board is kept close
};

// Plans, and how often each is played.
typedef struct {
    pf_plan plans[PF_POOL_PLANS];
    uint8_t weights[PF_POOL_PLANS];
} pf_mixture;

// What a side is up against: the marks of some of the foe's plans, laid out to be met all at once.
typedef struct {
    int8_t marks[PF_MAX_WIRES][PF_POOL_PLANS]; // less 128
    int8_t gains[PF_MAX_WIRES]
                [PF_POOL_PLANS]; // the cells won, or lost, by painting later than that
    int8_t cells[PF_POOL_PLANS]; // the side's own, if it paints nothing later
    uint8_t weights[PF_POOL_PLANS];
} pf_rivals;

// Puts the marks of one of the foe's plans in a place.
void pf_rivals_set(pf_rivals *rivals, int place, const pf_outlook *own, const pf_outlook *foe,
                   pf_column marks);

// A side's search for a reply.
typedef struct {
    const pf_outlook *side;
    const pf_rivals *rivals;
    size_t rival_sets;
    uint8_t worths[PF_MAX_WIRES]; // of ending with so many cells; 16 are worth what 15 are
} pf_reply;

// Sets `worths`. A draw leads to a new board, which the side wins with this chance.
void pf_reply_set_worths(pf_reply *reply, double draw_chance);

// A fair guess at that chance, between good players.
double pf_duel_new_board_chance(const pf_duel *duel, int seat);

// The game between both sides' plans.
typedef struct {
    const pf_outlook *sides; // by seat
    double draw_chance;      // seat 0's
    // Optional. What one seat suspects that its foe will really do. It plays as if the foe did that
    // with the chance of these weights against 255, and else played its best: a restricted Nash
    // response (Johanson, Zinkevich and Bowling, 2007).
    const pf_rivals *suspects;
    int seat;
} pf_plan_game;

typedef struct {
    // Improves a plan by so many small random changes, and gives its weighted sum of worths.
    int32_t (*improve)(const pf_reply *reply, pf_plan *plan, int tries, pf_rng *rng);

    // Improves both seats' mixtures, which may be zeroed or from an earlier step, for at most so
    // many rounds. It gives what the board is then worth to its `seat`.
    float (*balance)(const pf_plan_game *game, pf_mixture mixtures[2], int rounds, pf_rng *rng);
} pf_oracle;
PF_SIMD_DECLARE(const pf_oracle, pf_oracle);

// Draws one of a mixture's plans.
pf_plan pf_mixture_draw(const pf_mixture *mixture, pf_rng *rng);

// Whether the end is so near that a seat may have to move now.
bool pf_duel_is_closing(const pf_duel *duel, int seat);
