#include "server/shares.h"

#include "server/alarm.h"
#include "server/client.h"
#include "server/core.h"

enum {
    SLICE_MS = 10, // work that takes longer is long
    LONG_SLICE_MS = 50,
    WATCH_MS = 5,   // between looks at what is running
    GRACE_MS = 500, // for which work goes on unwanted, since its client may come back
    PLACES_A_THREAD = 2,
    NS_A_MS = 1000000,
};

typedef struct pf_share_queue queue;

static size_t places(const pf_server *server) {
    return PLACES_A_THREAD * (size_t)server->config.threads;
}

static uint64_t owed_now_ns(pf_server *server, pf_share *share) {
    uint64_t now_ms = uv_now(&server->loop);
    uint64_t percent = server->config.limits[PF_LIMIT_CLIENT_PROCESSOR_PERCENT];
    uint64_t earned_ns = (now_ms - share->owed_at_ms) * percent * (NS_A_MS / 100);
    share->owed_at_ms = now_ms;
    share->owed_ns = share->owed_ns > earned_ns ? share->owed_ns - earned_ns : 0;
    return share->owed_ns;
}

// A debt keeps its client alive, or else connecting again would wipe it out.
static void charge(pf_server *server, pf_work *turn) {
    pf_share *share = pf_client_share(turn->client);
    uint64_t used_ns = pf_task_used_ns(server, turn->pool, &turn->task);
    uint64_t more_ns = used_ns - turn->charged_ns;
    turn->charged_ns = used_ns;
    share->used_ns += more_ns;
    if (pf_client_is_admin(turn->client))
        return;
    share->owed_ns = owed_now_ns(server, share) + more_ns;
    if (!pf_list_has(&server->shares.debtors, &share->debtor_link)) {
        pf_client_retain(turn->client);
        pf_list_add(&server->shares.debtors, &share->debtor_link);
    }
}

static bool may_start(pf_server *server, const queue *own) {
    pf_client *client = PF_OWNER(own->turns.first, pf_work, link)->client;
    uint64_t budget_ns = server->config.limits[PF_LIMIT_CLIENT_WORK_MS] * NS_A_MS;
    return pf_client_is_admin(client) || pf_server_is_stopping(server) ||
           (own->running < places(server) &&
            owed_now_ns(server, pf_client_share(client)) < budget_ns);
}

// Quick work may wait for a thread, since more threads would only crowd the loop.
static void start(pf_server *server, queue *own, pf_work *turn) {
    own->running++;
    server->shares.placed[turn->pool]++;
    turn->started_ms = uv_now(&server->loop);
    pf_list_add(&server->shares.running, &turn->link);
    (turn->pool == PF_POOL_QUICK ? pf_task_submit : pf_task_start)(server, turn->pool, &turn->task);
}

static void start_turns(pf_server *server, pf_pool pool) {
    pf_shares *self = &server->shares;
    pf_list *waiting = &self->waiting[pool];
    for (pf_link *link = waiting->first, *next; link && self->placed[pool] < places(server);
         link = next) {
        queue *own = PF_OWNER(link, queue, link);
        next = link->next;
        if (!may_start(server, own))
            continue;
        pf_work *turn = PF_OWNER(pf_list_take(&own->turns), pf_work, link);
        pf_list_remove(waiting, link);
        if (own->turns.first)
            pf_list_add(waiting, link);
        next = next ? next : waiting->last;
        start(server, own, turn);
    }
}

static void halt(pf_server *server, pf_work *turn, pf_limit exceeded) {
    if (!turn->is_wanted || pf_halt_is_raised(&turn->halt))
        return;
    turn->exceeded = exceeded;
    turn->halt.raised = true;
    server->shares.halted++;
    pf_log(server, "halt", "stopped work for %s after %.1f s of processor time: %s",
           pf_client_key(turn->client), (double)turn->charged_ns / 1e9,
           exceeded == PF_LIMITS ? "nobody waits for it" : pf_limit_describe(exceeded)->name);
}

static void review(pf_server *server, pf_work *turn) {
    pf_shares *self = &server->shares;
    uint64_t age_ms = uv_now(&server->loop) - turn->started_ms;
    if (age_ms < SLICE_MS)
        return;
    charge(server, turn);
    // Slow work may be waiting for another's table. Quick work gets longer, since a thread's first
    // picture of a game is slow.
    bool is_long = turn->pool == PF_POOL_SLOW
                       ? turn->charged_ns > (uint64_t)SLICE_MS * NS_A_MS || age_ms > LONG_SLICE_MS
                       : turn->charged_ns > (uint64_t)LONG_SLICE_MS * NS_A_MS;
    if (!turn->is_long && is_long &&
        self->long_count >= server->config.limits[PF_LIMIT_LONG_WORK]) {
        halt(server, turn, PF_LIMIT_LONG_WORK);
    } else if (!turn->is_long && is_long && pf_task_demote(server, turn->pool, &turn->task)) {
        turn->is_long = true;
        self->long_count++;
        self->placed[turn->pool]--;
    }
    if (turn->halt.most_s > 0 && (double)turn->charged_ns > turn->halt.most_s * 1e9)
        halt(server, turn, PF_LIMIT_CLIENT_WORK_MS);
    if (age_ms > GRACE_MS && turn->is_wanted &&
        (pf_server_is_stopping(server) || !turn->is_wanted(turn)))
        halt(server, turn, PF_LIMITS);
}

static void watch(void *context) {
    pf_server *server = context;
    pf_shares *self = &server->shares;
    for (pf_link *link = self->running.first; link; link = link->next)
        review(server, PF_OWNER(link, pf_work, link));
    bool busy = self->running.first;
    for (pf_pool pool = PF_POOL_QUICK; pool <= PF_POOL_SLOW; pool++) {
        busy |= self->waiting[pool].first != NULL;
        start_turns(server, pool);
    }
    if (busy)
        pf_alarm_set(&self->watch, server, WATCH_MS, watch, server);
}

static void end_turn(pf_task *task) {
    pf_work *turn = PF_OWNER(task, pf_work, task);
    pf_client *client = turn->client;
    pf_server *server = pf_client_server(client);
    pf_shares *self = &server->shares;
    charge(server, turn);
    pf_list_remove(&self->running, &turn->link);
    pf_client_share(client)->queues[turn->pool].running--;
    --*(turn->is_long ? &self->long_count : &self->placed[turn->pool]);
    start_turns(server, turn->pool);
    turn->done(task);
    pf_client_release(client);
    pf_server_release(server);
}

double pf_shares_most_s(pf_server *server, bool admin) {
    return admin ? 0 : (double)server->config.limits[PF_LIMIT_CLIENT_WORK_MS] / 1000;
}

void pf_shares_submit(pf_client *client, pf_pool pool, pf_work *turn) {
    pf_server *server = pf_client_server(client);
    queue *own = &pf_client_share(client)->queues[pool];
    turn->client = pf_client_retain(client);
    turn->pool = pool;
    turn->done = turn->task.done;
    turn->task.done = end_turn;
    turn->task.halt = turn->is_wanted ? &turn->halt : NULL;
    turn->halt.most_s = pf_shares_most_s(server, pf_client_is_admin(client));
    pf_server_hold(server);
    if (pool == PF_POOL_QUICK && !server->config.token_file && !server->config.is_public) {
        start(server, own, turn); // all clients are one, so there are no turns to take
    } else {
        if (!own->turns.first)
            pf_list_add(&server->shares.waiting[pool], &own->link);
        pf_list_add(&own->turns, &turn->link);
        start_turns(server, pool);
    }
    if (!pf_alarm_is_set(server->shares.watch))
        pf_alarm_set(&server->shares.watch, server, WATCH_MS, watch, server);
}

pf_status pf_shares_outcome(const pf_work *turn, pf_error *error) {
    if (!pf_halt_is_raised(&turn->halt))
        return PF_OK;
    pf_server *server = pf_client_server(turn->client);
    if (turn->exceeded != PF_LIMITS)
        return pf_server_refuse(server, turn->exceeded, NULL, error);
    return PF_FAIL(error, PF_STOPPED, NULL, "%s",
                   pf_server_is_stopping(server) ? "the daemon is stopping"
                                                 : "the connection has closed");
}

static void forget_debts(pf_server *server, bool all) {
    pf_list *debtors = &server->shares.debtors;
    for (pf_link *link = debtors->first, *next; link; link = next) {
        pf_share *share = PF_OWNER(link, pf_share, debtor_link);
        next = link->next;
        if (all || owed_now_ns(server, share) == 0) {
            pf_list_remove(debtors, link);
            pf_client_release(share->client);
        }
    }
}

void pf_shares_tidy(pf_server *server) {
    forget_debts(server, false);
}

void pf_shares_stop(pf_server *server) {
    forget_debts(server, true);
    pf_alarm_clear(&server->shares.watch);
}
