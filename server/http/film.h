// A replay that can be shown at any step. It keeps the episode at evenly spaced steps as it first
// passes them, so a seek plays at most one such span. A film is for one thread at a time.
#pragma once

#include "sim/amiga/renderer.h"
#include "sim/core/replay.h"

enum { PF_FILM_MAX_FRAMES = 64, PF_FILM_MAX_STRIDE = 1000 };

// A zeroed film is empty.
typedef struct {
    pf_replay replay;
    pf_setup setup;
    pf_episode *now; // NULL until the film is open
    char *marks;     // the episodes at steps 0, span, 2 * span and so on
    uint32_t span, mark_count;
} pf_film;

// Sets `replay` to a game that its default policies play, for a few minutes at most.
pf_status pf_film_play_demo(pf_film *film, const pf_game *game, uint64_t seed, pf_error *error);

// Readies a film whose `replay` has been set.
pf_status pf_film_open(pf_film *film, pf_error *error);

// Releases a film in any state, and leaves it empty.
void pf_film_free(pf_film *film);

// Moves to a step. One past the end is an error.
pf_status pf_film_seek(pf_film *film, uint32_t step, pf_error *error);

// Appends the present screen as a PNG.
pf_status pf_film_draw(const pf_film *film, pf_renderer *renderer, pf_buffer *png, pf_error *error);

// Writes the present `step`, `scores`, `text` and `png` as an object.
pf_status pf_film_write_frame(const pf_film *film, pf_renderer *renderer, pf_json *json,
                              pf_error *error);
