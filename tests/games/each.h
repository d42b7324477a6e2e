// Runs checks over every rules version of every registered game, or only over $PLAYFIELD_GAME.
#pragma once

#include "ai/check/check.h"
#include "tests/support/test.h"

typedef struct {
    const char *name;
    CMUnitTestFunction run;
} game_check;

// Opens a check, which is given `game`.
#define GAME_CHECK(name)                                                                           \
    static void name##_for(const pf_game *game);                                                   \
    static void name(void **fixture) {                                                             \
        name##_for(*fixture);                                                                      \
    }                                                                                              \
    static void name##_for(const pf_game *game)

#define CHECK(name)                                                                                \
    { #name, name }

// Runs each check on each game as a test of its own, and returns how many failed.
int each_game(const char *suite, const game_check *checks, size_t count);

// A setup with pf_check_options, a cap of at most `max_steps`, and seat 0 held or, with `policy`,
// given to it. Any other seat has the default policy.
pf_setup each_setup(const pf_game *game, uint64_t round, uint32_t max_steps, const char *policy);
