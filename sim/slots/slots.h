// `slots`, game 1 of Vegas Slots: one player pulls until the pot is gone or the bank is broken.
#pragma once

#include "sim/slots/reels.h"
#include "sim/views/slots.h"

// With `pulls=N`, the unpaid pulls that let the reels forget their even start.
enum { PF_SLOTS_SETTLING_PULLS = 32 };

typedef struct {
    pf_slots_view view;
    pf_rng rng;
    pf_spinner spinner;
} pf_slots;

extern const pf_game pf_game_slots;

// The machine that the options describe.
pf_slots_rules pf_slots_rules_make(const pf_options *chosen);

// A line's name, as in "three_bars".
const char *pf_slots_line_name(pf_slots_line line);

// Stands the reels for the start of an episode.
static inline void pf_slots_settle(pf_slots_view *view, const pf_spinner *spinner, pf_rng *rng) {
    pf_reels_scatter(view->reels, rng);
    for (int pull = 0; view->rules.pulls && pull < PF_SLOTS_SETTLING_PULLS; pull++)
        pf_reels_spin(spinner, view->reels, rng);
}

// Plays one pull, and returns what it did to the pot.
static inline int32_t pf_slots_pull(pf_slots_view *view, const pf_spinner *spinner, pf_rng *rng) {
    pf_reels_spin(spinner, view->reels, rng);
    pf_slots_line line = pf_slots_line_of(view->reels);
    int32_t net = pf_slots_net(&view->rules, line);
    view->pot += net;
    view->pulls++;
    view->hits += net > 0;
    view->jackpots += line == PF_LINE_THREE_SLASHES;
    return net;
}

// How the episode stands after a pull.
static inline pf_slots_status pf_slots_judge(const pf_slots_view *view) {
    if (view->rules.pulls)
        return view->pulls == (uint32_t)view->rules.pulls ? PF_SLOTS_PULLS_DONE : PF_SLOTS_PLAYING;
    if (view->pot <= 0)
        return PF_SLOTS_BUST;
    return view->pot > view->rules.bank ? PF_SLOTS_BANK_BROKEN : PF_SLOTS_PLAYING;
}
