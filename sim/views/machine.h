// What a policy sees of `machine`: its view is a pf_machine_view.
#pragma once

#include "sim/core/base.h"

enum { PF_MACHINE_REELS = 8, PF_MACHINE_ROWS = 8, PF_MACHINE_MAX_BET = 1000 };

// Every higher action pulls too, and its number is the bet.
enum { PF_MACHINE_PULL, PF_MACHINE_STOP };

typedef enum {
    PF_MACHINE_PLAYING,
    PF_MACHINE_BUST,
    PF_MACHINE_BANK_BROKEN,
    PF_MACHINE_STOPPED,
    PF_MACHINE_PULLS_DONE,
} pf_machine_status;

// Money is in coins.
typedef struct {
    int64_t pot, bank;      // at the start; above which the episode ends
    int32_t asset, builtin; // the design: an asset's id, or if that is 0 one of the built-in ones
    int32_t cost;           // of a pull at a bet of 1
    int32_t max_bet;
    int32_t pulls;      // if not 0, the episode's exact length
    int32_t least_gain; // the least by which a single pay exceeds the cost; or the cost
} pf_machine_rules;

typedef struct {
    pf_machine_rules rules;
    int64_t pot, staked, paid_by_paid_spins;
    // The last round. Each reel's window has a symbol's number in each byte, the top row lowest.
    uint64_t windows[PF_MACHINE_REELS]; // where the paid spin stopped
    int64_t win;
    int32_t bet;
    uint32_t free_spins, falls;
    uint32_t pulls, hits, features;
    uint32_t status; // pf_machine_status
} pf_machine_view;

// The highest bet that may be made now.
static inline int32_t pf_machine_top_bet(const pf_machine_view *view) {
    const pf_machine_rules *rules = &view->rules;
    if (rules->pulls || view->pot >= (int64_t)rules->max_bet * rules->cost)
        return rules->max_bet;
    return (int32_t)(view->pot / rules->cost);
}

// The action that bets as near to `bet` as is allowed.
static inline uint16_t pf_machine_bet(const pf_machine_view *view, int64_t bet) {
    bet = pf_min(bet, pf_machine_top_bet(view));
    return bet > 1 ? (uint16_t)bet : (uint16_t)PF_MACHINE_PULL;
}
