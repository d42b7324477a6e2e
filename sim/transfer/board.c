// Lays a side's elements by lot, and traces where its wires lead.
#include "sim/transfer/board.h"

#include <string.h>

static pf_slot draw_lot(const uint8_t *weights, uint32_t total, pf_rng *rng) {
    uint32_t lot = pf_rng_below(rng, total);
    pf_slot slot = 0;
    while (lot >= weights[slot])
        lot -= weights[slot++];
    return slot;
}

// Puts a drawn element on a free row, or plain wire where it does not belong. `fed` has no bit
// past the last wire.
static void place(uint8_t *slots, int stage, int row, int wires, pf_slot drawn, pf_rows fed) {
    bool fits = row + 2 < wires;
    if (drawn == PF_SLOT_SPLITTER && fits && pf_rows_have(fed, row + 1)) {
        slots[row] = PF_SLOT_SPLITTER_TOP;
        slots[row + 1] = PF_SLOT_SPLITTER;
        slots[row + 2] = PF_SLOT_SPLITTER_BOTTOM;
    } else if (drawn == PF_SLOT_JOINER && fits && pf_rows_have(fed, row) &&
               pf_rows_have(fed, row + 2)) {
        slots[row] = PF_SLOT_JOINER_TOP;
        slots[row + 1] = PF_SLOT_JOINER;
        slots[row + 2] = PF_SLOT_JOINER_BOTTOM;
    } else if (pf_rows_have(fed, row)) {
        bool stands = drawn == PF_SLOT_DEAD_END || drawn == PF_SLOT_GENERATOR ||
                      (drawn == PF_SLOT_CHANGER && stage == PF_STAGE_INNER);
        slots[row] = stands ? drawn : PF_SLOT_WIRE;
    }
}

pf_rows pf_side_lay_stage(pf_side *side, int stage, int wires, const pf_slot *drawn, pf_rows fed) {
    uint8_t *slots = side->slots[stage];
    memset(slots, PF_SLOT_EMPTY, PF_MAX_WIRES);
    pf_rows feeds = 0;
    for (int row = 0; row < wires; row++) {
        if (slots[row] == PF_SLOT_EMPTY)
            place(slots, stage, row, wires, drawn[row], fed);
        if (pf_slot_inputs(slots[row], row))
            feeds |= pf_row(row);
    }
    return feeds;
}

void pf_side_lay(pf_side *side, int wires, const uint8_t weights[PF_SLOT_LOTS], pf_rng *rng) {
    uint32_t total = 0;
    for (int slot = 0; slot < PF_SLOT_LOTS; slot++)
        total += weights[slot];

    *side = (pf_side){0};
    pf_rows fed = (pf_rows)((1U << wires) - 1);
    for (int stage = 0; stage < PF_STAGES; stage++) {
        // A row that is filled already draws too, so that every board takes as many lots.
        pf_slot drawn[PF_MAX_WIRES];
        for (int row = 0; row < wires; row++)
            drawn[row] = draw_lot(weights, total, rng);
        fed = pf_side_lay_stage(side, stage, wires, drawn, fed);
    }
    pf_side_trace(side, wires);
}

void pf_side_trace(pf_side *side, int wires) {
    const uint8_t *outer = side->slots[PF_STAGE_OUTER], *inner = side->slots[PF_STAGE_INNER];
    pf_circuit circuit = {0};
    for (int cell = 0; cell < wires; cell++) {
        pf_rows needs = 0;
        bool generated = true;
        for (pf_rows middles = pf_slot_inputs(inner[cell], cell); middles;) {
            int row = pf_rows_take(&middles);
            needs |= pf_slot_inputs(outer[row], row);
            generated &= outer[row] == PF_SLOT_GENERATOR;
        }
        if (!needs)
            continue;
        circuit.needs[cell] = needs;
        circuit.reached |= pf_row(cell);
        if (pf_rows_count(needs) == 1)
            circuit.direct |= pf_row(cell);
        if (inner[cell] == PF_SLOT_CHANGER)
            circuit.changed |= pf_row(cell);
        if (inner[cell] == PF_SLOT_GENERATOR || generated)
            circuit.lasting |= pf_row(cell);
        while (needs)
            circuit.feeds[pf_rows_take(&needs)] |= pf_row(cell);
    }
    side->circuit = circuit;
}
