// A replay that can be shown at any step. It keeps the episode at evenly spaced steps as it first
// passes them, so a seek plays at most one such span. A cursor is for one thread at a time.
#pragma once

#include "sim/amiga/renderer.h"
#include "sim/core/replay.h"

enum { PF_REPLAY_CURSOR_MAX_FRAMES = 64, PF_REPLAY_CURSOR_MAX_STRIDE = 1000 };

// A zeroed cursor is empty.
typedef struct {
    pf_replay replay;
    pf_setup setup;
    pf_episode *now; // NULL until the cursor is open
    char *marks;     // the episodes at steps 0, span, 2 * span and so on
    uint32_t span, mark_count;
} pf_replay_cursor;

// Sets `replay` to a game that its default policies play, for a few minutes at most.
pf_status pf_replay_cursor_play_demo(pf_replay_cursor *cursor, const pf_game *game, uint64_t seed,
                                     pf_error *error);

// Readies a cursor whose `replay` has been set.
pf_status pf_replay_cursor_open(pf_replay_cursor *cursor, pf_error *error);

// Releases a cursor in any state, and leaves it empty.
void pf_replay_cursor_free(pf_replay_cursor *cursor);

// Moves to a step. One past the end is an error.
pf_status pf_replay_cursor_seek(pf_replay_cursor *cursor, uint32_t step, pf_error *error);

// Appends the present screen as a PNG.
pf_status pf_replay_cursor_draw(const pf_replay_cursor *cursor, pf_renderer *renderer,
                                pf_buffer *png, pf_error *error);

// Writes the present `step`, `scores`, `text` and `png` as an object.
pf_status pf_replay_cursor_write_frame(const pf_replay_cursor *cursor, pf_renderer *renderer,
                                       pf_json *json, pf_error *error);
