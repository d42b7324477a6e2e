#include "db/tally.h"

#include "db/backlog.h"
#include "db/usage.h"

static const pf_entry *entry_at(pf_write *const *place) {
    return (const pf_entry *)*place;
}

// Says whether the player is new to the table.
static bool tally_result(pf_sql *sql, const pf_entry *entry) {
    pf_result result = {entry->table,  entry->stored.replay, entry->at_ms,
                        entry->player, entry->earned,        entry->unfinished};
    pf_sums *sums = entry->player[0] ? pf_backlog_add(sql, &result) : NULL;
    if (!sums)
        return false;
    const int64_t *score = pf_entry_has_score(entry) ? &entry->replay.scores[entry->seat] : NULL;
    return pf_standings_enter(sql, &result, score, &sums->row);
}

static void tally_standings(pf_sql *sql, pf_write **run, size_t count) {
    int64_t new_players = 0, episodes = 0;
    for (size_t at = 0; at < count; at++) {
        int64_t table = entry_at(run + at)->table;
        new_players += tally_result(sql, entry_at(run + at));
        episodes += table != 0;
        if (table && (at + 1 == count || entry_at(run + at + 1)->table != table)) {
            pf_standings_count(sql, table, new_players, episodes);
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
    tally_standings(sql, run, count);
    tally_usage(sql, run, count);
}
