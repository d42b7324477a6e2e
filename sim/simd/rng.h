// A pf_rng in each 32-bit lane.
#pragma once

#include "sim/core/rng.h"
#include "sim/simd/quad.h"

typedef struct {
    pf_u32v s[4];
} pf_simd_rng;

// Gives one lane its generator.
PF_SIMD_INLINE void pf_simd_rng_set(pf_simd_rng *rngs, int lane, pf_rng rng) {
    PF_SIMD_UNROLL for (int word = 0; word < 4; word++) {
        rngs->s[word][lane] = rng.s[word];
    }
}

// Reads generators that lie `stride` bytes apart.
PF_SIMD_INLINE pf_simd_rng pf_simd_rng_load(const pf_rng *first, size_t stride) {
    pf_simd_quad quad = pf_simd_load_quad(first, stride);
    return (pf_simd_rng){{(pf_u32v)quad.word[0], (pf_u32v)quad.word[1], (pf_u32v)quad.word[2],
                          (pf_u32v)quad.word[3]}};
}

// Writes those of a set of lanes back.
PF_SIMD_INLINE void pf_simd_rng_store(pf_rng *first, size_t stride, const pf_simd_rng *rng,
                                      unsigned set) {
    pf_simd_quad quad = {
        {(pf_i32v)rng->s[0], (pf_i32v)rng->s[1], (pf_i32v)rng->s[2], (pf_i32v)rng->s[3]}};
    pf_simd_store_quad(first, stride, quad, set);
}

// pf_rng_next.
PF_SIMD_INLINE pf_u32v pf_simd_rng_next(pf_simd_rng *rng) {
    pf_u32v *s = rng->s, sum = s[0] + s[3], shifted = s[1] << 9;
    pf_u32v result = (sum << 7 | sum >> 25) + s[0];
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = s[3] << 11 | s[3] >> 21;
    return result;
}

// The same, but a generator moves on only where the condition holds.
PF_SIMD_INLINE pf_u32v pf_simd_rng_next_where(pf_simd_rng *rng, pf_i32v condition) {
    pf_simd_rng moved = *rng;
    pf_u32v result = pf_simd_rng_next(&moved);
    PF_SIMD_UNROLL for (int word = 0; word < 4; word++) {
        rng->s[word] = pf_simd_pick(condition, moved.s[word], rng->s[word]);
    }
    return result;
}

// pf_rng_below, for a `count` below 65,536. It is right in a set of lanes; the others may hold any
// generator, even one of zeros.
PF_SIMD_INLINE pf_i32v pf_simd_rng_below(pf_simd_rng *rng, uint32_t count, unsigned set) {
    pf_u32v draw = pf_simd_rng_next(rng);
    pf_i32v biased = draw * count < -count % count;
    while (__builtin_expect(pf_simd_where(biased) & set, 0)) {
        pf_u32v again = pf_simd_rng_next_where(rng, biased);
        draw = pf_simd_pick(biased, again, draw);
        biased = draw * count < -count % count;
    }
    return (pf_i32v)(((draw >> 16) * count + ((draw & 0xFFFF) * count >> 16)) >> 16);
}
