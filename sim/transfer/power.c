// Power in the wires, frame by frame. Each point is a byte that counts up and down, as on the C64.
#include "sim/transfer/board.h"
#include "sim/transfer/column.h"

// Takes one from each point that has power, unless that is for good. Gives where there was any.
static inline pf_column drain(uint8_t *points) {
    pf_column power = pf_column_load(points), live = ~pf_column_is(power, 0);
    pf_column_store(points, power + (live & ~pf_column_is(power, PF_FOR_GOOD)));
    return live;
}

// Passes power through one stage of slots.
static inline void pass(pf_side *side, int stage) {
    pf_column slots = pf_column_load(side->slots[stage]), live = drain(side->points[stage]);
    pf_column split = live & pf_column_is(slots, PF_SLOT_SPLITTER);
    pf_column fed =
        live & (pf_column_is(slots, PF_SLOT_WIRE) | pf_column_is(slots, PF_SLOT_CHANGER));
    fed |= pf_column_from_above(split) | pf_column_from_below(split);
    fed |= pf_column_from_above(live & pf_column_is(slots, PF_SLOT_JOINER_TOP)) &
           pf_column_from_below(live);
    pf_column out = pf_column_load(side->points[stage + 1]);
    out -= fed & ~pf_column_is(out, PF_FOR_GOOD);
    pf_column_store(side->points[stage + 1], out | (live & pf_column_is(slots, PF_SLOT_GENERATOR)));
}

void pf_side_run(pf_side *side, int colour, uint8_t cells[PF_MAX_WIRES]) {
    pf_column changes = pf_column_is(pf_column_load(side->slots[PF_STAGE_INNER]), PF_SLOT_CHANGER);
    pf_column_store(cells, pf_column_pick(drain(side->points[PF_POINT_INNER]),
                                          (changes & 1) ^ (uint8_t)colour, pf_column_load(cells)));
    pass(side, PF_STAGE_INNER);
    pass(side, PF_STAGE_OUTER);
}

static pf_rows running_outer_generators(const pf_side *side, int wires) {
    pf_rows running = 0;
    for (int row = 0; row < wires; row++)
        running |= (side->points[PF_POINT_MIDDLE][row] == PF_FOR_GOOD) << row;
    return running;
}

pf_rows pf_side_live(const pf_side *side, int wires) {
    pf_rows live = running_outer_generators(side, wires);
    for (int row = 0; row < wires; row++)
        live |= (side->points[PF_POINT_OUTER][row] != 0) << row;
    return live;
}

pf_rows pf_side_held(const pf_side *side, int wires) {
    pf_rows running = running_outer_generators(side, wires), held = 0;
    for (pf_rows cells = side->circuit.lasting; cells;) {
        int cell = pf_rows_take(&cells);
        bool started = side->slots[PF_STAGE_INNER][cell] == PF_SLOT_GENERATOR &&
                       (side->points[PF_POINT_INNER][cell] || side->points[PF_POINT_MIDDLE][cell]);
        if (started || !(side->circuit.needs[cell] & ~running))
            held |= pf_row(cell);
    }
    return held;
}
