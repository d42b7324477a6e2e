// The game `ladder`: from 001 to 999 by a series of duels, for one seat.
#pragma once

#include "sim/transfer/options.h"
#include "sim/transfer/robots.h"
#include "sim/transfer/ship.h"

typedef struct {
    pf_ladder_view view;
    pf_rng rng, robot_rng;
    pf_robot robot;
} pf_ladder;

extern const pf_game pf_game_ladder;

// The ship that the game's options stand for.
static inline pf_ship pf_ladder_ship(const pf_options *options) {
    return pf_ship_new(options->values[PF_LADDER_MARAUDER_SHOTS],
                       options->values[PF_LADDER_MARAUDER_POINTS]);
}

// The robots' own luck in the episode with this seed.
static inline pf_rng pf_ladder_robot_stream(uint64_t seed) {
    return pf_rng_seed(pf_seed_derive(seed, 0));
}

// Fills in the game's metrics.
void pf_ladder_measure(const pf_ship *ship, pf_sample *samples);
