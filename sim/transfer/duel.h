// The transfer duel: choice, play, run-out and verdict. `transfer` is one; `ladder` is a series.
#pragma once

#include "sim/core/hash.h"
#include "sim/transfer/board.h"
#include "sim/views/transfer.h"

enum {
    PF_NOBODY = 2,            // wins a drawn board. A pose may say so, but no view does
    PF_DUEL_HURRY_STEPS = 25, // when so few are left, a person is warned
};

// The seat that has more of the cells, or PF_NOBODY.
int pf_duel_leader(const pf_duel *duel);

// Starts a duel on a new board. The caller has set `rules`, `droids` and `full_shots`.
void pf_duel_start(pf_duel *duel, pf_rng *rng);

// Adds every field to a hash.
void pf_duel_hash(const pf_duel *duel, pf_hasher *hasher);
