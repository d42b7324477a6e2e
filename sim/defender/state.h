// Defender's state: its view, and its luck.
#pragma once

#include "sim/core/game.h"
#include "sim/views/defender.h"

typedef struct {
    pf_defender_view view;
    pf_rng rng;
} pf_defender;
