// The rules that `double-dare` and `take-it` share.
#pragma once

#include "sim/slots/reels.h"
#include "sim/views/race.h"

// Passes play to the other seat, and returns whether the game is over, with its rewards.
static inline bool pf_race_end_turn(pf_race *race, int32_t *rewards) {
    race->pulled = false;
    race->turns++;
    race->over = !pf_race_seat(race) && pf_race_is_won(race->pots[0], race->pots[1], race->goal);
    if (race->over) {
        rewards[pf_race_leader(race)] = 1;
        rewards[!pf_race_leader(race)] = -1;
    }
    return race->over;
}

// Adds the race to a hash.
void pf_race_hash(const pf_race *race, pf_hasher *hasher);

// The descriptor's functions of the same names, for a view that begins with a race.
unsigned pf_race_acting(const void *view);
uint64_t pf_race_legal(const void *view, int seat);
int64_t pf_race_score(const void *view, int seat);
