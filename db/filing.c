#include "db/filing.h"

#include "db/calendar.h"
#include "db/sql.h"
#include "db/standings.h"

// More at once share more pages, but hold up the writer longer and give queries more to read.
enum { INTERVAL_MS = 1000, MOST_REPLAYS = 16384, MOST_SUMS = 1024 };

enum { FILED_BYTES = 256 }; // of a replay with the longest names, in pages that are not full

#define LAST_REPLAY "(SELECT ifnull(max(id), 0) FROM replays)"

// Those of the open and daily boards were taken as they entered.
void pf_file_seeds(pf_sql *sql) {
    pf_sql_run(sql,
               "INSERT OR IGNORE INTO entered_seeds (game, seed) SELECT game, seed FROM replays"
               " WHERE id > (SELECT last_seed FROM filing) AND score_table NOTNULL");
    pf_sql_run(sql, "UPDATE filing SET last_seed = max(last_seed, " LAST_REPLAY ")");
}

void pf_file_all(pf_sql *sql) {
    pf_file_seeds(sql);
    pf_sql_run(sql, "INSERT OR IGNORE INTO player_replays SELECT player, id FROM replays"
                    " WHERE player NOTNULL AND " PF_UNFILED);
    pf_standings_file(sql);
    SQL_RUN(sql, "UPDATE filing SET last_replay = last_seed, at_ms = ?", SQL_INT(pf_time_now_ms()));
}

uint64_t pf_unfiled_bytes(pf_sql *sql) {
    return FILED_BYTES *
           (uint64_t)pf_sql_run(sql, "SELECT max(0, " LAST_REPLAY " - last_replay) FROM filing");
}

static bool is_due(pf_sql *sql) {
    return SQL_RUN(sql,
                   "SELECT abs(? - at_ms) >= ? OR " LAST_REPLAY " - last_replay >= ? FROM filing",
                   SQL_INT(pf_time_now_ms()), SQL_INT(INTERVAL_MS), SQL_INT(MOST_REPLAYS));
}

static int64_t count_sums(pf_sql *sql) {
    return pf_sql_run(sql, "SELECT count(*) FROM unfiled_sums");
}

void pf_file_due(pf_sql *sql) {
    if (is_due(sql))
        pf_file_all(sql);
    else if (count_sums(sql) >= MOST_SUMS)
        pf_standings_file(sql);
}

void pf_file_leftovers(pf_sql *sql, bool closing) {
    if ((closing || is_due(sql)) && count_sums(sql)) {
        pf_sql_run(sql, "BEGIN IMMEDIATE");
        pf_file_all(sql);
    }
    pf_sql_end(sql, true, NULL);
}
