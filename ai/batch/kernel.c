#include "ai/batch/kernel.h"

#include "ai/kernel_entries.h"

#define DECLARE(name) extern const pf_kernel pf_kernel_##name;
PF_ENTRIES(DECLARE)

#define LIST(name) &pf_kernel_##name,
static const pf_kernel *const kernels[] = {PF_ENTRIES(LIST) NULL};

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
    for (size_t i = 0; i < count; i++) {
        pf_episode_reset(setup, &place.episode, seeds[i], NULL);
        outcomes[i] = pf_episode_outcome(setup, &place.episode);
    }
}

const pf_kernel pf_kernel_plain = {.name = "plain", .fits = always, .play = play_plainly};

const pf_kernel *pf_kernel_choose(const pf_setup *setup) {
    for (size_t i = 0; kernels[i]; i++)
        if (kernels[i]->fits(setup))
            return kernels[i];
    return &pf_kernel_plain;
}
