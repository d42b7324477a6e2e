// Power in the wires, byte by byte and frame by frame, as on the C64.
#include "sim/transfer/board.h"

static void add(uint8_t *point) {
    if (*point != PF_FOR_GOOD)
        ++*point;
}

static void drain(uint8_t *point) {
    if (*point && *point != PF_FOR_GOOD)
        --*point;
}

// Passes power through one stage of slots.
static void pass(const uint8_t *slots, uint8_t *in, uint8_t *out, int wires) {
    for (int row = 0; row < wires; row++) {
        if (!in[row])
            continue;
        switch (slots[row]) {
        case PF_SLOT_WIRE:
        case PF_SLOT_CHANGER:
            add(&out[row]);
            break;
        case PF_SLOT_GENERATOR:
            out[row] = PF_FOR_GOOD;
            break;
        case PF_SLOT_SPLITTER:
            add(&out[row - 1]);
            add(&out[row + 1]);
            break;
        case PF_SLOT_JOINER_TOP: // its other input lies below, and so has not drained yet
            if (in[row + 2])
                add(&out[row + 1]);
            break;
        default:
            break;
        }
        drain(&in[row]);
    }
}

void pf_side_run(pf_side *side, int wires, int colour, uint8_t cells[PF_MAX_WIRES]) {
    uint8_t *inner = side->points[PF_POINT_INNER];
    for (int row = 0; row < wires; row++) {
        if (!inner[row])
            continue;
        cells[row] = side->slots[PF_STAGE_INNER][row] == PF_SLOT_CHANGER ? !colour : colour;
        drain(&inner[row]);
    }
    for (int stage = PF_STAGE_INNER; stage >= PF_STAGE_OUTER; stage--)
        pass(side->slots[stage], side->points[stage], side->points[stage + 1], wires);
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
