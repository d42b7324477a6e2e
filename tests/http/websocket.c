// The protocol over WebSocket: who may open one, and what becomes of frames good and bad.
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/websocket.h"
#include "tests/http/visitor.h"
#include "tests/http/web_client.h"
#include "tests/records/shell.h"

static const char INFO[] = "{\"jsonrpc\":\"2.0\",\n\"id\":0,\"method\":\"server.info\"}";

static web_client open_socket(void) {
    web_client web;
    assert_int_equal(web_open(&web, served.http_port, NULL, ""), 101);
    return web;
}

static int status_for(const char *host, const char *origin) {
    char header[128];
    snprintf(header, sizeof header, "Origin: %s\r\n", origin);
    web_client web;
    int status = web_open(&web, served.http_port, host, header);
    web_close(&web);
    return status;
}

static test_word site_at(const char *host, int port) {
    test_word site;
    snprintf(site.text, sizeof site.text, "http://%s:%d", host, port);
    return site;
}

static void send_frame(web_client *web, int first_byte, const char *payload, size_t size) {
    pf_buffer frame = {0};
    web_frame(&frame, first_byte, payload, size);
    web_send(web, &frame);
}

// The close frame comes next, and then the end of the stream.
static void assert_closes(web_client *web, int code) {
    assert_int_equal(web_receive(web), WEB_CLOSE);
    const uint8_t *payload = (uint8_t *)web->payload.data;
    assert_int_equal(payload[0] << 8 | payload[1], code);
    assert_int_equal(read(web->socket, &(char){0}, 1), 0);
    web_close(web);
}

TEST(the_handshake_gives_the_answer_in_the_standard) {
    char accept[PF_WEBSOCKET_ACCEPT_SIZE];
    assert_true(pf_websocket_accept("dGhlIHNhbXBsZSBub25jZQ==", accept));
    assert_string_equal(accept, "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    assert_false(pf_websocket_accept("c2hvcnQ=", accept));
    get_refused(400, "WebSocket handshake", "/rpc");
}

TEST(no_strangers_page_reaches_an_open_daemon) {
    int port = served.http_port;
    assert_int_equal(status_for(NULL, site_at("127.0.0.1", port).text), 101);
    assert_int_equal(status_for("localhost", site_at("localhost", port).text), 101);
    assert_int_equal(status_for(NULL, "https://example.org"), 403);
    assert_int_equal(status_for(NULL, site_at("127.0.0.1", port + 1).text), 403);
    assert_int_equal(status_for(NULL, "null"), 403);
    // A name that has been pointed at loopback is its own origin.
    assert_int_equal(status_for("example.org", site_at("example.org", port).text), 403);
    assert_contains(shell_in(served.folder, 2, "playfield serve --origin https://example.org").err,
                    "that site would be an admin");
    assert_contains(
        shell_in(served.folder, 2, "playfield serve --public --origin https://a.org/").err,
        "with no path");
}

TEST(a_named_site_plays_with_a_visitors_rights_and_limits) {
    serve(FLAGS("--public", "--origin", "https://example.org", "--limit", "client_connections=2",
                "--public-address", "games.example.org:6512"));
    assert_int_equal(status_for(NULL, "https://example.org.example.com"), 403);
    web_client web;
    assert_int_equal(web_open(&web, served.http_port, NULL,
                              "Origin: https://example.org\r\nSec-Fetch-Site: cross-site\r\n"),
                     101);
    web_request(&web, "server.info", "{}");
    assert_string_equal(text_at(web_reply(&web), "result.public_address"),
                        "games.example.org:6512");
    web_request(&web, "admin.clients", "{}");
    assert_int_equal(int_at(web_reply(&web), "error.code"), PF_RPC_DENIED);
    web_client third = open_socket();
    assert_int_equal(web_receive(&third), WEB_TEXT);
    assert_contains(text_at(third.message, "error.message"), "client_connections");
    assert_closes(&third, 1001);
    daemon_stop(&served);
    assert_closes(&web, 1001);
}

TEST(a_read_only_page_has_no_socket) {
    serve(FLAGS("--no-http-play"));
    assert_int_equal(status_for(NULL, site_at("127.0.0.1", served.http_port).text), 403);
    assert_false(bool_at(get("/api/info"), "http_play"));
}

TEST(a_message_may_come_in_pieces_around_a_ping) {
    web_client web = open_socket();
    pf_buffer frames = {0};
    web_frame(&frames, WEB_TEXT, INFO, 20);
    web_frame(&frames, WEB_FINAL | WEB_PING, "hello", 5);
    web_frame(&frames, WEB_FINAL | WEB_MORE, INFO + 20, strlen(INFO) - 20);
    for (size_t i = 0; i < frames.size; i++)
        assert_int_equal(write(web.socket, frames.data + i, 1), 1);
    pf_buffer_free(&frames);
    int first = web_receive(&web), second = web_receive(&web);
    assert_int_equal(1 << first | 1 << second, 1 << WEB_PONG | 1 << WEB_TEXT);
    assert_int_equal(int_at(web.message, "result.port"), served.port);
    send_frame(&web, WEB_FINAL | WEB_CLOSE, "\x03\xE8", 2);
    assert_closes(&web, 1000);
    await_count(&client, "connections", 1);
}

TEST(raw_arrays_come_as_a_binary_message) {
    web_client web = open_socket();
    web_request(&web, "env.create", "{'game':'pong','observe':'rgb'}");
    test_word env = word_at(web_reply(&web), "result.env");
    web_request(&web, "env.step", "{'env':'%s','action':0,'encoding':'raw'}", env.text);
    int64_t bytes = int_at(web_reply(&web), "result.bytes");
    assert_int_equal(web_receive(&web), WEB_BINARY);
    assert_int_equal(web.payload.size, bytes);
    web_close(&web);
}

TEST(broken_oversized_and_slow_frames_get_a_clean_close) {
    static const struct {
        int first_byte;
        const char *payload;
        int code;
    } faults[] = {
        {WEB_FINAL | WEB_TEXT | 0x40, "{}", 1002}, // a reserved bit
        {WEB_FINAL | 3, "{}", 1002},               // no such opcode
        {WEB_FINAL | WEB_MORE, "{}", 1002},        // nothing to go on from
        {WEB_PING, "", 1002},                      // a control frame in pieces
        {WEB_FINAL | WEB_BINARY, INFO, 1003},
        {WEB_FINAL | WEB_TEXT, "\"\xC0\x80\"", 1007},
    };
    serve(FLAGS("--limit", "line_bytes=4K", "--limit", "message_ms=1"));
    web_client bystander = open_socket(), slow = open_socket(), unfinished = open_socket();
    assert_int_equal(write(slow.socket, "\x81", 1), 1);
    send_frame(&unfinished, WEB_TEXT, INFO, strlen(INFO));
    send_frame(&unfinished, WEB_FINAL | WEB_PONG, "", 0);
    for (size_t i = 0; i < PF_COUNT(faults); i++) {
        web_client web = open_socket();
        send_frame(&web, faults[i].first_byte, faults[i].payload, strlen(faults[i].payload));
        assert_closes(&web, faults[i].code);
    }
    web_client unmasked = open_socket(), large = open_socket(), long_in_all = open_socket();
    assert_int_equal(write(unmasked.socket, "\x81\x02{}", 4), 4);
    assert_closes(&unmasked, 1002);
    static char blanks[1 << 20];
    memset(blanks, ' ', sizeof blanks);
    send_frame(&large, WEB_FINAL | WEB_TEXT, blanks, sizeof blanks);
    assert_closes(&large, 1009);
    send_frame(&long_in_all, WEB_TEXT, blanks, 3000);
    send_frame(&long_in_all, WEB_MORE, blanks, 3000);
    assert_closes(&long_in_all, 1009);
    assert_closes(&slow, 1008);
    assert_closes(&unfinished, 1008);
    web_request(&bystander, "server.info", "{}");
    assert_int_equal(int_at(web_reply(&bystander), "result.counts.requests_total"), 1);
    web_close(&bystander);
}

TEST(a_peer_that_pings_and_never_reads_is_held_back) {
    enum { MOST_BYTES = 256 << 20 };
    serve(FLAGS("--limit", "unsent_bytes=64K"));
    web_client web = open_socket();
    pf_buffer pings = {0};
    for (int i = 0; i < 500; i++)
        web_frame(&pings, WEB_FINAL | WEB_PING, (char[125]){0}, 125);
    setsockopt(web.socket, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){.tv_usec = 200000},
               sizeof(struct timeval));
    size_t sent = 0;
    while (sent < MOST_BYTES && write(web.socket, pings.data, pings.size) == (ssize_t)pings.size)
        sent += pings.size;
    assert_true(sent < MOST_BYTES);
    assert_true(count_of("unsent_bytes") < 1 << 20);
    pf_buffer_free(&pings);
    web_close(&web);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HTTP_TEST(the_handshake_gives_the_answer_in_the_standard),
        HTTP_TEST(no_strangers_page_reaches_an_open_daemon),
        OWN_HTTP_TEST(a_named_site_plays_with_a_visitors_rights_and_limits),
        OWN_HTTP_TEST(a_read_only_page_has_no_socket),
        HTTP_TEST(a_message_may_come_in_pieces_around_a_ping),
        HTTP_TEST(raw_arrays_come_as_a_binary_message),
        OWN_HTTP_TEST(broken_oversized_and_slow_frames_get_a_clean_close),
        OWN_HTTP_TEST(a_peer_that_pings_and_never_reads_is_held_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
