// High-score tables: which there are, and who leads them.
#pragma once

#include "db/calendar.h"
#include "db/entry.h"

enum {
    PF_MIN_MEAN_EPISODES = 30, // to be ranked by mean
    PF_OPPONENT_SIZE = 256,
};

// The opponents that are not policies: that of an imported replay, and the player's other hand.
#define PF_OPPONENT_UNVERIFIED "unverified"
#define PF_OPPONENT_SELF "me"

// All that tells one table from another.
typedef struct {
    const pf_game *game;
    pf_options options;
    int seat;
    char opponent[PF_OPPONENT_SIZE]; // empty in a game of one seat
    int opponent_version;            // 0 unless it is a policy
    pf_board board;
    uint32_t max_steps; // 0 for the game's own cap
    bool realtime;
} pf_score_table;

// Sets a table's opponent to a policy, or to the player if the policy has no `kind`.
pf_status pf_score_table_oppose(pf_score_table *table, const pf_policy *policy, pf_error *error);

// A table with its id, or with 0 if there is none. Entries that come together mostly share one.
typedef struct {
    pf_score_table table;
    int64_t id;
} pf_found_table;

// Sets `found` to the table that an entry asks for, unless it is that already. One that is new is
// added if `add`. A failure is the connection's.
void pf_score_table_find(pf_sql *sql, const pf_entry *entry, bool add, pf_found_table *found);

typedef struct {
    pf_score_table table;
    pf_period period;
    int64_t at_ms; // any time in that period
    bool by_mean;
    int limit;
    int64_t offset;     // the rows to pass over
    const char *around; // or else the player to have in the middle; or NULL
} pf_score_query;

// Writes which table was asked for, and its leading `scores`, into an open object.
pf_status pf_scores_top(pf_sql *sql, const pf_score_query *query, pf_json *json, pf_error *error);

// Zeros match every table.
typedef struct {
    const char *game;
    const char *options; // as pf_options_write gives them
    const char *opponent;
    int rules;
    unsigned seats; // a bit for each seat that is wanted
    pf_board board;
    int64_t period; // only tables that were entered in the period of this number
    int64_t after;  // the cursor that the page starts after
    int limit;
} pf_score_filter;

// Writes a page of `tables`, the oldest first, and the `next` page's cursor, into an open object.
pf_status pf_scores_tables(pf_sql *sql, const pf_score_filter *filter, pf_json *json,
                           pf_error *error);
