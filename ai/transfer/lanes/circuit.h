// A side's slots as sets of rows, so that power passes through all wires in a few shifts.
#pragma once

#include "ai/transfer/lanes/rows.h"
#include "sim/transfer/duel.h"

// One stage of slots, by the rows on which they give power.
typedef struct {
    rows straight;     // those that need their own row
    rows above, below; // those that need the row above, or the row below; a joiner is in both
    rows bent;         // the last two together
    rows generators, changers;
} stage;

typedef struct {
    stage outer, inner;
} circuit;

// The outputs that have all their inputs among `in`.
PF_SIMD_INLINE rows pass(const stage *slots, rows in) {
    rows lacking = (slots->above & ~(in << 1)) | (slots->below & ~(in >> 1));
    return (in & slots->straight) | (slots->bent & ~lacking);
}

// The inputs that some outputs need.
PF_SIMD_INLINE rows inputs(const stage *slots, rows out) {
    return (out & slots->straight) | (out & slots->above) >> 1 | (out & slots->below) << 1;
}

// The cells that have all their wires among `live`.
PF_SIMD_INLINE rows cells_fed(const circuit *side, rows live) {
    return pass(&side->inner, pass(&side->outer, live));
}

// The wires that some cells need.
PF_SIMD_INLINE rows wires_needed(const circuit *side, rows cells) {
    return inputs(&side->outer, inputs(&side->inner, cells));
}

// The cells that lack no more than one of their wires.
PF_SIMD_INLINE rows cells_nearly_fed(const circuit *side, rows live) {
    const stage *outer = &side->outer, *inner = &side->inner;
    rows fed = pass(outer, live);
    rows nearly = ~(outer->above & outer->below) | live << 1 | live >> 1;
    return pass(inner, nearly) & (~(inner->above & inner->below) | fed << 1 | fed >> 1);
}

// Lays one stage, as pf_side_lay does, and returns the rows that it feeds.
PF_SIMD_INLINE rows lay_stage(stage *slots, const pf_duel_rules *rules, rows fed, bool inner,
                              stream *rng) {
    int ends[PF_SLOT_LOTS], total = 0;
    for (int slot = 0; slot < PF_SLOT_LOTS; slot++)
        ends[slot] = total += rules->weights[slot];

    // The rows whose lot fell on each kind of slot or an earlier one.
    rows up_to[PF_SLOT_WIRE] = {{0}};
    for (int row = 0; row < rules->wires; row++) {
        counts lot = draw_below(rng, each(total), ~(rows){0});
        for (int slot = 0; slot < PF_SLOT_WIRE; slot++)
            up_to[slot] |= (rows)(lot < each(ends[slot])) & pf_row(row);
    }
    rows splitters = up_to[PF_SLOT_SPLITTER] & ~up_to[PF_SLOT_CHANGER] & fed >> 1;
    rows joiners = up_to[PF_SLOT_JOINER] & ~up_to[PF_SLOT_SPLITTER] & fed & fed >> 2;

    // From the top down, each one that fits covers the next two rows.
    rows waiting = (splitters | joiners) & (uint16_t)(pf_row(rules->wires - 2) - 1), tops = {0};
    for (int row = 2; row < rules->wires; row += 3) {
        rows top = waiting & -waiting;
        tops |= top;
        waiting &= ~(top * 7);
    }
    splitters &= tops;
    joiners &= tops;

    slots->straight = fed & ~(tops * 7) & ~up_to[PF_SLOT_DEAD_END];
    slots->above = splitters << 2 | joiners << 1;
    slots->below = splitters | joiners << 1;
    slots->bent = slots->above | slots->below;
    slots->generators = slots->straight & up_to[PF_SLOT_GENERATOR];
    slots->changers =
        inner ? slots->straight & up_to[PF_SLOT_CHANGER] & ~slots->generators : (rows){0};
    return slots->straight | slots->bent;
}

// Lays a side, and returns how many cells it can paint in its own colour.
PF_SIMD_INLINE counts lay_side(circuit *side, const pf_duel_rules *rules, stream *rng) {
    rows fed = lay_stage(&side->outer, rules, (rows)each((1 << rules->wires) - 1), false, rng);
    fed = lay_stage(&side->inner, rules, fed, true, rng);
    return pf_simd_count_bits(fed & ~side->inner.changers);
}

PF_SIMD_INLINE stage blend_stage(rows mask, const stage *a, const stage *b) {
    return (stage){
        pf_simd_blend(mask, a->straight, b->straight),
        pf_simd_blend(mask, a->above, b->above),
        pf_simd_blend(mask, a->below, b->below),
        pf_simd_blend(mask, a->bent, b->bent),
        pf_simd_blend(mask, a->generators, b->generators),
        pf_simd_blend(mask, a->changers, b->changers),
    };
}

// The circuit `a` in the lanes of `mask`, and `b` in the others.
PF_SIMD_INLINE circuit blend_circuit(rows mask, const circuit *a, const circuit *b) {
    return (circuit){blend_stage(mask, &a->outer, &b->outer),
                     blend_stage(mask, &a->inner, &b->inner)};
}
