// A kernel plays the same episodes as the plain game, faster. A folder enters one with
// `kernels += 'name'` in its meson.build, which stands for `pf_kernel_name`.
#pragma once

#include "sim/core/episode.h"

typedef struct {
    const char *name;
    // Whether it can play this prepared setup, in which every seat has a policy, on this processor.
    bool (*fits)(const pf_setup *setup);
    // Plays an episode for each seed and fills in all of its outcome. Any thread may call it.
    void (*play)(const pf_setup *setup, const uint64_t *seeds, size_t count, pf_outcome *outcomes);
} pf_kernel;

// The reference: the plain game, tick by tick. It fits every setup.
extern const pf_kernel pf_kernel_plain;

// The first kernel that fits, or else the plain one.
const pf_kernel *pf_kernel_choose(const pf_setup *setup);
