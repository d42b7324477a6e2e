// Jobs on the real daemon.
#include <unistd.h>

#include "tests/records/shell.h"

#define ENDLESS "{'kind':'odds','game':'transfer','episodes':1e15}"

static test_daemon server;
static pf_remote client;

static void start(const char *const *flags) {
    daemon_start(&server, flags);
    client = daemon_connect(&server);
}

static int finish(void **fixture) {
    (void)fixture;
    pf_remote_close(&client);
    daemon_finish(&server);
    server = (test_daemon){0};
    return 0;
}

static int id_of(const cJSON *reply) {
    return (int)int_at(reply, "job");
}

#define submit(request) id_of(ask(&client, "job.submit", request))

static const cJSON *await_end(int job) {
    return ask(&client, "job.get", "{'job':%d,'wait_ms':50000,'report':true}", job);
}

// Waits until the newest job has a checkpoint on disk.
static void await_checkpoint(void) {
    for (int tries = 0;
         cJSON_GetNumberValue(json_at(ask(&client, "job.list", "{}"), "jobs.0.progress")) == 0;
         tries++) {
        assert_in_range(tries, 0, 3000);
        usleep(20000);
    }
}

static void assert_digest_of(const cJSON *result, const char *run) {
    shell_in(server.folder, 0, "playfield %s --episodes %lld --json", run,
             (long long)int_at(result, "episodes"));
    assert_string_equal(text_at(result, "digest"), text_at(shell_json(), "digest"));
}

TEST(each_command_prints_the_same_through_a_daemon) {
    static const char *const runs[] = {
        "odds slots --set bank=200 --sweep odds=1,2 --seed 18446744073709551615",
        "solve double-dare --sweep target=10,20",
        "arena transfer --policy c64 --policy late --episodes 100"};
    start(NULL);
    for (size_t i = 0; i < PF_COUNT(runs); i++)
        shell_in(server.folder, 0,
                 "playfield %s --csv > a && playfield %s --csv --connect %s --report r > b && "
                 "test -s a && cmp a b && grep -q '<svg' r",
                 runs[i], runs[i], server.address);
    assert_int_equal(cJSON_GetArraySize(json_at(ask(&client, "job.list", "{}"), "jobs")),
                     PF_COUNT(runs));
    assert_contains(text_at(await_end(3), "report"), "Arena for transfer");
}

TEST(a_bad_request_is_refused_and_leaves_no_job) {
    start(NULL);
    ask_refused(&client, PF_INVALID, "did you mean 'c64'", "job.submit",
                "{'kind':'odds','game':'transfer','policies':['c46']}");
    ask_refused(&client, PF_INVALID, "solve takes no 'seed'", "job.submit",
                "{'kind':'solve','game':'slots','seed':1}");
    ask_refused(&client, PF_INVALID, "1.5", "job.submit",
                "{'kind':'odds','game':'slots','sweep':{'pot':[1.5]}}");
    ask_refused(&client, PF_INVALID, "outside policy", "job.submit",
                "{'kind':'odds','game':'slots','policies':['@f']}");
    ask_refused(&client, PF_NOT_FOUND, "1", "job.get", "{'job':1}");
    assert_int_equal(cJSON_GetArraySize(json_at(ask(&client, "job.list", "{}"), "jobs")), 0);
}

TEST(a_job_that_was_killed_goes_on_from_its_checkpoint) {
    start(FLAGS("--threads", "1"));
    int job = submit(ENDLESS);
    await_checkpoint();
    double saved = cJSON_GetNumberValue(json_at(ask(&client, "job.list", "{}"), "jobs.0.progress"));
    launch_signal(&server, SIGKILL);
    pf_remote_close(&client);
    start(NULL);
    await_count(&client, "jobs_running", 1);
    const cJSON *reply = ask(&client, "job.cancel", "{'job':%d}", job);
    assert_string_equal(text_at(reply, "state"), "cancelled");
    assert_true(bool_at(reply, "result.partial"));
    assert_true((double)int_at(reply, "result.episodes") >= 0.99 * saved * 1e15);
    assert_digest_of(json_at(reply, "result"), "odds transfer");
}

TEST(a_job_outlasts_clean_stops_and_its_result_is_kept) {
    start(FLAGS("--threads", "1"));
    int job = submit(
        "{'kind':'arena','game':'double-dare','policies':['hold','hold:at=9'],'episodes':30000}");
    for (int stops = 0; stops < 2; stops++) {
        daemon_stop(&server);
        pf_remote_close(&client);
        start(NULL);
        assert_string_equal(text_at(await_end(job), "state"), "done");
    }
    const cJSON *result = json_at(await_end(job), "result");
    assert_int_equal(int_at(result, "episodes"), 30000);
    assert_digest_of(result, "arena double-dare --policy hold --policy hold:at=9");
}

TEST(a_long_job_makes_way_for_a_short_one) {
    start(FLAGS("--threads", "1"));
    int endless = submit(ENDLESS);
    assert_string_equal(text_at(await_end(submit("{'kind':'odds','game':'transfer'}")), "state"),
                        "done");
    assert_string_equal(
        text_at(ask(&client, "job.get", "{'job':%d,'wait_ms':1}", endless), "state"), "running");
}

TEST(a_job_belongs_to_its_submitter_who_has_only_so_many) {
    static const char tokens[] =
        "ann:aaaaaaaaaaaaaaaaaaaa\nbob:bbbbbbbbbbbbbbbbbbbb\nroot:cccccccccccccccccccc:admin\n";
    const char *path = daemon_write_file(&server, "tokens", tokens, sizeof tokens - 1);
    start(FLAGS("--threads", "1", "--token-file", path, "--limit", "client_jobs=2"));
    ask(&client, "auth", "{'token':'aaaaaaaaaaaaaaaaaaaa'}");
    submit(ENDLESS);
    int second = submit(ENDLESS);
    ask_refused(&client, PF_LIMIT, "client_jobs", "job.submit", ENDLESS);

    pf_remote other = daemon_connect(&server);
    ask(&other, "auth", "{'token':'bbbbbbbbbbbbbbbbbbbb'}");
    ask_refused(&other, PF_DENIED, "someone else", "job.cancel", "{'job':%d}", second);
    assert_int_equal(cJSON_GetArraySize(json_at(ask(&other, "job.list", "{}"), "jobs")), 0);
    pf_remote admin = daemon_connect(&server);
    ask(&admin, "auth", "{'token':'cccccccccccccccccccc'}");
    assert_string_equal(text_at(ask(&admin, "job.cancel", "{'job':%d}", second), "state"),
                        "cancelled");
    ask_refused(&other, PF_DENIED, "someone else", "job.get", "{'job':%d}", second);
    submit(ENDLESS);
    pf_remote_close(&other);
    pf_remote_close(&admin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(each_command_prints_the_same_through_a_daemon, finish),
        cmocka_unit_test_teardown(a_bad_request_is_refused_and_leaves_no_job, finish),
        cmocka_unit_test_teardown(a_job_that_was_killed_goes_on_from_its_checkpoint, finish),
        cmocka_unit_test_teardown(a_job_outlasts_clean_stops_and_its_result_is_kept, finish),
        cmocka_unit_test_teardown(a_long_job_makes_way_for_a_short_one, finish),
        cmocka_unit_test_teardown(a_job_belongs_to_its_submitter_who_has_only_so_many, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
