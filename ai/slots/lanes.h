// Eight episodes side by side, one in each 32-bit lane of an AVX2 register. A lane whose episode
// ends is refilled with the next seed, so short episodes do not wait for long ones.
#pragma once

#include "ai/batch/kernel.h"
#include "sim/core/simd.h"
#include "sim/slots/reels.h"

#if PF_HAVE_AVX2
#include <immintrin.h>

#define PF_LANE_CODE PF_AVX2 static inline __attribute__((always_inline))

enum { PF_LANES = 8 };

// A comparison gives -1 in each lane where it holds, and 0 elsewhere.
typedef int32_t pf_lanes __attribute__((vector_size(32)));
typedef uint32_t pf_lane_bits __attribute__((vector_size(32)));

typedef struct {
    pf_lane_bits s[4];
} pf_lane_rng;

// A pf_spinner with each limit in every lane, or as a table for pf_lanes_look_up.
typedef struct {
    pf_lanes spin[PF_SYMBOLS - 1], go_on[PF_SYMBOLS - 1];
    pf_lanes spin_min;
} pf_lane_spinner;

// Which episode each lane is playing.
typedef struct {
    size_t next, count;
    size_t episode[PF_LANES];
    unsigned busy; // a bit for each lane
} pf_lane_queue;

// Gives a lane the next episode, and says whether there was one.
static inline bool pf_lanes_refill(pf_lane_queue *queue, int lane) {
    bool more = queue->next < queue->count;
    queue->episode[lane] = queue->next;
    queue->next += more;
    queue->busy = (queue->busy & ~(1U << lane)) | (unsigned)more << lane;
    return more;
}

// Removes the lowest lane from a set that is not empty, and returns it.
static inline int pf_lanes_pop(unsigned *set) {
    int lane = __builtin_ctz(*set);
    *set &= *set - 1;
    return lane;
}

// One value in every lane.
PF_LANE_CODE pf_lanes pf_lanes_all(int32_t value) {
    return (pf_lanes)_mm256_set1_epi32(value);
}

// A table of four values for pf_lanes_look_up.
PF_LANE_CODE pf_lanes pf_lanes_table(int32_t a, int32_t b, int32_t c, int32_t d) {
    return (pf_lanes){a, b, c, d, a, b, c, d};
}

// Each lane's entry in a table, by its index modulo 4.
PF_LANE_CODE pf_lanes pf_lanes_look_up(pf_lanes table, pf_lanes index) {
    return (pf_lanes)_mm256_permutevar_ps((__m256)table, (__m256i)index);
}

// `yes` where the condition holds, and `no` elsewhere.
PF_LANE_CODE pf_lanes pf_lanes_pick(pf_lanes condition, pf_lanes yes, pf_lanes no) {
    return (pf_lanes)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)condition);
}

// A bit for each lane that is negative, as it is where a condition holds.
PF_LANE_CODE unsigned pf_lanes_where(pf_lanes condition) {
    return (unsigned)_mm256_movemask_ps((__m256)condition);
}

// Starts a lane's generator as every reel game does, and returns where the reels stand.
PF_LANE_CODE unsigned pf_lanes_seed(pf_lane_rng *rngs, int lane, uint64_t seed) {
    pf_rng rng = pf_rng_seed(seed);
    uint8_t reels[PF_REELS];
    pf_reels_scatter(reels, &rng);
    for (int word = 0; word < 4; word++)
        rngs->s[word][lane] = rng.s[word];
    return pf_reels_place(reels);
}

// pf_rng_next in every lane.
PF_LANE_CODE pf_lanes pf_lanes_draw(pf_lane_rng *rng) {
    pf_lane_bits *s = rng->s;
    pf_lane_bits sum = s[0] + s[3];
    pf_lane_bits result = (sum << 7 | sum >> 25) + s[0];
    pf_lane_bits shifted = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = s[3] << 11 | s[3] >> 21;
    return (pf_lanes)result;
}

// Minus pf_choice_draw in every lane.
PF_LANE_CODE pf_lanes pf_lanes_choose(const pf_lanes limits[PF_SYMBOLS - 1], pf_lane_rng *rng) {
    pf_lanes draw = pf_lanes_draw(rng);
    return (draw > limits[0]) + (draw > limits[1]) + (draw > limits[2]);
}

// Lays a spinner out for the lanes.
PF_LANE_CODE pf_lane_spinner pf_lanes_spinner(const pf_spinner *spinner) {
    pf_lane_spinner made = {.spin_min = pf_lanes_all(spinner->spin_min)};
    const pf_choice *go_on = spinner->go_on;
    for (int i = 0; i < PF_SYMBOLS - 1; i++) {
        made.spin[i] = pf_lanes_all(spinner->spin.limits[i]);
        made.go_on[i] = pf_lanes_table(go_on[0].limits[i], go_on[1].limits[i], go_on[2].limits[i],
                                       go_on[3].limits[i]);
    }
    return made;
}

// pf_reels_go_on in every lane.
PF_LANE_CODE pf_lanes pf_lanes_go_on(const pf_lane_spinner *spinner, pf_lanes start,
                                     pf_lane_rng *rng) {
    pf_lanes limits[] = {pf_lanes_look_up(spinner->go_on[0], start),
                         pf_lanes_look_up(spinner->go_on[1], start),
                         pf_lanes_look_up(spinner->go_on[2], start)};
    return 1 - pf_lanes_choose(limits, rng);
}

// pf_reels_scatter in every lane.
PF_LANE_CODE void pf_lanes_scatter(pf_lanes reels[PF_REELS], pf_lane_rng *rng) {
    pf_lane_bits draw = (pf_lane_bits)pf_lanes_draw(rng);
    reels[0] = (pf_lanes)(draw >> 30);
    reels[1] = (pf_lanes)(draw >> 28 & 3);
    reels[2] = (pf_lanes)(draw >> 26 & 3);
}

// pf_reels_stand in one lane.
PF_LANE_CODE void pf_lanes_stand(pf_lanes reels[PF_REELS], int lane, unsigned place) {
    reels[0][lane] = (int32_t)(place >> 4);
    reels[1][lane] = (int32_t)(place >> 2 & 3);
    reels[2][lane] = (int32_t)(place & 3);
}

#endif
