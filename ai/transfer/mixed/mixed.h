// The policy `mixed`, which is hard to exploit.
#pragma once

#include "ai/transfer/mixed/oracle.h"

// What it keeps from step to step. It starts zeroed.
typedef struct {
    pf_mixture mixtures[2];          // by seat
    pf_plan suspects[PF_POOL_PLANS]; // the foe's, if it is careless
    uint32_t board;                  // that they are for
    uint8_t side, shots;             // the player's side, and the shots that both seats had left
} pf_mixed;

enum { PF_MIXED_ROUNDS = 3, PF_NEW_SHOT_PACE = 2, PF_NEW_BOARD_PACE = 8 };

extern const pf_policy_kind pf_policy_mixed;

// Notes what has changed in a duel in play, and gives how many times the usual thought that needs.
int pf_mixed_notice(pf_mixed *self, const pf_duel *duel);
