// Clients that finish ranked episodes as fast as they can, and remember what they were told.
#pragma once

#include "tests/db/store.h"

enum { PLAYERS = 4 };

// What the daemon said that it had stored.
typedef struct {
    int64_t replay, score;
    uint64_t seed;
    int player;
} receipt;

typedef struct {
    pf_remote remotes[PLAYERS];
    test_word envs[PLAYERS];
    pf_buffer receipts;
} crowd;

// Connects each player, and begins an episode for each.
void crowd_join(crowd *players, const test_daemon *daemon);

// Each finishes an episode and begins the next, all at once. False if the daemon has gone.
bool crowd_play(crowd *players);

// Disconnects them.
void crowd_leave(crowd *players);

// How many receipts there are.
size_t crowd_count(const crowd *players);

// Checks the first `count` receipts against a database that no daemon is writing: each replay is
// there and valid, the table agrees with the replays, and SQLite finds the file whole.
void crowd_check(const crowd *players, size_t count, const char *path);
