// A small blocking client of the daemon, for commands, tests and benchmarks.
#pragma once

#include "clients/cli/command.h"
#include "proto/fields.h"

// --connect HOST:PORT.
extern const pf_flag pf_remote_flags[];

typedef struct {
    int socket;
    int timeout_ms; // for each wait on the daemon; starts as -1, for ever
    int64_t last_id;
    int64_t code;         // of the last error reply
    const cJSON *message; // the last message, good until the next is received
    pf_span line;         // its text
    pf_span raw;          // the raw bytes that followed it
    // Optional. Is told of each notification as it is received.
    void (*on_notice)(void *context, const char *method, const cJSON *params);
    void *context;
    pf_buffer input;
    size_t taken;
    pf_arena arena;
} pf_remote;

// Connects to "HOST:PORT", "[IPV6]:PORT", "HOST" or ":PORT", and sends `token` unless it is NULL.
pf_status pf_remote_open(pf_remote *remote, const char *address, const char *token,
                         pf_error *error);

// Connects to --connect, or else to this machine's default port, with PLAYFIELD_TOKEN if it is set.
pf_status pf_remote_connect(pf_remote *remote, const pf_args *args, pf_error *error);

// Closes the connection. Harmless after a failure to open.
void pf_remote_close(pf_remote *remote);

// Calls a method and waits for its reply, passing over other messages. `params` is the text of a
// JSON object, or NULL. An error reply becomes the status and the error that the daemon had.
// Assets that `params` name are sent first, if the daemon turns out to lack one.
// `*result` is good until the next message; `result` may be NULL.
pf_status pf_remote_call(pf_remote *remote, const char *method, const char *params,
                         const cJSON **result, pf_error *error);

// The two halves of pf_remote_call. The request's id is left in `last_id`.
pf_status pf_remote_request(pf_remote *remote, const char *method, const char *params,
                            pf_error *error);
pf_status pf_remote_await(pf_remote *remote, int64_t id, const cJSON **result, pf_error *error);

// The status of the last message, with its error if it is an error reply.
pf_status pf_remote_status(pf_remote *remote, pf_error *error);

// The text of the last reply's result, exactly as the daemon wrote it.
pf_span pf_remote_result_text(const pf_remote *remote);

// Sends bytes as they are.
pf_status pf_remote_send(pf_remote *remote, const void *bytes, size_t size, pf_error *error);

// Waits for the next message of any kind, and leaves it in `message`.
pf_status pf_remote_receive(pf_remote *remote, pf_error *error);

// Whether a message has begun to arrive, waiting up to `wait_ms` for one.
bool pf_remote_ready(pf_remote *remote, int wait_ms);
