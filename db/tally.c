#include "db/tally.h"

#include <stdlib.h>

#include "db/calendar.h"
#include "db/standings.h"
#include "db/usage.h"

enum { BUSY_RUN = 8 }; // so many episodes at once show that the writer is in demand

static const pf_entry *entry_at(pf_write *const *place) {
    return (const pf_entry *)*place;
}

static int compare_rows(const pf_entry *a, const pf_entry *b) {
    return a->table != b->table ? (a->table < b->table ? -1 : 1) : strcmp(a->player, b->player);
}

// The order of the standings' key, and within a row that of storing.
static int compare(const void *first, const void *second) {
    const pf_entry *a = entry_at(first), *b = entry_at(second);
    int rows = compare_rows(a, b);
    return rows ? rows : a->stored.replay < b->stored.replay ? -1 : 1;
}

static void add(pf_results *sum, const pf_entry *entry) {
    int64_t score = entry->replay.scores[entry->seat];
    sum->episodes++;
    sum->total += entry->earned;
    sum->squares += (double)entry->earned * (double)entry->earned;
    sum->unfinished = entry->unfinished;
    if (pf_entry_has_score(entry) && (!sum->best_replay || score > sum->best)) {
        sum->best = score;
        sum->best_replay = entry->stored.replay;
        sum->at_ms = entry->at_ms;
    }
}

// Adds up the leading entries that share a table, a player and a day, and says how many they are.
static size_t add_up(pf_write **run, size_t count, pf_results *sum) {
    const pf_entry *first = entry_at(run);
    *sum = (pf_results){first->table, first->player, first->at_ms};
    size_t taken = 0;
    for (; taken < count; taken++) {
        const pf_entry *entry = entry_at(run + taken);
        if (compare_rows(first, entry) || first->at_ms / PF_DAY_MS != entry->at_ms / PF_DAY_MS)
            break;
        if (entry->table)
            add(sum, entry);
    }
    return taken;
}

static void tally_standings(pf_sql *sql, pf_write **run, size_t count) {
    int64_t new_players = 0, episodes = 0;
    for (size_t at = 0; at < count;) {
        pf_results sum;
        at += add_up(run + at, count - at, &sum);
        if (!sum.table)
            continue;
        new_players += pf_standings_add(sql, &sum, count >= BUSY_RUN);
        episodes += sum.episodes;
        if (at == count || entry_at(run + at)->table != sum.table) {
            pf_standings_count(sql, sum.table, new_players, episodes);
            new_players = episodes = 0;
        }
    }
}

static void tally_usage(pf_sql *sql, pf_write **run, size_t count) {
    int64_t bytes = 0;
    for (size_t at = 0; at < count; at++) {
        const char *client = entry_at(run + at)->client;
        bytes += (int64_t)entry_at(run + at)->bytes;
        if (at + 1 == count || strcmp(client, entry_at(run + at + 1)->client) != 0) {
            pf_usage_add(sql, client[0] ? client : NULL, bytes);
            bytes = 0;
        }
    }
}

void pf_tally_entries(pf_sql *sql, pf_write **run, size_t count) {
    qsort(run, count, sizeof(pf_write *), compare);
    tally_standings(sql, run, count);
    tally_usage(sql, run, count);
}
