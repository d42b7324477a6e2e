// Names that have been claimed or banned, and what an operator can do to a player.
#pragma once

#include "db/db.h"
#include "db/names.h"

enum { PF_TOKEN_DIGEST_SIZE = 32 };

typedef struct {
    char name[PF_PLAYER_SIZE];
    bool claimed, banned;
    uint8_t digest[PF_TOKEN_DIGEST_SIZE]; // of its token, if it is claimed
} pf_player_record;

// Gives each to `take`, until that returns false for want of memory.
pf_status pf_db_players_load(pf_sql *sql,
                             bool (*take)(void *context, const pf_player_record *record),
                             void *context, pf_error *error);

// A write about one player. `apply` is one of the functions below.
typedef struct {
    pf_write write;
    pf_player_record player;
    char new_name[PF_PLAYER_SIZE];
    const char *client;    // that claims
    uint64_t most_a_day;   // claims by that client; 0 for no limit
    int64_t replays, rows; // that were removed or renamed
} pf_player_write;

pf_status pf_db_player_claim(pf_sql *sql, pf_write *write, pf_error *error);

// Sets or lifts a ban, as `player.banned` says.
pf_status pf_db_player_ban(pf_sql *sql, pf_write *write, pf_error *error);

// Removes its rows, replays, league entries and claim. A ban stays.
pf_status pf_db_player_remove(pf_sql *sql, pf_write *write, pf_error *error);

// Moves those to `new_name`, which must have none.
pf_status pf_db_player_rename(pf_sql *sql, pf_write *write, pf_error *error);
