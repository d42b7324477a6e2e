// The inside of a call, for dispatch and for the parts that queue calls or shape their replies.
#pragma once

#include <stdalign.h>

#include "proto/rpc.h"
#include "server/method.h"
#include "server/session.h"

enum { PF_CALL_ROOM_BYTES = 2048 }; // holds the parameters of most requests

// The replies to a batch, gathered until the last is made.
typedef struct {
    pf_session *session;
    pf_client *client;
    size_t unanswered, charged_bytes;
    pf_buffer out;
} pf_rpc_batch;

typedef struct {
    pf_span id;       // empty for a notification
    pf_rpc_code code; // of a failure, where its status does not decide that
    bool sealed;      // the reply's line is ended already, and raw bytes follow it
    bool admitted;    // it counts among its client's waiting requests
    bool running, deferred;
    size_t reserved_bytes, promised_bytes, charged_bytes;

    // For whoever queues the call: `answered(holder)` is called once its reply is on its way.
    void (*answered)(void *holder);
    void *holder;
    pf_link link;

    pf_session *session; // what comes before this is zeroed for each request
    pf_rpc_batch *batch; // or NULL
    const char *name;
    const pf_method *method;
    pf_loop_step *next; // what to do when the step that is running returns
    pf_status status, work_status;
    pf_work_step *work;
    pf_loop_step *then;
    pf_arena arena;
    pf_call call;
    pf_work turn;
    pf_buffer reply;
    alignas(16) char room[PF_CALL_ROOM_BYTES];
} pf_exchange;

// The exchange that a call belongs to.
static inline pf_exchange *pf_call_exchange(pf_call *call) {
    return PF_OWNER(call, pf_exchange, call);
}

// A new exchange, which pf_call_resume or pf_call_finish must end; NULL without memory.
pf_exchange *pf_exchange_open(pf_session *session, pf_rpc_batch *batch);

// Counts one request of a batch as answered. With the last, the batch is sent and freed.
void pf_rpc_batch_release(pf_rpc_batch *batch);

// Releases the exchanges that were kept for reuse.
void pf_calls_free_spares(pf_server *server);
