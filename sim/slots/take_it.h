// `take-it`, game 3 of Vegas Slots: take what the outer reels offer, or pay to see the middle one.
#pragma once

#include "sim/slots/race.h"
#include "sim/views/take_it.h"

typedef struct {
    pf_take_view view;
    pf_rng rng;
    pf_spinner spinner;
    uint8_t middle;
} pf_take;

extern const pf_game pf_game_take_it;

// The machine that the options describe.
pf_take_rules pf_take_rules_make(const pf_options *chosen);

// The turns that each seat is sure to have, and to pay for in full, however the reels fall.
uint32_t pf_take_sure_turns(const pf_take_rules *rules);
