// Defender's state: its view, and its luck.
#pragma once

#include "sim/core/game.h"
#include "sim/views/defender.h"

// The defaults of the options that shape a wave.
enum { DEF_BAITER_DELAY_S = 240, DEF_BAITER_GAP_S = 30, DEF_ALIENS_PERCENT = 100 };

typedef struct {
    pf_defender_view view;
    pf_rng rng;
} pf_defender;
