// The pots that play can reach are numbered as *levels*, and each level has 64 unknowns, one for
// each place of the reels. A win climbs many levels, but a loss drops only a few. So, going down
// from the top, each level's unknowns can be written in terms of the few levels just below it, and
// the bottom level's are plain numbers. This is block elimination; unlike iteration, it is no
// slower for a fair machine, whose episodes are very long.
//
// A *form* is such an expression: 64 coefficients for each of `drop` levels, the highest first, and
// then a constant for each of the three results.
#pragma once

#include "ai/slots/solve/ruin.h"
#include "sim/simd/level.h"

enum {
    PF_RUIN_BUST,
    PF_RUIN_PULLS,
    PF_RUIN_GAIN,
    PF_RUIN_CONSTANTS = 4
}; // one is spare, so that rows stay aligned

typedef struct {
    int64_t unit;          // points between levels
    int64_t levels, start; // how many there are, and the one that play starts on
    int64_t
        moves[PF_REEL_PLACES]; // the levels that a pull to each place climbs; negative for a loss
    size_t drop;               // the most levels that a loss passes while play goes on
    size_t kept;               // solved levels that a win can still reach, and one more
    size_t width;              // of a form
} pf_ruin_ladder;

typedef struct {
    const pf_ruin *ruin;
    const pf_matrix *spin;
    pf_ruin_ladder shape;
    double *solved;    // 64 forms for each of the last `kept` levels
    double *equations; // 64 rows: coefficients for the level in hand, and then a form
    double *form, *start_form;
} pf_ruin_elimination;

// Solves the next level down, and takes `start_form` past it. False if it has no single solution.
typedef bool pf_ruin_eliminator(const pf_ruin_elimination *work, int64_t level);
PF_SIMD_DECLARE(pf_ruin_eliminator, pf_ruin_eliminate);
