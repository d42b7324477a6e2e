// A kernel steps and observes eight of a vector's episodes at once, with exactly the results of
// pf_episode_step and the game's `write_vector`. It is for games whose seats all act on every tick.
#pragma once

#include "sim/core/episode.h"

enum { PF_VEC_LANES = 8, PF_VEC_ALL_LANES = (1 << PF_VEC_LANES) - 1 };

// `episodes` is the first of PF_VEC_LANES that follow each other in memory.
typedef struct {
    // Whether it can play this prepared setup on this processor.
    bool (*fits)(const pf_setup *setup);
    // Plays a tick of the unfinished episodes that have a bit in `playing`, and gives the bits of
    // those that go on. It adds to `rewards`; that and `actions` are [PF_VEC_LANES,S].
    unsigned (*tick)(const pf_setup *setup, char *episodes, unsigned playing,
                     const uint16_t *actions, float *rewards);
    // Writes a seat's vector for each episode, `stride` floats apart.
    void (*write_vectors)(const pf_setup *setup, const char *episodes, int seat, float *vectors,
                          size_t stride);
} pf_vec_kernel;

// The kernel that fits a setup, or NULL.
const pf_vec_kernel *pf_vec_kernel_for(const pf_setup *setup);
