// How a study's episodes are played, beyond the game's options: with held and sticky actions, and
// from which position.
#pragma once

#include "proto/fields.h"
#include "sim/core/asset.h"
#include "sim/core/episode.h"

// Zeros play every tick, from the start.
typedef struct {
    uint32_t repeat;
    double sticky;
    unsigned seats;                        // a bit for each that those two bind
    char replay[PF_ASSET_HASH_DIGITS + 1]; // the asset that has the position, or empty
    uint32_t step;
    uint64_t position[(sizeof(pf_episode) + PF_MAX_STATE_SIZE) / sizeof(uint64_t)];
} pf_conditions;

// The values of the field `seats`. Each one's place, plus 1, is its set of seats.
extern const char *const pf_seat_choices[];

// Reads `repeat`, `sticky`, `seats`, `replay` and `step` from a checked request. `usual_seats` are
// bound unless it names others. A replay gives its options to `*options`, which may not have
// others.
pf_status pf_conditions_read(pf_conditions *conditions, const cJSON *request, unsigned usual_seats,
                             const pf_game *game, pf_options *options, pf_error *error);

// Whether actions are held or sticky.
static inline bool pf_conditions_bind(const pf_conditions *conditions) {
    return conditions && (conditions->repeat > 1 || conditions->sticky > 0);
}

// The episode to start from, in which every seat is held; or NULL.
static inline const pf_episode *pf_conditions_position(const pf_conditions *conditions) {
    return conditions && conditions->replay[0] ? (const pf_episode *)conditions->position : NULL;
}

// Whether episodes are played just as solvers and kernels take them to be. NULL has no conditions.
static inline bool pf_conditions_are_plain(const pf_conditions *conditions) {
    return !pf_conditions_bind(conditions) && !pf_conditions_position(conditions);
}

// Writes the fields that are not at their defaults into an open object, or appends them as flags.
void pf_conditions_write(const pf_conditions *conditions, pf_json *json);
void pf_conditions_print(const pf_conditions *conditions, pf_buffer *out);
