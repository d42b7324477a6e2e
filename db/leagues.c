#include "db/leagues.h"

#include <inttypes.h>
#include <stdio.h>

#include "db/assets.h"
#include "db/calendar.h"
#include "db/league_table.h"
#include "db/sql.h"

static int64_t add_entry(pf_sql *sql, int64_t league, bool contest, const char *policy,
                         const char *player, const char *client) {
    int64_t id =
        SQL_RUN(sql,
                "INSERT OR IGNORE INTO league_entries (league, policy, player, client, at_ms)"
                " VALUES (?, ?, ?, ?, ?) RETURNING id",
                SQL_INT(league), SQL_TEXT(policy), SQL_TEXT(player), SQL_TEXT(client),
                SQL_INT(pf_time_now_ms()));
    if (id && contest)
        SQL_RUN(sql,
                "INSERT INTO league_meetings (entry, other) SELECT ?1, id FROM league_entries"
                " WHERE league = ?2 AND id < ?1",
                SQL_INT(id), SQL_INT(league));
    else if (id)
        SQL_RUN(sql, "INSERT INTO league_meetings (entry) VALUES (?)", SQL_INT(id));
    return id;
}

static pf_status check_client(pf_sql *sql, const pf_league_entering *entering, bool replaces,
                              pf_error *error) {
    pf_sql_value client = SQL_TEXT(entering->client);
    uint64_t entries =
        (uint64_t)SQL_RUN(sql, "SELECT count(*) FROM league_entries WHERE client = ?", client);
    uint64_t today =
        (uint64_t)SQL_RUN(sql, "SELECT count FROM league_submissions WHERE day = ? AND client = ?",
                          SQL_INT(pf_time_now_ms() / PF_DAY_MS), client);
    if (entering->most_entries && !replaces && entries >= entering->most_entries)
        return PF_FAIL(error, PF_LIMIT, NULL,
                       "that would pass the limit of %" PRIu64 " league entries for one client "
                       "(client_league_entries); withdraw one",
                       entering->most_entries);
    if (entering->most_a_day && today >= entering->most_a_day)
        return PF_FAIL(error, PF_LIMIT, NULL,
                       "that would pass the limit of %" PRIu64
                       " submissions in a UTC day for one client "
                       "(client_daily_submissions)",
                       entering->most_a_day);
    return PF_OK;
}

// The entry that has to make room, or 0.
static pf_status find_leaver(pf_sql *sql, int64_t league, const pf_league_entering *entering,
                             int64_t *leaver, pf_error *error) {
    *leaver =
        SQL_RUN(sql, "SELECT id FROM league_entries WHERE league = ? AND client = ? AND player = ?",
                SQL_INT(league), SQL_TEXT(entering->client), SQL_TEXT(entering->player));
    PF_TRY(check_client(sql, entering, *leaver != 0, error));
    if (*leaver || SQL_RUN(sql, "SELECT count(player) FROM league_entries WHERE league = ?",
                           SQL_INT(league)) < PF_LEAGUE_ENTRIES)
        return pf_sql_status(sql, error);
    pf_league_table table;
    PF_TRY(pf_league_table_read(sql, league, entering->setup->game->contest, &table, error));
    for (const pf_league_row *row = table.rows; row < table.rows + table.count; row++)
        *leaver = row->submitted && row->settled ? row->entry : *leaver;
    return *leaver
               ? PF_OK
               : PF_FAIL(
                     error, PF_LIMIT, NULL,
                     "the league has %d entries, and all are still being played; try again later",
                     PF_LEAGUE_ENTRIES);
}

static pf_status enter(pf_sql *sql, pf_league_entering *entering, const char *options,
                       const char *policy, pf_error *error) {
    const pf_game *game = entering->setup->game;
    int64_t league = pf_league_find(sql, game, options), leaver = 0,
            day = pf_time_now_ms() / PF_DAY_MS;
    int64_t twin = SQL_RUN(sql, "SELECT id FROM league_entries WHERE league = ? AND policy = ?",
                           SQL_INT(league), SQL_TEXT(policy));
    if (twin)
        return PF_FAIL(error, PF_REFUSED, "policy",
                       "that network is in the league already, as entry %" PRId64, twin);
    PF_TRY(find_leaver(sql, league, entering, &leaver, error));
    SQL_RUN(sql, "DELETE FROM league_entries WHERE id = ?", SQL_INT(leaver));
    SQL_RUN(sql, "DELETE FROM league_submissions WHERE day < ?", SQL_INT(day));
    SQL_RUN(sql,
            "INSERT INTO league_submissions VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET count = "
            "count + 1",
            SQL_INT(day), SQL_TEXT(entering->client));
    if (!league) {
        league = SQL_RUN(sql,
                         "INSERT INTO leagues (game, rules, options, contest, seed) VALUES (?, ?, "
                         "?, ?, ?) RETURNING id",
                         SQL_TEXT(game->name), SQL_INT(game->rules), SQL_TEXT(options),
                         SQL_INT(game->contest), SQL_INT(entering->seed));
        add_entry(sql, league, game->contest, "random", NULL, NULL);
        add_entry(sql, league, game->contest, entering->setup->terms.policy, NULL, NULL);
    }
    entering->entry =
        add_entry(sql, league, game->contest, policy, entering->player, entering->client);
    pf_asset_set named = {0};
    pf_asset_set_add_named(&named, options);
    pf_asset_set_add_named(&named, policy);
    pf_db_assets_keep(sql, &named, (pf_asset_user){.league_entry = entering->entry},
                      entering->most_entries ? entering->client : NULL);
    pf_asset_set_free(&named);
    return pf_sql_status(sql, error);
}

pf_status pf_db_league_enter(pf_sql *sql, pf_write *write, pf_error *error) {
    pf_league_entering *entering = (pf_league_entering *)write;
    const pf_setup *setup = entering->setup;
    pf_buffer options = {0}, policy = {0};
    pf_options_write(setup->game->options, &setup->options, &(pf_json){.out = &options}, NULL);
    pf_policy_print(&setup->policies[0], &policy);
    pf_status status =
        options.failed || policy.failed
            ? PF_FAIL_MEMORY(error)
            : enter(sql, entering, pf_buffer_text(&options), pf_buffer_text(&policy), error);
    pf_buffer_free(&options);
    pf_buffer_free(&policy);
    return status;
}

pf_status pf_db_league_withdraw(pf_sql *sql, pf_write *write, pf_error *error) {
    const pf_league_withdrawal *withdrawal = (pf_league_withdrawal *)write;
    pf_sql_value entry = SQL_INT(withdrawal->entry);
    int64_t league = SQL_RUN(
        sql, "SELECT league FROM league_entries WHERE id = ? AND player IS NOT NULL", entry);
    bool own =
        !withdrawal->client || SQL_RUN(sql, "SELECT client = ? FROM league_entries WHERE id = ?",
                                       SQL_TEXT(withdrawal->client), entry);
    PF_TRY(pf_sql_status(sql, error));
    if (!league)
        return PF_FAIL(error, PF_NOT_FOUND, "entry", "no network is entry %" PRId64,
                       withdrawal->entry);
    if (!own)
        return PF_FAIL(error, PF_DENIED, "entry", "entry %" PRId64 " belongs to someone else",
                       withdrawal->entry);
    SQL_RUN(sql, "DELETE FROM league_entries WHERE id = ?", entry);
    SQL_RUN(sql,
            "DELETE FROM leagues WHERE id = ?1 AND NOT EXISTS"
            " (SELECT 1 FROM league_entries WHERE league = ?1 AND player IS NOT NULL)",
            SQL_INT(league));
    return pf_sql_status(sql, error);
}

pf_status pf_db_league_next_round(pf_sql *sql, pf_league_round *round, pf_error *error) {
    enum { MEETING, SEEDS, SEED, POLICY, OTHER_POLICY, GAME, RULES, OPTIONS };
    sqlite3_stmt *row = pf_sql_query(
        sql,
        "SELECT m.id, m.seeds, l.seed, e.policy, o.policy, l.game, l.rules, l.options"
        " FROM league_meetings m JOIN league_entries e ON e.id = m.entry"
        " JOIN leagues l ON l.id = e.league LEFT JOIN league_entries o ON o.id = m.other"
        " WHERE m.due AND m.error IS NULL ORDER BY m.seeds LIMIT 1",
        NULL, 0);
    *round = (pf_league_round){0};
    if (!pf_sql_next(sql, row))
        return pf_sql_status(sql, error);
    const char *other = pf_sql_text(row, OTHER_POLICY);
    round->meeting = sqlite3_column_int64(row, MEETING);
    round->first = sqlite3_column_int64(row, SEEDS);
    // Lone entries share their seeds, to be compared on them. Pairs do not, so that their results
    // are independent.
    round->seed = pf_seed_derive((uint64_t)sqlite3_column_int64(row, SEED),
                                 other ? (uint64_t)round->meeting : 0);
    snprintf(round->policies[0], PF_LEAGUE_POLICY_SIZE, "%s", pf_sql_text(row, POLICY));
    snprintf(round->policies[1], PF_LEAGUE_POLICY_SIZE, "%s", other ? other : "");
    pf_json json = {.out = &round->game};
    pf_json_object(&json, NULL);
    pf_sql_write(row, GAME, &json, "game");
    pf_sql_write(row, RULES, &json, "rules");
    pf_sql_write_json(row, OPTIONS, &json, "options");
    pf_json_object_end(&json);
    return round->game.failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

// An entry that has spent its work still gets a round against each of the others.
pf_status pf_db_league_add_round(pf_sql *sql, pf_write *write, pf_error *error) {
    const pf_league_round *round = (pf_league_round *)write;
    int64_t entry = SQL_RUN(
        sql,
        "UPDATE league_meetings SET seeds = seeds + ?2, total = total + ?3, squares = squares + ?4,"
        " due = seeds + ?2 < ?5, error = ?6 WHERE id = ?1 RETURNING entry",
        SQL_INT(round->meeting), SQL_INT(round->seeds), SQL_INT(round->total),
        SQL_REAL(round->squares), SQL_INT(PF_LEAGUE_SEEDS), SQL_TEXT(round->error));
    if (SQL_RUN(sql, "UPDATE league_entries SET work = work + ? WHERE id = ? RETURNING work",
                SQL_INT(round->work), SQL_INT(entry)) >= PF_LEAGUE_WORK)
        SQL_RUN(
            sql,
            "UPDATE league_meetings SET due = 0 WHERE entry = ? AND other IS NOT NULL AND seeds",
            SQL_INT(entry));
    return pf_sql_status(sql, error);
}

pf_status pf_db_league_retry(pf_sql *sql, pf_write *write, pf_error *error) {
    (void)write;
    pf_sql_run(sql, "UPDATE league_meetings SET error = NULL WHERE error IS NOT NULL");
    return pf_sql_status(sql, error);
}
