// The policies of `transfer` that are simple enough to play in SIMD lanes.
#pragma once

#include "sim/core/policy.h"
#include "sim/transfer/duel.h"

typedef enum { PF_HABIT_IDLE, PF_HABIT_RANDOM, PF_HABIT_C64, PF_HABIT_P90 } pf_habit_kind;

// A policy in those terms. `late` is `p90` with a short fuse.
typedef struct {
    pf_habit_kind kind;
    int side;         // as the parameter `side`
    int rest;         // steps after a shot
    int pace, margin; // it acts only while steps left <= pace * shots + margin
} pf_duel_habit;

// Describes a policy of `transfer`, and says whether it can play in lanes.
bool pf_duel_habit_from(pf_duel_habit *described, const pf_policy *policy);
