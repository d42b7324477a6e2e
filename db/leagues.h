// Leagues: tables of networks that the daemon plays itself, on seeds that nobody is told. A game
// has one for each set of options.
#pragma once

#include "db/db.h"
#include "db/entry.h"
#include "sim/core/setup.h"

enum {
    PF_LEAGUE_ENTRIES = 64,      // beside the built-in ones
    PF_LEAGUE_WEIGHTS = 1 << 17, // in a network
    PF_LEAGUE_MAX_STEPS = 20000,
    PF_LEAGUE_SEEDS = 256, // for each entry; or in a contest for each pair, from both seats
    PF_LEAGUE_POLICY_SIZE = 256,
};

// The most that an entry's meetings in a contest may cost, in multiplications.
#define PF_LEAGUE_WORK (INT64_C(1) << 39)

// The write that enters a network. It replaces the one that its client had under that name, and in
// a full league the last of those that have played all their games.
typedef struct {
    pf_write write;        // `apply` is pf_db_league_enter
    const pf_setup *setup; // prepared, with the network in seat 0
    const char *player, *client;
    uint64_t most_entries, most_a_day; // for the client, or 0 for no limit
    uint64_t seed;                     // for a new league
    int64_t entry;                     // its id, once written
} pf_league_entering;
pf_status pf_db_league_enter(pf_sql *sql, pf_write *write, pf_error *error);

// The write that takes an entry out. Unless `client` is NULL, it must be that client's.
typedef struct {
    pf_write write; // `apply` is pf_db_league_withdraw
    int64_t entry;
    const char *client;
} pf_league_withdrawal;
pf_status pf_db_league_withdraw(pf_sql *sql, pf_write *write, pf_error *error);

// Some seeds of one meeting, and the write that adds them to it.
typedef struct {
    pf_write write;                          // `apply` is pf_db_league_add_round
    int64_t meeting;                         // 0 if none is due
    pf_buffer game;                          // as a JSON object of pf_game_fields
    char policies[2][PF_LEAGUE_POLICY_SIZE]; // the second is empty outside a contest
    uint64_t seed;                           // of the batch
    int64_t first;                           // of its episodes
    // What came of them: the entry's half points from both seats, or else its returns.
    int64_t seeds, total, work;
    double squares;
    const char *error; // why the meeting cannot be played, or NULL
} pf_league_round;

// Finds the meeting that has had the fewest seeds. Free `game`, whatever the status.
pf_status pf_db_league_next_round(pf_sql *sql, pf_league_round *round, pf_error *error);
pf_status pf_db_league_add_round(pf_sql *sql, pf_write *write, pf_error *error);

// The write that has meetings which could not be played tried again, as after a plugin is loaded.
pf_status pf_db_league_retry(pf_sql *sql, pf_write *write, pf_error *error);
