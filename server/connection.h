// The listener's state and that of its connections, for listener.c and connection.c alone.
#pragma once

#include "proto/lines.h"
#include "server/listener.h"
#include "server/session.h"
#include "server/websocket.h"

enum { PF_READ_BYTES = 64 * 1024 };

struct pf_listener {
    uv_tcp_t socket;
    uv_idle_t turns;   // runs while `ready` holds anything
    uv_timer_t probes; // runs while any connection is half closed
    pf_server *server;
    pf_list all, ready;
    size_t closing;
    uint64_t flushed_ns; // when the last burst of replies was sent
    char input[PF_READ_BYTES + 1];
};

typedef struct {
    uv_tcp_t socket;
    pf_listener *listener;
    pf_session *session;
    pf_lines lines;
    pf_websocket *websocket; // or NULL
    uint64_t awaited;        // the WebSocket message that was unfinished at the last probe
    uint64_t deadline_ms;    // for that, or for its parting
    size_t unsent;
    bool reading;
    bool proxied;   // its peer is a trusted proxy, and its first bytes are yet to come
    bool paused;    // whole lines may be waiting
    bool ended;     // no more input will come
    bool lingering; // it had ended by the last probe
    bool dropped;   // it is to be closed on its next turn
    pf_link link, ready_link;
} pf_connection;

// Adds a connection whose socket is yet to be opened; NULL without memory.
pf_connection *pf_connection_add(pf_listener *listener);

// Starts its session, or turns it away. `received` is what a WebSocket has sent already.
void pf_connection_welcome(pf_connection *c, const struct sockaddr *peer, pf_span received);

// Reads no more, and closes once all has been answered.
void pf_connection_end(pf_connection *c);

// Closes at once.
void pf_connection_hang_up(pf_connection *c);

// Closes a WebSocket whose message is too long in coming, and ends one that has been closed.
void pf_connection_keep_deadlines(pf_connection *c);
