// What a seat observes of a duel. Each `view` is a pf_duel.
#pragma once

#include "sim/core/json.h"
#include "sim/transfer/duel.h"

// The vector: some entries for the whole board, then a group for each row around the cursor.
enum {
    PF_DUEL_BOARD_ENTRIES = 16,
    PF_DUEL_ROW_ENTRIES = 13,
    PF_DUEL_SIGHT = PF_MAX_WIRES / 2, // rows seen above the cursor, and below
    PF_DUEL_VECTOR_SIZE = PF_DUEL_BOARD_ENTRIES + (2 * PF_DUEL_SIGHT + 1) * PF_DUEL_ROW_ENTRIES,
};

// A droid's three digits, or the marauder's mark.
const char *pf_droid_name(int droid, char room[PF_NAME_SIZE]);

// These four are as in pf_game.
void pf_duel_write_state(const void *view, int seat, pf_json *json);
void pf_duel_write_vector(const void *view, int seat, float *vector);
void pf_duel_name_vector(size_t index, char name[PF_NAME_SIZE]);
void pf_duel_write_text(const void *view, int seat, pf_buffer *out);
