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
    PF_DUEL_FULL_CELLS = 2, // the count of cells that stands for 1
};

// A row's entries.
enum {
    PF_ENTRY_GAIN,       // cells won in the end by firing this wire now
    PF_ENTRY_REACH,      // cells that the wire alone paints in the seat's colour
    PF_ENTRY_HARM,       // cells that it paints in the foe's
    PF_ENTRY_JOINS,      // cells that it feeds together with other wires
    PF_ENTRY_GENERATOR,  // 1 if it leads to a cell for good
    PF_ENTRY_POWER,      // what is left of its shot
    PF_ENTRY_COLOUR,     // of this row's cell: 1 for the seat's, -1 for the foe's
    PF_ENTRY_FORECAST,   // the same in the end, if nobody fires again
    PF_ENTRY_FEED,       // how long the seat still feeds the cell; negative through a changer
    PF_ENTRY_FOE_FEED,   // the same for the foe
    PF_ENTRY_FOE_REACH,  // 1 if the foe can feed the cell with one shot, half with more; signed
                         // likewise
    PF_ENTRY_FOE_GAIN,   // cells that the foe wins by firing its wire on this row
    PF_ENTRY_FOE_CURSOR, // 1 if the foe's cursor is on this row
};

// Writes the entries for the whole board. `in_the_end` are the cells that the forecast gives the
// seat.
void pf_duel_write_board(const pf_duel *duel, int seat, pf_rows in_the_end, float *vector);

// Lists the rows' entries around the seat's cursor. `rows` has the park's and then each wire's,
// `apart` floats from one to the next.
static inline void pf_duel_write_rows(const pf_duel *duel, int seat, const float *rows, int apart,
                                      float *vector) {
    float *here = vector + PF_DUEL_BOARD_ENTRIES + PF_DUEL_SIGHT * PF_DUEL_ROW_ENTRIES;
    int above = duel->cursors[seat], below = above, wires = duel->rules.wires;
    for (int moves = 0; moves <= PF_DUEL_SIGHT; moves++) {
        size_t bytes = PF_DUEL_ROW_ENTRIES * sizeof *rows;
        memcpy(here - moves * PF_DUEL_ROW_ENTRIES, rows + (1 + above) * apart, bytes);
        memcpy(here + moves * PF_DUEL_ROW_ENTRIES, rows + (1 + below) * apart, bytes);
        above = pf_duel_row_above(above, wires);
        below = pf_duel_row_below(below, wires);
    }
}

// A droid's three digits, or the marauder's mark.
const char *pf_droid_name(int droid, char room[PF_NAME_SIZE]);

// These four are as in pf_game.
void pf_duel_write_state(const void *view, int seat, pf_json *json);
void pf_duel_write_vector(const void *view, int seat, float *vector);
void pf_duel_name_vector(size_t index, char name[PF_NAME_SIZE]);
void pf_duel_write_text(const void *view, int seat, pf_buffer *out);
