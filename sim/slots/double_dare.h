// `double-dare`, game 2 of Vegas Slots: pull for more points, or take them before two bars show.
#pragma once

#include "sim/slots/race.h"
#include "sim/views/double_dare.h"

typedef struct {
    pf_dare_view view;
    pf_rng rng;
    pf_choice symbol;
} pf_dare;

extern const pf_game pf_game_double_dare;

// The machine that the options describe.
pf_dare_rules pf_dare_rules_make(const pf_options *chosen);

// The choice of one reel's symbol.
pf_choice pf_dare_symbol(const pf_dare_rules *rules);
