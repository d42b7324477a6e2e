// One conversation in the protocol, apart from what carries it. A TCP connection has a session;
// so may another part of the daemon, to call methods and watch games without a socket: it gives
// request lines to pf_session_take_line, and its transport is handed the lines that come back.
#pragma once

#include "db/players.h"
#include "proto/scan.h"
#include "server/client.h"
#include "server/list.h"

enum { PF_ADDRESS_SIZE = 56 };

// No function may call anything of the session's but pf_session_set_unsent.
typedef struct {
    // Sends one or more whole messages. To keep the buffer, copy the struct and zero the original.
    void (*write)(void *context, pf_buffer *bytes);
    // Optional. Is told that requests have been answered or output has drained.
    void (*wake)(void *context);
    // Optional. Closes the connection, later than this call.
    void (*hang_up)(void *context);
    // Optional. Turns one message into what is to be written for it.
    void (*wrap)(void *context, pf_buffer *message);
} pf_transport;

// Something to be told once, which is off its list by then.
typedef struct pf_hook pf_hook;
struct pf_hook {
    pf_link link;
    void (*run)(pf_hook *hook);
};

typedef struct {
    pf_server *server;
    pf_client *client;
    char address[PF_ADDRESS_SIZE];
    uint8_t token[PF_TOKEN_DIGEST_SIZE]; // if the client has a name
    unsigned failed_auths;

    const pf_transport *transport; // NULL once closed
    void *context;
    pf_buffer out;   // small messages, gathered for one write
    size_t unsent;   // bytes that the transport still holds
    size_t promised; // bytes claimed for replies that are being made
    size_t input_bytes, charged_bytes;
    size_t waiting; // calls and batches that are not yet answered

    pf_list on_close, on_drain; // of pf_hook
    pf_link link, due_link;
} pf_session;

// Opens a session for the client at an address, within the limits on connections. With a NULL
// address the client is the daemon itself, which may do everything.
pf_status pf_session_open(pf_server *server, const struct sockaddr *address,
                          const pf_transport *transport, void *context, pf_session **session,
                          pf_error *error);

// Ends a session. Its transport is not used again, though its calls run to their end.
void pf_session_close(pf_session *session);

// Says how many bytes the transport holds unsent. Watchers miss frames while that is high.
void pf_session_set_unsent(pf_session *session, size_t bytes);

// Says how much memory holds unread input. It is counted even past the limit.
void pf_session_set_input(pf_session *session, size_t bytes);

// Changes the bytes that are promised for one message from `*promised` to `bytes`.
void pf_session_promise(pf_session *session, size_t *promised, size_t bytes);

// The bytes of output that are gathered, unsent or promised.
static inline size_t pf_session_backlog(const pf_session *session) {
    return session->out.size + session->unsent + session->promised;
}

// Whether the backlog is so high that no more requests should start.
bool pf_session_is_backed_up(const pf_session *session);

// Queues one message: a line, and any raw bytes that follow it. It leaves the buffer empty, and may
// take its memory.
void pf_session_send(pf_session *session, pf_buffer *message);

// Queues an error that answers no request in particular.
void pf_session_send_error(pf_session *session, int code, const pf_error *error);

// Writes what is gathered now. Otherwise that happens before the loop next waits.
void pf_session_flush(pf_session *session);

// Count a call or batch in and out. A closed session is freed with its last.
void pf_session_begin_wait(pf_session *session);
void pf_session_end_wait(pf_session *session);

// Makes the session another client's, within that client's limit on connections unless `error` is
// NULL. It takes over the reference.
pf_status pf_session_set_client(pf_session *session, pf_client *client, pf_error *error);

// Makes a session that has no token yet that of the client at another address, as a proxy tells.
pf_status pf_session_set_address(pf_session *session, const struct sockaddr *address,
                                 pf_error *error);

// Writes what every session has gathered: before the loop waits, and sooner if it is busy.
void pf_sessions_flush(pf_server *server);
