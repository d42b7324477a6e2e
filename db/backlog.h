// What the writer remembers of the unfiled replays, so that filing need not read them again. A
// rollback empties it, and the next filing then reads them after all. Within db/ only.
#pragma once

#include "db/standings.h"

// A zeroed backlog is empty.
typedef struct {
    void *players; // a tree, by name
    size_t sum_count;
    bool whole;       // no unfiled replay is missing
    int64_t filed_ms; // when filing was last tried
} pf_backlog;

typedef struct {
    char name[PF_PLAYER_SIZE];
    pf_buffer replays; // their ids, in order
    pf_buffer sums;    // pf_sums; those of one table are in the order of storing
} pf_backlog_player;

// Adds a replay that has a player. It gives the sums that took its result, good until the next
// call, or NULL if it entered no table or the connection has failed.
pf_sums *pf_backlog_add(pf_sql *sql, const pf_result *result);

// Calls `file` for each player with unfiled replays, and leaves the backlog empty and whole.
void pf_backlog_drain(pf_sql *sql, void (*file)(pf_sql *sql, const pf_backlog_player *player));

// Empties it. It is then not whole.
void pf_backlog_forget(pf_backlog *backlog);
