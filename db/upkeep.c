// Removing what is stored.
#include "db/upkeep.h"

#include "db/assets.h"
#include "db/replays.h"
#include "db/sql.h"
#include "db/standings.h"
#include "db/usage.h"

enum {
    SLICE_ROWS = 2000, // removed in one transaction
    SLACK_SHARE = 16,  // trimming frees a 16th more than it must, so that it is seldom needed
};

static void release_bytes(pf_sql *sql, sqlite3_stmt *row, pf_holdings *removed) {
    int64_t bytes = sqlite3_column_int64(row, 1);
    pf_usage_add(sql, pf_sql_text(row, 0), -bytes);
    removed->bytes += bytes;
}

pf_status pf_db_remove(pf_sql *sql, pf_write *write, pf_error *error) {
    pf_removal *removal = (pf_removal *)write;
    sqlite3_stmt *row = SQL_QUERY(sql,
                                  "DELETE FROM replays WHERE id = ? RETURNING client, bytes,"
                                  " score_table, at_ms, player, entered_return",
                                  SQL_INT(removal->replay));
    removal->removed = (pf_holdings){0};
    while (pf_sql_next(sql, row)) {
        release_bytes(sql, row, &removal->removed);
        pf_result result = {sqlite3_column_int64(row, 2), removal->replay,
                            sqlite3_column_int64(row, 3), pf_sql_text(row, 4),
                            sqlite3_column_int64(row, 5)};
        if (result.table)
            pf_standings_remove(sql, &result);
        removal->removed.replays++;
        removal->removed.scores += result.table != 0;
    }
    PF_TRY(pf_sql_status(sql, error));
    return removal->removed.replays ? PF_OK : pf_replays_missing(removal->replay, "replay", error);
}

// An abandoned ranked episode holds no score, so its replay may go. Its loss stays on the table.
static int64_t drop_replays(pf_sql *sql, int64_t before_ms, int64_t most, pf_holdings *removed) {
    sqlite3_stmt *rows = SQL_QUERY(sql,
                                   "DELETE FROM replays WHERE id IN (SELECT id FROM replays"
                                   " WHERE entered_score IS NULL AND at_ms < ?"
                                   " ORDER BY at_ms, id LIMIT ?) RETURNING client, bytes",
                                   SQL_INT(before_ms), SQL_INT(most));
    int64_t count = 0;
    for (; pf_sql_next(sql, rows); count++)
        release_bytes(sql, rows, removed);
    removed->replays += count;
    return count;
}

static int64_t drop_jobs(pf_sql *sql, int64_t before_ms, pf_holdings *removed) {
    sqlite3_stmt *rows = SQL_QUERY(sql,
                                   "DELETE FROM jobs WHERE id IN (SELECT id FROM jobs"
                                   " WHERE ended_ms < ? LIMIT ?) RETURNING submitter, bytes",
                                   SQL_INT(before_ms), SQL_INT(SLICE_ROWS));
    for (; pf_sql_next(sql, rows); removed->jobs++)
        release_bytes(sql, rows, removed);
    return removed->jobs;
}

static void shrink_file(pf_sql *sql) {
    pf_sql_script(sql, "PRAGMA incremental_vacuum");
}

pf_status pf_db_prune(pf_sql *sql, pf_write *write, pf_error *error) {
    pf_pruning *pruning = (pf_pruning *)write;
    pruning->removed = (pf_holdings){0};
    pruning->more =
        drop_replays(sql, pruning->before_ms, SLICE_ROWS, &pruning->removed) == SLICE_ROWS ||
        drop_jobs(sql, pruning->before_ms, &pruning->removed) == SLICE_ROWS ||
        pf_db_assets_drop(sql, pruning->before_ms, SLICE_ROWS, &pruning->removed) == SLICE_ROWS;
    shrink_file(sql);
    return pf_sql_status(sql, error);
}

static uint64_t used_bytes(pf_sql *sql) {
    int64_t pages = pf_sql_run(sql, "PRAGMA page_count") - pf_sql_run(sql, "PRAGMA freelist_count");
    return (uint64_t)(pages * pf_sql_run(sql, "PRAGMA page_size"));
}

// Says whether there may be more to drop.
static bool trim_slice(pf_sql *sql, uint64_t wanted_bytes, pf_holdings *removed) {
    pf_holdings total = *removed;
    bool more = true;
    pf_sql_run(sql, "BEGIN IMMEDIATE");
    // Assets that nothing needs go first, since a client that wants one sends it again.
    while (used_bytes(sql) > wanted_bytes && pf_db_assets_drop(sql, INT64_MAX, 1, &total))
        continue;
    for (int i = 0; more && i < SLICE_ROWS; i++)
        more = used_bytes(sql) > wanted_bytes && (drop_replays(sql, INT64_MAX, 1, &total) ||
                                                  pf_db_assets_drop(sql, INT64_MAX, 1, &total));
    if (total.bytes > removed->bytes)
        shrink_file(sql);
    if (pf_sql_end(sql, true, NULL) != PF_OK)
        return false;
    *removed = total;
    return more;
}

bool pf_db_trim(pf_sql *sql, uint64_t max_bytes, pf_holdings *removed) {
    bool fits = used_bytes(sql) <= max_bytes;
    if (!fits) {
        while (trim_slice(sql, max_bytes - max_bytes / SLACK_SHARE, removed))
            continue;
        fits = used_bytes(sql) <= max_bytes;
    }
    pf_sql_end(sql, false, NULL);
    return fits;
}
