// Ticks that have been played, as a person should see them: one picture after another, with every
// seat's moves and each tick's animation.
//
//     pf_playback_start(&playback, setup, episode, seat);
//     pf_episode_step(setup, episode, actions, &tape);
//     pf_playback_add(&playback, &tape, 0, error);
//     while (pf_playback_next(&playback, &picture))
//         draw &picture.game and picture.view, sound picture.cues, and wait picture.hold_ms
//
// A playback plays the ticks again on its own copy of the state, so the episode may run ahead of
// it. Pictures are made from views alone, and so hold no secret.
#pragma once

#include "sim/core/episode.h"

// It points to nothing of the playback's, so it may be copied, and drawn on any thread.
typedef struct {
    pf_game game;     // the game, but with the `draw`, `write_text` and `view_size` of `view`
    pf_cue_set cues;  // that start with it
    uint32_t hold_ms; // until the next picture is due
    uint32_t ticks;   // of the episode, with the one that it shows or leads to
    unsigned movers;  // a bit for each seat that acted on that tick
    bool pose;        // `view` is a pose on the way to a tick's view, and only fit to be shown
    uint64_t view[PF_MAX_STATE_SIZE / sizeof(uint64_t)];
} pf_picture;

// A zeroed playback has nothing to show. Its fields are its own.
typedef struct {
    const pf_game *game;
    int seats, seat;
    uint32_t ticks;
    pf_tape waiting;
    size_t played;      // ticks of `waiting`
    bool in_tick;       // the view of the latest tick has yet to be shown
    int poses;          // of that tick, shown so far
    pf_cue_set sounded; // by them
    uint64_t before[PF_MAX_STATE_SIZE / sizeof(uint64_t)]; // the views on either side of it
    uint64_t after[PF_MAX_STATE_SIZE / sizeof(uint64_t)];
    uint64_t state[PF_MAX_STATE_SIZE / sizeof(uint64_t)];
} pf_playback;

// Starts a zeroed or used playback from an episode as it stands. `seat` is who listens: one seat's
// win is the other's loss. The setup's assets must stay held while it, or a picture, is in use.
PF_API void pf_playback_start(pf_playback *playback, const pf_setup *setup,
                              const pf_episode *episode, int seat);

// Queues the ticks of a tape, from its tick `from` on. They must be the next that the episode
// played. Ticks that are still waiting come first.
PF_API pf_status pf_playback_add(pf_playback *playback, const pf_tape *tape, size_t from,
                                 pf_error *error);

// Whether a picture is waiting.
PF_API bool pf_playback_busy(const pf_playback *playback);

// Gives the next picture, if one is waiting. A tick's last picture is its view.
PF_API bool pf_playback_next(pf_playback *playback, pf_picture *picture);

// Drops every waiting picture but the last.
PF_API void pf_playback_skip(pf_playback *playback);

// Releases the queue, which leaves nothing to show.
PF_API void pf_playback_free(pf_playback *playback);
