// One turn of `take-it`, weighed for all 64 places of the reels at once.
#pragma once

#include "ai/slots/policies.h"
#include "sim/simd/level.h"

// Four values, one for each symbol on reel 1, and a mask over them.
typedef double pf_quad __attribute__((vector_size(32), aligned(32)));
typedef int64_t pf_quad_mask __attribute__((vector_size(32), aligned(32)));

// Seat 0's chance to win, by the middle reel and then reel 3.
typedef struct {
    pf_quad at[PF_SYMBOLS][PF_SYMBOLS];
} pf_reel_values;

// A machine, laid out for weighing. Steps are counted modulo 4.
typedef struct {
    pf_quad spin[PF_SYMBOLS], go_on[PF_SYMBOLS]; // the chance of so many steps, four times over
    pf_quad split[PF_SYMBOLS][PF_SYMBOLS];       // by reel 3's gain, then the middle reel's steps
    pf_quad_mask outer_pair[PF_SYMBOLS];         // by reel 3
    pf_quad_mask pair[PF_SYMBOLS][PF_SYMBOLS], triple[PF_SYMBOLS][PF_SYMBOLS]; // when uncovered
    pf_quad_mask nibbles[16]; // a mask for each four bits of a pf_take_choices
} pf_covered_machine;

typedef struct {
    const pf_reel_values *taken[2];     // after winning nothing, or a pair
    const pf_reel_values *uncovered[3]; // or a triple
    enum { PF_CHOOSES_HIGH, PF_CHOOSES_LOW, PF_CHOOSES_AS_TOLD, PF_CHOOSES_BY_COIN } way;
    const pf_take_choices *told;
} pf_covered_turn;

// Lays a machine out.
void pf_covered_machine_make(const pf_take_rules *rules, pf_covered_machine *machine);

// Its builds for the SIMD levels agree to the last bit.
typedef struct {
    // Sets `values` to those at the start of the turn, and returns the sum of their squared
    // changes.
    double (*weigh)(const pf_covered_machine *machine, const pf_covered_turn *turn,
                    pf_reel_values *values);
    // The choices of a seat that chooses high or low. Where rounding hides the better one, as it
    // does when the race is all but decided, they are as told.
    pf_take_choices (*choose)(const pf_covered_machine *machine, const pf_covered_turn *turn);
} pf_covered_weigher;

PF_SIMD_DECLARE(const pf_covered_weigher, pf_covered_weigher);
