// A batch kernel plays the same episodes as the plain game, faster. A folder enters one with
// `kernels += 'name'` in its meson.build, which stands for PF_SIMD_NAME(pf_batch_kernel_name) in
// one of its `simd_sources`.
#pragma once

#include "sim/core/episode.h"
#include "sim/core/halt.h"

typedef struct {
    // Whether it can play this prepared setup, in which every seat has a policy.
    bool (*fits)(const pf_setup *setup);
    // Plays an episode for each seed and fills in all of its outcome, unless it is halted. Any
    // thread may call it.
    void (*play)(const pf_setup *setup, const uint64_t *seeds, size_t count, pf_outcome *outcomes);
} pf_batch_kernel;

// The reference: the plain game, tick by tick. It fits every setup.
extern const pf_batch_kernel pf_batch_kernel_plain;

// The chosen SIMD level's first kernel that fits, or else the plain one.
const pf_batch_kernel *pf_batch_kernel_choose(const pf_setup *setup);
