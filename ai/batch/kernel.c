#include "ai/batch/kernel.h"

#include "ai/kernel_entries.h"
#include "sim/simd/level.h"

#define DECLARE(name) PF_SIMD_DECLARE(const pf_batch_kernel, pf_batch_kernel_##name);
PF_ENTRIES(DECLARE)

#define LIST(name) {PF_SIMD_BUILDS(PF_SIMD_ADDRESS, pf_batch_kernel_##name)},
static const pf_batch_kernel *const kernels[][PF_SIMD_LEVELS] = {PF_ENTRIES(LIST)};

static bool always(const pf_setup *setup) {
    (void)setup;
    return true;
}

static void play_plainly(const pf_setup *setup, const uint64_t *seeds, size_t count,
                         pf_outcome *outcomes) {
    union {
        pf_episode episode;
        char room[sizeof(pf_episode) + PF_MAX_STATE_SIZE + PF_MAX_SEATS * PF_MAX_POLICY_MEMORY];
    } place;
    for (size_t i = 0; i < count && !pf_halted(); i++) {
        pf_episode_reset(setup, &place.episode, seeds[i], NULL);
        outcomes[i] = pf_episode_outcome(setup, &place.episode);
    }
}

const pf_batch_kernel pf_batch_kernel_plain = {.fits = always, .play = play_plainly};

const pf_batch_kernel *pf_batch_kernel_choose(const pf_setup *setup) {
    pf_simd_level level = pf_simd_chosen();
    for (size_t i = 0; i < PF_COUNT(kernels); i++)
        if (kernels[i][level]->fits(setup))
            return kernels[i][level];
    return &pf_batch_kernel_plain;
}
