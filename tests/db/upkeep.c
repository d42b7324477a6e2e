// Pruning, the limits on size, jobs, and times.
#include "db/upkeep.h"

#include <inttypes.h>
#include <sys/stat.h>

#include "db/jobs.h"
#include "tests/db/store.h"

static void keep_line(void *log, const char *line) {
    pf_buffer_printf(log, "%s\n", line);
}

// Stores copies of an entry in groups.
static void store_many(test_store *store, pf_entry entry, size_t count) {
    pf_entry *copies = calloc(count, sizeof *copies);
    assert_that(copies, "out of memory");
    for (size_t i = 0; i < count; i++) {
        copies[i] = entry;
        pf_db_submit(store->db, &copies[i].write);
    }
    pf_db_flush(store->db);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(copies[i].write.error.status, PF_OK);
    pf_entry_free(&entry);
    free(copies);
}

static pf_holdings prune(test_store *store, int64_t before_ms) {
    pf_holdings total = {0};
    for (pf_pruning slice = {{pf_db_prune}, before_ms, .more = true}; slice.more;) {
        assert_ok(pf_db_run(store->db, &slice.write, &test_error));
        total.replays += slice.removed.replays;
        total.jobs += slice.removed.jobs;
    }
    return total;
}

static off_t closed_size(test_store *store) {
    store_close(store);
    struct stat facts;
    assert_int_equal(stat(store->home.db, &facts), 0);
    return facts.st_size;
}

TEST(pruning_takes_old_replays_without_a_score_and_gives_the_space_back) {
    test_store store = {0};
    store_open(&store, NULL);
    pf_setup setup = test_setup("transfer", "", "me", NULL);
    pf_entry scored =
        entry_of(&setup, 1, UINT32_MAX, (pf_recording){.player = "ann", .ranked = true});
    pf_entry lost = entry_of(&setup, 2, 1, (pf_recording){.player = "ann", .ranked = true});
    pf_entry old = entry_of(&setup, 3, 1, (pf_recording){0});
    pf_entry recent = entry_of(&setup, 4, 1, (pf_recording){0});
    scored.at_ms = lost.at_ms = old.at_ms = 4999;
    recent.at_ms = 5000;
    store_entry(&store, scored);
    store_entry(&store, lost);
    store_entry(&store, recent);
    store_many(&store, old, 4500);
    off_t full = closed_size(&store);

    store_open(&store, NULL);
    assert_int_equal(prune(&store, 5000).replays, 4501);
    const cJSON *left = store_ask(&store, pf_query_replay_list, "{}");
    assert_int_equal(count_at(left, "replays"), 2);
    assert_int_equal(int_at(left, "replays.0.id"), 3);
    const cJSON *table = store_ask(&store, pf_query_score_top, "{'game':'transfer'}");
    assert_int_equal(int_at(table, "scores.0.replay"), 1);
    assert_int_equal(int_at(table, "scores.0.episodes"), 2); // the loss outlives its replay
    assert_true(closed_size(&store) < full / 4);
    store_open(&store, NULL);
    assert_int_equal(store_entry(&store, entry_of(&setup, 5, 1, (pf_recording){0})).replay, 4504);
    store_finish(&store);
}

TEST(past_its_size_the_oldest_replays_without_a_score_go) {
    enum { MAX_BYTES = 256 << 10, ROUNDS = 60, EACH = 50 };
    pf_buffer log = {0};
    test_store store = {0};
    store_open(&store,
               &(pf_db_desc){.max_bytes = MAX_BYTES, .log = keep_line, .log_context = &log});
    pf_setup setup = test_setup("transfer", "", "me", NULL);
    store_entry(&store, entry_of(&setup, 0, UINT32_MAX, (pf_recording){.player = "ann"}));
    for (uint64_t round = 1; round <= ROUNDS; round++)
        store_many(&store, entry_of(&setup, round, UINT32_MAX, (pf_recording){0}), EACH);
    assert_contains(pf_buffer_text(&log), "oldest replays");
    const cJSON *left = store_ask(&store, pf_query_replay_list, "{'limit':1000}");
    int count = count_at(left, "replays");
    assert_in_range(count, 2 * EACH, ROUNDS * EACH / 3);
    int64_t wanted = ROUNDS * EACH + 1;
    for (const cJSON *row = json_at(left, "replays.0"); row; row = row->next)
        assert_int_equal(int_at(row, "id"), row->next ? wanted-- : 1);
    assert_true(closed_size(&store) < MAX_BYTES + EACH * 1024);

    log.size = 0;
    store_open(&store, &(pf_db_desc){.max_bytes = 4096, .log = keep_line, .log_context = &log});
    assert_contains(pf_buffer_text(&log), "no more replays can be dropped");
    assert_true(bool_at(store_ask(&store, pf_query_replay_verify, "{'id':1}"), "valid"));
    store_finish(&store);
    pf_buffer_free(&log);
}

TEST(ended_jobs_go_before_fresh_replays) {
    static char result[20000];
    memset(result, '1', sizeof result - 1);
    test_store store = {0};
    store_open(&store, &(pf_db_desc){.max_bytes = 256 << 10});
    pf_setup setup = test_setup("slots", "", "me", NULL);
    int64_t replay = store_entry(&store, entry_of(&setup, 1, 1, (pf_recording){0})).replay;
    for (int i = 0; i < 50; i++) {
        pf_job_write job = {{pf_db_job_add}, {.kind = "odds", .request = "{}"}};
        assert_ok(pf_db_run(store.db, &job.write, &test_error));
        job = (pf_job_write){{pf_db_job_update},
                             {job.job.id, .state = PF_JOB_DONE, .result = result}};
        assert_ok(pf_db_run(store.db, &job.write, &test_error));
    }
    store_ask(&store, pf_query_replay_get, "{'id':%d}", (int)replay);
    assert_true(closed_size(&store) < (256 << 10) + 2 * (off_t)sizeof result);
    store_finish(&store);
}

TEST(a_client_is_full_only_of_its_bests) {
    pf_db_desc desc = {.max_client_bytes = 2000};
    test_store store = {0};
    store_open(&store, &desc);
    pf_setup setup = test_setup("slots", "", "me", NULL);
    int stored = 0;
    for (char name[] = "a"; !pf_db_client_is_full(store.db, "token ann") && stored < 20; name[0]++)
        store_entry(&store, entry_of(&setup, (uint64_t)stored++, UINT32_MAX,
                                     (pf_recording){.player = name, .client = "token ann"}));
    assert_in_range(stored, 6, 8);
    assert_false(pf_db_client_is_full(store.db, "token an"));
    assert_false(pf_db_client_is_full(store.db, NULL));
    store_close(&store);
    store_open(&store, &desc);
    assert_true(pf_db_client_is_full(store.db, "token ann"));
    assert_ok(pf_db_run(store.db, &(pf_removal){{pf_db_remove}, 1}.write, &test_error));
    assert_false(pf_db_client_is_full(store.db, "token ann"));
    for (; stored > 1; stored--)
        assert_ok(pf_db_run(store.db, &(pf_removal){{pf_db_remove}, stored}.write, &test_error));
    store_close(&store);
    assert_string_equal(sqlite_on(store.home.db, "SELECT count(*) FROM usage").text, "0");
    store_finish(&store);
}

static pf_status update_job(test_store *store, pf_job_record job) {
    return pf_db_run(store->db, &(pf_job_write){{pf_db_job_update}, job}.write, &test_error);
}

static pf_status list_anns_jobs(pf_sql *sql, __attribute__((unused)) const cJSON *params,
                                pf_json *result, pf_error *error) {
    return pf_db_job_list(sql, &(pf_job_filter){"ann", .limit = 10}, result, error);
}

TEST(a_job_keeps_its_checkpoint_until_it_ends) {
    test_store store = {0};
    store_open(&store, NULL);
    for (int i = 1; i <= 2; i++) {
        pf_job_write add = {
            {pf_db_job_add},
            {.kind = "odds", .submitter = i == 1 ? "ann" : NULL, .request = "{\"a\":1}"}};
        assert_ok(pf_db_run(store.db, &add.write, &test_error));
        assert_int_equal(add.job.id, i);
    }
    assert_ok(update_job(&store, (pf_job_record){1, .state = PF_JOB_RUNNING, .checkpoint = "a\0b",
                                                 .checkpoint_size = 3}));
    assert_ok(update_job(&store, (pf_job_record){1, .state = PF_JOB_RUNNING, .progress = 0.5}));
    store_close(&store);

    store_open(&store, NULL);
    pf_sql *sql;
    pf_job_record job;
    assert_ok(pf_db_borrow(store.db, &sql, &test_error));
    assert_ok(pf_db_job_next_unfinished(sql, 0, &job, &test_error));
    assert_true(job.id == 1 && job.state == PF_JOB_RUNNING && job.progress == 0.5 &&
                job.started_ms);
    assert_int_equal(job.checkpoint_size, 3);
    assert_memory_equal(job.checkpoint, "a\0b", 3);
    pf_db_return(store.db, sql);

    assert_ok(update_job(
        &store, (pf_job_record){1, .state = PF_JOB_DONE, .result = "{}", .report = "<p>"}));
    assert_fails(update_job(&store, (pf_job_record){1, .state = PF_JOB_RUNNING}), PF_REFUSED,
                 "it is done");
    assert_fails(update_job(&store, (pf_job_record){3}), PF_NOT_FOUND, "no job 3");
    assert_ok(pf_db_borrow(store.db, &sql, &test_error));
    assert_ok(pf_db_job_load(sql, 1, &job, &test_error));
    assert_true(!job.checkpoint && job.ended_ms);
    assert_string_equal(job.report, "<p>");
    assert_ok(pf_db_job_next_unfinished(sql, 0, &job, &test_error));
    assert_int_equal(job.id, 2);
    pf_db_return(store.db, sql);

    const cJSON *listed = store_ask(&store, list_anns_jobs, "{}");
    assert_int_equal(count_at(listed, "jobs"), 1);
    assert_int_equal(int_at(listed, "jobs.0.request.a"), 1);
    assert_true(bool_at(listed, "jobs.0.has_report"));
    assert_int_equal(prune(&store, INT64_MAX).jobs, 1);
    store_finish(&store);
}

TEST(times_are_read_and_written_in_utc) {
    const struct {
        const char *text;
        int64_t at_ms;
    } times[] = {{"2001-09-09", 999993600000},
                 {"2001-09-09T01:46:40", 1000000000000},
                 {"2001-09-09 01:46:40Z", 1000000000000},
                 {"2001-09-09T01:46:40.25Z", 1000000000250},
                 {"2001-09-09T03:16:40.123456+01:30", 1000000000123}};
    int64_t at_ms;
    for (size_t i = 0; i < PF_COUNT(times); i++) {
        assert_true(pf_time_parse(times[i].text, &at_ms));
        assert_int_equal(at_ms, times[i].at_ms);
    }
    const char *const bad[] = {"",           "yesterday",   "01-02-03",   "01/02/2024",
                               "2023-02-30", "2023-02-01T", "2023-02-01x"};
    for (size_t i = 0; i < PF_COUNT(bad); i++)
        assert_false(pf_time_parse(bad[i], &at_ms));
    pf_buffer text = {0};
    pf_time_write(&(pf_json){.out = &text}, NULL, 1000000000007);
    assert_string_equal(pf_buffer_text(&text), "\"2001-09-09T01:46:40.007Z\"");
    pf_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pruning_takes_old_replays_without_a_score_and_gives_the_space_back),
        cmocka_unit_test(past_its_size_the_oldest_replays_without_a_score_go),
        cmocka_unit_test(a_client_is_full_only_of_its_bests),
        cmocka_unit_test(ended_jobs_go_before_fresh_replays),
        cmocka_unit_test(a_job_keeps_its_checkpoint_until_it_ends),
        cmocka_unit_test(times_are_read_and_written_in_utc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
