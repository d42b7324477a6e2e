// Reels in SIMD lanes, an episode in each. A lane whose episode ends is refilled with the next
// seed, so short episodes do not wait for long ones.
#pragma once

#include "ai/batch/kernel.h"
#include "sim/simd/rng.h"
#include "sim/slots/reels.h"

enum { PF_REEL_LANES = PF_SIMD_LANES_32 };

// A pf_spinner with each limit in every lane, or as a table for pf_simd_look_up_4.
typedef struct {
    pf_i32v spin[PF_SYMBOLS - 1], go_on[PF_SYMBOLS - 1];
    pf_i32v spin_min;
} pf_reel_lanes_spinner;

// Which episode each lane is playing.
typedef struct {
    size_t next, count;
    size_t episode[PF_REEL_LANES];
    unsigned busy; // a set of lanes
} pf_reel_lanes_queue;

// Gives a lane the next episode, and says whether there was one.
static inline bool pf_reel_lanes_refill(pf_reel_lanes_queue *queue, int lane) {
    bool more = queue->next < queue->count;
    queue->episode[lane] = queue->next;
    queue->next += more;
    queue->busy = (queue->busy & ~(1U << lane)) | (unsigned)more << lane;
    return more;
}

// Starts a lane's generator and stands its reels, as every reel game does.
PF_SIMD_INLINE void pf_reel_lanes_seed(pf_simd_rng *rngs, pf_i32v reels[PF_REELS], int lane,
                                       uint64_t seed) {
    pf_rng rng = pf_rng_seed(seed);
    uint8_t stood[PF_REELS];
    pf_reels_scatter(stood, &rng);
    pf_simd_rng_set(rngs, lane, rng);
    for (int reel = 0; reel < PF_REELS; reel++)
        reels[reel][lane] = stood[reel];
}

// `base` plus pf_choice_draw in every lane.
PF_SIMD_INLINE pf_i32v pf_reel_lanes_choose(pf_i32v base, const pf_i32v limits[PF_SYMBOLS - 1],
                                            pf_simd_rng *rng) {
    pf_i32v draw = (pf_i32v)pf_simd_rng_next(rng);
    PF_SIMD_UNROLL for (int i = 0; i < PF_SYMBOLS - 1; i++) {
        base = pf_simd_count_greater(base, draw, limits[i]);
    }
    return base;
}

// Lays a spinner out for the lanes.
PF_SIMD_INLINE pf_reel_lanes_spinner pf_reel_lanes_lay_out(const pf_spinner *spinner) {
    pf_reel_lanes_spinner made = {.spin_min = pf_simd_all(pf_i32v, spinner->spin_min)};
    const pf_choice *go_on = spinner->go_on;
    for (int i = 0; i < PF_SYMBOLS - 1; i++) {
        made.spin[i] = pf_simd_all(pf_i32v, spinner->spin.limits[i]);
        made.go_on[i] = pf_simd_table_4(go_on[0].limits[i], go_on[1].limits[i], go_on[2].limits[i],
                                        go_on[3].limits[i]);
    }
    return made;
}

// `steps` plus pf_reels_go_on in every lane.
PF_SIMD_INLINE pf_i32v pf_reel_lanes_go_on(pf_i32v steps, const pf_reel_lanes_spinner *spinner,
                                           pf_i32v start, pf_simd_rng *rng) {
    pf_i32v limits[] = {pf_simd_look_up_4(spinner->go_on[0], start),
                        pf_simd_look_up_4(spinner->go_on[1], start),
                        pf_simd_look_up_4(spinner->go_on[2], start)};
    return pf_reel_lanes_choose(steps + 1, limits, rng);
}

// pf_reels_scatter in every lane.
PF_SIMD_INLINE void pf_reel_lanes_scatter(pf_i32v reels[PF_REELS], pf_simd_rng *rng) {
    pf_u32v draw = pf_simd_rng_next(rng);
    reels[0] = (pf_i32v)(draw >> 30);
    reels[1] = (pf_i32v)(draw >> 28 & 3);
    reels[2] = (pf_i32v)(draw >> 26 & 3);
}
