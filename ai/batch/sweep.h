// What `odds`, `solve` and `arena` are asked about: a game, its options, some players, and a sweep
// that varies them. Each combination of the swept values is a row; the last axis varies fastest.
#pragma once

#include "ai/batch/match.h"

enum {
    PF_MAX_PLAYERS = 16,
    PF_MAX_AXES = 4,
    PF_MAX_AXIS_VALUES = 256,
    PF_MAX_ROWS = 4096,
};

typedef struct {
    char key[PF_NAME_SIZE];  // as it was given
    const pf_option *option; // of the game, or a parameter of the players in `players`
    size_t index;            // its place in its list
    unsigned players;        // a bit for each player whose parameter it is; 0 for the game's option
    size_t count;
    int32_t values[PF_MAX_AXIS_VALUES];
} pf_axis;

typedef struct {
    const pf_game *game;
    pf_options options;
    uint32_t max_steps; // 0 for the game's default
    pf_conditions conditions;
    size_t player_count, axis_count;
    pf_match_player players[PF_MAX_PLAYERS];
    pf_axis axes[PF_MAX_AXES];
} pf_sweep;

// One row: an unprepared setup with every seat held, and the players as the sweep leaves them.
typedef struct {
    pf_setup setup;
    const pf_conditions *conditions; // the sweep's
    size_t player_count;
    pf_match_player players[PF_MAX_PLAYERS];
} pf_sweep_row;

// Adds a player. All come before the first axis.
pf_status pf_sweep_add_player(pf_sweep *sweep, const char *spec, pf_error *error);

// Adds an axis, as yet without values. Its key is an option of the game, or a parameter of the
// players: "at" for all that have it, "hold.at" for those of one kind, "0.at" for one of them.
pf_status pf_sweep_add_axis(pf_sweep *sweep, const char *key, pf_error *error);

// Adds to the last axis a value, or the whole numbers "LOW..HIGH" or "LOW..HIGH..STEP" that its
// option allows.
pf_status pf_sweep_add_values(pf_sweep *sweep, const char *text, pf_error *error);

// The number of rows; 1 without a sweep.
size_t pf_sweep_rows(const pf_sweep *sweep);

// The value of an axis in a row.
int32_t pf_sweep_value(const pf_sweep *sweep, size_t row, size_t axis);

// Makes a row, or says why its options do not go together.
pf_status pf_sweep_make_row(const pf_sweep *sweep, size_t index, pf_sweep_row *row,
                            pf_error *error);

// Makes the row's players one for each seat: any seat that has none gets the default policy.
pf_status pf_sweep_row_fill_seats(pf_sweep_row *row, pf_error *error);

// The row's setup, still unprepared, with its first players' policies in the seats.
pf_setup pf_sweep_row_seated(const pf_sweep_row *row);

// Writes the object `sweep`, with the values of each axis, into an open object.
void pf_sweep_write(const pf_sweep *sweep, pf_json *json);

// Writes the list `policy_versions` into an open object. An outsider's version is 0.
void pf_sweep_row_write_versions(const pf_sweep_row *row, pf_json *json);

// Writes `game`, `rules`, `options`, `policies`, `max_steps` and any conditions into an open
// object.
void pf_sweep_row_write(const pf_sweep_row *row, pf_json *json);

// Writes `digest`: that of the row's episodes, and of its assets if it has any.
void pf_sweep_row_write_digest(const pf_sweep_row *row, uint64_t digest, pf_json *json);
