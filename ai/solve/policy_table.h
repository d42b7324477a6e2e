// The cache of solved policies' tables. A *table* is one block of memory that says what to do in
// every position of a game. Each is built once, however many threads ask for it.
#pragma once

#include "ai/batch/batch.h"
#include "sim/core/game.h"

// All that decides a table. What does not matter is left 0, so that the table is shared.
typedef struct {
    const pf_game *game;
    pf_options options;
    pf_options parameters; // of the policy
    int seat;
} pf_policy_table_key;

// Every table begins with this.
typedef struct {
    size_t size;
    double win_rate; // seat 0's, between the players that it was built for
} pf_policy_table;

// Builds a table, to be released with free(), or refuses one that is too large.
typedef pf_status pf_policy_table_builder(const pf_policy_table_key *key, const pf_runner *runner,
                                          pf_policy_table **table, pf_error *error);

// Holds a table, after building it or waiting for the thread that does. `runner` may be NULL.
pf_status pf_policy_table_open(const pf_policy_table_key *key, pf_policy_table_builder *build,
                               const pf_runner *runner, const void **table, pf_error *error);

// Lets go of a table. NULL is harmless.
void pf_policy_table_release(const void *table);

// Whether opening a table would need no work just now.
bool pf_policy_table_is_ready(const pf_policy_table_key *key);
