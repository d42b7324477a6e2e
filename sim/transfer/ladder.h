// The game `ladder`: from 001 to 999 by a series of duels, for one seat.
#pragma once

#include "sim/transfer/options.h"
#include "sim/transfer/robots.h"
#include "sim/transfer/ship.h"

// After the duel's actions, one attacks each droid but 001: this plus its index into pf_droids.
enum { PF_LADDER_TAKE = PF_DUEL_ACTIONS - 1, PF_LADDER_ACTIONS = PF_LADDER_TAKE + PF_DROIDS };

typedef struct {
    pf_duel duel; // the last one; its count of boards runs on from duel to duel
    pf_ship ship;
    uint16_t steps_left; // in which to pick a target
    uint16_t cursor;     // an index into pf_droids
} pf_ladder_view;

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
