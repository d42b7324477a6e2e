#include "ai/transfer/solve/layouts.h"

#include <math.h>

#include "sim/transfer/board.h"

enum { MAX_STAGE_LOTS = 1296, MAX_LAYOUTS = 2048 };

static int kinds_of(const pf_duel_rules *rules) {
    int kinds = 0;
    for (int slot = 0; slot < PF_SLOT_LOTS; slot++)
        kinds += rules->weights[slot] > 0;
    return kinds;
}

static pf_status refuse(pf_error *error) {
    return PF_FAIL(error, PF_LIMIT, "options",
                   "this duel has too many boards to solve; set wires=4, or the weights of more "
                   "elements to 0");
}

pf_status pf_layouts_check(const pf_duel_rules *rules, pf_error *error) {
    return pow(kinds_of(rules), rules->wires) > MAX_STAGE_LOTS ? refuse(error) : PF_OK;
}

// Fills in the lots of a stage that have this number, and gives their chance.
static double lots_at(const pf_duel_rules *rules, int number, pf_slot *drawn) {
    pf_slot kinds[PF_SLOT_LOTS] = {0};
    int count = 0;
    double total = 0, chance = 1;
    for (pf_slot slot = 0; slot < PF_SLOT_LOTS; slot++) {
        kinds[count] = slot;
        count += rules->weights[slot] > 0;
        total += rules->weights[slot];
    }
    for (int row = 0; count && row < rules->wires; row++, number /= count)
        chance *= rules->weights[drawn[row] = kinds[number % count]] / total;
    return chance;
}

// Keeps only what can change the result, and with `mirrored` turns it upside down.
static pf_side essence(const pf_side *side, int wires, bool mirrored) {
    const pf_circuit *from = &side->circuit;
    pf_side kept = {0};
    memset(kept.slots, PF_SLOT_WIRE, sizeof kept.slots);
    pf_circuit *to = &kept.circuit;
    for (pf_rows cells = from->reached; cells;) {
        int cell = pf_rows_take(&cells), place = mirrored ? wires - 1 - cell : cell;
        bool fed = true, direct = pf_rows_have(from->direct, cell);
        for (pf_rows needs = from->needs[cell]; needs;)
            fed &= !pf_wire_is_useless(from, pf_rows_take(&needs), wires);
        for (pf_rows needs = fed ? from->needs[cell] : 0; needs;) {
            int wire = pf_rows_take(&needs), row = mirrored ? wires - 1 - wire : wire;
            to->needs[place] |= pf_row(row);
            to->feeds[row] |= pf_row(place);
            if (!direct && side->slots[PF_STAGE_OUTER][wire] == PF_SLOT_GENERATOR)
                kept.slots[PF_STAGE_OUTER][row] = PF_SLOT_GENERATOR;
        }
        pf_rows bit = fed ? pf_row(place) : 0;
        to->reached |= bit;
        to->direct |= direct ? bit : 0;
        to->changed |= pf_rows_have(from->changed, cell) ? bit : 0;
        to->lasting |= pf_rows_have(from->lasting, cell) ? bit : 0;
    }
    return kept;
}

// Adds to the chance of a side in a list, and gives its place there.
static size_t count_in(pf_buffer *list, const pf_side *side, double chance) {
    pf_layout_chance *known = (pf_layout_chance *)list->data;
    size_t count = list->size / sizeof *known;
    for (size_t i = 0; i < count; i++) {
        if (memcmp(&known[i].side, side, sizeof *side) == 0) {
            known[i].chance += chance;
            return i;
        }
    }
    pf_buffer_add(list, &(pf_layout_chance){*side, chance}, sizeof *known);
    return count;
}

// Lays one stage in every way on a side.
static void lay(const pf_duel_rules *rules, const pf_layout_chance *so_far, int stage,
                pf_buffer *list) {
    pf_rows fed = 0;
    for (int row = 0; row < rules->wires; row++)
        if (stage == PF_STAGE_OUTER || pf_slot_inputs(so_far->side.slots[PF_STAGE_OUTER][row], row))
            fed |= pf_row(row);
    for (int number = (int)pow(kinds_of(rules), rules->wires); number--;) {
        pf_slot drawn[PF_MAX_WIRES] = {0};
        pf_side side = so_far->side;
        double chance = so_far->chance * lots_at(rules, number, drawn);
        pf_side_lay_stage(&side, stage, rules->wires, drawn, fed);
        if (stage == PF_STAGE_INNER) {
            pf_side_trace(&side, rules->wires);
            side = essence(&side, rules->wires, false);
        }
        count_in(list, &side, chance);
    }
}

pf_status pf_layouts_list(const pf_duel_rules *rules, pf_buffer *layouts, pf_error *error) {
    const size_t size = sizeof(pf_layout_chance);
    PF_TRY(pf_layouts_check(rules, error));
    pf_buffer outers = {0};
    lay(rules, &(pf_layout_chance){.chance = 1}, PF_STAGE_OUTER, &outers);
    for (size_t i = 0; i < outers.size / size && layouts->size / size <= MAX_LAYOUTS; i++)
        lay(rules, (pf_layout_chance *)outers.data + i, PF_STAGE_INNER, layouts);
    layouts->failed |= outers.failed;
    pf_buffer_free(&outers);
    if (layouts->size / size > MAX_LAYOUTS)
        return refuse(error);
    for (size_t i = 0; i < layouts->size / size; i++) {
        pf_side mirror = essence(&((pf_layout_chance *)layouts->data)[i].side, rules->wires, true);
        size_t place = count_in(layouts, &mirror, 0);
        ((pf_layout_chance *)layouts->data)[i].mirror = place;
    }
    return layouts->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}
