// Who enters which table, and how a table ranks them.
#include <inttypes.h>
#include <stdio.h>

#include "db/filing.h"
#include "db/scores.h"
#include "db/sql.h"
#include "db/standings.h"
#include "db/upkeep.h"
#include "tests/db/store.h"

static const uint32_t WHOLE = UINT32_MAX;
static const pf_recording ANN = {.player = "ann"}, RANKED_ANN = {.player = "ann", .ranked = true};

static test_store store;
static pf_setup duel, slots;
static uint64_t next_seed;

static int open_store(__attribute__((unused)) void **fixture) {
    wait_out_midnight();
    store = (test_store){0};
    store_open(&store, &(pf_db_desc){.path = PF_DB_IN_MEMORY});
    duel = test_setup("transfer", "", "me", NULL);
    slots = test_setup("slots", "", "me", NULL);
    return 0;
}

static int close_store(__attribute__((unused)) void **fixture) {
    store_finish(&store);
    return 0;
}

// A ranked entry that claims a chosen score and return, as no client can.
static pf_entry result_of(const pf_setup *setup, const char *player, int64_t score) {
    pf_entry entry =
        entry_of(setup, ++next_seed, WHOLE, (pf_recording){.player = player, .ranked = true});
    entry.replay.scores[0] = entry.earned = score;
    return entry;
}

static const cJSON *top(const char *game, const char *more) {
    return store_ask(&store, pf_query_score_top, "{'game':'%s'%s}", game, more);
}

static void check_not_entered(pf_entry entry, const char *words) {
    pf_stored stored = store_entry(&store, entry);
    assert_true(stored.replay > 0);
    assert_int_equal(stored.board, PF_BOARD_NONE);
    assert_contains(stored.reason, words);
}

static pf_entry import_of(int64_t id, int seat, const char *player) {
    pf_replay replay;
    pf_sql *sql;
    assert_ok(pf_db_borrow(store.db, &sql, &test_error));
    assert_ok(pf_replays_load(sql, id, &replay, &test_error));
    pf_db_return(store.db, sql);
    pf_entry entry;
    assert_ok(pf_entry_import(&entry, &replay, seat, player, NULL, &test_error));
    return entry;
}

TEST(an_episode_that_enters_no_table_is_stored_and_says_why) {
    pf_setup robots = test_setup("transfer", "", "c64", "c64");
    check_not_entered(entry_of(&duel, 1, WHOLE, (pf_recording){0}), "no player");
    check_not_entered(entry_of(&duel, 2, 3, ANN), "not finished");
    check_not_entered(entry_of(&duel, 3, WHOLE, (pf_recording){.player = "ann", .shared = true}),
                      "shared");
    check_not_entered(entry_of(&duel, 4, WHOLE, (pf_recording){.player = "ann", .rewound = true}),
                      "restored");
    check_not_entered(entry_of(&robots, 5, WHOLE, ANN), "no seat");
    assert_int_equal(count_at(store_ask(&store, pf_query_score_tables, "{}"), "tables"), 0);
}

TEST(a_seed_is_entered_once_in_a_game) {
    pf_stored first = store_entry(&store, entry_of(&duel, 7, WHOLE, RANKED_ANN));
    assert_int_equal(first.board, PF_BOARD_RANKED);
    pf_setup other = test_setup("transfer", "edition=p90", "me", NULL);
    check_not_entered(entry_of(&duel, 7, WHOLE, ANN), "seed has already been entered");
    check_not_entered(entry_of(&other, 7, WHOLE, ANN), "seed");
    check_not_entered(import_of(first.replay, 0, "thief"), "seed");
    check_not_entered(import_of(first.replay, 1, "thief"), "seed");
    assert_int_equal(store_entry(&store, entry_of(&slots, 7, WHOLE, ANN)).board, PF_BOARD_OPEN);

    // Neither abandoning nor removal frees a seed.
    pf_removal removal = {{pf_db_remove},
                          store_entry(&store, entry_of(&duel, 8, 2, RANKED_ANN)).replay};
    assert_ok(pf_db_run(store.db, &removal.write, &test_error));
    check_not_entered(entry_of(&duel, 8, WHOLE, ANN), "seed");
}

TEST(taking_a_ranked_episodes_seed_does_not_dodge_it) {
    store_entry(&store, entry_of(&duel, 7, WHOLE, ANN));
    assert_int_equal(store_entry(&store, entry_of(&duel, 7, 1, RANKED_ANN)).board, PF_BOARD_RANKED);
}

TEST(options_seats_opponents_and_boards_have_their_own_tables) {
    const struct {
        const char *options, *seat0, *seat1, *params;
    } tables[] = {
        {"", "me", "c64", ",'options':{'edition':'c64'}"},
        {"edition=p90", "me", NULL, ",'options':{'edition':'p90'},'opponent':'p90'"},
        {"", "c64", "me", ",'seat':1"},
        {"", "me", "random", ",'opponent':'random'"},
        {"", "me", "me", ",'opponent':'me'"},
    };
    const char *const names[] = {"a", "b", "c", "d", "e"};
    for (size_t i = 0; i < PF_COUNT(tables); i++) {
        pf_setup setup =
            test_setup("transfer", tables[i].options, tables[i].seat0, tables[i].seat1);
        store_entry(&store,
                    entry_of(&setup, i, WHOLE, (pf_recording){.player = names[i], .ranked = true}));
    }
    store_entry(&store, entry_of(&duel, 99, WHOLE, ANN));
    for (size_t i = 0; i < PF_COUNT(tables); i++) {
        const cJSON *table = top("transfer", tables[i].params);
        assert_int_equal(count_at(table, "scores"), 1);
        assert_string_equal(text_at(table, "scores.0.player"), names[i]);
    }
    assert_string_equal(text_at(top("transfer", ",'board':'open'"), "scores.0.player"), "ann");

    const cJSON *page = store_ask(&store, pf_query_score_tables, "{'limit':4}");
    assert_string_equal(text_at(page, "tables.1.options.edition"), "p90");
    page = store_ask(&store, pf_query_score_tables, "{'cursor':%" PRId64 "}", int_at(page, "next"));
    assert_int_equal(count_at(page, "tables"), 2);
    assert_null(json_at(page, "next"));
    const struct {
        const char *filter;
        int count;
    } filters[] = {{"'seat':1", 1},        {"'board':'open'", 1},
                   {"'game':'slots'", 0},  {"'game':'transfer','options':{}", 5},
                   {"'rules':2", 0},       {"'game':'transfer','opponent':'random'", 1},
                   {"'period':'today'", 6}};
    for (size_t i = 0; i < PF_COUNT(filters); i++)
        assert_int_equal(
            count_at(store_ask(&store, pf_query_score_tables, "{%s}", filters[i].filter), "tables"),
            filters[i].count);
}

TEST(a_new_version_of_an_opponent_begins_a_new_table) {
    pf_setup setup = test_setup("transfer", "", "me", "random");
    pf_policy_kind improved = pf_policy_random;
    improved.version = 77;
    setup.policies[1].kind = &improved;
    store_entry(&store, entry_of(&setup, 1, WHOLE, RANKED_ANN));
    assert_int_equal(count_at(top("transfer", ",'opponent':'random'"), "scores"), 0);
    assert_int_equal(
        count_at(top("transfer", ",'opponent':'random','opponent_version':77"), "scores"), 1);
    assert_int_equal(
        int_at(store_ask(&store, pf_query_score_tables, "{}"), "tables.0.opponent_version"), 77);
    assert_int_equal(
        int_at(store_ask(&store, pf_query_replay_get, "{'id':1}"), "policy_versions.1"), 77);
}

TEST(an_imported_replay_has_an_unverified_opponent) {
    int64_t duel_id = store_entry(&store, entry_of(&duel, 1, WHOLE, (pf_recording){0})).replay;
    int64_t solo_id = store_entry(&store, entry_of(&slots, 1, WHOLE, (pf_recording){0})).replay;
    int64_t part_id = store_entry(&store, entry_of(&duel, 2, 5, (pf_recording){0})).replay;
    assert_int_equal(store_entry(&store, import_of(duel_id, 1, "bo")).board, PF_BOARD_OPEN);
    assert_int_equal(store_entry(&store, import_of(solo_id, 0, "bo")).board, PF_BOARD_OPEN);
    check_not_entered(import_of(part_id, 0, "bo"), "not finished");
    assert_int_equal(count_at(top("transfer", ",'board':'open','seat':1"), "scores"), 0);
    assert_int_equal(int_at(top("transfer", ",'board':'open','seat':1,'opponent':'unverified'"),
                            "scores.0.score"),
                     int_at(store_ask(&store, pf_query_replay_get, "{'id':1}"), "scores.1"));
    assert_int_equal(count_at(top("slots", ",'board':'open'"), "scores"), 1);
}

TEST(the_mean_needs_thirty_episodes_and_is_cautious) {
    for (int i = 0; i < 30; i++) {
        assert_int_equal(count_at(top("slots", ",'by':'mean'"), "scores"), 0);
        store_entry(&store, result_of(&slots, "steady", i % 2 ? 9 : 11));
        store_entry(&store, result_of(&slots, "wild", i % 2 ? -80 : 120));
    }
    const cJSON *table = top("slots", ",'by':'mean'");
    assert_string_equal(text_at(table, "scores.0.player"), "wild");
    assert_near(json_at(table, "scores.1.mean")->valuedouble, 10, 1e-12);
    assert_near(json_at(table, "scores.1.low")->valuedouble,
                (300 - 99 * sqrt(30)) / (30 + sqrt(30)), 1e-9);
}

TEST(a_better_result_never_lowers_a_rank) {
    pf_rng rng = pf_rng_seed(1);
    for (int i = 0; i < 10000; i++) {
        bool duels = i % 2;
        int64_t count = pf_rng_between(&rng, 30, 3000), worst = duels ? -1 : -99,
                open = pf_rng_below(&rng, 3);
        int64_t total = pf_rng_between(&rng, (int)(worst * count), duels ? (int)count - 2 : 100000);
        double low = pf_cautious_mean(count, total, open, worst, duels);
        assert_true(pf_cautious_mean(count, total + (duels ? 2 : pf_rng_between(&rng, 1, 1000)),
                                     open, worst, duels) > low);
        assert_true(pf_cautious_mean(count + 1, total + (duels ? 1 : total / count + 1), open,
                                     worst, duels) > low);
    }
    for (int i = 0; i <= 30; i++) {
        store_entry(&store, result_of(&slots, "quitter", i < 30 ? 0 : -99));
        store_entry(&store, result_of(&slots, "winner", i < 30 ? 0 : 908));
    }
    assert_string_equal(text_at(top("slots", ",'by':'mean'"), "scores.0.player"), "winner");
}

TEST(a_player_finds_their_rank_and_pages_follow_on) {
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g"};
    for (size_t i = 0; i < PF_COUNT(names); i++)
        store_entry(&store, result_of(&slots, names[i], 10 - (int)i / 2)); // with ties
    const cJSON *page = top("slots", ",'around':' d','limit':3");
    assert_int_equal(int_at(page, "rank"), 4);
    assert_string_equal(text_at(page, "scores.1.player"), "d");
    assert_int_equal(int_at(page, "scores.1.rank"), 4);
    assert_int_equal(int_at(page, "next"), 5);
    page = top("slots", ",'cursor':5");
    assert_string_equal(text_at(page, "scores.0.player"), "f");
    assert_null(json_at(page, "next"));
    assert_null(json_at(top("slots", ",'around':'nobody'"), "rank"));
}

TEST(there_are_weeks_months_and_past_days) {
    // A Saturday, the Sunday that begins a month, and the Monday after.
    static const char *const dates[] = {"2026-02-28T23:59:59", "2026-03-01", "2026-03-02"};
    for (size_t i = 0; i < PF_COUNT(dates); i++) {
        pf_entry entry = result_of(&slots, "ann", 1 << i);
        assert_true(pf_time_parse(dates[i], &entry.at_ms));
        store_entry(&store, entry);
    }
    assert_near(json_at(top("slots", ",'date':'2026-03-01'"), "scores.0.mean")->valuedouble, 2, 0);
    assert_near(json_at(top("slots", ",'date':'2026-03-01','period':'month'"), "scores.0.mean")
                    ->valuedouble,
                3, 0);
    const cJSON *week = top("slots", ",'date':'2026-03-01','period':'week'");
    assert_near(json_at(week, "scores.0.mean")->valuedouble, 1.5, 0);
    assert_string_equal(text_at(week, "from"), "2026-02-23T00:00:00.000Z");
    assert_ok(pf_db_run(store.db, &(pf_removal){{pf_db_remove}, 2}.write, &test_error));
    assert_int_equal(
        int_at(top("slots", ",'date':'2026-03-01','period':'week'"), "scores.0.replay"), 1);
    assert_int_equal(count_at(top("slots", ",'date':'2026-03-01'"), "scores"), 0);
}

TEST(a_short_perfect_run_does_not_beat_a_long_good_one) {
    for (int i = 0; i < 300; i++) {
        store_entry(&store, result_of(&duel, "long", i % 30 ? 1 : -1));
        if (i < 30)
            store_entry(&store, result_of(&duel, "short", 1));
    }
    const cJSON *table = top("transfer", ",'by':'mean'");
    assert_string_equal(text_at(table, "scores.0.player"), "long");
    // Wilson's 95% interval for 30 of 30 begins at 30 / (30 + 1.96^2).
    assert_near(json_at(table, "scores.1.low")->valuedouble, 2 * 0.88649 - 1, 1e-4);
}

TEST(an_abandoned_ranked_episode_is_the_worst_return_and_no_score) {
    for (uint64_t seed = 1000; seed < 1030; seed++)
        store_entry(&store, entry_of(&slots, seed, 0, RANKED_ANN));
    assert_int_equal(count_at(top("slots", ""), "scores"), 0);
    const cJSON *table = top("slots", ",'by':'mean'");
    assert_int_equal(int_at(table, "scores.0.mean"), -99);
    assert_null(json_at(table, "scores.0.score"));
}

TEST(open_episodes_weigh_as_losses_and_a_crash_makes_them_so) {
    store_close(&store);
    store_open(&store, NULL);
    for (int i = 0; i < 30; i++) {
        pf_entry entry = result_of(&duel, "picky", 1);
        entry.unfinished = i + 1;
        store_entry(&store, entry);
    }
    for (int restarts = 0; restarts < 3; restarts++) {
        const cJSON *table = top("transfer", ",'by':'mean'");
        assert_int_equal(int_at(table, "scores.0.episodes"), restarts ? 60 : 30);
        assert_int_equal(int_at(table, "scores.0.unfinished"), restarts ? 0 : 30);
        assert_near(json_at(table, "scores.0.low")->valuedouble, 2 * 0.37735 - 1, 1e-4); // 30 of 60
        store_close(&store);
        store_open(&store, NULL);
    }
}

typedef struct {
    int64_t score, id;
    int player;
    bool today, removed;
} model_result;

enum { PLAYERS = 7, RESULTS = 300 };

static void check_against_model(const model_result *results, int count, bool today) {
    model_result best[PLAYERS] = {0};
    int64_t episodes[PLAYERS] = {0}, totals[PLAYERS] = {0};
    int players = 0;
    for (const model_result *r = results; r < results + count; r++) {
        if (r->removed || (today && !r->today))
            continue;
        players += episodes[r->player]++ == 0;
        totals[r->player] += r->score;
        if (!best[r->player].id || r->score > best[r->player].score)
            best[r->player] = *r;
    }
    const cJSON *table = top("slots", today ? ",'period':'today'" : ""), *row;
    assert_int_equal(count_at(table, "scores"), players);
    model_result above = {.score = INT64_MAX};
    int rank = 0;
    cJSON_ArrayForEach (row, json_at(table, "scores")) {
        int player = text_at(row, "player")[0] - 'a';
        model_result mine = best[player];
        assert_int_equal(int_at(row, "rank"), ++rank);
        assert_int_equal(int_at(row, "score"), mine.score);
        assert_int_equal(int_at(row, "replay"), mine.id);
        assert_int_equal(int_at(row, "episodes"), episodes[player]);
        assert_near(json_at(row, "mean")->valuedouble,
                    (double)totals[player] / (double)episodes[player], 1e-9);
        assert_true(mine.score < above.score || (mine.score == above.score && mine.id > above.id));
        above = mine;
    }
    if (!today && players)
        assert_int_equal(int_at(store_ask(&store, pf_query_score_tables, "{}"), "tables.0.players"),
                         players);
}

TEST(tables_equal_a_plain_model_through_entries_and_removals) {
    static model_result results[RESULTS];
    int64_t midnight_ms = pf_time_now_ms() / PF_DAY_MS * PF_DAY_MS;
    pf_rng rng = pf_rng_seed(1);
    for (int count = 1; count <= RESULTS; count++) {
        model_result *made = &results[count - 1];
        made->player = (int)pf_rng_below(&rng, PLAYERS);
        made->score = (int64_t)pf_rng_below(&rng, 12) - 6;
        made->today = pf_rng_below(&rng, 2);
        pf_entry entry = result_of(&slots, (char[]){(char)('a' + made->player), 0}, made->score);
        entry.at_ms = midnight_ms - !made->today;
        made->id = store_entry(&store, entry).replay;
        assert_int_equal(made->id, count); // no id comes twice, even that of the newest

        model_result *victim =
            &results[pf_rng_below(&rng, 2) ? count - 1 : (int)pf_rng_below(&rng, (uint32_t)count)];
        if (pf_rng_below(&rng, 3)) {
            pf_removal removal = {{pf_db_remove}, victim->id};
            assert_int_equal(pf_db_run(store.db, &removal.write, &test_error),
                             victim->removed ? PF_NOT_FOUND : PF_OK);
            victim->removed = true;
        }
        check_against_model(results, count, false);
        check_against_model(results, count, true);
    }
}

static char spelt[PF_PLAYER_SIZE];

// A hash of the tables, after the same episodes have been tallied so many at a time.
static uint64_t standings_in_groups_of(size_t size) {
    enum { EPISODES = 200 };
    static const char *const queries[] = {"SELECT * FROM standings", "SELECT * FROM score_tables",
                                          "SELECT * FROM usage",
                                          "SELECT id FROM replays WHERE kept ORDER BY id"};
    static pf_entry entries[EPISODES];
    test_store own = {0};
    store_open(&own, NULL);
    store_close(&own);
    pf_sql *sql = NULL;
    assert_ok(pf_sql_open(&sql, own.home.db, SQLITE_OPEN_READWRITE, NULL, &test_error));
    pf_sql_run(sql, "BEGIN");
    pf_rng rng = pf_rng_seed(1);
    pf_write *run[EPISODES];
    next_seed = 0;
    for (size_t i = 0; i < EPISODES; i++) {
        pf_entry *entry = &entries[i];
        const char *player = pf_rng_below(&rng, 4) ? "ann" : "bob";
        const pf_setup *setup = pf_rng_below(&rng, 8) ? &slots : &duel;
        *entry = result_of(setup, player, pf_rng_below(&rng, 9));
        entry->at_ms = (int64_t)(20000 + i / 120) * PF_DAY_MS + (int64_t)i;
        entry->unfinished = pf_rng_below(&rng, 3);
        entry->late = pf_rng_below(&rng, 5) == 0;
        snprintf(entry->client, sizeof entry->client, "address %u", pf_rng_below(&rng, 2));
        assert_ok(entry->write.apply(sql, &entry->write, &test_error));
        run[i % size] = &entry->write;
        if ((i + 1) % size == 0)
            entry->write.finish(sql, run, size);
    }
    pf_file_all(sql);
    pf_hasher hasher;
    pf_hasher_start(&hasher);
    for (size_t i = 0; i < PF_COUNT(queries); i++)
        for (sqlite3_stmt *rows = pf_sql_query(sql, queries[i], NULL, 0); pf_sql_next(sql, rows);)
            for (int at = 0; at < sqlite3_column_count(rows); at++)
                pf_hasher_add_text(&hasher, pf_sql_text(rows, at) ? pf_sql_text(rows, at) : "");
    assert_ok(pf_sql_end(sql, false, &test_error));
    pf_sql_close(sql);
    for (size_t i = 0; i < EPISODES; i++)
        pf_entry_free(&entries[i]);
    store_finish(&own);
    return pf_hasher_finish(&hasher);
}

TEST(episodes_add_up_the_same_in_groups_of_any_size) {
    uint64_t singly = standings_in_groups_of(1);
    assert_int_equal(standings_in_groups_of(8), singly);
    assert_int_equal(standings_in_groups_of(200), singly);
}

TEST(names_stay_as_typed) {
    const char *const names[] = {"<b>x</b>", "=1+1", "Zoë 機械", "'); DROP TABLE replays; --",
                                 "\"\\",     "007",  "ann",      "Ann"};
    for (size_t i = 0; i < PF_COUNT(names); i++) {
        assert_ok(pf_player_spell(names[i], spelt, &test_error));
        store_entry(&store, result_of(&slots, spelt, 0));
    }
    const cJSON *scores = json_at(top("slots", ""), "scores");
    for (size_t i = 0; i < PF_COUNT(names); i++)
        assert_string_equal(text_at(cJSON_GetArrayItem(scores, (int)i), "player"), names[i]);
}

TEST(a_name_is_one_to_32_characters_that_show) {
    pf_buffer name = {0};
    for (int i = 0; i < 32; i++)
        pf_buffer_puts(&name, "🎲");
    assert_ok(pf_player_spell(pf_buffer_text(&name), spelt, &test_error));
    store_entry(&store, result_of(&slots, name.data, 0));
    assert_string_equal(text_at(top("slots", ""), "scores.0.player"), name.data);
    pf_buffer_putc(&name, 'x');
    assert_fails(pf_player_spell(pf_buffer_text(&name), spelt, &test_error), PF_INVALID, "not 33");
    pf_buffer_free(&name);
    for (const char *const *twin = FLAGS(" Zoe\u0308  b", "Zo\u200b\u00eb\u00a0b\u200e",
                                         "\uff3a\uff4f\u00eb\u3000b\u3164\u2800");
         *twin; twin++) {
        assert_ok(pf_player_spell(*twin, spelt, &test_error));
        assert_string_equal(spelt, "Zo\u00eb b");
    }
    assert_fails(pf_player_spell(" \u200b\ufe0f", spelt, &test_error), PF_INVALID, "not 0");
    assert_fails(pf_player_spell("", spelt, &test_error), PF_INVALID, "1 to 32");
    assert_fails(pf_player_spell("a\033[2J", spelt, &test_error), PF_INVALID, "U+001B");
    assert_fails(pf_player_spell("a\xc2\x9b", spelt, &test_error), PF_INVALID, "U+009B");
    assert_fails(pf_player_spell("a\xff", spelt, &test_error), PF_INVALID, "UTF-8");
}

TEST(a_question_about_no_possible_table_names_its_fault) {
    const char *const cases[][2] = {
        {"{'game':'slot'}", "slots"},
        {"{'game':'slots','options':{'od':2}}", "odds"},
        {"{'game':'slots','seat':1}", "only seat 0"},
        {"{'game':'slots','opponent':'pull'}", "no opponent"},
        {"{'game':'transfer','opponent':'c65'}", "c64"},
        {"{'game':'transfer','board':'open','by':'mean'}", "only the ranked board"},
        {"{'game':'transfer','period':'year'}", "month"},
        {"{'game':'transfer','date':'2026-02-30'}", "a date"},
        {"{'game':'transfer','limit':1.5}", "limit"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++)
        assert_fails(store_try(&store, pf_query_score_top, cases[i][0], NULL), PF_INVALID,
                     cases[i][1]);
}

#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, open_store, close_store)

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(an_episode_that_enters_no_table_is_stored_and_says_why),
        STORE_TEST(a_seed_is_entered_once_in_a_game),
        STORE_TEST(a_better_result_never_lowers_a_rank),
        STORE_TEST(a_player_finds_their_rank_and_pages_follow_on),
        STORE_TEST(there_are_weeks_months_and_past_days),
        STORE_TEST(taking_a_ranked_episodes_seed_does_not_dodge_it),
        STORE_TEST(options_seats_opponents_and_boards_have_their_own_tables),
        STORE_TEST(a_new_version_of_an_opponent_begins_a_new_table),
        STORE_TEST(an_imported_replay_has_an_unverified_opponent),
        STORE_TEST(the_mean_needs_thirty_episodes_and_is_cautious),
        STORE_TEST(a_short_perfect_run_does_not_beat_a_long_good_one),
        STORE_TEST(an_abandoned_ranked_episode_is_the_worst_return_and_no_score),
        STORE_TEST(open_episodes_weigh_as_losses_and_a_crash_makes_them_so),
        STORE_TEST(tables_equal_a_plain_model_through_entries_and_removals),
        STORE_TEST(episodes_add_up_the_same_in_groups_of_any_size),
        STORE_TEST(names_stay_as_typed),
        STORE_TEST(a_name_is_one_to_32_characters_that_show),
        STORE_TEST(a_question_about_no_possible_table_names_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
