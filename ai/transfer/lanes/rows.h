// Sets of rows, small numbers and random numbers, with a board in each 16-bit SIMD lane.
#pragma once

#include "sim/simd/rng.h"

typedef pf_u16v rows; // a pf_rows, or all bits or none
typedef pf_i16v counts;

// The same number in every lane.
PF_SIMD_INLINE counts each(int value) {
    return pf_simd_all(counts, value);
}

// All bits in the lanes that have none.
PF_SIMD_INLINE rows none(rows set) {
    return (rows)(set == 0);
}

// A pf_rng in each lane. Even and odd lanes lie apart, so that 32-bit draws interleave into 16-bit
// lanes without a shuffle.
typedef struct {
    pf_simd_rng halves[2]; // those in the low half of a 32-bit lane, and in the high half
    rows spoilt;
} stream;

// Gives a lane its generator.
PF_SIMD_INLINE void seed_stream(stream *rngs, int lane, pf_rng rng) {
    int half = (lane & 1) ^ (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    pf_simd_rng_set(&rngs->halves[half], lane / 2, rng);
}

// pf_rng_below in the `drawing` lanes. Where that might reject its draw, the lane is spoilt.
PF_SIMD_INLINE counts draw_below(stream *rng, counts count, rows drawing) {
    pf_u32v even = pf_simd_rng_next_where(&rng->halves[0], (pf_i32v)((pf_u32v)drawing << 16) >> 16);
    pf_u32v odd = pf_simd_rng_next_where(&rng->halves[1], (pf_i32v)drawing >> 16);
    rows high = (rows)(even >> 16 | (odd & 0xFFFF0000)), low = (rows)((even & 0xFFFF) | odd << 16);

    // The product has three 16-bit digits, of which the top one is the result.
    rows by = (rows)count, partial = high * by, middle = partial + pf_simd_multiply_high(low, by);
    rng->spoilt |= none(middle | (low * by) >> 11); // the rest is below 2^11, as every count is
    return (counts)pf_simd_multiply_high(high, by) - (counts)(middle < partial);
}
