// Fair shares of the processor, for the work that clients ask for.
//
// Clients take *turns* at a few places in each pool. Work that outlasts a short slice gives up its
// place, and goes on at a low priority, so that it holds nobody up. It is halted when nobody wants
// it any more, or when it has cost more than one piece of work may. A client that has used up its
// budget of processor time starts nothing until it has earned some more.
#pragma once

#include "server/workers.h"

typedef struct pf_client pf_client;

// One piece of a client's work. The caller sets the task's `work` and `done`, and zeroes the rest.
typedef struct pf_work pf_work;
struct pf_work {
    pf_task task;
    // Whether anybody still waits for it. Without this the work is never halted, and must be short.
    bool (*is_wanted)(const pf_work *turn);

    pf_halt halt;
    pf_client *client;
    pf_pool pool;
    void (*done)(pf_task *task);
    uint64_t started_ms, charged_ns;
    bool is_long;
    pf_limit exceeded; // why it was halted; PF_LIMITS if it was not wanted
    pf_link link;
};

// Queues work for the quick or the slow pool.
void pf_shares_submit(pf_client *client, pf_pool pool, pf_work *turn);

// Fails with the reason, if the work was halted. For its `done`.
pf_status pf_shares_outcome(const pf_work *turn, pf_error *error);

// The processor time that one piece of a client's work may take, or 0 for no limit.
double pf_shares_most_s(pf_server *server, bool admin);

enum { PF_SHARED_POOLS = PF_POOL_SLOW + 1 };

// A client's account. It starts zeroed.
typedef struct {
    pf_client *client;
    struct pf_share_queue {
        pf_list turns;
        size_t running;
        pf_link link; // while it has turns waiting
    } queues[PF_SHARED_POOLS];
    uint64_t used_ns;
    uint64_t owed_ns, owed_at_ms; // what it has used and not yet earned back, and when
    pf_link debtor_link;
} pf_share;

// The daemon's side. It starts zeroed.
typedef struct {
    pf_list waiting[PF_SHARED_POOLS]; // of clients' queues, in the order of their turns
    size_t placed[PF_SHARED_POOLS], long_count;
    pf_list running, debtors;
    struct pf_alarm *watch;
    uint64_t halted;
} pf_shares;

// Forgets the debts that have been earned back, so that their clients can be freed.
void pf_shares_tidy(pf_server *server);

// Once nothing runs any more.
void pf_shares_stop(pf_server *server);
