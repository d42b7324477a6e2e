// What removing and renaming do to a player's replays and seeds.
#include "db/players.h"
#include "tests/db/store.h"

static pf_status change(test_store *store, pf_player_write wanted) {
    return pf_db_run(store->db, &wanted.write, &test_error);
}

static int count_replays(test_store *store, const char *player) {
    return count_at(store_ask(store, pf_query_replay_list, "{'player':'%s'}", player), "replays");
}

TEST(a_removed_player_is_forgotten_but_their_shared_game_stays) {
    test_store store = {0};
    store_open(&store, NULL);
    pf_setup duel = test_setup("transfer", "", "me", "me");
    store_entry(&store, entry_of(&duel, 1, 50,
                                 (pf_recording){.shared = true, .seat_players = {"ann", "bo"}}));
    store_entry(&store, entry_of(&duel, 2, 50, (pf_recording){.player = "ann"}));
    pf_player_write removal = {{pf_db_player_remove}, {.name = "ann"}};
    assert_ok(change(&store, removal));
    assert_int_equal(count_replays(&store, "ann"), 0);
    assert_int_equal(count_replays(&store, "bo"), 1);
    assert_int_equal(change(&store, removal), PF_NOT_FOUND);
    store_finish(&store);
}

static pf_board enter(test_store *store, const char *player, int64_t score) {
    pf_setup slots = test_setup("slots", "", "me", NULL);
    pf_entry entry = entry_of(&slots, 7, UINT32_MAX, (pf_recording){.player = player});
    entry.replay.scores[0] = score;
    return store_entry(store, entry).board;
}

TEST(an_open_seed_goes_with_its_renamed_player) {
    test_store store = {0};
    store_open(&store, NULL);
    assert_int_equal(enter(&store, "ann", 1), PF_BOARD_OPEN);
    assert_ok(change(&store,
                     (pf_player_write){{pf_db_player_rename}, {.name = "ann"}, .new_name = "bo"}));
    assert_int_equal(count_replays(&store, "bo"), 1);
    assert_int_equal(enter(&store, "ann", 2), PF_BOARD_NONE);
    assert_int_equal(enter(&store, "bo", 2), PF_BOARD_OPEN);
    store_finish(&store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_removed_player_is_forgotten_but_their_shared_game_stays),
        cmocka_unit_test(an_open_seed_goes_with_its_renamed_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
