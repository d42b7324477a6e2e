// Small random designs that mix every feature, and their rules written out again from the manual.
#pragma once

#include "sim/core/asset.h"
#include "tests/support/test.h"

enum {
    SKETCH_REELS = 5,
    SKETCH_ROWS = 3,
    SKETCH_STOPS = 9,
    SKETCH_SYMBOLS = 6,
    SKETCH_LINES = 40,
    SKETCH_NONE = -1
};

typedef struct {
    int stops[SKETCH_REELS];
    unsigned shows[SKETCH_REELS][SKETCH_STOPS]; // a bit for each symbol
    int weights[SKETCH_REELS][SKETCH_STOPS];
    int wild, wild_multiplier, multiplier;
} sketch_spin;

typedef struct {
    int reels, rows, cost, lines, scatter;
    bool ways, patterns, weighted, cascades;
    int line[SKETCH_LINES][SKETCH_REELS]; // rows; or for a pattern, bits as in `shows`
    int pattern_pays[SKETCH_LINES], pays[SKETCH_SYMBOLS][SKETCH_REELS + 1];
    int scatter_pays[4], free_spins[4], multipliers[3]; // the last of each stands for the rest
    sketch_spin spins[2];                               // paid and free
} sketch;

// Makes the design of a seed, and appends its file.
sketch sketch_make(uint64_t seed, pf_buffer *json);

typedef struct {
    int64_t pay, free_spins;
    bool endless;
} sketch_result;

// Plays a spin of one kind from these stops.
sketch_result sketch_play(const sketch *design, int kind, const int *stops);
