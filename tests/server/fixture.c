// The daemon and the connection that a test is given.
#include "tests/server/fixture.h"

#include <stdio.h>

#include "proto/base64.h"
#include "tests/support/network.h"

test_daemon served;
pf_remote client = {.socket = -1};

void serve(const char *const *flags) {
    pf_remote_close(&client);
    daemon_start(&served, flags);
    client = daemon_connect(&served);
}

int fixture_start(__attribute__((unused)) void **state) {
    serve(FLAGS("--db", ":memory:", "--threads", "3", "--no-http"));
    return 0;
}

int fixture_finish(__attribute__((unused)) void **state) {
    pf_remote_close(&client);
    daemon_finish(&served);
    return 0;
}

void send_text(pf_remote *remote, const char *text) {
    pf_buffer bytes = {0};
    for (; *text; text++)
        pf_buffer_putc(&bytes, *text == '\'' ? '"' : *text);
    pf_status status = pf_remote_send(remote, bytes.data, bytes.size, &test_error);
    pf_buffer_free(&bytes);
    assert_ok(status);
}

const cJSON *next_message(pf_remote *remote) {
    assert_ok(pf_remote_receive(remote, &test_error));
    return remote->message;
}

const cJSON *next_notification(pf_remote *remote, const char *method) {
    while (strcmp(pf_get_string(next_message(remote), "method", ""), method) != 0)
        continue;
    return pf_get(remote->message, "params");
}

void assert_closed(pf_remote *remote) {
    assert_fails(pf_remote_receive(remote, &test_error), PF_IO, "closed");
    pf_remote_close(remote);
}

void assert_logged(const char *words, bool wanted) {
    pf_buffer log = {0};
    launch_read_log(&served, &log);
    assert_that((strstr(pf_buffer_text(&log), words) != NULL) == wanted, "'%s' is %s the log:\n%s",
                words, wanted ? "not in" : "in", pf_buffer_text(&log));
    pf_buffer_free(&log);
}

void add_json(pf_buffer *out, const cJSON *value) {
    assert_non_null(value);
    pf_parse_write(value, &(pf_json){.out = out}, NULL);
}

int64_t count_of(const char *name) {
    return int_at(json_at(ask(&client, "server.info", "{}"), "counts"), name);
}

test_word put_network(const char *game, int favourite, uint64_t seed) {
    pf_buffer file = {0}, data = {0};
    test_network(game, favourite, seed, &file);
    pf_base64_write(&(pf_json){.out = &data}, NULL, file.data, file.size);
    const cJSON *put =
        ask(&client, "asset.put", "{'type':'network','data':%s}", pf_buffer_text(&data));
    test_word policy;
    snprintf(policy.text, sizeof policy.text, "net:file=%s", text_at(put, "asset"));
    pf_buffer_free(&file);
    pf_buffer_free(&data);
    return policy;
}
