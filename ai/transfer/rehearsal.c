// Puts a duel's position into the terms of the lanes.
#include "ai/transfer/rehearsal.h"

#include <stdlib.h>

static pf_rehearsed_side describe_side(const pf_side *side, int wires) {
    pf_rehearsed_side made = {.changers = side->circuit.changed, .held = pf_side_held(side, wires)};
    for (int row = 0; row < wires; row++) {
        pf_rows bit = pf_row(row);
        for (int stage = 0; stage < PF_STAGES; stage++) {
            pf_rows inputs = pf_slot_inputs(side->slots[stage][row], row);
            made.straight[stage] |= inputs & bit;
            made.above[stage] |= inputs << 1 & bit;
            made.below[stage] |= inputs >> 1 & bit;
            made.generators[stage] |= side->slots[stage][row] == PF_SLOT_GENERATOR ? bit : 0;
        }
        made.running |= side->points[PF_POINT_MIDDLE][row] == PF_FOR_GOOD ? bit : 0;
        made.power[row] = side->points[PF_POINT_OUTER][row];
    }
    return made;
}

void pf_rehearsal_init(pf_rehearsal *rehearsal, const pf_duel *duel, int seat,
                       const pf_duel_habit *model, const pf_robot *foe) {
    int colour = pf_duel_side(duel, seat), wires = duel->rules.wires;
    rehearsal->rules = duel->rules;
    rehearsal->step = duel->rules.play_steps - duel->steps_left;
    rehearsal->sides[0] = describe_side(&duel->sides[colour], wires);
    rehearsal->sides[1] = describe_side(&duel->sides[!colour], wires);
    rehearsal->foe_last = duel->first == colour;
    pf_duel later = *duel;
    for (size_t frame = 0; frame < PF_COUNT(rehearsal->cells); frame++) {
        rehearsal->cells[frame] = pf_duel_cells(&later, colour);
        pf_duel_run(&later, 1);
    }

    bool remembers = foe->board == duel->boards, aims = remembers && foe->target != PF_PARKED;
    rehearsal->model = *model;
    rehearsal->foe_shots = duel->shots[!seat];
    rehearsal->foe_rest = remembers ? foe->rest : 0;
    rehearsal->foe_target = aims ? pf_row(foe->target) : 0;
    rehearsal->foe_distance =
        aims ? abs(pf_robot_way(duel->cursors[!seat], foe->target, wires)) : 0;

    memset(rehearsal->script, 0, duel->rules.play_steps * sizeof rehearsal->script[0]);
    rehearsal->play = PF_SIMD_CHOOSE(pf_rehearse, pf_simd_chosen());
}
