// What `double-dare` and `take-it` share: two pots, turns in rotation, and a goal to reach.
#pragma once

#include "sim/views/reels.h"

enum { PF_RACE_PULL, PF_RACE_TAKE, PF_RACE_ACTIONS };
enum { PF_RACE_MAX_TARGET = 1000000 };

// The first member of both games' views.
typedef struct {
    int32_t pots[2];
    int32_t goal;   // the least pot that can win
    uint32_t turns; // those that both seats have finished; the low bit says whose turn it is
    bool pulled;    // the turn's first pull has been made, so there is a choice
    bool over;
} pf_race;

// Whose turn it is.
static inline int pf_race_seat(const pf_race *race) {
    return (int)(race->turns & 1);
}

// Who made the last move, or is to make the first.
static inline int pf_race_last_seat(const pf_race *race) {
    return race->pulled || !race->turns ? pf_race_seat(race) : !pf_race_seat(race);
}

// Whether these pots end the game, once seat 1 has had its turn.
static inline bool pf_race_is_won(int32_t first, int32_t second, int32_t goal) {
    return first != second && (first >= goal || second >= goal);
}

// The seat with the larger pot.
static inline int pf_race_leader(const pf_race *race) {
    return race->pots[1] > race->pots[0];
}
