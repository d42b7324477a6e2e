// Clients that finish ranked episodes as fast as they can, and remember what they were told.
#include "tests/faults/players.h"

#include <inttypes.h>
#include <stdio.h>

void crowd_join(crowd *players, const test_daemon *daemon) {
    for (int i = 0; i < PLAYERS; i++) {
        players->remotes[i] = daemon_connect(daemon);
        players->envs[i] = word_at(ask(&players->remotes[i], "env.create",
                                       "{'game':'slots','ranked':true,'player':'p%d'}", i),
                                   "env");
    }
}

static bool request(crowd *players, int i, const char *method, const char *more) {
    char params[256];
    snprintf(params, sizeof params, "{\"env\":\"%s\"%s}", players->envs[i].text, more);
    return pf_remote_request(&players->remotes[i], method, params, &test_error) == PF_OK;
}

static bool take_receipt(crowd *players, int i) {
    pf_remote *remote = &players->remotes[i];
    const cJSON *view;
    if (pf_remote_await(remote, remote->last_id, &view, &test_error) != PF_OK)
        return false;
    receipt told = {int_at(view, "replay"), int_at(view, "seats.0.score"),
                    pf_get_seed(view, "seed", 0), i};
    pf_buffer_add(&players->receipts, &told, sizeof told);
    return true;
}

bool crowd_play(crowd *players) {
    bool alive = true, asked[PLAYERS];
    for (int i = 0; i < PLAYERS; i++)
        asked[i] = request(players, i, "env.run", ",\"actions\":[0,0,0,0,0,0,0,0,1]");
    for (int i = 0; i < PLAYERS; i++)
        alive =
            asked[i] && take_receipt(players, i) && request(players, i, "env.reset", "") && alive;
    return alive;
}

void crowd_leave(crowd *players) {
    for (int i = 0; i < PLAYERS; i++)
        pf_remote_close(&players->remotes[i]);
}

size_t crowd_count(const crowd *players) {
    return players->receipts.size / sizeof(receipt);
}

static void check_receipt(test_store *store, const receipt *told) {
    const cJSON *got = store_ask(store, pf_query_replay_get, "{'id':%" PRId64 "}", told->replay);
    assert_int_equal(pf_get_seed(got, "seed", 0), told->seed);
    assert_int_equal(int_at(got, "scores.0"), told->score);
    assert_int_equal(text_at(got, "player")[1] - '0', told->player);
    assert_string_equal(text_at(got, "board"), "ranked");
    assert_true(bool_at(
        store_ask(store, pf_query_replay_verify, "{'id':%" PRId64 "}", told->replay), "valid"));
    pf_arena_free(&store->arena);
}

void crowd_check(const crowd *players, size_t count, const char *path) {
    test_store store = {0};
    store_open(&store, &(pf_db_desc){.path = path});
    const receipt *receipts = (const receipt *)players->receipts.data;
    for (size_t i = 0; i < count; i++)
        check_receipt(&store, &receipts[i]);
    store_finish(&store);
    assert_string_equal(sqlite_on(path, "PRAGMA integrity_check").text, "ok");
    test_word agreeing = sqlite_on(
        path, "SELECT count(*) FROM standings s JOIN (SELECT player, count(*) AS episodes,"
              " sum(entered_return) AS total, max(entered_score) AS best FROM replays"
              " GROUP BY player) USING (player, episodes, total, best) WHERE day = -1");
    assert_int_equal(strtol(agreeing.text, NULL, 10), PLAYERS);
}
