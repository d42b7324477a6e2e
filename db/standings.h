// Keeps each player's row on each table, for the day and for all time. Within db/ only.
#pragma once

#include "db/entry.h"

enum { PF_ALL_TIME = -1 }; // in place of a day

// One episode's part in a table.
typedef struct {
    int64_t table, replay, at_ms;
    const char *player;
    int64_t earned; // its return
    bool has_score; // it was not abandoned
    int64_t score;
} pf_result;

// Adds a result. The player has `unfinished` other episodes open on that table.
void pf_standings_add(pf_sql *sql, const pf_result *result, int64_t unfinished);

// Takes out a result whose replay has been deleted.
void pf_standings_remove(pf_sql *sql, const pf_result *result);

// Counts as abandoned the episodes that a killed daemon left open, in a transaction of its own.
pf_status pf_standings_settle(pf_sql *sql, pf_error *error);
