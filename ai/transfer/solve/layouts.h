// Every way that a side of a small duel can be laid, with its chance.
#pragma once

#include "ai/transfer/solve/board.h"

// Sides that play alike are one layout. The list has each one's mirror image too, top for bottom.
typedef struct {
    pf_side side; // of which only the circuit and the outer generators are set
    double chance;
    size_t mirror;
} pf_layout_chance;

// Refuses rules with too many ways to lay a side.
pf_status pf_layouts_check(const pf_duel_rules *rules, pf_error *error);

// Appends them to an empty buffer.
pf_status pf_layouts_list(const pf_duel_rules *rules, pf_buffer *layouts, pf_error *error);
