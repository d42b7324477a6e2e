// Lays and powers one side of a transfer board.
#pragma once

#include "sim/core/rng.h"
#include "sim/views/transfer_board.h"

// Lays an unpowered side by lot. The weights, by slot, are not all 0.
void pf_side_lay(pf_side *side, int wires, const uint8_t weights[PF_SLOT_LOTS], pf_rng *rng);

// Fills one stage from the lot that each row drew, given the rows that are fed. It gives those that
// the stage feeds in turn.
pf_rows pf_side_lay_stage(pf_side *side, int stage, int wires, const pf_slot *drawn, pf_rows fed);

// Works out the circuit from the slots.
void pf_side_trace(pf_side *side, int wires);

// Runs one frame of a side whose colour is `colour`, 0 or 1, and paints the cells that it feeds.
void pf_side_run(pf_side *side, int colour, uint8_t cells[PF_MAX_WIRES]);
