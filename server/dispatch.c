// From a line to its methods: parsing, batches, rights and the checking of parameters.
#include <stdlib.h>

#include "proto/flat.h"
#include "server/call.h"
#include "server/core.h"
#include "server/dispatch.h"
#include "server/module.h"

static pf_status check_access(const pf_call *call, const pf_method *method, pf_error *error) {
    const pf_config *config = &call->server->config;
    if (method->access == PF_ACCESS_ANYONE || pf_client_is_admin(call->client))
        return PF_OK;
    if (method->access == PF_ACCESS_ADMIN)
        return PF_FAIL(error, PF_DENIED, NULL, "%s needs an admin's token", method->name);
    if (config->is_public || pf_client_name(call->client))
        return PF_OK;
    return PF_FAIL(error, PF_DENIED, NULL, "%s needs a token: call auth first", method->name);
}

static pf_status admit(pf_exchange *exchange) {
    pf_call *call = &exchange->call;
    if (pf_server_is_stopping(call->server))
        return PF_FAIL(&call->error, PF_STOPPED, NULL, "the daemon is stopping");
    PF_TRY(pf_client_take(call->client, PF_LIMIT_CLIENT_WAITING, 1, &call->error));
    exchange->admitted = true;
    // A small request is let in even when memory is full, since it may be one that frees some.
    return pf_client_charge(call->client, &exchange->charged_bytes, exchange->arena.size,
                            &call->error);
}

static pf_status run_method(pf_call *call, __attribute__((unused)) pf_status status) {
    pf_exchange *exchange = pf_call_exchange(call);
    pf_error *error = &call->error;
    pf_route route;
    if (pf_modules_find(call->server, exchange->name, &route, error) != PF_OK) {
        exchange->code = PF_RPC_NO_SUCH_METHOD;
        return PF_INVALID;
    }
    PF_TRY(check_access(call, route.method, error));
    if (cJSON_IsArray(call->params) && call->params->child)
        return PF_FAIL(error, PF_INVALID, "params", "parameters go by name, in an object");
    PF_TRY(pf_fields_check_lists(call->params, route.method->params, "parameter", error));
    PF_TRY(admit(exchange));
    call->state = route.state;
    call->result = pf_rpc_begin_result(&exchange->reply, exchange->id);
    exchange->method = route.method;
    return route.method->gate ? route.method->gate(call) : route.method->run(call);
}

// `flat` is optional.
static void take_request(pf_session *session, pf_span text, const pf_flat_request *flat,
                         pf_rpc_batch *batch) {
    pf_exchange *exchange = pf_exchange_open(session, batch);
    if (!exchange) {
        pf_error error;
        pf_session_send_error(session, pf_rpc_code_of(PF_FAIL_MEMORY(&error)), &error);
        return;
    }
    pf_call *call = &exchange->call;
    pf_request request;
    pf_status status = flat ? pf_flat_read(flat, &exchange->arena, &request, &call->error)
                            : pf_rpc_read(text, &exchange->arena, &request, &call->error);
    exchange->id = request.id;
    if (status == PF_OK) {
        exchange->name = request.method;
        call->params = request.params;
        pf_call_resume(call, run_method, PF_OK);
        return;
    }
    if (!request.id.size) // what is no request is no notification either
        exchange->id = (pf_span){"null", 4};
    if (status == PF_INVALID)
        exchange->code = PF_RPC_INVALID_REQUEST;
    pf_call_finish(call, status);
}

static pf_status take_batch(pf_session *session, pf_span text, pf_error *error) {
    size_t count = 0;
    for (pf_span rest = pf_scan_open(text); pf_scan_next(&rest).size;)
        count++;
    if (count == 0)
        return PF_FAIL(error, PF_INVALID, NULL, "a batch must hold at least one request");
    if (count > session->server->config.limits[PF_LIMIT_BATCH_REQUESTS])
        return pf_server_refuse(session->server, PF_LIMIT_BATCH_REQUESTS, NULL, error);
    pf_rpc_batch *batch = malloc(sizeof *batch);
    if (!batch)
        return PF_FAIL_MEMORY(error);
    *batch = (pf_rpc_batch){session, pf_client_retain(session->client), .unanswered = 1};
    pf_session_begin_wait(session);
    for (pf_span rest = pf_scan_open(text); count > 0; count--)
        take_request(session, pf_scan_next(&rest), NULL, batch);
    pf_rpc_batch_release(batch);
    return PF_OK;
}

void pf_session_take_line(pf_session *session, pf_span line) {
    pf_error error;
    pf_rpc_code if_invalid = PF_RPC_PARSE_ERROR;
    pf_flat_request flat;
    if (pf_flat_match(line, &flat)) {
        take_request(session, line, &flat, NULL);
        return;
    }
    line = pf_scan_trim(line);
    pf_status status = pf_scan(line, session->server->config.limits[PF_LIMIT_JSON_VALUES], &error);
    if (status == PF_OK && line.data[0] == '[') {
        if_invalid = PF_RPC_INVALID_REQUEST;
        status = take_batch(session, line, &error);
    } else if (status == PF_OK) {
        take_request(session, line, NULL, NULL);
    }
    if (status != PF_OK)
        pf_session_send_error(session, status == PF_INVALID ? if_invalid : pf_rpc_code_of(status),
                              &error);
}
