// What each route answers, and what it refuses.
#include <inttypes.h>
#include <stdio.h>

#include "tests/http/visitor.h"

// Checks that a route gives just what a method does.
static void assert_same(const char *path, const char *method, const char *params) {
    pf_buffer by_route = {0}, by_method = {0};
    add_json(&by_route, get("%s", path));
    add_json(&by_method, ask(&client, method, "%s", params));
    assert_string_equal(pf_buffer_text(&by_route), pf_buffer_text(&by_method));
    pf_buffer_free(&by_route);
    pf_buffer_free(&by_method);
}

TEST(routes_give_what_their_methods_do) {
    play_out("'game':'transfer','ranked':true,'player':'Zoë 機械'");
    play_out("'game':'pong','options':{'points':2},'seats':['me','idle'],'player':'=1+1'");
    ask(&client, "env.create", "{'game':'slots'}");
    assert_int_equal(int_at(get("/api/info"), "port"), served.port);
    assert_same("/api/games", "game.list", "{}");
    assert_same("/api/games/take-it", "game.describe", "{\"game\":\"take-it\"}");
    assert_same("/api/tables", "score.tables", "{}");
    assert_same("/api/replays/2", "replay.get", "{\"id\":2}");
    assert_same("/api/live", "env.list", "{}");
    assert_int_equal(int_at(got.json, "envs.0.id"), 3);
    assert_same("/api/scores/transfer?period=today&limit=3", "score.top",
                "{\"game\":\"transfer\",\"period\":\"today\",\"limit\":3}");
    assert_string_equal(text_at(got.json, "scores.0.player"), "Zoë 機械");
    get("/api/scores/pong?board=open&&opponent=idle&options=%%7B%%22points%%22:2%%7D");
    assert_string_equal(text_at(got.json, "scores.0.player"), "=1+1");
    get("/api/replays?player=Zo%%C3%%AB+%%E6%%A9%%9F%%E6%%A2%%B0");
    assert_int_equal(cJSON_GetArraySize(json_at(got.json, "replays")), 1);
    assert_null(json_at(get("/api/replays?player=12"), "replays.0")); // a name, not a number
}

TEST(a_downloaded_replay_is_a_valid_document) {
    get("/api/replays/%" PRId64 "/file", play_out("'game':'transfer'"));
    assert_contains(got.head.data, "attachment; filename=\"replay-1.json\"");
    got.body.size--; // the line's end
    assert_true(bool_at(ask(&client, "replay.verify", "{'replay':%s}", pf_buffer_text(&got.body)),
                        "valid"));
}

TEST(a_bad_request_is_told_the_cause) {
    get_refused(400, "'transfer'", "/api/scores/transfre");
    get_refused(400, "'limit'", "/api/scores/pong?limt=3");
    get_refused(400, "limit", "/api/scores/pong?limit=many");
    assert_string_equal(text_at(got.json, "error.data.field"), "limit");
    get_refused(400, "limit", "/api/scores/pong?limit=1&limit=2");
    get_refused(400, "limit", "/api/scores/pong?limit=1,%22board%22:%22open%22");
    get_refused(400, "game", "/api/scores/pong?game=slots");
    get_refused(400, "UTF-8", "/api/replays?player=%FF");
    get_refused(400, "NUL", "/api/replays?player=a%00b");
    get_refused(400, "wait_ms", "/api/jobs/1?wait_ms=60000");
    get_refused(400, "observe", "/api/live/1?observe=hash");
    get_refused(400, "id", "/api/replays/99999999999999999999");
    get_refused(404, "no replay 7", "/api/replays/7");
    get_refused(404, "no live game", "/api/live/7");
    get_refused(404, "no live game", "/api/live/7/picture");
    get_refused(404, "no route '/../meson.build'", "/../meson.build");
    get_refused(404, "no route", "/%FF%0D%0A<b>");
}

TEST(the_http_side_only_reads) {
    visitor v = visitor_open();
    visitor_send(&v, "HEAD /api/games HTTP/1.1\r\nHost: localhost\r\n\r\n"
                     "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
                     "DELETE /api/replays/1 HTTP/1.1\r\nHost: localhost\r\n\r\n");
    assert_int_equal(visitor_read(&v, true), 200);
    assert_int_equal(visitor_read(&v, false), 200);
    assert_string_equal(text_at(v.json, "status"), "ok");
    assert_int_equal(visitor_read(&v, false), 405);
    assert_contains(v.head.data, "Allow: GET, HEAD");
    visitor_close(&v);
    assert_int_equal(get_with("Content-Length: 9999999\r\n", "/api/games"), 400);
}

TEST(the_page_is_its_files_under_a_strict_policy) {
    get("/");
    assert_contains(pf_buffer_text(&got.body), "<title>Playfield</title>");
    assert_contains(got.head.data, "Content-Type: text/html; charset=utf-8");
    assert_contains(got.head.data, "default-src 'none'; script-src 'self';");
    assert_contains(got.head.data, "nosniff");
    char tag[32] = "", header[64];
    const char *line = strstr(got.head.data, "ETag: ");
    assert_that(line && sscanf(line, "ETag: %31s", tag) == 1, "no ETag");
    snprintf(header, sizeof header, "If-None-Match: %s\r\n", tag);
    assert_int_equal(get_with(header, "/"), 304);
    assert_int_equal(get_with(header, "/style.css"), 200);
}

TEST(metrics_are_the_daemons_counts_in_prometheus_format) {
    play_out("'game':'transfer'");
    ask(&client, "vec.create", "{'game':'pong','count':7}");
    get_refused(404, "no route", "/nothing");
    int counts = cJSON_GetArraySize(json_at(ask(&client, "server.info", "{}"), "counts"));
    get("/metrics");
    const char *text = pf_buffer_text(&got.body);
    assert_contains(text, "# TYPE playfield_instances gauge\nplayfield_instances 7\n");
    assert_contains(text, "stored_total counter\nplayfield_episodes_stored_total 1\n");
    assert_contains(text, "\nplayfield_http_errors_total 1\n");
    for (const char *at = text; (at = strstr(at, "\nplayfield_")); at++)
        counts--;
    assert_int_equal(counts, 0);
    assert_true(bool_at(get("/healthz"), "storing"));
}

TEST(a_jobs_report_is_served_in_a_sandbox) {
    ask(&client, "job.submit", "{'kind':'odds','game':'transfer','episodes':100}");
    ask(&client, "job.get", "{'job':1,'wait_ms':60000}");
    assert_true(bool_at(get("/api/jobs"), "jobs.0.has_report"));
    assert_int_equal(int_at(get("/api/jobs/1"), "result.episodes"), 100);
    get("/api/jobs/1/report");
    assert_contains(pf_buffer_text(&got.body), "<h1>Odds of transfer");
    assert_contains(got.head.data, "; sandbox allow-downloads;");
    assert_null(strstr(got.head.data, "script-src"));
    get_refused(404, "job 2", "/api/jobs/2/report");
}

TEST(a_busy_port_is_refused_with_a_way_out) {
    char port[16];
    snprintf(port, sizeof port, "%d", served.http_port);
    test_daemon second = {0};
    assert_fails(launch_start(&second, TEST_PROGRAM, FLAGS("--http-port", port), &test_error),
                 PF_IO, "already in use; choose another with --http-port");
    launch_remove(&second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HTTP_TEST(routes_give_what_their_methods_do),
        HTTP_TEST(a_downloaded_replay_is_a_valid_document),
        HTTP_TEST(a_bad_request_is_told_the_cause),
        HTTP_TEST(the_http_side_only_reads),
        HTTP_TEST(the_page_is_its_files_under_a_strict_policy),
        HTTP_TEST(metrics_are_the_daemons_counts_in_prometheus_format),
        HTTP_TEST(a_jobs_report_is_served_in_a_sandbox),
        HTTP_TEST(a_busy_port_is_refused_with_a_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
