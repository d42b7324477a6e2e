// The life of instances and vectors.
#include "server/host/hosted.h"

#include <sodium.h>
#include <stdlib.h>

#include "server/call.h"
#include "server/records/recorder.h"

enum { REAPS_A_MS = 64, REAPS_A_GROUP = 64 };

// One connection's claim on one hosted thing.
typedef struct {
    pf_hook on_close;
    pf_session *session;
    pf_hosted *hosted;
    pf_link link;
} use;

extern const pf_module pf_module_env;

pf_host *pf_host_of(pf_server *server) {
    return pf_module_state(server, &pf_module_env);
}

uint64_t pf_host_draw_seed(pf_host *host) {
    if (!host->seeds_left) {
        randombytes_buf(host->seeds, sizeof host->seeds);
        host->seeds_left = PF_COUNT(host->seeds);
    }
    return pf_db_draw_seed(pf_recorder_db(pf_recorder_of(host->server)),
                           host->seeds[--host->seeds_left]);
}

static void reap(void *context);

// When many are left at once they are reaped over a little while, so that the loop is not held up.
void pf_hosted_await_use(pf_hosted *hosted, uint64_t delay_ms) {
    pf_host *host = hosted->host;
    uint64_t now = uv_now(pf_server_loop(host->server)) * REAPS_A_MS;
    host->next_reap = host->next_reap > now ? host->next_reap + 1 : now + 1;
    pf_alarm_set(&hosted->idle, host->server, delay_ms + (host->next_reap - now) / REAPS_A_MS, reap,
                 hosted);
}

// A reaped episode is stored, in the same queue as those that clients wait for. So each group of
// reaps waits until the writer is past the last one.
static void reap(void *context) {
    pf_hosted *hosted = context;
    pf_host *host = hosted->host;
    pf_recorder *recorder = pf_recorder_of(host->server);
    pf_recorder_counts counts = pf_recorder_count(recorder);
    if (counts.stored + counts.failed < host->reap_after_writes) {
        pf_hosted_await_use(hosted, 0);
        return;
    }
    pf_log(host->server, "reap", "closed %s of %s, unused for %u ms",
           hosted->instances == 1 ? "an instance" : "a vector", pf_client_key(hosted->owner),
           hosted->idle_ms);
    pf_hosted_close(hosted);
    counts = pf_recorder_count(recorder);
    if (++host->reaped % REAPS_A_GROUP == 0)
        host->reap_after_writes = counts.stored + counts.failed + counts.writing;
}

static void start_idling(pf_hosted *hosted) {
    if (!hosted->closed && !hosted->uses.first)
        pf_hosted_await_use(hosted, hosted->idle_ms);
}

static void on_session_closed(pf_hook *hook) {
    use *ended = PF_OWNER(hook, use, on_close);
    pf_hosted *hosted = ended->hosted;
    pf_list_remove(&hosted->uses, &ended->link);
    free(ended);
    start_idling(hosted);
    if (hosted->kind->user_left) {
        pf_hosted_retain(hosted);
        hosted->kind->user_left(hosted);
        pf_hosted_release(hosted);
    }
}

void pf_hosted_use(pf_hosted *hosted, pf_session *session) {
    for (pf_link *link = hosted->uses.last; link; link = link->previous)
        if (PF_OWNER(link, use, link)->session == session)
            return;
    use *added = session->transport && !hosted->closed ? malloc(sizeof *added) : NULL;
    if (!added) {
        start_idling(hosted);
        return;
    }
    *added = (use){.on_close.run = on_session_closed, .session = session, .hosted = hosted};
    pf_list_add(&hosted->uses, &added->link);
    pf_list_add(&session->on_close, &added->on_close.link);
    pf_alarm_clear(&hosted->idle);
    if (hosted->kind->user_came)
        hosted->kind->user_came(hosted);
}

pf_status pf_hosted_open(pf_hosted *hosted, const pf_hosted_kind *kind, pf_call *call,
                         uint32_t instances, uint32_t idle_ms) {
    hosted->kind = kind;
    hosted->host = pf_host_of(call->server);
    hosted->owner = pf_client_retain(call->client);
    hosted->idle_ms = idle_ms;
    hosted->references = 2; // the caller's, and one until it is closed
    pf_list_add(&hosted->host->open, &hosted->link);
    if (pf_server_is_stopping(call->server))
        return PF_FAIL(&call->error, PF_STOPPED, NULL, "the daemon is stopping");
    PF_TRY(pf_client_take(call->client, PF_LIMIT_CLIENT_INSTANCES, instances, &call->error));
    hosted->instances = instances;
    return PF_OK;
}

void pf_hosted_close(pf_hosted *hosted) {
    if (hosted->closed)
        return;
    hosted->closed = true;
    pf_list_remove(&hosted->host->open, &hosted->link);
    pf_alarm_clear(&hosted->idle);
    for (pf_link *link; (link = pf_list_take(&hosted->uses));) {
        use *ended = PF_OWNER(link, use, link);
        pf_list_remove(&ended->session->on_close, &ended->on_close.link);
        free(ended);
    }
    hosted->kind->close(hosted);
    pf_hosted_release(hosted);
}

void pf_hosted_release(pf_hosted *hosted) {
    if (--hosted->references)
        return;
    pf_client *owner = hosted->owner;
    pf_client_give(owner, PF_LIMIT_CLIENT_INSTANCES, hosted->instances);
    pf_client_settle(owner, &hosted->charged_bytes, 0);
    hosted->kind->destroy(hosted);
    pf_client_release(owner);
}

const char *pf_hosted_account(const pf_hosted *hosted) {
    return pf_client_is_admin(hosted->owner) ? NULL : pf_client_key(hosted->owner);
}
