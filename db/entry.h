// What becomes of a stored episode: its id, and whether it entered a table.
#pragma once

#include "sim/core/replay.h"

enum {
    PF_MAX_PLAYER_CHARACTERS = 32,
    PF_PLAYER_SIZE = 4 * PF_MAX_PLAYER_CHARACTERS + 1,
};

typedef enum { PF_BOARD_NONE, PF_BOARD_RANKED, PF_BOARD_OPEN } pf_board;

// Plain data, which may be kept.
typedef struct {
    int64_t replay;     // its id; 0 if it was not stored
    pf_board board;     // the board that it entered
    const char *reason; // if none, why not; a constant
} pf_stored;

// Checks a player's name: 1 to 32 characters of any script, without control characters.
pf_status pf_player_check(const char *name, pf_error *error);

// "ranked" or "open"; NULL for none.
const char *pf_board_name(pf_board board);

// Writes `entered`, and `board` or `reason`, into an open object.
void pf_stored_write_entry(const pf_stored *stored, pf_json *json);
