// Removing what is stored.
#include "db/upkeep.h"

#include "db/assets.h"
#include "db/calendar.h"
#include "db/filing.h"
#include "db/replays.h"
#include "db/seeds.h"
#include "db/sql.h"
#include "db/standings.h"
#include "db/usage.h"

enum {
    SLICE_ROWS = 2000,          // removed in one transaction
    MOST_SLACK_BYTES = 1 << 20, // but never so much that episodes wait long
    BITE_ROWS = 16,             // of replays, between looks at the size
    JOBS_SHARE = 4, // ended jobs may fill a quarter of the database at the cost of replays
    FRESH_MS = 10 * 60 * 1000, // what is younger may not have been fetched yet
    SLACK_SHARE = 16, // trimming frees a 16th more than it must, so that it is seldom needed
};

static void release_bytes(pf_sql *sql, sqlite3_stmt *row, pf_holdings *removed) {
    int64_t bytes = sqlite3_column_int64(row, 1);
    pf_usage_add(sql, pf_sql_text(row, 0), -bytes);
    removed->bytes += bytes;
}

pf_status pf_db_remove(pf_sql *sql, pf_write *write, pf_error *error) {
    pf_removal *removal = (pf_removal *)write;
    pf_file_all(sql);
    sqlite3_stmt *row = SQL_QUERY(sql,
                                  "DELETE FROM replays WHERE id = ? RETURNING client, bytes,"
                                  " score_table, id, at_ms, player, entered_return, unfinished",
                                  SQL_INT(removal->replay));
    removal->removed = (pf_holdings){0};
    while (pf_sql_next(sql, row)) {
        release_bytes(sql, row, &removal->removed);
        pf_result result = pf_result_read(row, 2);
        if (result.table)
            pf_standings_remove(sql, &result);
        removal->removed.replays++;
        removal->removed.scores += result.table != 0;
    }
    PF_TRY(pf_sql_status(sql, error));
    return removal->removed.replays ? PF_OK : pf_replays_missing(removal->replay, "replay", error);
}

// Their results stay on their tables. A ranked seed is taken only while its replay can be copied.
#define DROP_REPLAYS(which)                                                                        \
    "DELETE FROM replays WHERE id IN (SELECT id FROM replays WHERE NOT kept AND NOT " PF_UNFILED   \
    " AND " which                                                                                  \
    " LIMIT ?2) RETURNING client, bytes, game, seed, score_table NOTNULL AND challenge IS NULL"
#define DROP_JOBS(which)                                                                           \
    "DELETE FROM jobs WHERE id IN (SELECT id FROM jobs WHERE ended_ms < ?1" which                  \
    " ORDER BY ended_ms LIMIT ?2) RETURNING submitter, bytes"

static int64_t count_replays(pf_sql *sql, sqlite3_stmt *rows, pf_holdings *removed) {
    int64_t count = 0;
    for (; pf_sql_next(sql, rows); count++) {
        release_bytes(sql, rows, removed);
        if (sqlite3_column_int(rows, 4))
            SQL_RUN(sql,
                    "DELETE FROM entered_seeds WHERE game = ?1 AND seed = ?2 AND player IS NULL"
                    " AND bucket = seed_bucket(" PF_SEED_KEY ", ?2)",
                    SQL_TEXT(pf_sql_text(rows, 2)), SQL_INT(sqlite3_column_int64(rows, 3)));
    }
    removed->replays += count;
    return count;
}

static int64_t count_jobs(pf_sql *sql, sqlite3_stmt *rows, pf_holdings *removed) {
    int64_t count = 0;
    for (; pf_sql_next(sql, rows); count++)
        release_bytes(sql, rows, removed);
    removed->jobs += count;
    return count;
}

static int64_t drop_replays(pf_sql *sql, int64_t before_ms, int64_t most, pf_holdings *removed) {
    return count_replays(sql,
                         SQL_QUERY(sql, DROP_REPLAYS("at_ms < ?1 ORDER BY at_ms, id"),
                                   SQL_INT(before_ms), SQL_INT(most)),
                         removed);
}

static int64_t drop_jobs(pf_sql *sql, int64_t before_ms, int64_t most, pf_holdings *removed) {
    return count_jobs(sql, SQL_QUERY(sql, DROP_JOBS(""), SQL_INT(before_ms), SQL_INT(most)),
                      removed);
}

// Drops the rows of the periods that ended in the earliest month that has any, unless that is the
// last one or this.
static bool drop_old_standings(pf_sql *sql, pf_holdings *removed) {
    int64_t day = SQL_RUN(sql, "SELECT min(day) FROM standings WHERE day BETWEEN 0 AND ?",
                          SQL_INT(PF_FIRST_WEEK - 1));
    int64_t month = pf_period_number(PF_MONTH, day * PF_DAY_MS), from_ms = 0, until_ms = 0;
    if (!day || month + 1 >= pf_period_number(PF_MONTH, pf_time_now_ms()))
        return false;
    pf_period_span(month, &from_ms, &until_ms);
    SQL_RUN(sql,
            "DELETE FROM standings WHERE day BETWEEN 0 AND ? - 1 OR day BETWEEN ? AND ? - 1 OR day "
            "BETWEEN ? AND ?",
            SQL_INT(until_ms / PF_DAY_MS), SQL_INT(PF_FIRST_WEEK),
            SQL_INT(pf_period_number(PF_WEEK, until_ms)), SQL_INT(PF_FIRST_MONTH), SQL_INT(month));
    removed->standings += sqlite3_changes(sql->handle);
    return true;
}

static void shrink_file(pf_sql *sql) {
    pf_sql_script(sql, "PRAGMA incremental_vacuum");
}

pf_status pf_db_prune(pf_sql *sql, pf_write *write, pf_error *error) {
    pf_pruning *pruning = (pf_pruning *)write;
    pruning->removed = (pf_holdings){0};
    pf_file_all(sql);
    pruning->more =
        drop_replays(sql, pruning->before_ms, SLICE_ROWS, &pruning->removed) == SLICE_ROWS ||
        drop_jobs(sql, pruning->before_ms, SLICE_ROWS, &pruning->removed) == SLICE_ROWS ||
        pf_db_assets_drop(sql, pruning->before_ms, SLICE_ROWS, &pruning->removed) == SLICE_ROWS;
    shrink_file(sql);
    return pf_sql_status(sql, error);
}

static uint64_t used_bytes(pf_sql *sql) {
    int64_t pages = pf_sql_run(sql, "PRAGMA page_count") - pf_sql_run(sql, "PRAGMA freelist_count");
    return (uint64_t)(pages * pf_sql_run(sql, "PRAGMA page_size"));
}

// Drops the oldest replays or job. What is fresh goes only when nothing else can, and then a job
// before a replay.
static bool drop_oldest(pf_sql *sql, int64_t most, pf_holdings *removed) {
    int64_t fresh_ms = pf_time_now_ms() - FRESH_MS;
    int64_t job_ms = pf_sql_run(sql, "SELECT min(ended_ms) FROM jobs WHERE ended_ms NOTNULL");
    return drop_replays(sql, job_ms ? pf_min(job_ms, fresh_ms) : fresh_ms, most, removed) ||
           drop_jobs(sql, fresh_ms, 1, removed) || pf_db_assets_drop(sql, fresh_ms, 1, removed) ||
           drop_old_standings(sql, removed);
}

// Says whether there may be more to drop.
static bool trim_slice(pf_sql *sql, uint64_t wanted_bytes, pf_holdings *removed) {
    pf_holdings total = *removed;
    bool more = true, only_fresh = false;
    pf_sql_run(sql, "BEGIN IMMEDIATE");
    // Assets that nothing needs go first, since a client that wants one sends it again.
    while (used_bytes(sql) > wanted_bytes && pf_db_assets_drop(sql, INT64_MAX, 1, &total))
        continue;
    while (used_bytes(sql) > wanted_bytes &&
           (uint64_t)pf_sql_run(sql, "SELECT sum(bytes) FROM jobs WHERE ended_ms NOTNULL") >
               wanted_bytes / JOBS_SHARE &&
           drop_jobs(sql, INT64_MAX, 1, &total))
        continue;
    for (int i = 0; more && i < SLICE_ROWS / BITE_ROWS; i++) {
        more = used_bytes(sql) > wanted_bytes;
        only_fresh = only_fresh || (more && !drop_oldest(sql, BITE_ROWS, &total));
        if (more && only_fresh)
            more = drop_jobs(sql, INT64_MAX, 1, &total) ||
                   drop_replays(sql, INT64_MAX, 1, &total) ||
                   pf_db_assets_drop(sql, INT64_MAX, 1, &total);
    }
    if (!more && (total.bytes || total.standings))
        shrink_file(sql);
    if (pf_sql_end(sql, true, NULL) != PF_OK)
        return false;
    *removed = total;
    return more;
}

static bool drop_clients_replay(pf_sql *sql, const char *client, pf_holdings *removed) {
    int64_t id = SQL_RUN(sql,
                         "SELECT id FROM replays WHERE NOT kept AND client = ?1 AND id <"
                         " (SELECT max(id) FROM replays WHERE NOT kept AND client = ?1)"
                         " ORDER BY id LIMIT 1",
                         SQL_TEXT(client));
    if (SQL_RUN(sql, "SELECT 1 FROM replays WHERE id = ? AND " PF_UNFILED, SQL_INT(id)))
        pf_file_all(sql);
    return count_replays(sql, SQL_QUERY(sql, DROP_REPLAYS("id = ?1"), SQL_INT(id), SQL_INT(1)),
                         removed);
}

static bool drop_clients_oldest(pf_sql *sql, const char *client) {
    pf_holdings removed = {0};
    pf_sql_value fresh_ms = SQL_INT(pf_time_now_ms() - FRESH_MS), one = SQL_INT(1),
                 own = SQL_TEXT(client);
    return count_jobs(sql, SQL_QUERY(sql, DROP_JOBS(" AND submitter = ?3"), fresh_ms, one, own),
                      &removed) ||
           pf_db_assets_drop_own(sql, client, fresh_ms.integer, &removed) ||
           count_jobs(sql,
                      SQL_QUERY(sql,
                                DROP_JOBS(" AND submitter = ?3 AND id < (SELECT max(id) FROM jobs "
                                          "WHERE submitter = ?3)"),
                                SQL_INT(INT64_MAX), one, own),
                      &removed) ||
           drop_clients_replay(sql, client, &removed);
}

// The client's newest replay and its newest job stay, for it to fetch.
void pf_db_trim_client(pf_sql *sql, const char *client, uint64_t max_bytes) {
    pf_sql_run(sql, "BEGIN IMMEDIATE");
    for (int i = 0; i < SLICE_ROWS &&
                    (uint64_t)SQL_RUN(sql, "SELECT bytes FROM usage WHERE client = ?",
                                      SQL_TEXT(client)) > max_bytes - max_bytes / SLACK_SHARE &&
                    drop_clients_oldest(sql, client);
         i++)
        continue;
    pf_sql_end(sql, true, NULL);
}

bool pf_db_trim(pf_sql *sql, uint64_t max_bytes, pf_holdings *removed) {
    uint64_t unfiled_bytes = pf_unfiled_bytes(sql);
    if (unfiled_bytes && used_bytes(sql) + unfiled_bytes > max_bytes)
        pf_file_apart(sql);
    bool fits = used_bytes(sql) <= max_bytes;
    if (!fits) {
        uint64_t slack = (uint64_t)pf_min((int64_t)(max_bytes / SLACK_SHARE), MOST_SLACK_BYTES);
        while (trim_slice(sql, max_bytes - slack, removed))
            continue;
        fits = used_bytes(sql) <= max_bytes;
    }
    pf_sql_end(sql, false, NULL);
    return fits;
}
