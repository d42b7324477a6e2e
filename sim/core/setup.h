// Everything about an episode but its seed: the game, its options, and who sits where.
//
// Make one with pf_setup_init, set any policies and fields, and then call pf_setup_prepare. From
// then on it is constant, and any number of episodes and threads may share it.
#pragma once

#include "sim/core/policy.h"

enum { PF_MAX_REPEAT = 1000 };

typedef struct {
    const pf_game *game;
    pf_options options;
    pf_terms terms;
    uint32_t max_steps; // the cap on ticks; starts as the game's default
    uint32_t repeat;    // steps that one action is held for; starts as 1
    uint64_t sticky;    // the chance, in 2^32, that a held seat repeats its last action
    pf_policy policies[PF_MAX_SEATS]; // a seat with no `kind` is *held*: the caller plays it

    // Set by pf_setup_prepare.
    unsigned held;                  // a bit for each held seat
    unsigned prepared;              // a bit for each thing that must be released
    size_t episode_size;            // the bytes of a pf_episode; a multiple of 8
    size_t memory_at[PF_MAX_SEATS]; // where each policy's memory lies in the episode's `data`
} pf_setup;

// Checks the options (NULL for the defaults) against each other. Every seat starts as held.
PF_API pf_status pf_setup_init(pf_setup *setup, const pf_game *game, const pf_options *options,
                               pf_error *error);

// Gives a seat to the policy that `spec` names, as in "pilot" or "vic:level=3"; or with NULL to the
// game's default policy.
PF_API pf_status pf_setup_seat(pf_setup *setup, int seat, const char *spec, pf_error *error);

// Sets `sticky` from a chance in 0..1.
PF_API pf_status pf_setup_set_sticky(pf_setup *setup, double chance, pf_error *error);

// Whether a policy may take long to prepare or act.
PF_API bool pf_setup_is_slow(const pf_setup *setup);

// Prepares the policies and lays out the episode. A copy of a prepared setup may be changed and
// prepared again, and is then released on its own.
PF_API pf_status pf_setup_prepare(pf_setup *setup, pf_error *error);

// Gives back the policies' tables, and the assets. Harmless on a setup that was never prepared.
PF_API void pf_setup_release(pf_setup *setup);
