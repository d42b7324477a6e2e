// The parts of a descriptor that both races share.
#include "sim/slots/race.h"

void pf_race_hash(const pf_race *race, pf_hasher *hasher) {
    PF_HASH_ARRAY(hasher, race->pots);
    PF_HASH(hasher, race->goal);
    PF_HASH(hasher, race->turns);
    PF_HASH(hasher, race->pulled);
    PF_HASH(hasher, race->over);
}

unsigned pf_race_acting(const void *view) {
    return 1U << pf_race_seat(view);
}

uint64_t pf_race_legal(const void *view, int seat) {
    (void)seat;
    return 1U << PF_RACE_PULL | (unsigned)((const pf_race *)view)->pulled << PF_RACE_TAKE;
}

int64_t pf_race_score(const void *view, int seat) {
    return ((const pf_race *)view)->pots[seat];
}
