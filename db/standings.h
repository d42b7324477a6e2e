// Keeps each player's row on each table, for each period. Within db/ only.
#pragma once

#include "db/entry.h"

// One episode's part in a table.
typedef struct {
    int64_t table, replay, at_ms;
    const char *player;
    int64_t earned; // its return
} pf_result;

// What some of a player's episodes of one day add to a table.
typedef struct {
    int64_t table;
    const char *player;
    int64_t at_ms; // of the best, or of any
    int64_t episodes, total;
    double squares;
    int64_t best, best_replay; // which is 0 if all were abandoned
    int64_t unfinished;        // other episodes that the player has open on that table
} pf_results;

// What players are ranked by, or NaN for too few episodes. It never falls when a return rises.
// Open episodes weigh as the worst, or a player could finish the good ones and keep the bad
// waiting.
double pf_cautious_mean(int64_t episodes, int64_t total, int64_t unfinished, int64_t worst,
                        bool win_or_lose);

// In SQL, the `low` of a row with these sums.
#define PF_LOW_ON(table, episodes, total, unfinished)                                              \
    "(SELECT cautious_mean(" episodes ", " total ", " unfinished ", worst_return, win_or_lose)"    \
    " FROM score_tables WHERE id = " table " AND board != 'open')"

// Adds results, and marks a replay as `kept` if it is the player's best. Says whether the player
// is new to the table. If the writer is `busy`, their sums may be left unfiled; see filing.h.
bool pf_standings_add(pf_sql *sql, const pf_results *results, bool busy);

// Adds all unfiled sums to their rows.
void pf_standings_file(pf_sql *sql);

// Adds to a table's own counts.
void pf_standings_count(pf_sql *sql, int64_t table, int64_t players, int64_t episodes);

// Takes out a result whose replay has been deleted. Nothing may be unfiled.
void pf_standings_remove(pf_sql *sql, const pf_result *result);

// Counts as abandoned the episodes that a killed daemon left open, in a transaction of its own.
pf_status pf_standings_settle(pf_sql *sql, pf_error *error);

// Forgets that a player has episodes open.
void pf_standings_forgive(pf_sql *sql, const char *player);
