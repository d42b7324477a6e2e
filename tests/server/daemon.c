// Helpers for tests that talk to the daemon.
#include "tests/server/daemon.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { PATIENCE_MS = 60000, POLL_MS = 10 };

void daemon_start(test_daemon *daemon, const char *const *flags) {
    assert_ok(launch_start(daemon, TEST_PROGRAM, flags, &test_error));
}

void daemon_stop(test_daemon *daemon) {
    int status = launch_signal(daemon, SIGTERM);
    if (status != 0) {
        pf_buffer log = {0};
        launch_read_log(daemon, &log);
        fputs(pf_buffer_text(&log), stderr);
        pf_buffer_free(&log);
    }
    assert_that(status == 0, "the daemon ended with status %d", status);
}

void daemon_finish(test_daemon *daemon) {
    if (daemon->pid)
        daemon_stop(daemon);
    launch_remove(daemon);
}

const char *daemon_write_file(test_daemon *daemon, const char *name, const void *bytes,
                              size_t size) {
    static char path[160];
    assert_ok(launch_prepare(daemon, &test_error));
    snprintf(path, sizeof path, "%s/%s", daemon->folder, name);
    FILE *file = fopen(path, "wb");
    assert_that(file, "cannot write %s", path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

pf_remote daemon_connect(const test_daemon *daemon) {
    pf_remote remote;
    assert_ok(pf_remote_open(&remote, daemon->address, NULL, &test_error));
    remote.timeout_ms = PATIENCE_MS;
    return remote;
}

static PF_PRINTF(3, 0) int64_t
    send_request(pf_remote *remote, const char *method, const char *format, va_list arguments) {
    char *quoted = strdup(format), *params = NULL;
    assert_that(quoted, "out of memory");
    for (char *quote = quoted; (quote = strchr(quote, '\''));)
        *quote = '"';
    int size = vasprintf(&params, quoted, arguments);
    free(quoted);
    assert_that(size >= 0, "out of memory");
    pf_status status = pf_remote_request(remote, method, params, &test_error);
    free(params);
    assert_ok(status);
    return remote->last_id;
}

const cJSON *answer_to(pf_remote *remote, int64_t id) {
    const cJSON *result = NULL;
    assert_ok(pf_remote_await(remote, id, &result, &test_error));
    return result;
}

const cJSON *ask(pf_remote *remote, const char *method, const char *params, ...) {
    va_list arguments;
    va_start(arguments, params);
    int64_t id = send_request(remote, method, params, arguments);
    va_end(arguments);
    const cJSON *result = NULL;
    assert_that(pf_remote_await(remote, id, &result, &test_error) == PF_OK, "%s %s: %s", method,
                params, test_error.message);
    return result;
}

void ask_refused(pf_remote *remote, pf_status status, const char *words, const char *method,
                 const char *params, ...) {
    va_list arguments;
    va_start(arguments, params);
    int64_t id = send_request(remote, method, params, arguments);
    va_end(arguments);
    pf_status got = pf_remote_await(remote, id, NULL, &test_error);
    assert_that(got == status, "%s %s: status %d, not %d: %s", method, params, got, status,
                got == PF_OK ? "it succeeded" : test_error.message);
    assert_contains(test_error.message, words);
}

int64_t ask_later(pf_remote *remote, const char *method, const char *params, ...) {
    va_list arguments;
    va_start(arguments, params);
    int64_t id = send_request(remote, method, params, arguments);
    va_end(arguments);
    return id;
}

void await_count(pf_remote *remote, const char *name, int64_t value) {
    for (int waited_ms = 0;; waited_ms += POLL_MS) {
        int64_t count = int_at(json_at(ask(remote, "server.info", "{}"), "counts"), name);
        if (count == value)
            return;
        assert_that(waited_ms < PATIENCE_MS, "%s stays at %" PRId64 ", not %" PRId64, name, count,
                    value);
        usleep(POLL_MS * 1000);
    }
}

const cJSON *json_at(const cJSON *value, const char *path) {
    while (value && *path) {
        char name[PF_NAME_SIZE];
        size_t size = strcspn(path, ".");
        snprintf(name, sizeof name, "%.*s", (int)size, path);
        value = cJSON_IsArray(value) ? cJSON_GetArrayItem(value, (int)strtol(name, NULL, 10))
                                     : pf_get(value, name);
        path += size + (path[size] == '.');
    }
    return cJSON_IsNull(value) ? NULL : value;
}

int64_t int_at(const cJSON *value, const char *path) {
    int64_t number = 0;
    assert_ok(pf_read_int(json_at(value, path), path, INT64_MIN, INT64_MAX, &number, &test_error));
    return number;
}

bool bool_at(const cJSON *value, const char *path) {
    assert_that(cJSON_IsBool(json_at(value, path)), "'%s' is not true or false", path);
    return cJSON_IsTrue(json_at(value, path));
}

const char *text_at(const cJSON *value, const char *path) {
    const char *text = NULL;
    assert_ok(pf_read_string(json_at(value, path), path, &text, &test_error));
    return text;
}

test_word word_at(const cJSON *value, const char *path) {
    test_word word;
    snprintf(word.text, sizeof word.text, "%s", text_at(value, path));
    return word;
}

bool view_is_over(const cJSON *view) {
    return bool_at(view, "terminated") || bool_at(view, "truncated");
}
