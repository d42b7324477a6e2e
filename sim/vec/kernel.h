// A vector kernel steps and observes several of a vector's episodes at once, one in each SIMD lane,
// with exactly the results of pf_episode_step and the game's `write_vector`. A folder enters one
// with `vec_kernels += 'name'` in its meson.build, which stands for
// PF_SIMD_NAME(pf_vec_kernel_name) in one of its `simd_sources`.
#pragma once

#include "sim/core/episode.h"
#include "sim/simd/level.h"

enum { PF_VEC_MAX_LANES = 32 };

// `episodes` is the first of `lanes` that lie `stride` bytes apart.
typedef struct {
    const pf_game *game;
    size_t lanes; // a power of two, from 4 to PF_VEC_MAX_LANES
    // Writes a seat's vector for each episode, `apart` floats from one to the next.
    void (*write_vectors)(const char *episodes, size_t stride, int seat, float *vectors,
                          size_t apart);
    // Optional, with `tick`. Whether that can play this prepared setup.
    bool (*fits)(const pf_setup *setup);
    // Plays a tick of the unfinished episodes that have a bit in `playing`, and gives the bits of
    // those that go on. It adds to `rewards`; that and `actions` are [lanes,S]. Every seat must act
    // on every tick.
    unsigned (*tick)(const pf_setup *setup, char *episodes, size_t stride, unsigned playing,
                     const uint16_t *actions, float *rewards);
    size_t lives_at; // if not 0, where an episode has a byte with the lives of a game for one
} pf_vec_kernel;

// The builds of one kernel, from the widest down, and then NULL. Each takes what is left of a range
// by those before it.
typedef struct {
    const pf_vec_kernel *builds[PF_SIMD_LEVELS + 1];
    bool tick; // they play the setup, besides writing its vectors
} pf_vec_kernels;

// The builds, up to the chosen level, of the kernel of a setup's game; or none.
pf_vec_kernels pf_vec_kernels_for(const pf_setup *setup);
