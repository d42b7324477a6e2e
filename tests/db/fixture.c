// A database that a release wrote opens, whole, in this one.
//
// Released fixtures never change. `PLAYFIELD_WRITE_FIXTURE=1 build/tests/db_fixture` writes the one
// for the present schema version.
#include <inttypes.h>
#include <stdio.h>

#include "ai/study/study.h"
#include "db/jobs.h"
#include "db/leagues.h"
#include "db/schema.h"
#include "db/scores.h"
#include "db/sql.h"
#include "sim/core/registry.h"
#include "sim/core/text_file.h"
#include "sim/transfer/transfer.h"
#include "sim/uridium/fleet.h"
#include "tests/db/store.h"
#include "tests/support/network.h"

enum { MAX_STEPS = 1500, SLOTS_EPISODES = 30, MAX_FIXTURE_BYTES = 4 << 20 };

static const int64_t WRITTEN_MS = 1000000000000;

static const char *const FIRST_GAMES[] = {"transfer", "ladder", "slots",    "double-dare",
                                          "take-it",  "pong",   "breakout", "paddle-demo",
                                          "defender", "uridium"};

static void name_fixture(int version, char path[512]) {
    snprintf(path, 512, TEST_SOURCE_ROOT "/tests/db/fixtures/schema-%d.sql", version);
}

static void add(test_store *store, pf_entry entry) {
    entry.at_ms = WRITTEN_MS;
    store_entry(store, entry);
}

static pf_study read_work(test_store *store, const char *text) {
    const cJSON *request = NULL;
    pf_study work;
    assert_ok(pf_parse(text, strlen(text), &store->arena, &request, &test_error));
    assert_ok(pf_study_read(request, &work, &test_error));
    return work;
}

// The first is done, and the second still queued.
static void add_jobs(test_store *store) {
    static const char request[] = "{\"kind\":\"odds\",\"game\":\"transfer\",\"episodes\":100}";
    for (int i = 0; i < 2; i++) {
        pf_job_write job = {{pf_db_job_add}, {.kind = "odds", .request = request}};
        assert_ok(pf_db_run(store->db, &job.write, &test_error));
    }
    pf_study work = read_work(store, request);
    pf_buffer result = {0};
    assert_ok(pf_study_run(&work, &(pf_study_host){.runner = {1}}, &result, &test_error));
    pf_job_write done = {
        {pf_db_job_update},
        {1, .state = PF_JOB_DONE, .progress = 1, .result = pf_buffer_text(&result)}};
    assert_ok(pf_db_run(store->db, &done.write, &test_error));
    pf_buffer_free(&result);
}

static void add_with_asset(test_store *store, pf_recording how) {
    pf_setup setup = test_setup("uridium", "fleets=1", "me", NULL);
    pf_buffer text = {0};
    const pf_asset *map;
    pf_uridium_fleet.write_default(&setup.options, 1, &text);
    assert_ok(pf_asset_load(&pf_uridium_fleet, text.data, text.size, &map, &test_error));
    assert_ok(pf_options_set(setup.game->options, &setup.options, "fleet", map->hash, &test_error));
    setup.max_steps = MAX_STEPS;
    add(store, entry_of(&setup, 1, UINT32_MAX, how));
    pf_buffer_free(&text);
}

// One of its meetings has begun.
static void add_league(test_store *store) {
    pf_setup setup = test_setup("double-dare", "", test_network_policy("double-dare", 1, 1), NULL);
    pf_league_entering entering = {{pf_db_league_enter}, &setup, "ann", "token ann", 1, 1, 7};
    assert_ok(pf_db_run(store->db, &entering.write, &test_error));
    pf_league_round round = {{pf_db_league_add_round}, 1, .seeds = 2, .total = 4, .squares = 8};
    assert_ok(pf_db_run(store->db, &round.write, &test_error));
    pf_setup_release(&setup);
}

// Every game, and every kind of row.
static void fill(test_store *store) {
    uint64_t seed = UINT64_MAX;
    pf_recording ann = {.player = "Zoë 機械", .client = "token ann", .ranked = true};
    for (size_t i = 0; i < pf_registry_count(); i++) {
        pf_setup setup = test_setup(pf_registry_at(i)->name, "", "me", NULL);
        setup.max_steps = MAX_STEPS;
        add(store, entry_of(&setup, seed--, UINT32_MAX, ann));
        pf_setup_release(&setup);
    }
    pf_setup slots = test_setup("slots", "odds=2,memory=false", "me", NULL);
    for (int i = 0; i < SLOTS_EPISODES; i++)
        add(store, entry_of(&slots, seed--, i ? UINT32_MAX : 0, ann));
    pf_setup duel = test_setup("transfer", "edition=p90", "me", "me");
    add(store,
        entry_of(&duel, seed--, 50, (pf_recording){.shared = true, .seat_players = {"ann", "bo"}}));
    pf_replay replay = entry_of(&duel, seed, UINT32_MAX, (pf_recording){0}).replay;
    pf_entry imported;
    assert_ok(pf_entry_import(&imported, &replay, 1, "bo", NULL, &test_error));
    add(store, imported);
    add_with_asset(store, ann);
    add_jobs(store);
    add_league(store);
}

static void dump_rows(pf_sql *sql, const char *table, FILE *out) {
    char query[128];
    snprintf(query, sizeof query, "SELECT * FROM %s", table);
    sqlite3_stmt *rows;
    assert_int_equal(sqlite3_prepare_v2(sql->handle, query, -1, &rows, NULL), SQLITE_OK);
    sqlite3_stmt *quote = pf_sql_query(sql, "SELECT quote(?)", NULL, 0);
    while (pf_sql_next(sql, rows)) {
        fprintf(out, "INSERT INTO %s VALUES", table);
        for (int column = 0; column < sqlite3_column_count(rows); column++) {
            sqlite3_bind_value(quote, 1, sqlite3_column_value(rows, column));
            assert_true(pf_sql_next(sql, quote));
            fprintf(out, "%s%s", column ? ", " : " (", pf_sql_text(quote, 0));
            sqlite3_reset(quote);
        }
        fputs(");\n", out);
    }
    sqlite3_finalize(rows);
}

static void write_fixture(void) {
    test_store store = {0};
    store_open(&store, NULL);
    fill(&store);
    char path[512];
    name_fixture(pf_schema_current.version, path);
    FILE *out = fopen(path, "w");
    assert_that(out, "cannot write %s", path);
    fprintf(out,
            "-- Written by tests/db/fixture.c. Once released, it never changes.\n"
            "PRAGMA page_size = 2048;\nPRAGMA auto_vacuum = INCREMENTAL;\nBEGIN;\n"
            "PRAGMA application_id = %d;\nPRAGMA user_version = %d;\n",
            PF_APPLICATION_ID, pf_schema_current.version);
    pf_sql *sql;
    assert_ok(pf_db_borrow(store.db, &sql, &test_error));
    sqlite3_stmt *objects = pf_sql_query(sql,
                                         "SELECT sql, iif(type = 'table', name, NULL) FROM "
                                         "sqlite_schema WHERE name NOT LIKE 'sqlite%'",
                                         NULL, 0);
    while (pf_sql_next(sql, objects)) {
        fprintf(out, "%s;\n", pf_sql_text(objects, 0));
        if (pf_sql_text(objects, 1))
            dump_rows(sql, pf_sql_text(objects, 1), out);
    }
    assert_ok(pf_sql_status(sql, &test_error));
    fputs("COMMIT;\n", out);
    assert_int_equal(fclose(out), 0);
    pf_db_return(store.db, sql);
    store_finish(&store);
}

static void check_replays(test_store *store, int64_t count) {
    const cJSON *listed = store_ask(store, pf_query_replay_list, "{'limit':1000}");
    assert_int_equal(count_at(listed, "replays"), count);
    for (const cJSON *row = json_at(listed, "replays.0"); row; row = row->next) {
        const cJSON *verdict =
            store_ask(store, pf_query_replay_verify, "{'id':%" PRId64 "}", int_at(row, "id"));
        assert_that(bool_at(verdict, "valid"), "a released replay of %s no longer plays: %s",
                    text_at(row, "game"), text_at(verdict, "reason"));
    }
}

// Each table is found again by the parameters that score.tables gives for it.
static void check_tables(test_store *store) {
    const cJSON *tables = store_ask(store, pf_query_score_tables, "{}");
    for (cJSON *table = (cJSON *)json_at(tables, "tables.0"); table; table = table->next) {
        int64_t episodes = int_at(table, "episodes");
        cJSON_DetachItemFromObject(table, "episodes");
        cJSON_DetachItemFromObject(table, "players");
        pf_buffer params = {0};
        pf_parse_write(table, &(pf_json){.out = &params}, NULL);
        const cJSON *top = store_ask(store, pf_query_score_top, "%s", pf_buffer_text(&params));
        assert_int_equal(int_at(top, "scores.0.episodes"), episodes);
        pf_buffer_free(&params);
    }
    const cJSON *best =
        json_at(store_ask(store, pf_query_score_top, "{'game':'transfer'}"), "scores.0");
    for (const char *const *period = FLAGS("day", "week", "month"); *period; period++)
        assert_int_equal(int_at(store_ask(store, pf_query_score_top,
                                          "{'game':'transfer','period':'%s','date':'%s'}", *period,
                                          text_at(best, "at")),
                                "scores.0.replay"),
                         int_at(best, "replay"));
    for (size_t i = 0; i < PF_COUNT(FIRST_GAMES); i++)
        assert_true(
            count_at(store_ask(store, pf_query_score_tables, "{'game':'%s'}", FIRST_GAMES[i]),
                     "tables") > 0);
}

static void check_jobs(test_store *store) {
    pf_sql *sql;
    pf_job_record job;
    const cJSON *result = NULL;
    assert_ok(pf_db_borrow(store->db, &sql, &test_error));
    assert_ok(pf_db_job_load(sql, 1, &job, &test_error));
    assert_int_equal(job.state, PF_JOB_DONE);
    assert_ok(pf_parse(job.result, strlen(job.result), &store->arena, &result, &test_error));
    assert_int_equal(int_at(result, "episodes"), 100);
    assert_ok(pf_db_job_next_unfinished(sql, 0, &job, &test_error));
    assert_int_equal(job.id, 2);
    pf_study work = read_work(store, job.request);
    assert_string_equal(pf_study_name(&work), "odds");
    pf_db_return(store->db, sql);
}

static void check_league(test_store *store) {
    const cJSON *top = store_ask(store, pf_query_league_top, "{'game':'double-dare','rules':1}");
    int entered = 0;
    for (const cJSON *row = json_at(top, "entries.0"); row; row = row->next)
        entered += json_at(row, "player") != NULL;
    assert_int_equal(entered, 1);
}

// New rows join the old ones: the same table, the next id, and no seed twice.
static void check_growth(test_store *store, int64_t count) {
    pf_setup slots = test_setup("slots", "odds=2,memory=false", "me", NULL);
    pf_recording ann = {.player = "Zoë 機械", .ranked = true};
    assert_int_equal(store_entry(store, entry_of(&slots, 1, UINT32_MAX, ann)).replay, count + 1);
    const cJSON *top =
        store_ask(store, pf_query_score_top,
                  "{'game':'slots','rules':%d,'options':{'odds':2,'memory':false},'by':'mean'}",
                  slots.game->rules);
    assert_int_equal(int_at(top, "scores.0.episodes"), SLOTS_EPISODES + 1);
    test_word own = sqlite_on(store->home.db, "SELECT count(*) FROM replays"
                                              " WHERE 'Zoë 機械' IN (player, second_player)");
    assert_int_equal(
        count_at(store_ask(store, pf_query_replay_list, "{'player':'%s','limit':1000}", ann.player),
                 "replays"),
        strtol(own.text, NULL, 10));
    pf_setup duel = test_setup("transfer", "", "me", NULL);
    assert_contains(
        store_entry(store, entry_of(&duel, UINT64_MAX, UINT32_MAX, (pf_recording){.player = "eve"}))
            .reason,
        "seed");
}

static void restore(test_store *store, int version) {
    char path[512];
    name_fixture(version, path);
    pf_buffer script = {0};
    assert_ok(pf_text_file_read(path, MAX_FIXTURE_BYTES, &script, &test_error));
    assert_ok(launch_prepare(&store->home, &test_error));
    sqlite_on(store->home.db, pf_buffer_text(&script));
    pf_buffer_free(&script);
}

TEST(the_database_of_every_schema_version_opens_and_verifies) {
    for (int version = 1; version <= pf_schema_current.version; version++) {
        test_store store = {0};
        restore(&store, version);
        int64_t count =
            strtol(sqlite_on(store.home.db, "SELECT count(*) FROM replays").text, NULL, 10);
        pf_sql *reader; // commands read a file without migrating it
        assert_ok(pf_db_open_reader(&reader, store.home.db, &test_error));
        pf_json json = {.out = &store.answer};
        assert_ok(pf_replays_export(reader, count, &json, NULL, &test_error));
        assert_ok(pf_scores_top(
            reader, &(pf_score_query){{&pf_game_transfer, .board = PF_BOARD_RANKED}, .limit = 1},
            &json, &test_error));
        store.answer.size = 0;
        assert_ok(pf_replays_list(reader, &(pf_replay_filter){.player = "Zoë 機械", .limit = 1},
                                  &json, &test_error));
        assert_contains(pf_buffer_text(&store.answer), "Zoë 機械");
        pf_db_close_reader(reader);
        store_open(&store, NULL);
        check_replays(&store, count);
        check_tables(&store);
        check_jobs(&store);
        if (version >= 3)
            check_league(&store);
        check_growth(&store, count);
        store_finish(&store);
    }
}

static const char *read_ranking(test_store *store) {
    pf_setup slots = test_setup("slots", "odds=2,memory=false", "me", NULL);
    pf_score_query query = {
        {slots.game, slots.options, .board = PF_BOARD_RANKED}, .by_mean = true, .limit = 1};
    pf_sql *reader;
    store->answer.size = 0;
    assert_ok(pf_db_open_reader(&reader, store->home.db, &test_error));
    assert_ok(pf_scores_top(reader, &query, &(pf_json){.out = &store->answer}, &test_error));
    pf_db_close_reader(reader);
    return pf_buffer_text(&store->answer);
}

TEST(what_a_killed_daemon_of_version_5_left_unfiled_still_counts) {
    static const char unfile[] =
        "INSERT INTO unfiled_sums SELECT score_table, player, min(day),"
        " max(day) FILTER (WHERE day < 2000000), max(day), 5, 7, 9, 0"
        " FROM standings WHERE day >= 0 AND episodes = 30 GROUP BY 1, 2;"
        "UPDATE standings SET episodes = 25, total = total - 7, squares = squares - 9, low = NULL"
        " WHERE episodes = 30;"
        "DELETE FROM entered_seeds WHERE player IS NULL; UPDATE filing SET last_seed = 0";
    static const char sums[] =
        "SELECT sum(episodes) || ' ' || total(total + squares + low) || ' ' ||"
        " (SELECT count(*) FROM entered_seeds) FROM standings";
    test_store filed = {0}, killed = {0};
    restore(&filed, 5);
    restore(&killed, 5);
    sqlite_on(killed.home.db, unfile);
    assert_string_not_equal(sqlite_on(killed.home.db, sums).text,
                            sqlite_on(filed.home.db, sums).text);
    assert_contains(read_ranking(&filed), "\"episodes\":30");
    assert_string_equal(read_ranking(&killed), read_ranking(&filed));
    store_open(&filed, NULL);
    store_open(&killed, NULL);
    assert_string_equal(sqlite_on(killed.home.db, sums).text, sqlite_on(filed.home.db, sums).text);
    store_finish(&filed);
    store_finish(&killed);
}

int main(void) {
    if (getenv("PLAYFIELD_WRITE_FIXTURE"))
        write_fixture();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_database_of_every_schema_version_opens_and_verifies),
        cmocka_unit_test(what_a_killed_daemon_of_version_5_left_unfiled_still_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
