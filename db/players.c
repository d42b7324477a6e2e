#include "db/players.h"

#include <inttypes.h>
#include <stdio.h>

#include "db/calendar.h"
#include "db/filing.h"
#include "db/seeds.h"
#include "db/sql.h"
#include "db/usage.h"

// The primary key begins with the table, so each table is looked at in turn.
#define OWN_ROWS " WHERE score_table IN (SELECT id FROM score_tables) AND player = ?1"
#define OWN_REPLAYS PF_FILED_UNDER("?1")

pf_status pf_db_players_load(pf_sql *sql,
                             bool (*take)(void *context, const pf_player_record *record),
                             void *context, pf_error *error) {
    sqlite3_stmt *rows = pf_sql_query(sql, "SELECT name, banned, digest FROM players", NULL, 0);
    while (pf_sql_next(sql, rows)) {
        const void *digest = sqlite3_column_blob(rows, 2);
        pf_player_record record = {.claimed = sqlite3_column_bytes(rows, 2) == PF_TOKEN_DIGEST_SIZE,
                                   .banned = sqlite3_column_int(rows, 1)};
        snprintf(record.name, sizeof record.name, "%s", pf_sql_text(rows, 0));
        if (digest && record.claimed)
            memcpy(record.digest, digest, sizeof record.digest);
        if (!take(context, &record))
            return PF_FAIL_MEMORY(error);
    }
    return pf_sql_status(sql, error);
}

pf_status pf_db_player_claim(pf_sql *sql, pf_write *write, pf_error *error) {
    const pf_player_write *wanted = (pf_player_write *)write;
    int64_t now_ms = pf_time_now_ms();
    uint64_t made =
        (uint64_t)SQL_RUN(sql, "SELECT count(*) FROM players WHERE client = ? AND at_ms > ?",
                          SQL_TEXT(wanted->client), SQL_INT(now_ms - PF_DAY_MS));
    if (wanted->most_a_day && made >= wanted->most_a_day)
        return PF_FAIL(error, PF_LIMIT, NULL,
                       "that would pass the limit of %" PRIu64
                       " claims in a day for one client (client_daily_claims)",
                       wanted->most_a_day);
    bool made_now = SQL_RUN(sql, "INSERT OR IGNORE INTO players VALUES (?, ?, ?, ?, 0) RETURNING 1",
                            SQL_TEXT(wanted->player.name),
                            SQL_BLOB(wanted->player.digest, PF_TOKEN_DIGEST_SIZE),
                            SQL_TEXT(wanted->client), SQL_INT(now_ms));
    PF_TRY(pf_sql_status(sql, error));
    return made_now ? PF_OK
                    : PF_FAIL(error, PF_REFUSED, "player", "the name '%s' is taken",
                              wanted->player.name);
}

static void forget_if_plain(pf_sql *sql, const char *name) {
    SQL_RUN(sql, "DELETE FROM players WHERE name = ? AND digest IS NULL AND NOT banned",
            SQL_TEXT(name));
}

pf_status pf_db_player_ban(pf_sql *sql, pf_write *write, pf_error *error) {
    const pf_player_record *player = &((pf_player_write *)write)->player;
    SQL_RUN(
        sql,
        "INSERT INTO players (name, banned) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET banned = ?2",
        SQL_TEXT(player->name), SQL_INT(player->banned));
    forget_if_plain(sql, player->name);
    return pf_sql_status(sql, error);
}

static bool is_known(pf_sql *sql, const char *name) {
    return SQL_RUN(sql,
                   "SELECT EXISTS (SELECT 1 FROM standings" OWN_ROWS ")"
                   " OR EXISTS (SELECT 1 FROM player_replays WHERE name = ?1)"
                   " OR EXISTS (SELECT 1 FROM replays WHERE second_player = ?1)"
                   " OR EXISTS (SELECT 1 FROM league_entries WHERE player = ?1)"
                   " OR EXISTS (SELECT 1 FROM players WHERE name = ?1)",
                   SQL_TEXT(name));
}

// A name that was stored before names had one spelling is found under its own.
static pf_status find(pf_sql *sql, pf_player_write *wanted, pf_error *error) {
    char *name = wanted->player.name, spelt[PF_PLAYER_SIZE];
    pf_file_all(sql);
    if (!is_known(sql, name) && pf_player_spell(name, spelt, NULL) == PF_OK)
        memcpy(name, spelt, sizeof spelt);
    bool known = is_known(sql, name);
    PF_TRY(pf_sql_status(sql, error));
    wanted->rows =
        SQL_RUN(sql, "SELECT count(*) FROM standings" OWN_ROWS " AND day = -1", SQL_TEXT(name));
    return known ? PF_OK : PF_FAIL(error, PF_NOT_FOUND, "player", "there is no player '%s'", name);
}

pf_status pf_db_player_remove(pf_sql *sql, pf_write *write, pf_error *error) {
    pf_player_write *wanted = (pf_player_write *)write;
    pf_sql_value name = SQL_TEXT(wanted->player.name);
    PF_TRY(find(sql, wanted, error));
    SQL_RUN(sql,
            "UPDATE score_tables SET players = players - 1, episodes = score_tables.episodes - "
            "s.episodes"
            " FROM standings s WHERE score_table = id AND player = ? AND day = -1",
            name);
    SQL_RUN(sql, "DELETE FROM standings" OWN_ROWS, name);
    // A shared game stays, for its other player.
    SQL_RUN(sql, "UPDATE replays SET player = NULL WHERE second_player != ?1 AND " OWN_REPLAYS,
            name);
    SQL_RUN(sql, "UPDATE replays SET second_player = NULL WHERE second_player = ?", name);
    sqlite3_stmt *rows = SQL_QUERY(
        sql, "DELETE FROM replays WHERE player = ?1 AND " OWN_REPLAYS " RETURNING client, bytes",
        name);
    for (wanted->replays = 0; pf_sql_next(sql, rows); wanted->replays++)
        pf_usage_add(sql, pf_sql_text(rows, 0), -sqlite3_column_int64(rows, 1));
    SQL_RUN(sql, "DELETE FROM player_replays WHERE name = ?", name);
    SQL_RUN(sql, "DELETE FROM league_entries WHERE player = ?", name);
    SQL_RUN(sql, "UPDATE players SET digest = NULL WHERE name = ?", name);
    forget_if_plain(sql, wanted->player.name);
    return pf_sql_status(sql, error);
}

pf_status pf_db_player_rename(pf_sql *sql, pf_write *write, pf_error *error) {
    static const char *const changes[] = {
        "UPDATE standings SET player = ?2" OWN_ROWS,
        "UPDATE replays SET second_player = ?2 WHERE second_player = ?1",
        "UPDATE entered_seeds SET player = ?2 WHERE player = ?1 AND (bucket, seed, game) IN"
        " (SELECT seed_bucket(" PF_SEED_KEY ", seed), seed, game FROM replays WHERE " OWN_REPLAYS
        ")",
        "UPDATE league_entries SET player = ?2, client = iif(client = 'token ' || ?1, 'token ' || "
        "?2, client) WHERE player = ?1",
        "UPDATE OR IGNORE challenge_tries SET player = ?2 WHERE player = ?1",
        "UPDATE players SET name = ?2 WHERE name = ?1",
        "UPDATE player_replays SET name = ?2 WHERE name = ?1",
        "UPDATE replays SET player = ?2 WHERE " PF_FILED_UNDER("?2"),
    };
    pf_player_write *wanted = (pf_player_write *)write;
    PF_TRY(find(sql, wanted, error));
    if (is_known(sql, wanted->new_name))
        return PF_FAIL(error, PF_REFUSED, "to", "the name '%s' is in use", wanted->new_name);
    for (size_t i = 0; i < PF_COUNT(changes); i++)
        SQL_RUN(sql, changes[i], SQL_TEXT(wanted->player.name), SQL_TEXT(wanted->new_name));
    wanted->replays = sqlite3_changes(sql->handle);
    return pf_sql_status(sql, error);
}
