// A recorded episode, and the proof that it really went as it says.
#pragma once

#include "sim/core/episode.h"

enum { PF_REPLAY_FORMAT = 1 };

typedef struct {
    const pf_game *game;
    pf_options options;
    int seats;
    uint64_t seed;
    uint32_t ticks;
    bool terminated, truncated; // neither, for an episode that was left or is still going
    int64_t scores[PF_MAX_SEATS];
    uint64_t hash;     // of the last state
    uint64_t checksum; // of the game, options, seed and actions; 0 if the source had none
    pf_tape tape;      // owned
} pf_replay;

// Records an episode so far, copying its tape.
PF_API pf_status pf_replay_record(pf_replay *replay, const pf_setup *setup,
                                  const pf_episode *episode, const pf_tape *tape, pf_error *error);

// Releases the tape.
PF_API void pf_replay_free(pf_replay *replay);

// Appends the actions, compressed with zstd.
PF_API pf_status pf_replay_pack(const pf_replay *replay, pf_buffer *out, pf_error *error);

// Fills the tape from packed actions, which must hold exactly `ticks` ticks for `seats` seats.
PF_API pf_status pf_replay_unpack(pf_replay *replay, const void *packed, size_t size,
                                  pf_error *error);

// Prepares a setup in which the replay can be played: every seat held, and the cap where it fell.
// Release it with pf_setup_release.
PF_API pf_status pf_replay_setup(const pf_replay *replay, pf_setup *setup, pf_error *error);

// Plays an episode that was started with the replay's seed on to tick `until`. `tape` is optional.
PF_API pf_status pf_replay_play(const pf_replay *replay, const pf_setup *setup, pf_episode *episode,
                                uint32_t until, pf_tape *tape, pf_error *error);

// Plays the replay through. PF_INVALID comes with the reason why it cannot be true. If `last` is
// not NULL, a valid replay leaves its last episode there, for the caller to free().
PF_API pf_status pf_replay_verify(const pf_replay *replay, pf_episode **last, pf_error *error);
