// The recorder's queue of episodes to store again, on a real loop and a disk that fails.
#include "server/records/recorder.h"

#include "tests/db/disk.h"
#include "tests/db/store.h"

typedef struct {
    test_store store;
    uv_loop_t loop;
    uv_timer_t keep_running;
    pf_recorder *recorder;
    pf_setup setup;
    test_play play;
    int stored, failed; // as the callbacks heard
} rig;

static void do_nothing(__attribute__((unused)) uv_timer_t *timer) {
}

static void start(rig *test) {
    *test = (rig){.setup = test_setup("slots", "", "me", NULL)};
    test->play = play_at_random(&test->setup, 1, UINT32_MAX);
    disk_fail(0, 0);
    assert_ok(launch_prepare(&test->store.home, &test_error));
    uv_loop_init(&test->loop);
    uv_timer_init(&test->loop, &test->keep_running);
    uv_timer_start(&test->keep_running, do_nothing, 1000, 1000);
    assert_ok(pf_recorder_start(&test->recorder, &test->loop,
                                &(pf_db_desc){.path = test->store.home.db}, &test_error));
}

// Stops the recorder, checks how many it lost, and opens its file.
static void stop(rig *test, size_t lost) {
    assert_int_equal(pf_recorder_stop(test->recorder), lost);
    uv_close((uv_handle_t *)&test->keep_running, NULL);
    uv_run(&test->loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&test->loop), 0);
    play_free(&test->play);
    disk_fail(0, 0);
    store_open(&test->store, NULL);
}

static void hear(void *context, const pf_stored *stored, const pf_error *error) {
    rig *test = context;
    assert_true(!error == (stored->replay != 0));
    if (error)
        assert_contains(error->message, "disk is full");
    *(error ? &test->failed : &test->stored) += 1;
}

static void record(rig *test, bool ranked) {
    if (ranked)
        assert_ok(pf_recorder_begin_ranked(test->recorder, &test->setup, "ann", &test_error));
    pf_recording recording = {&test->setup, test->play.episode, &test->play.tape,
                              ranked ? "ann" : NULL, .ranked = ranked};
    assert_ok(pf_recorder_store(test->recorder, &recording, hear, test, &test_error));
}

static void fill_disk(void) {
    disk_fail(0, INT64_MAX / 2);
}

static void hear_all(rig *test) {
    pf_db_flush(pf_recorder_db(test->recorder));
}

TEST(a_failure_is_heard_once_and_the_episode_is_stored_later) {
    rig test;
    start(&test);
    fill_disk();
    record(&test, true);
    assert_int_equal(test.failed, 0);
    while (pf_recorder_count(test.recorder).failed < 2)
        uv_run(&test.loop, UV_RUN_ONCE);
    disk_fail(0, 0);
    record(&test, true); // it overtakes the first, which must not be left counted as open
    while (pf_recorder_count(test.recorder).stored < 2)
        uv_run(&test.loop, UV_RUN_ONCE);
    assert_true(test.failed == 1 && test.stored == 1);
    stop(&test, 0);
    assert_int_equal(
        int_at(store_ask(&test.store, pf_query_score_top, "{'game':'slots'}"), "scores.0.episodes"),
        2);
    store_finish(&test.store);
}

TEST(the_queue_is_bounded_and_keeps_room_for_ranked_episodes) {
    enum { UNRANKED_ROOM = 4096 };
    rig test;
    start(&test);
    fill_disk();
    for (int i = 0; i < UNRANKED_ROOM + 10; i++)
        record(&test, false);
    record(&test, true);
    hear_all(&test);
    assert_int_equal(test.failed, UNRANKED_ROOM + 11);
    assert_int_equal(pf_recorder_count(test.recorder).dropped, 10);
    disk_fail(0, 0);
    stop(&test, 0);
    const cJSON *newest = json_at(store_ask(&test.store, pf_query_replay_list, "{}"), "replays.0");
    assert_int_equal(int_at(newest, "id"), UNRANKED_ROOM + 1);
    assert_string_equal(text_at(newest, "board"), "ranked");
    store_finish(&test.store);
}

TEST(stopping_on_a_full_disk_says_how_many_are_lost) {
    rig test;
    start(&test);
    record(&test, false);
    hear_all(&test);
    fill_disk();
    record(&test, false);
    record(&test, true);
    stop(&test, 2);
    assert_true(test.stored == 1 && test.failed == 2);
    assert_int_equal(count_at(store_ask(&test.store, pf_query_replay_list, "{}"), "replays"), 1);
    store_finish(&test.store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_is_heard_once_and_the_episode_is_stored_later),
        cmocka_unit_test(the_queue_is_bounded_and_keeps_room_for_ranked_episodes),
        cmocka_unit_test(stopping_on_a_full_disk_says_how_many_are_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
