// One round of a check, and all that it needs. Within ai/check only.
#pragma once

#include "ai/check/check.h"
#include "sim/core/observe.h"
#include "sim/core/playback.h"
#include "sim/core/replay.h"

enum {
    PF_GUARD_BYTES = 1024, // beyond a state or a memory, to catch stray writes
    PF_TRIAL_EPISODE_BYTES = sizeof(pf_episode) + PF_MAX_STATE_SIZE +
                             PF_MAX_SEATS * PF_MAX_POLICY_MEMORY + PF_GUARD_BYTES,
};

struct pf_trial {
    const pf_check_desc *desc;
    const pf_game *game;
    uint64_t round;
    pf_check_place *place;
    pf_error *error;

    // The trial owns all of this, so a round may return at any point.
    pf_setup setup;
    pf_episode *episode, *twin;
    pf_tape tape;
    pf_replay replay;
    pf_playback playback;
    pf_picture picture;
    pf_buffer text, twin_text;
    pf_renderer *renderer; // it has drawn the earlier rounds
    bool seen[PF_MAX_STATE_SIZE];
    float array[PF_RGB_BYTES / sizeof(float)];
};

// Returns a failure from the round unless the condition holds.
#define PF_EXPECT(trial, condition, ...)                                                           \
    PF_TRY((condition) ? PF_OK : PF_FAIL((trial)->error, PF_INVALID, NULL, __VA_ARGS__))

// Prepares the round's setup with a cap of at most `max_steps`, and resets the episode with the
// round's seed. Seat 0 is held unless `policy` names one; any other has the game's default.
pf_status pf_trial_begin(pf_trial *trial, uint32_t max_steps, const char *policy);

// Resets the episode.
void pf_trial_reset(pf_trial *trial, uint64_t seed, pf_tape *tape);

// pf_check_step, noting the place.
void pf_trial_step(pf_trial *trial, pf_episode *episode, pf_rng *rng, pf_tape *tape);

// Makes the twin a copy of the episode.
void pf_trial_copy(pf_trial *trial);

// The hash of an episode's state.
static inline uint64_t pf_trial_hash(const pf_trial *trial, const pf_episode *episode) {
    return pf_game_hash(trial->game, episode->data);
}

// Each list ends with `{0}`.
extern const pf_check pf_play_checks[], pf_view_checks[];
