// Vectors of 16-bit lanes, and random numbers in them. The headers in this folder are compiled
// twice: with PF_LANES_AVX2 and without.
#pragma once

#include "ai/transfer/lanes.h"
#include "sim/core/simd.h"

#ifdef PF_LANES_AVX2
#include <immintrin.h>
#define LANES_INLINE static inline __attribute__((always_inline)) PF_AVX2
enum { WIDTH = 16 };
#else
#define LANES_INLINE static inline __attribute__((always_inline))
enum { WIDTH = 8 };
#endif

typedef uint16_t rows __attribute__((vector_size(2 * WIDTH)));  // a pf_rows, or all bits or none
typedef int16_t counts __attribute__((vector_size(2 * WIDTH))); // small numbers
typedef uint32_t words __attribute__((vector_size(2 * WIDTH))); // half the lanes

// The same number in every lane.
LANES_INLINE counts each(int value) {
    return (counts){0} + (int16_t)value;
}

// The bits of `chosen` where `mask` has them, and else those of `other`.
LANES_INLINE rows blend(rows mask, rows chosen, rows other) {
    return (chosen & mask) | (other & ~mask);
}

// All bits in the lanes that have none.
LANES_INLINE rows none(rows set) {
    return (rows)(set == 0);
}

// Whether any lane has a bit.
LANES_INLINE bool any(rows set) {
#ifdef PF_LANES_AVX2
    return !_mm256_testz_si256((__m256i)set, (__m256i)set);
#else
    uint64_t halves[2];
    memcpy(halves, &set, sizeof halves);
    return halves[0] | halves[1];
#endif
}

// The number of bits in each lane.
LANES_INLINE counts count_rows(rows set) {
    set -= set >> 1 & 0x5555;
    set = (set & 0x3333) + (set >> 2 & 0x3333);
    set = (set + (set >> 4)) & 0x0F0F;
    return (counts)((set + (set >> 8)) & 0x1F);
}

// The high halves of the lanes' products.
LANES_INLINE rows multiply_high(rows a, rows b) {
#ifdef PF_LANES_AVX2
    return (rows)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
    return (rows)__builtin_ia32_pmulhuw128((counts)a, (counts)b);
#else
    for (int lane = 0; lane < WIDTH; lane++)
        a[lane] = (uint16_t)((uint32_t)a[lane] * b[lane] >> 16);
    return a;
#endif
}

// A pf_rng in each lane.
typedef struct {
    words s[2][4]; // by parity
    rows spoilt;
} stream;

LANES_INLINE void stream_load(stream *rng, const pf_lane_streams *from, int first) {
    for (int parity = 0; parity < 2; parity++)
        for (int word = 0; word < 4; word++)
            memcpy(&rng->s[parity][word], &from->words[word][parity][first / 2], sizeof(words));
    rng->spoilt = (rows){0};
}

LANES_INLINE void stream_store(const stream *rng, pf_lane_streams *to, int first) {
    for (int parity = 0; parity < 2; parity++)
        for (int word = 0; word < 4; word++)
            memcpy(&to->words[word][parity][first / 2], &rng->s[parity][word], sizeof(words));
}

// pf_rng_next. Only the `moving` generators move on.
LANES_INLINE words next_words(words s[4], words moving) {
    words sum = s[0] + s[3];
    words result = (sum << 7 | sum >> 25) + s[0];
    words third = s[3] ^ s[1];
    words s0 = s[0] ^ (third & moving);
    words s1 = s[1] ^ ((s[2] ^ s[0]) & moving);
    s[2] ^= (s[0] ^ s[1] << 9) & moving;
    s[3] ^= (s[3] ^ (third << 11 | third >> 21)) & moving;
    s[0] = s0;
    s[1] = s1;
    return result;
}

// pf_rng_below in the `drawing` lanes. Where that might reject its draw, the lane is spoilt.
LANES_INLINE counts draw_below(stream *rng, counts count, rows drawing) {
    typedef int32_t signed_words __attribute__((vector_size(sizeof(words))));
    words even = next_words(rng->s[0], (words)((signed_words)((words)drawing << 16) >> 16));
    words odd = next_words(rng->s[1], (words)((signed_words)drawing >> 16));
    rows high = (rows)(even >> 16 | (odd & 0xFFFF0000)), low = (rows)((even & 0xFFFF) | odd << 16);

    // The product has three 16-bit digits, of which the top one is the result.
    rows by = (rows)count, partial = high * by, middle = partial + multiply_high(low, by);
    rng->spoilt |= none(middle | (low * by) >> 11); // the rest is below 2^11, as every count is
    return (counts)multiply_high(high, by) - (counts)(middle < partial);
}
