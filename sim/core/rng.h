// Random numbers: xoshiro128++ seeded through SplitMix64 (both by Blackman and Vigna). Its words
// are 32 bits, so eight generators fit an AVX2 register. Every rules version depends on this file.
#pragma once

#include "sim/core/base.h"

typedef struct {
    uint32_t s[4];
} pf_rng;

// The next output of the SplitMix64 generator whose state is `*state`.
static inline uint64_t pf_splitmix64(uint64_t *state) {
    uint64_t z = *state += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

// The seed of child `index` of `seed`. Neighbouring seeds and indexes share nothing.
static inline uint64_t pf_seed_derive(uint64_t seed, uint64_t index) {
    uint64_t state = pf_splitmix64(&seed) ^ index;
    state = pf_splitmix64(&state) + seed;
    return pf_splitmix64(&state);
}

// A generator for any seed, 0 included.
static inline pf_rng pf_rng_seed(uint64_t seed) {
    uint64_t low = pf_splitmix64(&seed);
    uint64_t high = pf_splitmix64(&seed);
    return (pf_rng){{(uint32_t)low, (uint32_t)(low >> 32), (uint32_t)high, (uint32_t)(high >> 32)}};
}

// 32 random bits.
static inline uint32_t pf_rng_next(pf_rng *rng) {
    uint32_t *s = rng->s;
    uint32_t sum = s[0] + s[3];
    uint32_t result = (sum << 7 | sum >> 25) + s[0];
    uint32_t shifted = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = s[3] << 11 | s[3] >> 21;
    return result;
}

// A number in 0..count-1, with no bias (Lemire's method). `count` is at least 1.
static inline uint32_t pf_rng_below(pf_rng *rng, uint32_t count) {
    uint64_t product = (uint64_t)pf_rng_next(rng) * count;
    while ((uint32_t)product < count && (uint32_t)product < (0U - count) % count)
        product = (uint64_t)pf_rng_next(rng) * count;
    return (uint32_t)(product >> 32);
}

// A number in low..high.
static inline int32_t pf_rng_between(pf_rng *rng, int32_t low, int32_t high) {
    return low + (int32_t)pf_rng_below(rng, (uint32_t)(high - low) + 1);
}

// True one time in `count`.
static inline bool pf_rng_one_in(pf_rng *rng, uint32_t count) {
    return pf_rng_below(rng, count) == 0;
}
