// No client can take the processor from the others, and all long work can be ended.
#include <unistd.h>

#include "tests/server/fixture.h"

#define LADDER "'game':'ladder','seats':['optimal:boards=100000,duel=planner']"
#define LADDER_JOB "'kind':'odds','game':'ladder','policies':['optimal:boards=100000,duel=planner']"
#define SLOTS_JOB                                                                                  \
    "'kind':'odds','game':'slots','options':{'pulls':1000000000},'max_steps':4294967295"
#define DUELS "'game':'transfer','seats':['me','mixed:rounds=256'],'repeat':1000"

// Each of these jobs would take hours to come to its first checkpoint.
static const char *const endless_jobs[] = {
    LADDER_JOB,
    SLOTS_JOB,
    "'kind':'odds','game':'machine','options':{'pulls':1000000000},'max_steps':4294967295",
    "'kind':'odds','game':'transfer','policies':['idle','idle'],'max_steps':4294967295",
    "'kind':'odds','game':'transfer','policies':['tap','tap'],'max_steps':4294967295,'repeat':2",
    ("'kind':'odds','game':'take-it','policies':['take','take'],'max_steps':4294967295,"
     "'options':{'pay_pair':0,'target':1000000}"),
    "'kind':'arena','game':'transfer','policies':['mixed:rounds=256','planner:simulations=65536']",
    "'kind':'exploit','game':'transfer','policies':['mixed:rounds=256'],'effort':100",
    "'kind':'exploit','game':'transfer','policies':['planner:simulations=65536'],'effort':100",
    "'kind':'exploit','game':'transfer','policies':['mixed:rounds=256','mixed'],'effort':100",
    ("'kind':'exploit','game':'transfer','policies':['random'],"
     "'options':{'wires':8,'play_steps':16}"),
    "'kind':'solve','game':'take-it','options':{'target':500}",
    "'kind':'solve','game':'double-dare','options':{'target':4000}",
};

// The daemon's helpers write single quotes as double ones only in their formats.
static int submit(pf_remote *remote, const char *job) {
    pf_buffer text = {0};
    for (; *job; job++)
        pf_buffer_putc(&text, *job == '\'' ? '"' : *job);
    int id = (int)int_at(ask(remote, "job.submit", "{%s}", pf_buffer_text(&text)), "job");
    pf_buffer_free(&text);
    return id;
}

static void assert_others_are_served(pf_remote *stranger) {
    test_word env = word_at(ask(stranger, "env.create",
                                "{'game':'transfer','seats':['me','planner'],'ranked':true,"
                                "'player':'ann','repeat':1000}"),
                            "env");
    const cJSON *end = ask(stranger, "env.step", "{'env':'%s','action':0}", env.text);
    int replay = (int)int_at(end, "replay");
    assert_true(bool_at(ask(stranger, "replay.verify", "{'id':%d}", replay), "valid"));
    int job = submit(stranger, "'kind':'odds','game':'slots','episodes':10");
    assert_string_equal(
        text_at(ask(stranger, "job.get", "{'job':%d,'wait_ms':50000}", job), "state"), "done");
}

TEST(endless_tables_hold_nobody_up_and_end_with_their_connection) {
    serve(FLAGS("--threads", "2"));
    pf_remote hog = daemon_connect(&served);
    for (int i = 0; i < 3; i++)
        ask_later(&hog, "env.create", "{" LADDER "}");
    await_count(&client, "long_work", 3);
    submit(&hog, LADDER_JOB);
    submit(&hog, SLOTS_JOB);
    assert_others_are_served(&client);
    pf_remote_close(&hog);
    await_count(&client, "halted_total", 3);
    await_count(&client, "long_work", 0);
} // and SIGTERM ends the jobs

TEST(an_endless_step_holds_nobody_up_and_ends_with_its_connection) {
    serve(FLAGS("--public", "--threads", "2"));
    pf_remote hog = daemon_connect(&served);
    test_word vec = word_at(ask(&hog, "vec.create", "{" DUELS ",'count':3}"), "vec");
    for (int i = 0; i < 200; i++)
        ask_later(&hog, "vec.step", "{'vec':'%s','actions':[0,0,0]}", vec.text);
    await_count(&client, "long_work", 2);
    assert_others_are_served(&client);
    pf_remote_close(&hog);
    await_count(&client, "vectors", 0);
}

TEST(a_game_between_policies_ends_with_its_connection) {
    pf_remote hog = daemon_connect(&served);
    ask_later(&hog, "env.create",
              "{'game':'transfer','seats':['idle','idle'],'record':false,'max_steps':4294967295,"
              "'idle_ms':3600000}");
    await_count(&client, "envs", 1);
    pf_remote_close(&hog);
    await_count(&client, "envs", 0);
}

TEST(work_that_cannot_fit_is_refused_with_its_cost) {
    serve(FLAGS("--public", "--threads", "2", "--limit", "client_work_ms=300"));
    ask_refused(&client, PF_LIMIT, "would take about", "env.create", "{" LADDER "}");
    const cJSON *job =
        ask(&client, "job.get", "{'job':%d,'wait_ms':50000}", submit(&client, LADDER_JOB));
    assert_contains(text_at(job, "error"), "would take about");
    job = ask(&client, "job.get", "{'job':%d,'wait_ms':50000}", submit(&client, SLOTS_JOB));
    assert_contains(text_at(job, "error"), "client_work_ms");
    ask_refused(&client, PF_LIMIT, "would take about", "vec.create",
                "{'game':'pong','count':20000,'observe':'gray'}");
    test_word vec = word_at(
        ask(&client, "vec.create",
            "{'game':'transfer','seats':['me','mixed:rounds=256'],'repeat':200,'count':900}"),
        "vec");
    char zeros[2401] = ""; // 900 actions, in base64
    memset(zeros, 'A', sizeof zeros - 1);
    ask_refused(&client, PF_LIMIT, "(client_work_ms); the vector", "vec.step",
                "{'vec':'%s','actions':'%s'}", vec.text, zeros);
}

TEST(a_table_that_was_cut_short_is_not_kept) {
    static const char job[] =
        "'kind':'odds','game':'ladder','policies':['optimal:boards=2000'],'episodes':50";
    const cJSON *whole =
        ask(&client, "job.get", "{'job':%d,'wait_ms':50000}", submit(&client, job));
    test_word digest = word_at(whole, "result.digest");
    pf_remote_close(&client);
    daemon_stop(&served);
    serve(FLAGS("--db", ":memory:"));
    ask(&client, "job.cancel", "{'job':%d}", submit(&client, job));
    whole = ask(&client, "job.get", "{'job':%d,'wait_ms':50000}", submit(&client, job));
    assert_string_equal(text_at(whole, "result.digest"), digest.text);
}

// job.cancel waits for a minute, and then gives the job as it stands.
TEST(every_endless_job_can_be_cancelled) {
    for (size_t i = 0; i < PF_COUNT(endless_jobs); i++) {
        int job = submit(&client, endless_jobs[i]);
        ask(&client, "job.get", "{'job':%d,'wait_ms':50}", job);
        const char *state = text_at(ask(&client, "job.cancel", "{'job':%d}", job), "state");
        assert_that(strcmp(state, "cancelled") == 0, "%s is %s", endless_jobs[i], state);
    }
}

TEST(a_job_that_dies_with_the_daemon_is_given_up_and_no_other) {
    serve(NULL);
    int deadly = submit(&client, SLOTS_JOB), other = 0;
    for (int deaths = 0; deaths < 3; deaths++) {
        await_count(&client, "jobs_running", 1);
        ask(&client, "env.create", "{'game':'slots','seats':['quit']}"); // commits after the strike
        launch_signal(&served, SIGKILL);
        pf_remote_close(&client);
        serve(NULL);
    }
    other = submit(&client, LADDER_JOB);
    assert_contains(text_at(ask(&client, "job.get", "{'job':%d,'wait_ms':50000}", deadly), "error"),
                    "died 3 times");
    for (int stops = 0; stops < 3; stops++) {
        await_count(&client, "jobs_running", 1);
        pf_remote_close(&client);
        daemon_stop(&served);
        serve(NULL);
    }
    assert_string_equal(text_at(ask(&client, "job.cancel", "{'job':%d}", other), "state"),
                        "cancelled");
}

TEST(sighup_does_not_stop_a_daemon_without_tokens) {
    kill(served.pid, SIGHUP);
    for (int i = 0; i < 3; i++)
        ask(&client, "server.info", "{}");
    assert_logged("SIGHUP changes nothing", true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        OWN_DAEMON_TEST(endless_tables_hold_nobody_up_and_end_with_their_connection),
        OWN_DAEMON_TEST(an_endless_step_holds_nobody_up_and_ends_with_its_connection),
        DAEMON_TEST(a_game_between_policies_ends_with_its_connection),
        OWN_DAEMON_TEST(work_that_cannot_fit_is_refused_with_its_cost),
        DAEMON_TEST(a_table_that_was_cut_short_is_not_kept),
        DAEMON_TEST(every_endless_job_can_be_cancelled),
        OWN_DAEMON_TEST(a_job_that_dies_with_the_daemon_is_given_up_and_no_other),
        DAEMON_TEST(sighup_does_not_stop_a_daemon_without_tokens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
