// What visitors cannot learn, and what they cannot use up.
#include <stdio.h>
#include <unistd.h>

#include "tests/http/visitor.h"

enum { MAX_STREAMS = 128, MAX_ADDRESS_STREAMS = 16, MAX_CONNECTIONS = 512 };

static const char tokens[] = "ann:0123456789abcdef0123456789abcdef\n";

static void serve_with_tokens(const char *flag) {
    serve(
        FLAGS("--token-file", daemon_write_file(&served, "tokens", tokens, strlen(tokens)), flag));
    ask(&client, "auth", "{'token':'0123456789abcdef0123456789abcdef'}");
}

TEST(no_route_shows_a_handle_an_invite_or_a_ranked_seed) {
    serve_with_tokens(NULL);
    test_word env = word_at(ask(&client, "env.create", "{'game':'take-it','ranked':true}"), "env");
    const cJSON *shared = ask(&client, "env.create", "{'game':'pong','seats':['me','open']}");
    test_word other = word_at(shared, "env"), invite = word_at(shared, "invites.1");
    pf_buffer shown = {0};
    for (const char *const *path = FLAGS("/api/live/1", "/api/live/2"); *path; path++) {
        visitor v = visitor_watch(*path);
        for (int event = 0; event < 2; event++) {
            visitor_event(&v);
            add_json(&shown, v.json);
        }
        visitor_close(&v);
    }
    for (const char *const *path = FLAGS("/api/live", "/api/replays", "/api/tables", "/api/info",
                                         "/api/scores/take-it", "/metrics");
         *path; path++) {
        get("%s", *path);
        pf_buffer_add(&shown, got.body.data, got.body.size);
    }
    ask(&client, "env.close", "{'env':'%s'}", env.text);
    await_count(&client, "episodes_stored_total", 1);
    const char *seed = text_at(get("/api/replays/1"), "seed"), *text = pf_buffer_text(&shown);
    assert_contains(text, "\"player\":\"ann\"");
    for (const char *const *secret =
             FLAGS(env.text, other.text, invite.text, seed, "\"hash\"", "0123456789abcdef");
         *secret; secret++)
        assert_that(!strstr(text, *secret), "%s is shown", *secret);
    pf_buffer_free(&shown);
}

// All that a visitor is sent of a game's present frame, but for its id.
static char *look_at(int id) {
    char path[32];
    snprintf(path, sizeof path, "/api/live/%d", id);
    visitor v = visitor_watch(path);
    visitor_event(&v);
    assert_string_equal(visitor_event(&v).text, "frame");
    pf_buffer frame = {0};
    for (const cJSON *part = json_at(v.json, "id")->next; part; part = part->next)
        add_json(&frame, part);
    visitor_close(&v);
    assert_contains(pf_buffer_text(&frame), "iVBOR"); // a PNG
    return frame.data;
}

// A clone with a seed differs from its original in secrets alone.
TEST(games_that_differ_in_a_covered_reel_look_the_same_until_it_is_uncovered) {
    test_word env = word_at(ask(&client, "env.create", "{'game':'take-it','seed':4}"), "env");
    ask(&client, "env.step", "{'env':'%s','action':'pull'}", env.text);
    char *covered = NULL, *uncovered = NULL;
    bool differ = false;
    for (int id = 2; id < 10; id++) {
        const cJSON *made =
            ask(&client, "env.clone", "{'env':'%s','seed':%d,'seats':['me','me']}", env.text, id);
        test_word clone = word_at(made, "env");
        char *before = look_at(id);
        ask(&client, "env.step", "{'env':'%s','action':['pull','pull']}", clone.text);
        char *after = look_at(id);
        if (covered) {
            assert_string_equal(before, covered);
            differ |= strcmp(after, uncovered) != 0;
        }
        free(covered);
        free(uncovered);
        covered = before;
        uncovered = after;
    }
    assert_true(differ);
    free(covered);
    free(uncovered);
}

TEST(a_token_file_keeps_jobs_private) {
    serve_with_tokens("--public");
    pf_remote guest = daemon_connect(&served); // it has the visitor's address
    ask(&guest, "job.submit", "{'kind':'odds','game':'transfer','episodes':10}");
    pf_remote_close(&guest);
    for (const char *const *path = FLAGS("/api/jobs", "/api/jobs/1", "/api/jobs/1/report"); *path;
         path++)
        get_refused(403, "jobs are private", *path);
    assert_int_equal(get_with("Host: games.example.org\r\n", "/api/tables"), 200);
}

TEST(a_public_daemon_shows_a_job_to_its_own_address_alone) {
    serve(FLAGS("--public"));
    ask(&client, "job.submit", "{'kind':'odds','game':'transfer','episodes':10}");
    assert_int_equal(int_at(get("/api/jobs"), "jobs.0.job"), 1);
    visitor_address++;
    assert_null(json_at(get("/api/jobs"), "jobs.0"));
    get_refused(403, "someone else", "/api/jobs/1/report");
}

TEST(another_site_cannot_read_or_load_an_open_daemon) {
    for (const char *const *host =
             FLAGS("Host: LOCALHOST:1\r\n", "Host: 127.0.0.1\r\n", "Host: [::1]:6511\r\n");
         *host; host++)
        assert_int_equal(get_with(*host, "/api/jobs"), 200);
    for (const char *const *host =
             FLAGS("Host: rebound.example:6511\r\n", "Host: localhost.example\r\n",
                   "Host: 127.0.0.1.example\r\n");
         *host; host++) {
        assert_int_equal(get_with(*host, "/api/jobs"), 403);
        assert_contains(text_at(got.json, "error.message"), "not to the host");
    }
    assert_int_equal(get_with("Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: image\r\n",
                              "/api/demos/pong/picture"),
                     403);
    assert_int_equal(get_with("Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document\r\n", "/"),
                     200);
}

TEST(a_visitor_who_never_reads_misses_frames_and_holds_little) {
    test_word env = word_at(ask(&client, "env.create", "{'game':'uridium','record':false}"), "env");
    visitor v = visitor_watch("/api/live/1");
    int64_t step = 0;
    while (count_of("unsent_bytes") < 64 * 1024) {
        ask(&client, "env.step", "{'env':'%s','action':0}", env.text);
        usleep(10000);
    }
    int64_t dropped = count_of("dropped_frames_total");
    for (int i = 0; i < 50; i++)
        step = int_at(ask(&client, "env.step", "{'env':'%s','action':0}", env.text), "step");
    assert_true(count_of("dropped_frames_total") > dropped);
    assert_in_range(count_of("unsent_bytes"), 1, 128 * 1024);
    visitor_event(&v);
    do
        assert_string_equal(visitor_event(&v).text, "frame");
    while (int_at(v.json, "step") < step);
    visitor_close(&v);
}

TEST(streams_are_limited_and_those_that_vanish_are_noticed) {
    ask(&client, "env.create", "{'game':'slots'}");
    int64_t memory = count_of("memory_bytes");
    visitor crowd[MAX_STREAMS];
    visitor_address++;
    for (int i = 0; i < MAX_ADDRESS_STREAMS; i++)
        crowd[i] = visitor_watch("/api/live/1");
    get_refused(429, "one address may have 16", "/api/live/1");
    visitor_address--; // a proxy's
    for (int i = MAX_ADDRESS_STREAMS; i < MAX_STREAMS; i++)
        crowd[i] = visitor_watch("/api/live/1");
    get_refused(429, "all 128 live streams", "/api/live/1");
    for (int i = 0; i < MAX_STREAMS; i++)
        visitor_close(&crowd[i]);
    await_count(&client, "http_connections", 0);
    assert_int_equal(count_of("watchers"), 0);
    assert_int_equal(count_of("memory_bytes"), memory);
}

TEST(silent_connections_make_way_for_visitors) {
    static visitor crowd[MAX_CONNECTIONS + 100];
    size_t descriptors = launch_descriptors(&served);
    for (size_t i = 0; i < PF_COUNT(crowd); i++) {
        crowd[i] = visitor_open();
        visitor_send(&crowd[i], "GET /healthz HT");
    }
    assert_string_equal(text_at(get("/healthz"), "status"), "ok");
    assert_in_range(count_of("http_connections"), 1, MAX_CONNECTIONS);
    for (size_t i = 0; i < PF_COUNT(crowd); i++)
        visitor_close(&crowd[i]);
    await_count(&client, "http_connections", 0);
    assert_in_range(launch_descriptors(&served), 1, descriptors + 32); // those being closed
}

TEST(a_crowd_is_answered_in_turn_and_does_not_hold_up_a_stop) {
    static const char *const paths[] = {"/api/replays/1", "/api/replays/1/frames?count=4",
                                        "/api/live/2/picture", "/api/demos/pong/picture"};
    play_out("'game':'transfer'");
    ask(&client, "env.create", "{'game':'pong','realtime':true}");
    visitor stream = visitor_watch("/api/live/2"), crowd[64];
    for (size_t i = 0; i < PF_COUNT(crowd); i++)
        crowd[i] = visitor_open();
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < PF_COUNT(crowd); i++)
            visitor_send(&crowd[i], "GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n",
                         paths[i % PF_COUNT(paths)]);
        for (size_t i = 0; round == 0 && i < PF_COUNT(crowd); i++)
            assert_int_equal(visitor_read(&crowd[i], false), 200);
    }
    for (size_t i = 0; i < PF_COUNT(crowd); i += 3)
        visitor_close(&crowd[i]);
    daemon_stop(&served);
    while (visitor_event(&stream).text[0]) // it ends properly, and is not cut off
        continue;
    visitor_close(&stream);
    for (size_t i = 0; i < PF_COUNT(crowd); i++)
        visitor_close(&crowd[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        OWN_HTTP_TEST(no_route_shows_a_handle_an_invite_or_a_ranked_seed),
        HTTP_TEST(games_that_differ_in_a_covered_reel_look_the_same_until_it_is_uncovered),
        OWN_HTTP_TEST(a_token_file_keeps_jobs_private),
        OWN_HTTP_TEST(a_public_daemon_shows_a_job_to_its_own_address_alone),
        HTTP_TEST(another_site_cannot_read_or_load_an_open_daemon),
        HTTP_TEST(a_visitor_who_never_reads_misses_frames_and_holds_little),
        HTTP_TEST(streams_are_limited_and_those_that_vanish_are_noticed),
        HTTP_TEST(silent_connections_make_way_for_visitors),
        HTTP_TEST(a_crowd_is_answered_in_turn_and_does_not_hold_up_a_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
