// What the player observes of the ladder. Each `view` is a pf_ladder_view.
#pragma once

#include "sim/transfer/ladder.h"
#include "sim/transfer/observe.h"

// The vector: some entries for the ship, one for each droid but 001, and then the duel's.
enum {
    PF_LADDER_SHIP_ENTRIES = 7,
    PF_LADDER_DUEL_AT = PF_LADDER_SHIP_ENTRIES + PF_DROIDS - 1,
    PF_LADDER_VECTOR_SIZE = PF_LADDER_DUEL_AT + PF_DUEL_VECTOR_SIZE,
};

// How the last duel ended, in at most 38 characters.
const char *pf_ladder_news(const pf_ship *ship);

// These four are as in pf_game.
void pf_ladder_write_state(const void *view, int seat, pf_json *json);
void pf_ladder_write_vector(const void *view, int seat, float *vector);
void pf_ladder_name_vector(size_t index, char name[PF_NAME_SIZE]);
void pf_ladder_write_text(const void *view, int seat, pf_buffer *out);
