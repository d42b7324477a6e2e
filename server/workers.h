// The threads that do what would hold up the loop.
#pragma once

#include "server/context.h"
#include "server/list.h"
#include "sim/amiga/renderer.h"
#include "sim/core/halt.h"

// Each pool has its own queue and up to `--threads` threads, so long work never starves short.
typedef enum {
    PF_POOL_QUICK,        // milliseconds: vector steps, pictures, database reads
    PF_POOL_SLOW,         // up to seconds: replay checks, searching policies, solvers' tables
    PF_POOL_SPECTATORS,   // pictures for watchers and visitors; these threads yield to players
    PF_POOL_SLOW_READERS, // quick work for clients that are behind in reading, on a single thread
    PF_POOL_BACKGROUND,   // jobs; these threads yield the processor to all others
    PF_POOLS,
} pf_pool;

// Embed a task in what it works on. It is the caller's again when `done` is called.
typedef struct pf_task pf_task;
struct pf_task {
    void (*work)(pf_task *task, pf_renderer *renderer); // on a worker, with that worker's renderer
    void (*done)(pf_task *task);                        // then on the loop
    void *context;                                      // the caller's own
    pf_halt *halt;                                      // optional: the worker's meanwhile
    pf_task *next;
    struct pf_worker *worker; // while it runs
    uint64_t used_ns;         // of processor time, once it has
};

// Queues a task, from the loop. The daemon does not stop before its `done` has run.
void pf_task_submit(pf_server *server, pf_pool pool, pf_task *task);

// The same, but it starts at once, on a further thread if need be. The caller bounds their number.
void pf_task_start(pf_server *server, pf_pool pool, pf_task *task);

// The processor time that a task of a pool has used so far.
uint64_t pf_task_used_ns(pf_server *server, pf_pool pool, const pf_task *task);

// Has a task yield the processor to all but jobs. False means that it is not running just now.
bool pf_task_demote(pf_server *server, pf_pool pool, const pf_task *task);

// Has the loop call `done` alone, in the order of posting. Any thread may call it, until its
// module's `stop` returns.
void pf_task_post(pf_server *server, pf_task *task);

// How server.c starts and stops the threads.
typedef struct pf_workers pf_workers;
pf_status pf_workers_start(pf_server *server, pf_error *error);
void pf_workers_stop(pf_server *server);
void pf_workers_free(pf_workers *workers);
