// `slots`, game 1 of Vegas Slots: one player pulls until the pot is gone or the bank is broken.
#pragma once

#include "sim/slots/reels.h"

enum { PF_SLOTS_PULL, PF_SLOTS_STOP };

// With `pulls=N`, the unpaid pulls that let the reels forget their even start.
enum { PF_SLOTS_SETTLING_PULLS = 32 };

// The lines of the pay table.
typedef enum {
    PF_LINE_BAR,
    PF_LINE_TWO_BARS,
    PF_LINE_THREE_BARS, // the triples are in the order of their symbols
    PF_LINE_THREE_SLASHES,
    PF_LINE_THREE_CHECKERS,
    PF_LINE_THREE_CIRCLES,
    PF_LINES,
    PF_LINE_NONE = PF_LINES,
} pf_slots_line;

typedef enum {
    PF_SLOTS_PLAYING,
    PF_SLOTS_BUST,
    PF_SLOTS_BANK_BROKEN,
    PF_SLOTS_STOPPED,
    PF_SLOTS_PULLS_DONE,
} pf_slots_status;

typedef struct {
    pf_reel_rules reels;
    int32_t pot, stake, bank;
    int32_t pulls;              // if not 0, the episode's exact length
    int32_t pays[PF_LINES + 1]; // 0 for PF_LINE_NONE
} pf_slots_rules;

typedef struct {
    pf_slots_rules rules;
    int64_t pot;
    uint32_t pulls, hits, jackpots;
    uint8_t reels[PF_REELS];
    uint8_t status; // pf_slots_status
} pf_slots_view;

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

// The most specific line that the reels show.
static inline pf_slots_line pf_slots_line_of(const uint8_t reels[PF_REELS]) {
    // By reel 1's symbol, and then by how many reels in a row repeat it.
    static const uint8_t lines[PF_SYMBOLS][PF_REELS] = {
        [PF_BAR] = {PF_LINE_BAR, PF_LINE_TWO_BARS, PF_LINE_THREE_BARS},
        [PF_SLASH] = {PF_LINE_NONE, PF_LINE_NONE, PF_LINE_THREE_SLASHES},
        [PF_CHECKER] = {PF_LINE_NONE, PF_LINE_NONE, PF_LINE_THREE_CHECKERS},
        [PF_CIRCLE] = {PF_LINE_NONE, PF_LINE_NONE, PF_LINE_THREE_CIRCLES},
    };
    int second = reels[1] == reels[0];
    return lines[reels[0]][second + (second & (reels[2] == reels[0]))];
}

// What a line does to the pot: it adds its payoff, or costs the stake if it pays nothing.
static inline int32_t pf_slots_net(const pf_slots_rules *rules, pf_slots_line line) {
    return rules->pays[line] - (rules->pays[line] == 0) * rules->stake;
}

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
