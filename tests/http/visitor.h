// A plain HTTP/1.1 client of the daemon in `served`. It sends whatever it is given, as no library
// would, and any failure fails the test.
#pragma once

#include "tests/server/fixture.h"

typedef struct {
    int socket;
    pf_buffer input; // what has come and is not yet taken
    // The last reply, good until the next.
    int status;
    pf_buffer head, body;
    const cJSON *json; // the body, if it is JSON; or the last event's data
    pf_arena arena;
} visitor;

// Starts a daemon with HTTP, and ends it. For cmocka_unit_test_setup_teardown.
int visitor_start(void **state);
int visitor_finish(void **state);

#define HTTP_TEST(name) cmocka_unit_test_setup_teardown(name, visitor_start, visitor_finish)
#define OWN_HTTP_TEST(name) cmocka_unit_test_teardown(name, visitor_finish)

// The loopback address that connections come from, in host order. Each test begins with 127.0.0.1.
extern uint32_t visitor_address;

visitor visitor_open(void);
void visitor_close(visitor *v);

// Sends text as it is.
void visitor_send(visitor *v, const char *format, ...) PF_PRINTF(2, 3);

// Reads a reply, and gives its status. With `head_only`, or for a stream, it leaves the body.
int visitor_read(visitor *v, bool head_only);

// Reads the next event of a stream, and gives its name; "" at the stream's end.
test_word visitor_event(visitor *v);

// A new connection whose request for a stream has succeeded.
visitor visitor_watch(const char *path);

// The reply to the last `get`, `get_with` or `get_refused`, each on a connection of its own.
extern visitor got;

// Asks for a path, which must succeed, and gives the JSON if there is any.
const cJSON *get(const char *path, ...) PF_PRINTF(1, 2);

// Asks with these header lines, each ending in CRLF, and gives the status.
int get_with(const char *headers, const char *path);

// Asks for a path, which must fail with a status and `words` in the error's message.
void get_refused(int status, const char *words, const char *path);

// Plays action 0 in a new instance until its episode ends, and gives the replay's id. `params` are
// those of env.create, without the braces.
int64_t play_out(const char *params, ...) PF_PRINTF(1, 2);
