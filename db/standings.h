// Keeps each player's row on each table, for each period. Within db/ only.
#pragma once

#include "db/entry.h"

// One episode's part in a table.
typedef struct {
    int64_t table, replay, at_ms;
    const char *player;
    int64_t earned;     // its return
    int64_t unfinished; // other episodes that the player has open on that table
} pf_result;

// Reads the columns score_table, id, at_ms, player, entered_return and unfinished of a replay.
struct sqlite3_stmt;
pf_result pf_result_read(struct sqlite3_stmt *row, int first);

// What is known of a player's row for one day. Zeros are nothing.
typedef struct {
    bool exists, has_best;
    int64_t best;
} pf_known_row;

// What some of a player's episodes of one day add to a table.
typedef struct {
    int64_t table, day;
    int64_t episodes, total;
    double squares;
    int64_t unfinished; // at the last of them
    pf_known_row row;
} pf_sums;

// What players are ranked by, or NaN for too few episodes. It never falls when a return rises.
// Open episodes weigh as the worst, or a player could finish the good ones and keep the bad
// waiting.
double pf_cautious_mean(int64_t episodes, int64_t total, int64_t unfinished, int64_t worst,
                        bool win_or_lose);

// In SQL, the `low` of a row with these sums.
#define PF_LOW_ON(table, episodes, total, unfinished)                                              \
    "(SELECT cautious_mean(" episodes ", " total ", " unfinished ", worst_return, win_or_lose)"    \
    " FROM score_tables WHERE id = " table " AND board != 'open')"

// Gives a result's player their rows, and makes `score`, if any, the best of those that it betters.
// The best of all time has its replay `kept`. `row` spares most calls a look at the database. Says
// whether the player is new to the table.
bool pf_standings_enter(pf_sql *sql, const pf_result *result, const int64_t *score,
                        pf_known_row *row);

// Adds the sums of results that have entered; see filing.h.
void pf_standings_add(pf_sql *sql, const char *player, const pf_sums *sums);

// Adds to a table's own counts.
void pf_standings_count(pf_sql *sql, int64_t table, int64_t players, int64_t episodes);

// Takes out a result whose replay has been deleted. Nothing may be unfiled.
void pf_standings_remove(pf_sql *sql, const pf_result *result);

// Counts as abandoned the episodes that a killed daemon left open, in a transaction of its own.
pf_status pf_standings_settle(pf_sql *sql, pf_error *error);

// Forgets that a player has episodes open.
void pf_standings_forgive(pf_sql *sql, const char *player);
