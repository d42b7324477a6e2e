// Keeps each player's row on each table, for each period. Within db/ only.
#pragma once

#include "db/entry.h"

// One episode's part in a table.
typedef struct {
    int64_t table, replay, at_ms;
    const char *player;
    int64_t earned; // its return
    bool has_score; // it was not abandoned
    int64_t score;
} pf_result;

// What players are ranked by, or NaN for too few episodes. It never falls when a return rises.
// Open episodes weigh as the worst, or a player could finish the good ones and keep the bad
// waiting.
double pf_cautious_mean(int64_t episodes, int64_t total, int64_t unfinished, int64_t worst,
                        bool win_or_lose);

// Adds a result, and marks its replay as `kept` if it is the player's best. The player has
// `unfinished` other episodes open on that table.
void pf_standings_add(pf_sql *sql, const pf_result *result, int64_t unfinished);

// Takes out a result whose replay has been deleted.
void pf_standings_remove(pf_sql *sql, const pf_result *result);

// Counts as abandoned the episodes that a killed daemon left open, in a transaction of its own.
pf_status pf_standings_settle(pf_sql *sql, pf_error *error);

// Forgets that a player has episodes open.
void pf_standings_forgive(pf_sql *sql, const char *player);
