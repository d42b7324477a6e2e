#include "db/filing.h"

#include "db/calendar.h"
#include "db/sql.h"
#include "db/standings.h"

// Seeds fall anywhere, so it takes many to share pages.
enum { INTERVAL_MS = 1000, MOST_REPLAYS = 16384, MOST_SUMS = 1024, MOST_SEEDS = 16384 };

#define LAST_REPLAY "(SELECT ifnull(max(id), 0) FROM replays)"

// Those of the open and daily boards were taken as they entered.
void pf_file_seeds(pf_sql *sql) {
    pf_sql_run(sql,
               "INSERT OR IGNORE INTO entered_seeds (game, seed) SELECT game, seed FROM replays"
               " WHERE id > (SELECT last_seed FROM filing) AND score_table NOTNULL");
    pf_sql_run(sql, "UPDATE filing SET last_seed = max(last_seed, " LAST_REPLAY ")");
}

static void file_replays(pf_sql *sql) {
    pf_sql_run(sql, "INSERT OR IGNORE INTO player_replays SELECT player, id FROM replays"
                    " WHERE player NOTNULL AND " PF_UNFILED);
    pf_sql_run(sql, "UPDATE filing SET last_replay = max(last_replay, " LAST_REPLAY ")");
}

void pf_file_all(pf_sql *sql) {
    pf_file_seeds(sql);
    file_replays(sql);
    pf_standings_file(sql);
    SQL_RUN(sql, "UPDATE filing SET at_ms = ?", SQL_INT(pf_time_now_ms()));
}

void pf_file_due(pf_sql *sql) {
    if (SQL_RUN(sql, "SELECT abs(? - at_ms) >= ? OR " LAST_REPLAY " - last_seed >= ? FROM filing",
                SQL_INT(pf_time_now_ms()), SQL_INT(INTERVAL_MS), SQL_INT(MOST_SEEDS)))
        pf_file_all(sql);
    if (pf_sql_run(sql, "SELECT " LAST_REPLAY " - last_replay FROM filing") >= MOST_REPLAYS)
        file_replays(sql);
    if (pf_sql_run(sql, "SELECT count(*) FROM unfiled_sums") >= MOST_SUMS)
        pf_standings_file(sql);
}

pf_status pf_file_leftovers(pf_sql *sql, pf_error *error) {
    if (pf_sql_run(sql, "SELECT 1 FROM unfiled_sums LIMIT 1")) {
        pf_sql_run(sql, "BEGIN IMMEDIATE");
        pf_file_all(sql);
    }
    return pf_sql_end(sql, true, error);
}
