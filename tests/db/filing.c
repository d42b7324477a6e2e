// A busy writer leaves things unfiled. No answer may differ from that of one which files at once.
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "db/filing.h"
#include "db/players.h"
#include "db/sql.h"
#include "db/upkeep.h"
#include "tests/db/store.h"

enum { PLAYERS = 6, MOST_EPISODES = 60, ROUNDS = 150 };

static test_store plain, busy;
static test_store *const both[] = {&plain, &busy};
static pf_setup slots, duel;
static pf_rng rng;
static uint64_t last_seed;

// Episodes that are sure to be stored as one group.
typedef struct {
    pf_write write;
    pf_entry entries[MOST_EPISODES];
    size_t count;
} group;

static pf_status store_together(pf_sql *sql, pf_write *write, pf_error *error) {
    group *all = (group *)write;
    pf_write *run[MOST_EPISODES];
    for (size_t i = 0; i < all->count; i++) {
        run[i] = &all->entries[i].write;
        PF_TRY(run[i]->apply(sql, run[i], error));
    }
    all->entries->write.finish(sql, run, all->count);
    return PF_OK;
}

static pf_status store_singly(pf_sql *sql, pf_write *write, pf_error *error) {
    group *all = (group *)write;
    for (size_t i = 0; i < all->count; i++) {
        pf_write *one = &all->entries[i].write;
        PF_TRY(one->apply(sql, one, error));
        one->finish(sql, &one, 1);
        pf_file_all(sql);
    }
    return PF_OK;
}

static test_word any_name(void) {
    return (test_word){{(char)('a' + pf_rng_below(&rng, PLAYERS))}};
}

// A few are of yesterday, or abandoned, or for the open board on a seed that has just been revealed
// or a new one.
static pf_entry any_entry(uint64_t revealed) {
    bool ranked = pf_rng_below(&rng, 40);
    test_word name = any_name();
    pf_entry entry =
        entry_of(pf_rng_below(&rng, 20) ? &slots : &duel,
                 ranked || pf_rng_below(&rng, 2) ? ++last_seed : revealed,
                 pf_rng_below(&rng, 10) ? UINT32_MAX : 0,
                 (pf_recording){.player = name.text, .client = name.text, .ranked = ranked});
    if (entry.replay.game == slots.game)
        entry.replay.scores[0] = entry.earned = pf_rng_below(&rng, 200);
    entry.at_ms = pf_time_now_ms() / PF_DAY_MS * PF_DAY_MS - !pf_rng_below(&rng, 50);
    entry.unfinished = pf_rng_below(&rng, 3);
    return entry;
}

static pf_status store_and_fail(pf_sql *sql, pf_write *write, pf_error *error) {
    PF_TRY(store_together(sql, write, error));
    return PF_FAIL(error, PF_IO, NULL, "the disk failed");
}

// Now and then a first try is rolled back.
static void store_some(size_t count) {
    static group some;
    some.count = count;
    uint64_t revealed = last_seed;
    for (size_t i = 0; i < count; i++)
        some.entries[i] = any_entry(revealed);
    some.write.apply = store_singly;
    assert_ok(pf_db_run(plain.db, &some.write, &test_error));
    some.write.apply = store_and_fail;
    if (!pf_rng_below(&rng, 10))
        assert_int_equal(pf_db_run(busy.db, &some.write, &test_error), PF_IO);
    some.write.apply = store_together;
    assert_ok(pf_db_run(busy.db, &some.write, &test_error));
    for (size_t i = 0; i < count; i++)
        pf_entry_free(&some.entries[i]);
}

static void run_on_both(pf_write *write) {
    pf_status status = pf_db_run(plain.db, write, &test_error);
    assert_int_not_equal(status, PF_IO);
    assert_int_equal(pf_db_run(busy.db, write, &test_error), status);
}

// A copy is what a kill would leave.
static void kill_and_open(test_store *store) {
    char copy[128];
    snprintf(copy, sizeof copy, "%s.copy", store->home.db);
    assert_ok(pf_db_backup(store->home.db, copy, &(pf_holdings){0}, &test_error));
    store_close(store);
    assert_int_equal(rename(copy, store->home.db), 0);
    store_open(store, NULL);
}

// Trimming has a transaction of its own, so this ends the writer's and begins another.
static pf_status trim_client(pf_sql *sql, pf_write *write, pf_error *error) {
    PF_TRY(pf_sql_end(sql, true, error));
    pf_db_trim_client(sql, ((pf_player_write *)write)->player.name, 1);
    pf_sql_run(sql, "BEGIN");
    return PF_OK;
}

static void disturb(void) {
    pf_player_write change = {0};
    change.player.name[0] = any_name().text[0];
    change.new_name[0] = any_name().text[0];
    uint32_t choice = pf_rng_below(&rng, 30);
    if (choice < 3) {
        int64_t newest =
            int_at(store_ask(&plain, pf_query_replay_list, "{'limit':1}"), "replays.0.id");
        run_on_both(&(pf_removal){{pf_db_remove}, newest - pf_rng_below(&rng, 20)}.write);
    } else if (choice < 5) {
        change.write.apply = pf_db_player_remove;
        memcpy(change.new_name, change.player.name, sizeof change.new_name);
        run_on_both(&change.write);
        change.write.apply = pf_db_player_rename;
        change.player.name[0] = any_name().text[0];
        run_on_both(&change.write);
    } else if (choice == 5) {
        run_on_both(&(pf_pruning){{pf_db_prune}, INT64_MAX}.write);
    } else if (choice == 6) {
        kill_and_open(&plain);
        kill_and_open(&busy);
    } else if (choice == 7) {
        pf_time_shift(INT64_C(3) * PF_DAY_MS);
    } else if (choice < 10) {
        change.write.apply = trim_client;
        run_on_both(&change.write);
    }
}

static void check_same(pf_query *query, const char *params) {
    for (size_t i = 0; i < PF_COUNT(both); i++) {
        pf_arena_free(&both[i]->arena);
        store_ask(both[i], query, "%s", params);
    }
    assert_string_equal(pf_buffer_text(&busy.answer), pf_buffer_text(&plain.answer));
}

static void check_answers(void) {
    char params[128];
    for (const char *const *period = FLAGS("all_time", "day", "week", "month"); *period; period++)
        for (const char *const *by = FLAGS("best", "mean"); *by; by++) {
            snprintf(params, sizeof params,
                     "{'game':'%s','period':'%s','by':'%s','around':'%s','limit':%u}",
                     pf_rng_below(&rng, 4) ? "slots" : "transfer", *period, *by, any_name().text,
                     1 + pf_rng_below(&rng, PLAYERS));
            check_same(pf_query_score_top, params);
        }
    check_same(pf_query_score_tables, "{}");
}

// A page of a player's replays, from anywhere in their list, is what a plain search finds.
static void check_list(void) {
    test_word name = any_name();
    uint32_t limit = 1 + pf_rng_below(&rng, 50);
    int64_t newest = int_at(store_ask(&busy, pf_query_replay_list, "{'limit':1}"), "replays.0.id");
    int64_t cursor = pf_max(1, newest + 1 - pf_rng_below(&rng, 300));
    char text[256];
    snprintf(text, sizeof text, "{'player':'%s','limit':%u,'cursor':%" PRId64 "}", name.text, limit,
             cursor);
    check_same(pf_query_replay_list, text);
    int64_t total = 0;
    const cJSON *row,
        *rows = json_at(store_ask(&busy, pf_query_replay_list, "%s", text), "replays");
    cJSON_ArrayForEach (row, rows)
        total += int_at(row, "id");
    snprintf(text, sizeof text,
             "SELECT ifnull(sum(id), 0) FROM (SELECT id FROM replays WHERE player = '%s'"
             " AND id < %" PRId64 " ORDER BY id DESC LIMIT %u)",
             name.text, cursor, limit);
    assert_int_equal(total, strtol(sqlite_on(busy.home.db, text).text, NULL, 10));
}

// Each filed replay is in one run of its player, and no run is kept for replays that are gone.
static void check_runs(void) {
    static const char wrong[] =
        "SELECT (SELECT count(*) FROM player_replays run WHERE NOT remaining OR remaining !="
        " (SELECT count(*) FROM json_each(offsets) JOIN replays r ON r.id = run.id + value"
        " WHERE player = name)) || ' ' || (count(player) -"
        " (SELECT ifnull(sum(remaining), 0) FROM player_replays)) FROM replays"
        " WHERE NOT " PF_UNFILED;
    assert_string_equal(sqlite_on(busy.home.db, wrong).text, "0 0");
}

static void check_kept(void) {
    static const char wrong[] =
        "SELECT count(*) FROM replays WHERE kept != (id IN (SELECT best_replay"
        " FROM standings WHERE day = -1 AND best_replay NOTNULL))";
    assert_string_equal(sqlite_on(busy.home.db, wrong).text, "0");
}

static bool has_unfiled_sums(const test_store *store) {
    return sqlite_on(store->home.db, "SELECT 1 FROM replays WHERE " PF_UNFILED).text[0];
}

static void check_same_rows(const char *query) {
    test_word expected = sqlite_on(plain.home.db, query);
    assert_string_equal(sqlite_on(busy.home.db, query).text, expected.text);
}

static int open_both(__attribute__((unused)) void **fixture) {
    wait_out_midnight();
    slots = test_setup("slots", "", "me", NULL);
    duel = test_setup("transfer", "", "me", NULL);
    rng = pf_rng_seed(1);
    for (size_t i = 0; i < PF_COUNT(both); i++) {
        *both[i] = (test_store){0};
        store_open(both[i], NULL);
    }
    return 0;
}

static int finish_both(__attribute__((unused)) void **fixture) {
    store_finish(&plain);
    store_finish(&busy);
    return 0;
}

TEST(what_is_unfiled_changes_no_answer) {
    int unfiled_rounds = 0;
    for (int round = 0; round < ROUNDS; round++) {
        store_some(1 + pf_rng_below(&rng, MOST_EPISODES));
        unfiled_rounds += has_unfiled_sums(&busy);
        check_answers();
        check_list();
        disturb();
        check_answers();
        check_list();
        check_runs();
        check_kept();
    }
    assert_true(unfiled_rounds > ROUNDS / 10);
    check_same_rows("SELECT count(*) || ' ' || total(id) FROM replays WHERE score_table");
    store_close(&busy);
    check_same_rows("SELECT count(*) FROM entered_seeds");
}

TEST(a_list_goes_through_runs_of_many_replays) {
    for (int round = 0; round < 20; round++)
        store_some(MOST_EPISODES);
    store_close(&busy);
    store_open(&busy, NULL);
    assert_string_equal(
        sqlite_on(busy.home.db, "SELECT max(remaining) > 1 FROM player_replays").text, "1");
    for (int round = 0; round < 50; round++)
        check_list();
    check_runs();
}

static void leave_unfiled_sums(void) {
    for (int tries = 0; !has_unfiled_sums(&busy); tries++) {
        assert_true(tries < 20);
        store_some(MOST_EPISODES);
    }
}

TEST(other_programs_find_whole_standings_once_the_writer_rests_or_stops) {
    static const char sums[] = "SELECT sum(episodes) || ' ' || sum(total) FROM standings";
    leave_unfiled_sums();
    for (int waits = 0; has_unfiled_sums(&busy); waits++) {
        assert_true(waits < 600);
        usleep(50000);
    }
    check_same_rows(sums);
    leave_unfiled_sums();
    store_close(&busy);
    check_same_rows(sums);
}

static int64_t used_bytes(const test_store *store) {
    return strtol(sqlite_on(store->home.db,
                            "SELECT (page_count - freelist_count) * page_size FROM"
                            " pragma_page_count, pragma_freelist_count, pragma_page_size")
                      .text,
                  NULL, 10);
}

TEST(filing_takes_no_database_past_its_size) {
    enum { MAX_BYTES = 1 << 20, GROUPS = 450, EPISODES = 16 };
    static group some = {{store_together}, .count = EPISODES};
    store_close(&busy);
    store_open(&busy, &(pf_db_desc){.max_bytes = MAX_BYTES});
    int64_t most_bytes = 0;
    for (int i = 1; i <= GROUPS; i++) {
        for (size_t at = 0; at < EPISODES; at++)
            some.entries[at] = entry_of(&slots, pf_rng_next(&rng), UINT32_MAX,
                                        (pf_recording){.player = "ann", .ranked = true});
        if (i == GROUPS)
            pf_time_shift(PF_DAY_MS); // so that filing is due
        assert_ok(pf_db_run(busy.db, &some.write, &test_error));
        for (size_t at = 0; at < EPISODES; at++)
            pf_entry_free(&some.entries[at]);
        most_bytes = pf_max(most_bytes, used_bytes(&busy));
    }
    assert_in_range(most_bytes, MAX_BYTES * 9 / 10, MAX_BYTES);
}

#define PAIR_TEST(name) cmocka_unit_test_setup_teardown(name, open_both, finish_both)

int main(void) {
    const struct CMUnitTest tests[] = {
        PAIR_TEST(what_is_unfiled_changes_no_answer),
        PAIR_TEST(a_list_goes_through_runs_of_many_replays),
        PAIR_TEST(other_programs_find_whole_standings_once_the_writer_rests_or_stops),
        PAIR_TEST(filing_takes_no_database_past_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
