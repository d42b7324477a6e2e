// The HTTP side: its state, and one request on its way to a reply.
//
// A route's handler runs on the loop. It fails, or it calls pf_http_reply, or it returns PF_OK and
// replies later. A request lives until its reply has been sent, even if the visitor has gone.
#pragma once

#include <microhttpd.h>

#include "proto/fields.h"
#include "server/alarm.h"
#include "server/session.h"

#define PF_HTTP_JSON "application/json"

typedef struct {
    pf_server *server;
    struct MHD_Daemon *daemon;
    uv_poll_t ready;   // the daemon's epoll descriptor
    uv_idle_t soon;    // active while it has work that no descriptor will announce
    pf_alarm *timeout; // its next time-out

    size_t connections, max_connections;
    pf_list idle_connections; // those that wait for their visitor, the longest idle first
    pf_list waiting_calls;    // requests whose method has yet to be called
    int running_calls;
    pf_list streams;
    size_t stream_count;
    pf_list cursors; // the least recently used first
    size_t cursor_count;
    pf_alarm *cursor_expiry;
    pf_list waiting_shots; // requests for frames that no worker has yet
    int running_shots;
    uint64_t requests, errors;
} pf_http;

typedef struct pf_http_request pf_http_request;

typedef pf_status pf_http_handler(pf_http_request *request);

typedef struct {
    const char *path; // one part may be "{name}", which becomes the parameter of that name
    pf_http_handler *handle;
    const char *method;     // the protocol's method that answers it, if one does
    const pf_field *fields; // its parameters, where they are not the method's
} pf_http_route;

struct pf_http_request {
    pf_http *http;
    struct MHD_Connection *connection;
    const pf_http_route *route;
    const char *path;
    const cJSON *params; // checked
    pf_arena arena;      // lives as long as the request
    pf_session *session; // NULL until pf_http_open_session
    pf_error error;
    pf_buffer body;

    pf_link link;            // while it waits for its turn to call
    const char *more_params; // for that call
    bool head_only;          // it asked with HEAD
    bool streams;            // its reply has no set end

    void *context;                            // the handler's own
    void (*finish)(pf_http_request *request); // optional: releases it

    struct MHD_Response *response;
    unsigned status;
    bool paused;
};

// How many calls, or cursors, are worked on at once: the rest of the workers stay free for others.
static inline int pf_http_turns(const pf_http *http) {
    return (int)pf_max(1, pf_server_config(http->server)->threads / 2);
}

// listener.c

// Has libmicrohttpd run before the loop next waits.
void pf_http_wake(pf_http *http);

// The socket of a connection.
int pf_http_socket(struct MHD_Connection *of);

// request.c

// One of the request's headers; "" if it has none of that name.
const char *pf_http_asked(const pf_http_request *request, const char *name);

// The address that a request comes from, as trusted proxies tell it.
struct sockaddr_storage pf_http_visitor(const pf_http_request *request);

// Opens a session for the visitor, so that the rights and limits of its address apply.
pf_status pf_http_open_session(pf_http_request *request, const pf_transport *transport);

// Fails once the daemon has begun to stop.
pf_status pf_http_check_running(pf_http_request *request);

// Replies with `body`, which counts as the visitor's memory until it has been sent.
void pf_http_reply(pf_http_request *request, const char *type);

// Replies with a response, which may be NULL for want of memory.
void pf_http_respond(pf_http_request *request, unsigned status, const char *type,
                     struct MHD_Response *response);

// Replies with `error`, as the protocol would word it, and with the HTTP status that suits it.
void pf_http_fail(pf_http_request *request);

// Sets a header of a reply that has just been made, in place of any of that name.
void pf_http_header(pf_http_request *request, const char *name, const char *value);

// Take a connection out of libmicrohttpd's sight, from within its callbacks, and give it back.
// The daemon does not stop while one is paused.
void pf_http_pause(pf_http_request *request);
void pf_http_resume(pf_http_request *request);

// Releases a request.
void pf_http_request_free(pf_http_request *request);

// query.c

// Sets and checks `params`, from the query and from the part of the path that `name` stands for.
pf_status pf_http_read_params(pf_http_request *request, pf_span name, pf_span value);

// routes.c

// Checks a request and gives it to its route.
pf_status pf_http_dispatch(pf_http_request *request);

// relay.c

// Starts a call on the request's session. `more` is NULL, or further parameters as in `"a":1`.
pf_status pf_http_call(pf_http_request *request, const char *more);

// Starts the calls whose turn has come.
void pf_http_start_calls(pf_http *http);

// A member of an object that this program wrote; empty if there is none.
pf_span pf_http_member(pf_span object, const char *name);

// Finds the result in a reply's line, or else takes its error as the request's.
pf_status pf_http_read_reply(pf_http_request *request, pf_span line, pf_span *result);

// stream.c

// Ends every stream, once the daemon is stopping.
void pf_http_end_streams(pf_http *http);

// frames.c

// Releases the cursors that are kept for seeking, but for those that are being drawn.
void pf_http_free_cursors(pf_http *http);

// The handlers.
pf_http_handler pf_http_page;                                                     // page.c
pf_http_handler pf_http_health, pf_http_metrics;                                  // status.c
pf_http_handler pf_http_relay, pf_http_replay_file, pf_http_jobs, pf_http_report; // relay.c
pf_http_handler pf_http_stream, pf_http_glance;                                   // stream.c
pf_http_handler pf_http_demo, pf_http_frames, pf_http_picture;                    // frames.c
pf_http_handler pf_http_upgrade;                                                  // upgrade.c
