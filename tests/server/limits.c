// Each limit refuses clearly, slow readers are held back, and those who vanish leave nothing.
#include <stdio.h>
#include <sys/socket.h>

#include "tests/server/fixture.h"

#define SERVE(...) serve(FLAGS("--db", ":memory:", "--no-http", __VA_ARGS__))

static void assert_line_refused(pf_buffer *line, const char *words) {
    pf_buffer_putc(line, '\n');
    send_text(&client, pf_buffer_text(line));
    pf_buffer_free(line);
    assert_int_equal(int_at(next_message(&client), "error.code"), PF_RPC_LIMIT);
    assert_contains(text_at(client.message, "error.message"), words);
    ask(&client, "game.list", "{}");
}

static pf_buffer list_of(size_t count, const char *item) {
    pf_buffer line = {0};
    for (size_t i = 0; i < count; i++)
        pf_buffer_printf(&line, "%c%s", i ? ',' : '[', item);
    pf_buffer_putc(&line, ']');
    return line;
}

TEST(the_limits_on_a_line_hold_at_their_defaults) {
    static const char request[] = "{'jsonrpc':'2.0','id':1,'method':'game.list'}";
    pf_buffer line = {0};
    pf_buffer_printf(&line, "%*s\n", 4 << 20, request);
    send_text(&client, pf_buffer_text(&line));
    assert_non_null(json_at(next_message(&client), "result"));
    line.data[line.size - 1] = ' ';
    assert_line_refused(&line, "4194304 bytes in a line");

    line = list_of(131072, "1");
    assert_line_refused(&line, "131072 values");
    pf_buffer_fill(&line, '[', 100000);
    assert_line_refused(&line, "32 levels");
    line = list_of(1025, "{'jsonrpc':'2.0','method':'env.create','params':{'game':'slots'}}");
    assert_line_refused(&line, "1024 requests in a batch");
    assert_int_equal(count_of("instances"), 0);
}

TEST(each_limit_on_what_is_held_refuses_and_then_relents) {
    SERVE("--limit", "instances=10", "--limit", "vector_instances=8", "--limit", "timed_games=1",
          "--limit", "watchers=1", "--limit", "connections=2", "--limit", "reply_bytes=64K");
    ask_refused(&client, PF_LIMIT, "(vector_instances)", "vec.create",
                "{'game':'slots','count':9}");
    test_word vec = word_at(ask(&client, "vec.create", "{'game':'slots','count':8}"), "vec");
    test_word env =
        word_at(ask(&client, "env.create", "{'game':'slots','turn_ms':3600000}"), "env");
    ask_refused(&client, PF_LIMIT, "(timed_games)", "env.create",
                "{'game':'pong','realtime':true}");
    ask(&client, "env.clone", "{'env':'%s'}", env.text);
    ask_refused(&client, PF_LIMIT, "10 instances", "env.clone", "{'env':'%s'}", env.text);
    ask(&client, "vec.close", "{'vec':'%s'}", vec.text);
    ask(&client, "env.clone", "{'env':'%s'}", env.text);

    ask_refused(&client, PF_LIMIT, "(reply_bytes)", "env.step",
                "{'env':'%s','action':0,'observe':'rgb'}", env.text);
    assert_int_equal(int_at(ask(&client, "env.observe", "{'env':'%s'}", env.text), "step"), 0);

    pf_remote second = daemon_connect(&served), third = daemon_connect(&served);
    assert_contains(text_at(next_message(&third), "error.message"), "2 connections");
    assert_closed(&third);
    ask(&second, "env.watch", "{'id':1}");
    ask_refused(&client, PF_LIMIT, "(watchers)", "env.watch", "{'id':1}");
    pf_remote_close(&second);
    await_count(&client, "connections", 1);
    ask(&client, "env.watch", "{'id':1}");
    assert_logged("refused at the limit instances", true);
}

TEST(the_queue_of_jobs_refuses_and_then_relents) {
    static const char endless[] = "{'kind':'odds','game':'transfer','episodes':1e12}";
    SERVE("--limit", "queued_jobs=2", "--threads", "1");
    ask(&client, "job.submit", endless);
    ask(&client, "job.submit", endless);
    ask_refused(&client, PF_LIMIT, "2 unfinished jobs (queued_jobs)", "job.submit", endless);
    ask(&client, "job.cancel", "{'job':2}");
    assert_int_equal(int_at(ask(&client, "job.submit", endless), "job"), 3);
}

TEST(a_recorded_episode_has_a_limit_of_ticks_and_another_has_not) {
    ask(&client, "env.create", "{'game':'slots','max_steps':500000}");
    ask_refused(&client, PF_LIMIT, "(recorded_ticks)", "env.create",
                "{'game':'slots','max_steps':500001}");
    ask_refused(&client, PF_LIMIT, "(recorded_ticks)", "vec.create",
                "{'game':'slots','count':1,'record':true,'max_steps':500001}");
    ask(&client, "env.create", "{'game':'slots','max_steps':500001,'record':false}");
}

TEST(the_limits_on_a_line_can_be_lowered) {
    SERVE("--limit", "line_bytes=1K", "--limit", "json_values=64", "--limit", "batch_requests=2");
    pf_buffer line = list_of(600, "1");
    assert_line_refused(&line, "1024 bytes in a line (line_bytes)");
    line = list_of(64, "1");
    assert_line_refused(&line, "64 values");
    line = list_of(3, "1");
    assert_line_refused(&line, "2 requests in a batch (batch_requests)");
}

TEST(full_memory_refuses_more_and_can_still_be_freed) {
    SERVE("--max-memory", "1.5M");
    test_word env = word_at(ask(&client, "env.create", "{'game':'defender'}"), "env");
    ask_refused(&client, PF_LIMIT, "(memory_bytes)", "vec.create",
                "{'game':'defender','count':60000}");
    pf_buffer line = {0};
    pf_buffer_fill(&line, ' ', 3 << 20);
    assert_line_refused(&line, "(memory_bytes)");

    char params[128];
    snprintf(params, sizeof params, "{\"env\":\"%s\"}", env.text);
    while (pf_remote_call(&client, "env.snapshot", params, NULL, &test_error) == PF_OK)
        continue;
    assert_contains(test_error.message, "1572864 bytes of memory");
    assert_in_range(count_of("memory_bytes"), 1500000, 1572864);
    ask_refused(&client, PF_LIMIT, "(memory_bytes)", "env.clone", "%s", params);
    ask(&client, "env.close", "%s", params);
    assert_int_equal(count_of("memory_bytes"), 0);
    ask(&client, "env.create", "{'game':'defender'}");
}

TEST(a_client_that_does_not_read_is_held_back_and_loses_nothing) {
    enum { PICTURES = 150, PICTURE_BYTES = 340000, UNSENT_BYTES = 1 << 20 }; // 50 MB in all
    SERVE("--limit", "unsent_bytes=1M");
    pf_remote slow = daemon_connect(&served);
    test_word env =
        word_at(ask(&slow, "env.create", "{'game':'slots','options':{'pulls':999}}"), "env");
    for (int i = 0; i < PICTURES; i++)
        ask_later(&slow, "env.step", "{'env':'%s','action':0,'observe':'rgb'}", env.text);
    for (int rounds = 0; rounds < 200;) {
        int64_t unsent = count_of("unsent_bytes");
        assert_true(unsent < UNSENT_BYTES + PICTURE_BYTES);
        rounds += unsent >= UNSENT_BYTES;
    }
    assert_true(int_at(ask(&client, "env.list", "{}"), "envs.0.step") < PICTURES);
    for (int step = 1; step <= PICTURES; step++)
        assert_int_equal(int_at(next_message(&slow), "result.step"), step);
    pf_remote_close(&slow);
}

TEST(a_connection_with_too_much_waiting_is_read_no_further) {
    SERVE("--limit", "connection_waiting=4");
    pf_remote eager = daemon_connect(&served);
    const cJSON *made = ask(&eager, "env.create", "{'game':'pong','seats':['me','open']}");
    test_word env = word_at(made, "env"), invite = word_at(made, "invites.1");
    for (int i = 0; i < 100; i++)
        ask_later(&eager, "env.observe", "{'env':'%s','wait':true}", env.text);
    await_count(&client, "waiting_requests", 4 + 1);
    ask(&client, "env.join", "{'invite':'%s'}", invite.text);
    assert_true(bool_at(answer_to(&eager, eager.last_id), "started"));
    pf_remote_close(&eager);
}

// Leaves the daemon in the middle of something, and politely or with a reset.
static void vanish(int how) {
    pf_remote remote = daemon_connect(&served);
    test_word env =
        word_at(ask(&remote, "env.create", "{'game':'pong','idle_ms':0,'seats':['me','%s']}",
                    how / 2 % 2 ? "open" : "vic"),
                "env");
    ask(&remote, "env.watch", "{'id':%d,'png':true}", (int)int_at(remote.message, "result.id"));
    ask_later(&remote, "vec.create", "{'game':'pong','count':500,'idle_ms':0,'record':true}");
    ask_later(&remote, "env.create", "{'game':'pong','realtime':true,'idle_ms':0}");
    for (int i = 0; i < 4; i++)
        ask_later(&remote, how / 4 % 2 ? "env.step" : "env.run",
                  "{'env':'%s','%s':[1],'observe':'rgb'}", env.text,
                  how / 4 % 2 ? "action" : "actions");
    ask_later(&remote, "env.snapshot", "{'env':'%s'}", env.text);
    send_text(&remote, "{'jsonrpc':'2.0','id':1,'meth");
    if (how % 2)
        setsockopt(remote.socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
                   sizeof(struct linger));
    pf_remote_close(&remote);
}

TEST(clients_that_vanish_leave_nothing_behind) {
    assert_int_equal(count_of("memory_bytes"), 0);
    size_t descriptors = launch_descriptors(&served);
    for (int how = 0; how < 32; how++)
        vanish(how);
    await_count(&client, "connections", 1);
    for (const char *const *name = FLAGS("instances", "envs", "vectors", "snapshots", "watchers",
                                         "unsent_bytes", "memory_bytes");
         *name; name++)
        await_count(&client, *name, 0);
    assert_int_equal(count_of("waiting_requests"), 1);
    assert_true(count_of("reaped_total") >= 32);
    assert_int_equal(launch_descriptors(&served), descriptors);
}

// Too many to close between two polls, with more episodes than are reaped in one group.
TEST(a_crowd_that_vanishes_at_once_has_every_episode_stored) {
    enum { CROWD = 100, EACH = 10 };
    static pf_remote crowd[CROWD];
    serve(NULL);
    for (pf_remote *one = crowd; one < crowd + CROWD; one++) {
        *one = daemon_connect(&served);
        for (int i = 0; i < EACH; i++)
            ask(one, "env.create", "{'game':'slots','ranked':true,'player':'ann','idle_ms':0}");
    }
    kill(served.pid, SIGSTOP);
    for (pf_remote *one = crowd; one < crowd + CROWD; one++)
        pf_remote_close(one);
    kill(served.pid, SIGCONT);
    await_count(&client, "connections", 1);
    await_count(&client, "episodes_stored_total", CROWD * EACH);
    assert_int_equal(count_of("instances"), 0);
    assert_int_equal(
        int_at(ask(&client, "score.top", "{'game':'slots','by':'mean'}"), "scores.0.episodes"),
        CROWD * EACH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DAEMON_TEST(the_limits_on_a_line_hold_at_their_defaults),
        OWN_DAEMON_TEST(each_limit_on_what_is_held_refuses_and_then_relents),
        OWN_DAEMON_TEST(the_queue_of_jobs_refuses_and_then_relents),
        DAEMON_TEST(a_recorded_episode_has_a_limit_of_ticks_and_another_has_not),
        OWN_DAEMON_TEST(the_limits_on_a_line_can_be_lowered),
        OWN_DAEMON_TEST(full_memory_refuses_more_and_can_still_be_freed),
        OWN_DAEMON_TEST(a_client_that_does_not_read_is_held_back_and_loses_nothing),
        OWN_DAEMON_TEST(a_connection_with_too_much_waiting_is_read_no_further),
        DAEMON_TEST(clients_that_vanish_leave_nothing_behind),
        OWN_DAEMON_TEST(a_crowd_that_vanishes_at_once_has_every_episode_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
