// A handle's text is its number, which finds it, and 128 random bits, which prove it.
#include "server/host/handle.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

#include "server/call.h"

enum { SECRET_BYTES = 16 };

pf_status pf_handle_issue(pf_handle *handle, pf_hosted *hosted, pf_handle_kind kind,
                          pf_error *error) {
    pf_host *host = hosted->host;
    handle->hosted = hosted;
    handle->kind = kind;
    if (!pf_index_add(&host->handles, host->last_handle + 1, handle))
        return PF_FAIL_MEMORY(error);
    handle->id = ++host->last_handle;
    uint8_t secret[SECRET_BYTES];
    randombytes_buf(secret, sizeof secret);
    memset(handle->text, 0, sizeof handle->text);
    size_t size = (size_t)snprintf(handle->text, sizeof handle->text, "%" PRIu64 "-", handle->id);
    sodium_bin2base64(handle->text + size, sizeof handle->text - size, secret, sizeof secret,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    return PF_OK;
}

void pf_handle_revoke(pf_handle *handle) {
    if (!handle->id)
        return;
    pf_index_remove(&handle->hosted->host->handles, handle->id);
    handle->id = 0;
    pf_handle_pump(handle);
}

// Takes the same time wherever texts of one length differ. The length is no secret.
static bool proves(const pf_handle *handle, const char *text) {
    size_t size = strlen(handle->text);
    if (strlen(text) != size || size < sizeof(uint64_t))
        return false;
    uint64_t difference = 0, given, wanted;
    for (size_t next = 0; next < size; next += sizeof given) {
        size_t at = next + sizeof given < size ? next : size - sizeof given;
        memcpy(&given, text + at, sizeof given);
        memcpy(&wanted, handle->text + at, sizeof wanted);
        difference |= given ^ wanted;
    }
    return difference == 0;
}

static pf_status refuse(pf_call *call, const char *parameter, pf_handle_kind kind) {
    static const char *const reasons[] = {
        [PF_HANDLE_ENV] = "no instance has that handle: it is wrong, closed, or was idle too long",
        [PF_HANDLE_INVITE] = "there is no such invite: it is wrong or used, or its game is closed",
        [PF_HANDLE_VEC] = "no vector has that handle: it is wrong, closed, or was idle too long",
    };
    if (pf_server_is_stopping(call->server))
        return PF_FAIL(&call->error, PF_STOPPED, NULL, "the daemon is stopping");
    return PF_FAIL(&call->error, PF_NOT_FOUND, parameter, "%s", reasons[kind]);
}

pf_status pf_handle_find(pf_call *call, const char *parameter, pf_handle_kind kind,
                         pf_handle **handle) {
    const char *text = pf_get_string(call->params, parameter, "");
    uint64_t id = 0;
    for (const char *digit = text; *digit >= '0' && *digit <= '9'; digit++)
        id = id * 10 + (uint64_t)(*digit - '0');
    *handle = pf_index_find(&pf_host_of(call->server)->handles, id);
    if (*handle && (*handle)->kind == kind && proves(*handle, text))
        return PF_OK;
    refuse(call, parameter, kind);
    return call->error.status == PF_STOPPED ? PF_STOPPED : PF_NOT_FOUND;
}

static void let_go(void *holder) {
    for (pf_handle *handle = holder, *earlier; handle; handle = earlier) {
        earlier = handle->earlier;
        handle->current = NULL;
        pf_handle_pump(handle);
        pf_hosted_release(handle->hosted);
    }
}

void pf_handle_take(pf_handle *handle, pf_call *call) {
    pf_exchange *exchange = pf_call_exchange(call);
    handle->earlier = exchange->holder;
    handle->current = call;
    exchange->holder = handle;
    exchange->answered = let_go;
    pf_hosted_retain(handle->hosted);
}

pf_handle *pf_handle_of(pf_call *call) {
    return pf_call_exchange(call)->holder;
}

static pf_status run_method(pf_call *call, __attribute__((unused)) pf_status status) {
    return pf_call_exchange(call)->method->run(call);
}

pf_status pf_handle_enter(pf_call *call, const char *parameter, pf_handle_kind kind) {
    pf_exchange *exchange = pf_call_exchange(call);
    pf_handle *handle = NULL;
    PF_TRY(pf_handle_find(call, parameter, kind, &handle));
    pf_hosted_use(handle->hosted, exchange->session);
    if (handle->current || handle->queue.first || handle->hosted->busy) {
        pf_list_add(&handle->queue, &exchange->link);
        return pf_call_defer(call);
    }
    pf_handle_take(handle, call);
    return run_method(call, PF_OK);
}

static void on_drain(pf_hook *hook) {
    pf_handle_pump(PF_OWNER(hook, pf_handle, on_drain));
}

// Each queued request may make a large reply, so none starts while its client is not reading.
static bool stall(pf_handle *handle, const pf_exchange *next) {
    if (next->batch || !pf_session_is_backed_up(next->session))
        return false;
    handle->stalled_on = next->session;
    handle->on_drain.run = on_drain;
    pf_list_add(&next->session->on_drain, &handle->on_drain.link);
    return true;
}

void pf_handle_pump(pf_handle *handle) {
    if (handle->pumping || !handle->queue.first)
        return;
    if (handle->stalled_on)
        pf_list_remove(&handle->stalled_on->on_drain, &handle->on_drain.link);
    handle->stalled_on = NULL;
    handle->pumping = true;
    pf_hosted_retain(handle->hosted);
    while (!handle->current && handle->queue.first) {
        pf_exchange *next = PF_OWNER(handle->queue.first, pf_exchange, link);
        if (handle->id && (handle->hosted->busy || stall(handle, next)))
            break;
        pf_list_take(&handle->queue);
        if (handle->id) {
            pf_handle_take(handle, &next->call);
            pf_call_resume(&next->call, run_method, PF_OK);
        } else {
            const char *parameter = handle->kind == PF_HANDLE_VEC ? "vec" : "env";
            pf_call_finish(&next->call, refuse(&next->call, parameter, handle->kind));
        }
    }
    handle->pumping = false;
    pf_hosted_release(handle->hosted);
}
