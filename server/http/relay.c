// Routes that a method answers. The call goes through a session of the visitor's own, without a
// token, so a route has its method's errors and can show no more than the method would.
// Only a few calls are under way at once, so players' work is never queued behind a crowd's.
#include <inttypes.h>
#include <stdio.h>

#include "proto/rpc.h"
#include "server/dispatch.h"
#include "server/http/http.h"
#include "server/workers.h"

// A report has styles of its own and no script. The sandbox takes it out of the page's origin.
static const char report_policy[] =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox allow-downloads; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pf_span pf_http_member(pf_span object, const char *name) {
    size_t size = strlen(name);
    pf_span rest = pf_scan_open(object);
    for (pf_span key; (key = pf_scan_next(&rest)).size;) {
        pf_span value = pf_scan_next(&rest);
        if (key.size == size + 2 && memcmp(key.data + 1, name, size) == 0)
            return value;
    }
    return (pf_span){0};
}

pf_status pf_http_call(pf_http_request *request, const char *more) {
    pf_buffer line = {0};
    pf_buffer_printf(&line, "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"%s\",\"params\":{",
                     request->route->method);
    pf_json json = {.out = &line, .comma = more != NULL};
    pf_buffer_puts(&line, more ? more : "");
    const cJSON *param = NULL;
    cJSON_ArrayForEach (param, request->params) {
        pf_parse_write(param, &json, param->string);
    }
    pf_buffer_puts(&line, "}}");
    pf_status status = line.failed ? PF_FAIL_MEMORY(&request->error) : PF_OK;
    if (status == PF_OK)
        pf_session_take_line(request->session, (pf_span){line.data, line.size});
    pf_buffer_free(&line);
    return status;
}

pf_status pf_http_read_reply(pf_http_request *request, pf_span line, pf_span *result) {
    *result = pf_http_member(line, "result");
    if (result->size)
        return PF_OK;
    const cJSON *failure = NULL;
    PF_TRY(pf_parse_checked(pf_http_member(line, "error"), &request->arena, &failure,
                            &request->error));
    pf_error_set(&request->error, pf_rpc_status_of(pf_get_int(failure, "code", 0)),
                 pf_get_string(pf_get(failure, "data"), "field", NULL), "%s",
                 pf_get_string(failure, "message", ""));
    return request->error.status;
}

static pf_status call_in_turn(pf_http_request *request, const pf_transport *transport,
                              const char *more) {
    PF_TRY(pf_http_open_session(request, transport));
    request->more_params = more;
    pf_list_add(&request->http->waiting_calls, &request->link);
    pf_http_wake(request->http);
    return PF_OK;
}

static void end_turn(pf_http *http) {
    http->running_calls--;
    pf_http_wake(http);
}

void pf_http_start_calls(pf_http *http) {
    for (int free_turns = pf_http_turns(http) - http->running_calls;
         free_turns > 0 && http->waiting_calls.first; free_turns--) {
        pf_link *link = pf_list_take(&http->waiting_calls);
        pf_http_request *request = PF_OWNER(link, pf_http_request, link);
        http->running_calls++;
        if (pf_http_check_running(request) != PF_OK ||
            pf_http_call(request, request->more_params) != PF_OK) {
            end_turn(http);
            pf_http_fail(request);
        }
    }
}

// Makes a part of the body the whole of it.
static void keep_only(pf_buffer *body, pf_span part) {
    if (part.size)
        memmove(body->data, part.data, part.size);
    body->size = part.size;
    pf_buffer_putc(body, '\n');
}

// Leaves the result in the body, or else replies with the error.
static bool take_result(pf_http_request *request, pf_buffer *line) {
    end_turn(request->http);
    request->body = *line;
    *line = (pf_buffer){0};
    pf_span result, whole = {request->body.data, request->body.size - 1};
    if (pf_http_read_reply(request, whole, &result) != PF_OK) {
        pf_http_fail(request);
        return false;
    }
    keep_only(&request->body, result);
    return true;
}

static void send_result(void *request, pf_buffer *line) {
    if (take_result(request, line))
        pf_http_reply(request, PF_HTTP_JSON);
}

pf_status pf_http_relay(pf_http_request *request) {
    static const pf_transport transport = {send_result};
    return call_in_turn(request, &transport, NULL);
}

static void send_file(void *context, pf_buffer *line) {
    pf_http_request *request = context;
    if (!take_result(request, line))
        return;
    pf_buffer *body = &request->body;
    keep_only(body, pf_http_member((pf_span){body->data, body->size - 1}, "replay"));
    pf_http_reply(request, PF_HTTP_JSON);
    char disposition[80];
    snprintf(disposition, sizeof disposition, "attachment; filename=\"replay-%" PRId64 ".json\"",
             pf_get_int(request->params, "id", 0));
    pf_http_header(request, "Content-Disposition", disposition);
}

pf_status pf_http_replay_file(pf_http_request *request) {
    static const pf_transport transport = {send_file};
    return call_in_turn(request, &transport, NULL);
}

// Beside --public, job.list would give a visitor the jobs of its address, which may be a proxy's.
static pf_status check_jobs_are_shown(pf_http_request *request) {
    if (!pf_server_config(request->http->server)->token_file)
        return PF_OK;
    return PF_FAIL(&request->error, PF_DENIED, NULL,
                   "jobs are private on a daemon with a token file: use job.get with your token");
}

pf_status pf_http_jobs(pf_http_request *request) {
    PF_TRY(check_jobs_are_shown(request));
    return pf_http_relay(request);
}

static pf_status unpack_report(pf_http_request *request, pf_arena *arena) {
    pf_buffer *body = &request->body;
    const cJSON *job = NULL;
    PF_TRY(pf_parse_checked((pf_span){body->data, body->size - 1}, arena, &job, &request->error));
    const char *report = pf_get_string(job, "report", NULL);
    if (!report)
        return PF_FAIL(&request->error, PF_NOT_FOUND, "job",
                       "job %" PRId64 " has no report; its state is %s", pf_get_int(job, "job", 0),
                       pf_get_string(job, "state", ""));
    body->size = 0;
    pf_buffer_puts(body, report);
    return PF_OK;
}

static void unpack_on_worker(pf_task *task, __attribute__((unused)) pf_renderer *renderer) {
    pf_arena arena = {0};
    unpack_report(task->context, &arena);
    pf_arena_free(&arena);
}

static void send_report(pf_task *task) {
    pf_http_request *request = task->context;
    if (request->error.status != PF_OK) {
        pf_http_fail(request);
        return;
    }
    pf_http_reply(request, "text/html; charset=utf-8");
    pf_http_header(request, "Content-Security-Policy", report_policy);
}

static void take_report(void *context, pf_buffer *line) {
    pf_http_request *request = context;
    if (take_result(request, line))
        pf_task_submit(request->http->server, PF_POOL_SPECTATORS, request->context);
}

pf_status pf_http_report(pf_http_request *request) {
    static const pf_transport transport = {take_report};
    PF_TRY(check_jobs_are_shown(request));
    pf_task *task = request->context = pf_arena_alloc(&request->arena, sizeof *task);
    if (!task)
        return PF_FAIL_MEMORY(&request->error);
    *task = (pf_task){unpack_on_worker, send_report, request};
    return call_in_turn(request, &transport, "\"report\":true");
}
