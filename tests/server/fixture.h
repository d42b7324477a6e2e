// A daemon of its own for each test, with one connection to it. It must exit cleanly afterwards,
// which under a sanitizer also shows that it leaked nothing.
#pragma once

#include "tests/server/daemon.h"

extern test_daemon served;
extern pf_remote client;

// A test whose daemon has the default flags and a database in memory; and one that starts its own.
#define DAEMON_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_start, fixture_finish)
#define OWN_DAEMON_TEST(name) cmocka_unit_test_teardown(name, fixture_finish)

int fixture_start(void **state);
int fixture_finish(void **state);

// Starts the daemon, or starts it again after its end, and connects `client`.
void serve(const char *const *flags);

// Sends text as it is, but for single quotes, which become double ones.
void send_text(pf_remote *remote, const char *text);

// The next message; and the next notification of a method, passing over all else.
const cJSON *next_message(pf_remote *remote);
const cJSON *next_notification(pf_remote *remote, const char *method);

// Checks that the daemon has closed the connection, and closes it here too.
void assert_closed(pf_remote *remote);

// Checks whether the daemon's log holds some words.
void assert_logged(const char *words, bool wanted);

// Sends the daemon a test_network, and gives the policy that plays it.
test_word put_network(const char *game, int favourite, uint64_t seed);

// Appends a value as JSON.
void add_json(pf_buffer *out, const cJSON *value);

// One of server.info's `counts`.
int64_t count_of(const char *name);
