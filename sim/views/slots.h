// What a policy sees of `slots`: its view is a pf_slots_view.
#pragma once

#include "sim/views/reels.h"

enum { PF_SLOTS_PULL, PF_SLOTS_STOP };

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

// The most specific line that the reels show.
static inline pf_slots_line pf_slots_line_of(const uint8_t reels[PF_REELS]) {
    // By reel 1's symbol, and then by how many reels in a row repeat it.
    static const uint8_t lines[PF_SYMBOLS][PF_REELS] = {
        {PF_LINE_BAR, PF_LINE_TWO_BARS, PF_LINE_THREE_BARS},
        {PF_LINE_NONE, PF_LINE_NONE, PF_LINE_THREE_SLASHES},
        {PF_LINE_NONE, PF_LINE_NONE, PF_LINE_THREE_CHECKERS},
        {PF_LINE_NONE, PF_LINE_NONE, PF_LINE_THREE_CIRCLES},
    };
    int second = reels[1] == reels[0];
    return (pf_slots_line)lines[reels[0]][second + (second & (reels[2] == reels[0]))];
}

// What a line does to the pot: it adds its payoff, or costs the stake if it pays nothing.
static inline int32_t pf_slots_net(const pf_slots_rules *rules, pf_slots_line line) {
    return rules->pays[line] - (rules->pays[line] == 0) * rules->stake;
}
