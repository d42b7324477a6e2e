// The daily challenge: one seed for each game and UTC day, and one try at it for each player.
#pragma once

#include "db/db.h"
#include "sim/core/json.h"

// The write that uses up a player's try. The try is on disk before the game can be seen.
typedef struct {
    pf_write write; // `apply` is pf_db_challenge_try
    const char *game, *player;
    int64_t day;
    uint64_t seed; // a random one, which the day's takes the place of
} pf_challenge_try;
pf_status pf_db_challenge_try(pf_sql *sql, pf_write *write, pf_error *error);

// Writes a day's `seed` into an open object: null until that day has ended, or if nobody tried.
void pf_challenge_write_seed(pf_sql *sql, const char *game, int64_t day, pf_json *json);
