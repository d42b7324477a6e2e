// Fails the Nth write to the disk, for every N, and opens the file again.
#include <inttypes.h>

#include "db/jobs.h"
#include "db/sql.h"
#include "tests/db/disk.h"
#include "tests/db/store.h"

enum { EPISODES = 3 };

// Creates a database, stores ranked episodes and closes it. `ids` gets 0 for each that failed.
static void live_once(const char *path, const pf_setup *setup, int64_t ids[EPISODES]) {
    pf_db *db;
    if (pf_db_open(&db, &(pf_db_desc){.path = path}, &test_error) != PF_OK) {
        assert_contains(test_error.message, "disk");
        return;
    }
    for (int i = 0; i < EPISODES; i++) {
        pf_entry entry = entry_of(setup, (uint64_t)i, UINT32_MAX,
                                  (pf_recording){.player = "ann", .ranked = true});
        if (pf_db_run(db, &entry.write, &test_error) == PF_OK)
            ids[i] = entry.stored.replay;
        else
            assert_contains(test_error.message, "disk is full");
        pf_entry_free(&entry);
    }
    pf_db_close(db);
}

// Says whether any write failed.
static bool check_failing_after(int64_t good, int64_t bad) {
    test_store store = {0};
    assert_ok(launch_prepare(&store.home, &test_error));
    pf_setup setup = test_setup("slots", "", "me", NULL);
    int64_t ids[EPISODES] = {0};
    disk_fail(good, bad);
    live_once(store.home.db, &setup, ids);
    bool failed = disk_failures() > 0;
    disk_fail(0, 0);

    store_open(&store, NULL);
    int stored = 0;
    for (int i = 0; i < EPISODES; i++) {
        if (!ids[i])
            continue;
        stored++;
        const cJSON *verdict =
            store_ask(&store, pf_query_replay_verify, "{'id':%" PRId64 "}", ids[i]);
        assert_true(bool_at(verdict, "valid"));
    }
    assert_int_equal(count_at(store_ask(&store, pf_query_replay_list, "{}"), "replays"), stored);
    const cJSON *table = store_ask(&store, pf_query_score_top, "{'game':'slots'}");
    assert_int_equal(pf_get_int(json_at(table, "scores.0"), "episodes", 0), stored);
    assert_true(failed || stored == EPISODES);
    store_close(&store);
    assert_string_equal(sqlite_on(store.home.db, "PRAGMA integrity_check").text, "ok");
    store_finish(&store);
    return failed;
}

// A disk that fails once and one that stays full take turns.
TEST(what_was_acknowledged_is_there_and_nothing_else) {
    int64_t good = 0;
    while (check_failing_after(good, good % 3 ? INT64_MAX / 2 : 1))
        good++;
    assert_true(good > 50);
}

static pf_status limit_pages(pf_sql *sql, __attribute__((unused)) pf_write *write,
                             pf_error *error) {
    pf_sql_script(sql, "PRAGMA max_page_count = 100");
    return pf_sql_status(sql, error);
}

TEST(a_write_that_cannot_fit_fails_no_other_in_its_group) {
    enum { COUNT = 200, REQUEST_BYTES = 1 << 20 };
    test_store store = {0};
    store_open(&store, NULL);
    assert_ok(pf_db_run(store.db, &(pf_write){limit_pages}, &test_error));
    pf_buffer huge = {0};
    pf_buffer_fill(&huge, '1', REQUEST_BYTES);
    static pf_job_write writes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const char *request = i % 50 == 25 ? pf_buffer_text(&huge) : "1";
        writes[i] = (pf_job_write){{pf_db_job_add}, {.kind = "odds", .request = request}};
        pf_db_submit(store.db, &writes[i].write);
    }
    pf_db_flush(store.db);
    for (int i = 0, id = 0; i < COUNT; i++) {
        assert_int_equal(writes[i].write.error.status, i % 50 == 25 ? PF_IO : PF_OK);
        if (i % 50 != 25)
            assert_int_equal(writes[i].job.id, ++id);
    }
    pf_buffer_free(&huge);
    store_finish(&store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_acknowledged_is_there_and_nothing_else),
        cmocka_unit_test(a_write_that_cannot_fit_fails_no_other_in_its_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
