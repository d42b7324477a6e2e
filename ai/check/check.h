// The checks that every game must pass, for `playfield check` and for the project's own tests.
// Each plays seeded episodes under random options, so a failure always repeats.
#pragma once

#include "sim/core/episode.h"

// What to check.
typedef struct {
    const pf_game *game;
    pf_options options; // of the first round; the other rounds vary these
    const pf_policy
        *policy; // optional: the only one to check; else all that are quick and take no file
    uint64_t rounds;
} pf_check_desc;

// Where a check has got to. It is plain data, which can be read after a crash.
typedef struct {
    pf_options options;
    uint64_t seed;
    uint32_t tick;
    char policy[PF_NAME_SIZE]; // or empty
} pf_check_place;

typedef struct pf_trial pf_trial; // ai/check/trial.h

typedef struct {
    const char *name;
    const char *promise; // what holds if it passes
    const char *advice;  // the likely cause if it does not
    pf_status (*play_round)(pf_trial *trial);
} pf_check;

enum { PF_CHECK_ROUNDS = 12 };

// Check `index`, or NULL past the last.
const pf_check *pf_check_at(size_t index);

// Runs a check. PF_INVALID says what the game got wrong, and leaves `place` where it did.
pf_status pf_check_run(const pf_check *check, const pf_check_desc *desc, pf_check_place *place,
                       pf_error *error);

// Options that the game accepts: `first` in round 0, and else a seeded variation on them.
pf_options pf_check_options(const pf_game *game, const pf_options *first, uint64_t round);

// Steps the held seats with random actions, now and then illegal or outside the minimal set.
void pf_check_step(const pf_setup *setup, pf_episode *episode, pf_rng *rng, pf_tape *tape);
