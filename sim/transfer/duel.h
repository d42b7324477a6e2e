// The transfer duel: choice, play, run-out and verdict. `transfer` is one; `ladder` is a series.
#pragma once

#include "sim/core/hash.h"
#include "sim/transfer/board.h"
#include "sim/views/transfer.h"

// Starts a duel on a new board. The caller has set `rules`, `droids` and `full_shots`.
void pf_duel_start(pf_duel *duel, pf_rng *rng);

// Adds every field to a hash.
void pf_duel_hash(const pf_duel *duel, pf_hasher *hasher);
