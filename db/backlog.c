#include "db/backlog.h"

#include <search.h>
#include <stdlib.h>

#include "db/calendar.h"
#include "db/filing.h"
#include "db/sql.h"

// A player begins with their name, so a name alone serves as a key.
static int compare_names(const void *first, const void *second) {
    return strcmp(first, second);
}

static pf_backlog_player *find_player(pf_backlog *backlog, const char *name) {
    pf_backlog_player **found = tfind(name, &backlog->by_name, compare_names);
    if (found)
        return *found;
    pf_backlog_player *made = calloc(1, sizeof *made);
    if (!made)
        return NULL;
    pf_name_copy(made->name, sizeof made->name, name);
    if (!tsearch(made, &backlog->by_name, compare_names)) {
        free(made);
        return NULL;
    }
    made->next = backlog->players;
    return backlog->players = made;
}

// The player's latest sums on a table, or new ones if those are of another day.
static pf_sums *find_sums(pf_backlog *backlog, pf_buffer *list, int64_t table, int64_t day) {
    pf_sums *sums = (pf_sums *)list->data;
    size_t count = list->size / sizeof *sums, after = count;
    while (after && sums[after - 1].table != table)
        after--;
    if (after && sums[after - 1].day == day)
        return &sums[after - 1];
    pf_buffer_add(list, &(pf_sums){table, day}, sizeof *sums);
    backlog->sum_count++;
    return list->failed ? NULL : (pf_sums *)list->data + count;
}

pf_sums *pf_backlog_add(pf_sql *sql, const pf_result *result) {
    pf_backlog_player *player = find_player(&sql->backlog, result->player);
    pf_sums *sums = NULL;
    if (player)
        pf_buffer_add(&player->replays, &result->replay, sizeof result->replay);
    if (player && result->table)
        sums = find_sums(&sql->backlog, &player->sums, result->table, result->at_ms / PF_DAY_MS);
    if (!player || player->replays.failed || player->sums.failed)
        pf_sql_fail_memory(sql);
    if (sums) {
        sums->episodes++;
        sums->total += result->earned;
        sums->squares += (double)result->earned * (double)result->earned;
        sums->unfinished = result->unfinished;
    }
    return sums;
}

void pf_backlog_complete(pf_sql *sql) {
    if (sql->backlog.whole)
        return;
    pf_backlog_forget(&sql->backlog);
    sqlite3_stmt *rows =
        pf_sql_query(sql,
                     "SELECT score_table, id, at_ms, player, entered_return,"
                     " unfinished FROM replays WHERE player NOTNULL AND " PF_UNFILED " ORDER BY id",
                     NULL, 0);
    while (pf_sql_next(sql, rows)) {
        pf_result result = pf_result_read(rows, 0);
        pf_backlog_add(sql, &result);
    }
    sql->backlog.whole = true;
}

static void free_player(void *node) {
    pf_backlog_player *player = node;
    pf_buffer_free(&player->replays);
    pf_buffer_free(&player->sums);
    free(player);
}

void pf_backlog_forget(pf_backlog *backlog) {
    tdestroy(backlog->by_name, free_player);
    *backlog = (pf_backlog){.filed_ms = backlog->filed_ms};
}
