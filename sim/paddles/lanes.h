// What the vector kernels of Pong and Breakout share. Each lane has an episode.
#pragma once

#include "sim/paddles/paddle.h"
#include "sim/simd/quad.h"
#include "sim/vec/kernel.h"

enum {
    TICKS_AT = offsetof(pf_episode, ticks),
    VIEW_AT = offsetof(pf_episode, data),
    LANES = PF_SIMD_LANES_32,
    ALL_LANES = (1 << LANES) - 1
};
_Static_assert(offsetof(pf_episode, last) == TICKS_AT + 4, "`last` is the word after `ticks`");

// pf_paddle_act, on the paddle at an offset. For these small numbers, x / 255 is
// (x + 1) * 257 >> 16.
PF_SIMD_INLINE void move_paddle(pf_simd_quad *view, size_t at, const pf_scale *scale, int span,
                                pf_i32v action) {
    enum { ARC = PF_KNOB_LIVE_TO - PF_KNOB_LIVE_FROM };
    pf_i32v knob = pf_simd_get_unsigned(view, at + offsetof(pf_paddle, knob));
    pf_i32v cell = pf_simd_get_byte(view, at + offsetof(pf_paddle, cell));
    pf_i32v back = action == PF_PADDLE_BACK, on = action == PF_PADDLE_ON;
    pf_i32v edge = pf_simd_look_up_bytes(scale->first_knob, PF_SCALE_CELLS, cell - on);
    knob = pf_simd_pick((back | on) & (edge > 0), edge + back, knob);
    knob = pf_simd_pick(action >= PF_PADDLE_KNOB, (action - PF_PADDLE_KNOB) & 0xFF, knob);
    pf_i32v reading = (pf_i32v)((pf_u32v)pf_simd_clamp(PF_KNOB_LIVE_TO - knob, 0, ARC) * 255 / ARC);
    pf_simd_set_byte(view, at + offsetof(pf_paddle, knob), knob);
    pf_simd_set_byte(view, at + offsetof(pf_paddle, cell),
                     span - ((reading * span + 1) * 257 >> 16));
    pf_simd_set_byte(view, at + offsetof(pf_paddle, fire),
                     -((action == PF_PADDLE_FIRE) | (action >= PF_PADDLE_KNOB_FIRE)));
}

// Counts a tick in a set of episodes, with both seats' actions in a word. Gives those that it caps.
PF_SIMD_INLINE unsigned count_tick(const pf_setup *setup, char *episodes, size_t stride,
                                   unsigned set, pf_u32v played) {
    pf_simd_quad counts = pf_simd_load_quad(episodes + TICKS_AT, stride);
    pf_u32v ticks = (pf_u32v)counts.word[0] + 1;
    counts.word[0] = (pf_i32v)ticks;
    counts.word[1] = (pf_i32v)played;
    pf_simd_store_quad(episodes + TICKS_AT, stride, counts, set);
    unsigned ended = pf_simd_where(ticks >= setup->max_steps) & set;
    for (unsigned capped = ended; capped;) {
        pf_episode *episode = (pf_episode *)(episodes + pf_simd_take_lane(&capped) * stride);
        episode->truncated = true;
        episode->acting = 0;
    }
    return ended;
}

// pf_share, as the bits of its floats.
PF_SIMD_INLINE pf_i32v share(pf_i32v part, int whole) {
    return (pf_i32v)(__builtin_convertvector(part, pf_f32v) * (1.0F / (float)whole));
}

// Ends an episode by its rules, which comes before any cap. Gives its lane as a set.
static inline unsigned terminate(pf_episode *episode, int lane) {
    episode->terminated = true;
    episode->truncated = false;
    episode->acting = 0;
    return 1U << lane;
}
