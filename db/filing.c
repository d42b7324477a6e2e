#include "db/filing.h"

#include <stdlib.h>

#include "db/calendar.h"
#include "db/seeds.h"
#include "db/sql.h"

// Fewer unfiled replays than BUSY_REPLAYS show that the writer has time. More at once share more
// pages, but hold up the writer longer and give queries more to read.
enum { BUSY_REPLAYS = 8, MOST_REPLAYS = 16384, MOST_SUMS = 1024, INTERVAL_MS = 1000 };

enum {
    RUN_REPLAYS = 32,  // so that a row with the longest name needs no overflow page
    FILED_BYTES = 256, // of a replay with the longest names, in pages that are not full
};

#define LAST_REPLAY "(SELECT ifnull(max(id), 0) FROM replays)"

// Those of the open and daily boards were taken as they entered.
void pf_file_seeds(pf_sql *sql) {
    pf_sql_run(sql, "INSERT OR IGNORE INTO entered_seeds (bucket, seed, game)"
                    " SELECT seed_bucket(" PF_SEED_KEY ", seed), seed, game FROM replays"
                    " WHERE id > (SELECT last_seed FROM filing) AND score_table NOTNULL");
    pf_sql_run(sql, "UPDATE filing SET last_seed = max(last_seed, " LAST_REPLAY ")");
}

static void file_run(pf_sql *sql, const char *name, const int64_t *ids, int64_t count) {
    pf_buffer offsets = {0};
    pf_json json = {.out = &offsets};
    pf_json_array(&json, NULL);
    for (int64_t i = 0; i < count; i++)
        pf_json_int(&json, NULL, ids[i] - ids[0]);
    pf_json_array_end(&json);
    SQL_RUN(sql, "INSERT OR FAIL INTO player_replays VALUES (?, ?, ?, ?)", SQL_TEXT(name),
            SQL_INT(ids[0]), SQL_INT(count), SQL_TEXT(pf_buffer_text(&offsets)));
    if (offsets.failed)
        pf_sql_fail_memory(sql);
    pf_buffer_free(&offsets);
}

static void file_player(pf_sql *sql, const pf_backlog_player *player) {
    const int64_t *ids = (const int64_t *)player->replays.data;
    int64_t count = (int64_t)(player->replays.size / sizeof *ids);
    for (int64_t at = 0; at < count; at += RUN_REPLAYS)
        file_run(sql, player->name, ids + at, pf_min(count - at, RUN_REPLAYS));
    for (size_t at = 0; at < player->sums.size; at += sizeof(pf_sums))
        pf_standings_add(sql, player->name, (const pf_sums *)(player->sums.data + at));
}

void pf_file_all(pf_sql *sql) {
    sql->backlog.filed_ms = pf_time_now_ms();
    pf_file_seeds(sql);
    pf_backlog_complete(sql);
    for (const pf_backlog_player *player = sql->backlog.players; player; player = player->next)
        file_player(sql, player);
    pf_backlog_forget(&sql->backlog);
    sql->backlog.whole = true; // since nothing is unfiled
    pf_sql_run(sql, "UPDATE filing SET last_replay = last_seed");
}

static int64_t count_unfiled(pf_sql *sql) {
    return pf_sql_run(sql, "SELECT max(0, " LAST_REPLAY " - last_replay) FROM filing");
}

void pf_file_apart(pf_sql *sql) {
    if (count_unfiled(sql)) {
        pf_sql_run(sql, "BEGIN IMMEDIATE");
        pf_file_all(sql);
    }
    pf_sql_end(sql, true, NULL);
}

uint64_t pf_unfiled_bytes(pf_sql *sql) {
    return FILED_BYTES * (uint64_t)count_unfiled(sql);
}

// After a rollback, a large filing waits for its interval, or it could fail every write.
bool pf_filing_is_due(pf_sql *sql) {
    const pf_backlog *backlog = &sql->backlog;
    int64_t replays = count_unfiled(sql);
    return replays < BUSY_REPLAYS || llabs(pf_time_now_ms() - backlog->filed_ms) >= INTERVAL_MS ||
           (backlog->whole && (replays >= MOST_REPLAYS || backlog->sum_count >= MOST_SUMS));
}
