// Replays come back as they went in, and are found again.
#include <inttypes.h>

#include "proto/documents/replay.h"
#include "sim/core/registry.h"
#include "tests/db/store.h"

static void check_round_trip(test_store *store, const pf_setup *setup, uint64_t seed,
                             uint32_t steps) {
    pf_entry entry = entry_of(setup, seed, steps, (pf_recording){.player = "ann"});
    assert_ok(pf_db_run(store->db, &entry.write, &test_error));
    const pf_replay *sent = &entry.replay;
    const cJSON *got =
        store_ask(store, pf_query_replay_get, "{'id':%" PRId64 "}", entry.stored.replay);
    assert_int_equal(pf_get_seed(got, "seed", ~seed), seed);
    assert_int_equal(bool_at(got, "abandoned"), !sent->terminated && !sent->truncated);
    pf_replay back;
    assert_ok(pf_replay_read(json_at(got, "replay"), &back, &test_error));
    assert_ptr_equal(back.game, sent->game);
    assert_memory_equal(&back.options, &sent->options, sizeof back.options);
    assert_int_equal(back.seed, seed);
    assert_int_equal(back.hash, sent->hash);
    assert_int_equal(back.checksum, sent->checksum);
    assert_int_equal(back.tape.bytes.size, sent->tape.bytes.size);
    assert_ok(pf_replay_verify(&back, NULL, &test_error));
    pf_replay_free(&back);
    pf_entry_free(&entry);
}

TEST(seeds_keep_all_64_bits_and_stay_apart) {
    const uint64_t seeds[] = {
        0,         UINT64_C(1) << 32, UINT64_C(1) << 53, (UINT64_C(1) << 53) + 1,
        INT64_MAX, UINT64_C(1) << 63, UINT64_MAX - 1,    UINT64_MAX};
    test_store store = {0};
    store_open(&store, NULL);
    pf_setup setup = test_setup("transfer", "", "me", NULL);
    for (size_t i = 0; i < PF_COUNT(seeds); i++)
        check_round_trip(&store, &setup, seeds[i], UINT32_MAX);
    const cJSON *open = store_ask(&store, pf_query_replay_list, "{'board':'open'}");
    assert_int_equal(count_at(open, "replays"), PF_COUNT(seeds));
    assert_string_equal(text_at(open, "replays.0.seed"), "18446744073709551615");
    store_finish(&store);
}

TEST(every_game_comes_back_whether_left_cut_off_or_not_begun) {
    test_store store = {0};
    store_open(&store, &(pf_db_desc){.path = PF_DB_IN_MEMORY});
    for (size_t i = 0; i < pf_registry_count(); i++) {
        pf_setup setup = test_setup(pf_registry_at(i)->name, "", "me", "random");
        setup.max_steps = 200;
        check_round_trip(&store, &setup, 1, 0);
        check_round_trip(&store, &setup, 2, 20);
        check_round_trip(&store, &setup, 3, UINT32_MAX);
        pf_setup_release(&setup);
    }
    store_finish(&store);
}

TEST(actions_of_any_length_are_exported_as_a_file_has_them) {
    test_store store = {0};
    store_open(&store, &(pf_db_desc){.path = PF_DB_IN_MEMORY});
    pf_setup setup = test_setup("breakout", "", "me", NULL);
    for (uint32_t steps = 0; steps < 40; steps++) {
        check_round_trip(&store, &setup, steps, steps);
        pf_entry entry = entry_of(&setup, steps, steps, (pf_recording){0});
        assert_int_equal(entry.replay.ticks, steps);
        pf_buffer file = {0};
        const cJSON *document = NULL;
        assert_ok(pf_replay_write(&entry.replay, &(pf_json){.out = &file}, NULL, &test_error));
        assert_ok(pf_parse(file.data, file.size, &store.arena, &document, &test_error));
        const cJSON *got = store_ask(&store, pf_query_replay_get, "{'id':%" PRId64 "}",
                                     store_entry(&store, entry).replay);
        assert_string_equal(text_at(got, "replay.actions"), text_at(document, "actions"));
        assert_true(bool_at(
            store_ask(&store, pf_query_replay_verify, "{'id':%" PRId64 "}", int_at(got, "id")),
            "valid"));
        pf_buffer_free(&file);
    }
    store_finish(&store);
}

TEST(options_of_every_type_come_back) {
    test_store store = {0};
    store_open(&store, NULL);
    pf_setup setup = test_setup("transfer", "edition=p90,bypass=true,wires=8", "me", NULL);
    check_round_trip(&store, &setup, 1, UINT32_MAX);
    setup = test_setup("slots", "memory=false,pot=1000000000,bank=1000000000", "me", NULL);
    check_round_trip(&store, &setup, 1, UINT32_MAX);
    store_finish(&store);
}

TEST(pages_of_a_filter_hold_each_match_once) {
    test_store store = {0};
    store_open(&store, &(pf_db_desc){.path = PF_DB_IN_MEMORY});
    pf_setup setups[] = {test_setup("slots", "", "me", NULL),
                         test_setup("transfer", "", "me", NULL)};
    for (int id = 1; id <= 60; id++) {
        pf_recording how = {.player = id % 3 ? "bo" : "ann", .ranked = id % 5 == 0};
        store_entry(&store, entry_of(&setups[id % 2], (uint64_t)id, UINT32_MAX, how));
    }
    const struct {
        const char *filter;
        int every;
    } cases[] = {{"", 1},
                 {",'game':'slots'", 2},
                 {",'player':'ann'", 3},
                 {",'board':'ranked'", 5},
                 {",'game':'slots','player':'ann'", 6}};
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        int64_t wanted = 60;
        for (int64_t cursor = 1000; cursor;) {
            const cJSON *page =
                store_ask(&store, pf_query_replay_list, "{'limit':5,'cursor':%" PRId64 "%s}",
                          cursor, cases[i].filter);
            assert_true(count_at(page, "replays") > 0);
            for (const cJSON *row = json_at(page, "replays.0"); row; row = row->next) {
                assert_int_equal(int_at(row, "id"), wanted);
                wanted -= cases[i].every;
            }
            cursor = pf_get_int(page, "next", 0);
        }
        assert_int_equal(wanted, 0);
    }
    assert_fails(store_try(&store, pf_query_replay_get, "{'id':61}", NULL), PF_NOT_FOUND,
                 "no replay 61");
    assert_fails(store_try(&store, pf_query_replay_list, "{'game':'slot'}", NULL), PF_INVALID,
                 "slots");
    store_finish(&store);
}

TEST(a_shared_game_is_listed_under_both_names) {
    test_store store = {0};
    store_open(&store, &(pf_db_desc){.path = PF_DB_IN_MEMORY});
    pf_setup both = test_setup("transfer", "", "me", "me"),
             right = test_setup("transfer", "", "c64", "me");
    store_entry(&store, entry_of(&both, 1, 9,
                                 (pf_recording){.shared = true, .seat_players = {"ann", "bo"}}));
    store_entry(&store, entry_of(&both, 2, 9,
                                 (pf_recording){.shared = true, .seat_players = {"bo", "bo"}}));
    store_entry(&store, entry_of(&right, 3, 9, (pf_recording){.player = "bo"}));
    assert_int_equal(
        count_at(store_ask(&store, pf_query_replay_list, "{'player':'ann'}"), "replays"), 1);
    const cJSON *page = store_ask(&store, pf_query_replay_list, "{'player':'bo'}");
    assert_int_equal(count_at(page, "replays"), 3);
    assert_null(json_at(page, "replays.0.players.0"));
    assert_string_equal(text_at(page, "replays.0.players.1"), "bo");
    assert_string_equal(text_at(page, "replays.2.players.0"), "ann");
    assert_string_equal(text_at(page, "replays.2.players.1"), "bo");
    store_finish(&store);
}

TEST(a_row_that_was_edited_in_the_file_does_not_verify) {
    test_store store = {0};
    store_open(&store, NULL);
    pf_setup setup = test_setup("slots", "", "me", NULL);
    for (uint64_t seed = 1; seed <= 3; seed++)
        store_entry(&store, entry_of(&setup, seed, UINT32_MAX, (pf_recording){0}));
    store_close(&store);
    sqlite_on(store.home.db, "UPDATE replays SET score_0 = 5000 WHERE id = 1;"
                             "UPDATE replays SET actions = x'00' WHERE id = 2");
    store_open(&store, NULL);
    assert_contains(text_at(store_ask(&store, pf_query_replay_verify, "{'id':1}"), "reason"),
                    "claims 5000");
    assert_contains(text_at(store_ask(&store, pf_query_replay_verify, "{'id':2}"), "reason"),
                    "do not unpack");
    assert_true(bool_at(store_ask(&store, pf_query_replay_verify, "{'id':3}"), "valid"));
    store_finish(&store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_keep_all_64_bits_and_stay_apart),
        cmocka_unit_test(every_game_comes_back_whether_left_cut_off_or_not_begun),
        cmocka_unit_test(actions_of_any_length_are_exported_as_a_file_has_them),
        cmocka_unit_test(options_of_every_type_come_back),
        cmocka_unit_test(pages_of_a_filter_hold_each_match_once),
        cmocka_unit_test(a_shared_game_is_listed_under_both_names),
        cmocka_unit_test(a_row_that_was_edited_in_the_file_does_not_verify),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
