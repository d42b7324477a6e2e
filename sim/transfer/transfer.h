// The game `transfer`: one duel for two seats.
#pragma once

#include "sim/transfer/options.h"

typedef struct {
    pf_duel duel; // the view
    pf_rng rng;
} pf_transfer;

extern const pf_game pf_game_transfer;
