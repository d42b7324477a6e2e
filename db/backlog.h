// What the writer remembers of the unfiled replays, so that filing need not read them again. A
// rollback empties it, and the next filing then reads them after all. Within db/ only.
#pragma once

#include "db/standings.h"

typedef struct pf_backlog_player pf_backlog_player;
struct pf_backlog_player {
    char name[PF_PLAYER_SIZE];
    pf_buffer replays; // their ids, in order
    pf_buffer sums;    // pf_sums; those of one table are in the order of storing
    pf_backlog_player *next;
};

// A zeroed backlog is empty.
typedef struct {
    pf_backlog_player *players;
    void *by_name; // a tree of them
    size_t sum_count;
    bool whole;       // no unfiled replay is missing
    int64_t filed_ms; // when filing was last tried
} pf_backlog;

// Adds a replay that has a player. It gives the sums that took its result, good until the next
// call, or NULL if it entered no table or the connection has failed.
pf_sums *pf_backlog_add(pf_sql *sql, const pf_result *result);

// Makes the backlog whole, if it is not, by reading the unfiled replays.
void pf_backlog_complete(pf_sql *sql);

// Empties it. It is then not whole.
void pf_backlog_forget(pf_backlog *backlog);
