// One side of a `transfer` board: its wires, the elements on them, and the power in them.
#pragma once

#include "sim/core/base.h"

enum { PF_MAX_WIRES = 16 };

// A bit for each row of the board, the top one lowest: a set of wires, or of cells.
typedef uint16_t pf_rows;

// What stands in a slot. A splitter or joiner stands on its centre row, between its two arms.
typedef enum {
    PF_SLOT_DEAD_END,
    PF_SLOT_GENERATOR,
    PF_SLOT_CHANGER,
    PF_SLOT_SPLITTER,
    PF_SLOT_JOINER,
    PF_SLOT_WIRE,
    PF_SLOT_EMPTY, // this and the rest are never drawn by lot
    PF_SLOT_SPLITTER_TOP,
    PF_SLOT_SPLITTER_BOTTOM,
    PF_SLOT_JOINER_TOP,
    PF_SLOT_JOINER_BOTTOM,
    PF_SLOT_KINDS,
    PF_SLOT_LOTS = PF_SLOT_EMPTY,
} pf_slot;

// A wire runs: outer point, outer slot, middle point, inner slot, inner point, cell.
enum { PF_STAGE_OUTER, PF_STAGE_INNER, PF_STAGES };
enum { PF_POINT_OUTER, PF_POINT_MIDDLE, PF_POINT_INNER, PF_POINTS };

// The power of a point that a generator feeds.
enum { PF_FOR_GOOD = 255 };

// Where the wires lead, worked out once from the slots.
typedef struct {
    pf_rows needs[PF_MAX_WIRES]; // by cell: the wires that must all be live; none if it is cut off
    pf_rows feeds[PF_MAX_WIRES]; // by wire: the cells that need it
    pf_rows reached;             // cells that are not cut off
    pf_rows direct;              // cells that need one wire only
    pf_rows changed;             // cells that get the other side's colour
    pf_rows lasting;             // cells that, once fed, are fed for good
} pf_circuit;

typedef struct {
    uint8_t slots[PF_STAGES][PF_MAX_WIRES];
    uint8_t points[PF_POINTS][PF_MAX_WIRES];
    pf_circuit circuit;
} pf_side;

// The set of one row.
static inline pf_rows pf_row(int row) {
    return (pf_rows)(1U << (row & 31));
}

// Whether a set holds a row.
static inline bool pf_rows_have(pf_rows rows, int row) {
    return rows >> row & 1;
}

// The size of a set.
static inline int pf_rows_count(pf_rows rows) {
    unsigned count = rows - (rows >> 1 & 0x5555U);
    count = (count & 0x3333U) + (count >> 2 & 0x3333U);
    count = (count + (count >> 4)) & 0x0F0FU;
    return (int)((count + (count >> 8)) & 0x1FU);
}

// Takes the top row out of a set that is not empty.
static inline int pf_rows_take(pf_rows *rows) {
    int row = __builtin_ctz(*rows);
    *rows &= *rows - 1;
    return row;
}

// The rows whose power a slot needs, all of them, to give power on its own row.
static inline pf_rows pf_slot_inputs(pf_slot slot, int row) {
    // Bits for the row below, this row, and the row above, in the order of pf_slot.
    static const uint8_t around[PF_SLOT_KINDS] = {0, 2, 2, 0, 5, 2, 0, 4, 1, 0, 0};
    return (pf_rows)((unsigned)around[slot] << row >> 1);
}

// The wires that give power: those with a shot in them, and those whose outer generator runs.
PF_API pf_rows pf_side_live(const pf_side *side, int wires);

// The cells that generators feed for good, or are about to.
PF_API pf_rows pf_side_held(const pf_side *side, int wires);

// How many cells can be painted in the side's own colour.
static inline int pf_side_winnable(const pf_side *side) {
    return pf_rows_count(side->circuit.reached & ~side->circuit.changed);
}
