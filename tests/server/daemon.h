// End-to-end checks against the real daemon. Any failure fails the test.
// In `params`, single quotes stand for double ones: `ask(&c, "game.describe", "{'game':'%s'}", g)`.
#pragma once

#include <signal.h>

#include "proto/rpc.h"
#include "tests/server/launch.h"
#include "tests/support/test.h"

// A list of flags for daemon_start.
#define FLAGS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Starts a zeroed daemon, or starts again one that has ended. `flags` may be NULL.
void daemon_start(test_daemon *daemon, const char *const *flags);

// Stops the daemon with SIGTERM, checks that it exits with 0, and keeps its files.
void daemon_stop(test_daemon *daemon);

// daemon_stop, if it is running; then removes its files.
void daemon_finish(test_daemon *daemon);

// Writes a file in the daemon's folder, before or after the start. The path is good until the next.
const char *daemon_write_file(test_daemon *daemon, const char *name, const void *bytes,
                              size_t size);

// A new connection, which gives up after a minute of silence.
pf_remote daemon_connect(const test_daemon *daemon);

// Calls a method that must succeed. The result is good until the connection's next message.
const cJSON *ask(pf_remote *remote, const char *method, const char *params, ...) PF_PRINTF(3, 4);

// Calls a method that must fail with a status and `words` in its message; see `test_error`.
void ask_refused(pf_remote *remote, pf_status status, const char *words, const char *method,
                 const char *params, ...) PF_PRINTF(5, 6);

// Sends a request without waiting, and gives its id; and waits for that request to succeed.
int64_t ask_later(pf_remote *remote, const char *method, const char *params, ...) PF_PRINTF(3, 4);
const cJSON *answer_to(pf_remote *remote, int64_t id);

// Waits until one of server.info's `counts` has a value.
void await_count(pf_remote *remote, const char *name, int64_t value);

// The value at a path such as "seats.0.obs.state". The first gives NULL if there is none, or if it
// is null; the others insist on their type.
const cJSON *json_at(const cJSON *value, const char *path);
int64_t int_at(const cJSON *value, const char *path);
bool bool_at(const cJSON *value, const char *path);
const char *text_at(const cJSON *value, const char *path);

// A copy of a short string, such as a handle, that outlives its message.
typedef struct {
    char text[96];
} test_word;
test_word word_at(const cJSON *value, const char *path);

// Whether an episode's view is its last.
bool view_is_over(const cJSON *view);
