// How a method is written. It gets a call whose parameters have passed its spec and whose caller
// has the right; it writes fields into `call->result` and returns PF_OK, or sets `call->error`:
//
//     static pf_status greet(pf_call *call) {
//         pf_json_string(&call->result, "hello", pf_get_string(call->params, "name", "world"));
//         return PF_OK;
//     }
//
// A method runs on the loop and must not block. One that has to wait ends with
// `return pf_call_work(...)` or `return pf_call_defer(call)`. A call, its parameters and its
// client live until it is answered, even if its connection closes first.
//
// See server/module.h for how methods enter the daemon.
#pragma once

#include "proto/spec.h"
#include "server/client.h"
#include "server/workers.h"

struct pf_call {
    pf_server *server;
    void *state;         // of the method's module
    pf_client *client;   // who is calling
    const cJSON *params; // for the pf_get_ functions; NULL if there are none
    pf_json result;      // inside the open result object; dropped if the call fails
    pf_error error;
    void *context; // the method's own
};

// Runs on a worker, and may touch the call and nothing else of the daemon's.
typedef pf_status pf_work_step(pf_call *call, pf_renderer *renderer);

// Runs on the loop, with the status so far, and ends as a method does.
typedef pf_status pf_loop_step(pf_call *call, pf_status status);

// Runs `work` on a worker and answers with its status, or with that of `then`, which is optional.
// `then` runs even if the work was never started, as when the daemon is stopping. The work may be
// halted (see shares.h), and must then fail or be unharmed.
pf_status pf_call_work(pf_call *call, pf_pool pool, pf_work_step *work, pf_loop_step *then);

// Leaves the call unanswered until pf_call_finish, which must come.
pf_status pf_call_defer(pf_call *call);

// Answers a deferred call. On the loop only; see pf_task_post for other threads.
void pf_call_finish(pf_call *call, pf_status status);

// Goes on with a deferred call: `step` may answer it, defer it again or send it to a worker.
void pf_call_resume(pf_call *call, pf_loop_step *step, pf_status status);

// Zeroed memory that lives as long as the call, or NULL.
void *pf_call_alloc(pf_call *call, size_t size);

// Claims room for a large reply before making it, within the limits on a reply and on memory.
// The connection is not read while it has too much claimed or unsent. On the loop only.
pf_status pf_call_reserve(pf_call *call, size_t bytes);

// The name to play under: the token's, else the checked parameter `player`, else NULL.
pf_status pf_call_player(pf_call *call, const char **player);
