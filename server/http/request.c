// One request's session, its pauses, and its reply with the headers that every reply has.
#include <stdlib.h>
#include <strings.h>

#include "proto/rpc.h"
#include "server/http/http.h"

static const char *const usual_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
     "require-trusted-types-for 'script'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "no-referrer"},
    {"Cache-Control", "no-cache"},
};

const char *pf_http_asked(const pf_http_request *request, const char *name) {
    const char *value = MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}

// Of several headers, the last is the nearest proxy's.
static enum MHD_Result note_forwarded(void *last, __attribute__((unused)) enum MHD_ValueKind kind,
                                      const char *name, const char *value) {
    if (value && strcasecmp(name, "X-Forwarded-For") == 0)
        *(const char **)last = value;
    return MHD_YES;
}

struct sockaddr_storage pf_http_visitor(const pf_http_request *request) {
    const struct sockaddr *address =
        MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr;
    struct sockaddr_storage visitor = {0};
    const char *forwarded = "";
    memcpy(&visitor, address,
           address->sa_family == AF_INET ? sizeof(struct sockaddr_in)
                                         : sizeof(struct sockaddr_in6));
    MHD_get_connection_values(request->connection, MHD_HEADER_KIND, note_forwarded,
                              (void *)&forwarded);
    pf_proxies_follow(&pf_server_config(request->http->server)->proxies, forwarded, &visitor);
    return visitor;
}

pf_status pf_http_open_session(pf_http_request *request, const pf_transport *transport) {
    struct sockaddr_storage visitor = pf_http_visitor(request);
    PF_TRY(pf_session_open(request->http->server, (struct sockaddr *)&visitor, transport, request,
                           &request->session, &request->error));
    // Taking nothing fails just when the visitor, or the daemon, is past its limit already.
    return pf_client_take(request->session->client, PF_LIMIT_CLIENT_MEMORY_BYTES, 0,
                          &request->error);
}

pf_status pf_http_check_running(pf_http_request *request) {
    if (pf_server_is_stopping(request->http->server))
        return PF_FAIL(&request->error, PF_STOPPED, NULL, "the daemon is stopping");
    return PF_OK;
}

void pf_http_pause(pf_http_request *request) {
    request->paused = true;
    pf_server_hold(request->http->server);
    MHD_suspend_connection(request->connection);
}

void pf_http_resume(pf_http_request *request) {
    if (!request->paused)
        return;
    request->paused = false;
    MHD_resume_connection(request->connection);
    pf_http_wake(request->http);
    pf_server_release(request->http->server);
}

void pf_http_header(pf_http_request *request, const char *name, const char *value) {
    if (!request->response)
        return;
    const char *old = MHD_get_response_header(request->response, name);
    if (old)
        MHD_del_response_header(request->response, name, old);
    MHD_add_response_header(request->response, name, value);
}

void pf_http_respond(pf_http_request *request, unsigned status, const char *type,
                     struct MHD_Response *response) {
    request->status = status;
    request->response = response;
    pf_http_header(request, "Content-Type", type);
    for (size_t i = 0; i < PF_COUNT(usual_headers); i++)
        pf_http_header(request, usual_headers[i][0], usual_headers[i][1]);
    pf_http_resume(request);
}

void pf_http_reply(pf_http_request *request, const char *type) {
    pf_buffer *body = &request->body;
    if (request->session)
        pf_session_set_unsent(request->session, body->capacity);
    pf_http_respond(request, MHD_HTTP_OK, type,
                    body->failed ? NULL
                                 : MHD_create_response_from_buffer(body->size, body->data,
                                                                   MHD_RESPMEM_PERSISTENT));
}

static unsigned status_of(pf_status status) {
    switch (status) {
    case PF_INVALID:
        return MHD_HTTP_BAD_REQUEST;
    case PF_NOT_FOUND:
        return MHD_HTTP_NOT_FOUND;
    case PF_REFUSED:
        return MHD_HTTP_CONFLICT;
    case PF_DENIED:
        return MHD_HTTP_FORBIDDEN;
    case PF_LIMIT:
        return MHD_HTTP_TOO_MANY_REQUESTS;
    default:
        return MHD_HTTP_SERVICE_UNAVAILABLE;
    }
}

void pf_http_fail(pf_http_request *request) {
    const pf_error *error = &request->error;
    pf_buffer line = {0};
    pf_rpc_write_error(&line, (pf_span){0}, pf_rpc_code_of(error->status), error);
    pf_buffer_free(&request->body);
    request->body.failed = line.failed;
    if (!line.failed) {
        pf_span object = pf_http_member((pf_span){line.data, line.size - 1}, "error");
        pf_buffer_printf(&request->body, "{\"error\":%.*s}\n", (int)object.size, object.data);
    }
    pf_buffer_free(&line);
    pf_http_reply(request, PF_HTTP_JSON);
    request->status = status_of(error->status);
    request->http->errors++;
}

void pf_http_request_free(pf_http_request *request) {
    if (request->session)
        pf_session_close(request->session);
    if (request->finish)
        request->finish(request);
    if (request->response)
        MHD_destroy_response(request->response);
    pf_buffer_free(&request->body);
    pf_arena_free(&request->arena);
    free(request);
}
