// libmicrohttpd in the libuv loop: listening, the limit on connections, and stopping.
#include <errno.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/http/http.h"
#include "server/module.h"

enum {
    MAX_CONNECTIONS = 512,
    DESCRIPTOR_SHARE = 4,   // and no more than a quarter of all descriptors
    SPARE_CONNECTIONS = 32, // for those that are being closed or refused
    SILENCE_SECONDS = 30,   // a connection that neither sends nor reads for this long is closed
    HEAD_BYTES = 32 * 1024, // for a request's line and headers, and the reply's
    FAREWELL_RUNS = 4,      // to send the last replies, without waiting for any reader
};

typedef struct {
    pf_link link;
    int socket;
    bool evicted; // it no longer counts
} connection;

static void run(void *context);

static void on_soon(uv_idle_t *handle) {
    run(handle->data);
}

static void on_ready(uv_poll_t *handle, __attribute__((unused)) int status,
                     __attribute__((unused)) int events) {
    run(handle->data);
}

void pf_http_wake(pf_http *http) {
    uv_idle_start(&http->soon, on_soon);
}

static void run(void *context) {
    pf_http *http = context;
    uv_idle_stop(&http->soon);
    MHD_run(http->daemon);
    pf_http_start_calls(http);
    MHD_UNSIGNED_LONG_LONG delay_ms = 0;
    if (MHD_get_timeout(http->daemon, &delay_ms) != MHD_YES)
        pf_alarm_stop(http->timeout);
    else if (delay_ms == 0)
        pf_http_wake(http);
    else
        pf_alarm_set(&http->timeout, http->server, delay_ms, run, http);
}

int pf_http_socket(struct MHD_Connection *of) {
    return MHD_get_connection_info(of, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static connection *connection_of(struct MHD_Connection *of) {
    return MHD_get_connection_info(of, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

// Silent connections, half-sent requests and unread replies make way for new visitors.
static void evict_idlest(pf_http *http) {
    pf_link *link = pf_list_take(&http->idle_connections);
    if (!link)
        return;
    connection *idlest = PF_OWNER(link, connection, link);
    idlest->evicted = true;
    http->connections--;
    shutdown(idlest->socket, SHUT_RDWR);
}

static void on_connection(void *context, struct MHD_Connection *of, void **own,
                          enum MHD_ConnectionNotificationCode code) {
    pf_http *http = context;
    connection *c = *own;
    if (code == MHD_CONNECTION_NOTIFY_STARTED && (c = *own = malloc(sizeof *c))) {
        *c = (connection){.socket = pf_http_socket(of)};
        if (++http->connections > http->max_connections)
            evict_idlest(http);
        pf_list_add(&http->idle_connections, &c->link);
    } else if (c) {
        pf_list_remove(&http->idle_connections, &c->link);
        http->connections -= !c->evicted;
        free(c);
    }
}

static void mark_idle(pf_http *http, connection *c) {
    pf_list_remove(&http->idle_connections, &c->link);
    if (!c->evicted)
        pf_list_add(&http->idle_connections, &c->link);
}

static bool has_body(const pf_http_request *request) {
    const char *length = pf_http_asked(request, "Content-Length");
    return (*length && strcmp(length, "0") != 0) || *pf_http_asked(request, "Transfer-Encoding");
}

// A reply that is made here, before the request has been read to its end, closes the connection.
static void screen(pf_http_request *request, const char *verb) {
    pf_http *http = request->http;
    pf_error *error = &request->error;
    request->head_only = strcmp(verb, "HEAD") == 0;
    bool reads = request->head_only || strcmp(verb, "GET") == 0;
    if (!reads)
        pf_error_set(error, PF_REFUSED, NULL, "the HTTP side only reads: use GET, not %s", verb);
    else if (has_body(request))
        pf_error_set(error, PF_INVALID, NULL, "a request has no body: parameters go in the query");
    else if (http->connections > http->max_connections)
        pf_error_set(error, PF_LIMIT, NULL, "all %zu HTTP connections are in use",
                     http->max_connections);
    else
        return;
    pf_http_fail(request);
    if (!reads) {
        request->status = MHD_HTTP_METHOD_NOT_ALLOWED;
        pf_http_header(request, "Allow", "GET, HEAD");
    }
}

// Called when the headers have come, when the whole request has, and after a pause.
static enum MHD_Result on_request(void *context, struct MHD_Connection *of, const char *path,
                                  const char *verb, __attribute__((unused)) const char *version,
                                  __attribute__((unused)) const char *upload,
                                  __attribute__((unused)) size_t *upload_size, void **own) {
    pf_http *http = context;
    pf_http_request *request = *own;
    if (!request) {
        connection *c = connection_of(of);
        if (!c || !(request = *own = malloc(sizeof *request)))
            return MHD_NO;
        *request = (pf_http_request){.http = http, .connection = of, .path = path};
        pf_list_remove(&http->idle_connections, &c->link);
        http->requests++;
        screen(request, verb);
    } else if (!request->status) {
        if (pf_http_dispatch(request) != PF_OK)
            pf_http_fail(request);
        else if (!request->status)
            pf_http_pause(request);
    }
    if (!request->status)
        return MHD_YES;
    if (!request->streams)
        mark_idle(http, connection_of(of));
    return request->response ? MHD_queue_response(of, request->status, request->response) : MHD_NO;
}

static void on_completed(void *context, struct MHD_Connection *of, void **own,
                         __attribute__((unused)) enum MHD_RequestTerminationCode code) {
    pf_http *http = context;
    if (!*own)
        return;
    pf_http_request_free(*own);
    *own = NULL;
    mark_idle(http, connection_of(of));
}

// The socket is made here because libmicrohttpd does not say why it could not listen.
static pf_status open_socket(pf_server *server, int *opened, pf_error *error) {
    pf_config *config = pf_server_config(server);
    struct sockaddr_storage address = pf_server_address(server, config->http_port);
    struct sockaddr *name = (struct sockaddr *)&address;
    int fd = socket(address.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(fd, name, sizeof address) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, name, &(socklen_t){sizeof address}) != 0) {
        int failure = errno;
        if (fd >= 0)
            close(fd);
        return PF_FAIL(error, PF_IO, "http-port", "cannot serve HTTP on %s port %d: %s%s",
                       config->host, config->http_port, uv_strerror(-failure),
                       failure == EADDRINUSE ? "; choose another with --http-port, or --no-http"
                                             : "");
    }
    config->http_port = ntohs(((struct sockaddr_in *)name)->sin_port); // the same place for IPv6
    *opened = fd;
    return PF_OK;
}

static size_t fit_connections(void) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 &&
        files.rlim_cur / DESCRIPTOR_SHARE < MAX_CONNECTIONS)
        return files.rlim_cur / DESCRIPTOR_SHARE;
    return MAX_CONNECTIONS;
}

static pf_status start(pf_server *server, void *state, pf_error *error) {
    pf_http *http = state;
    if (pf_server_config(server)->http_port < 0)
        return PF_OK;
    int fd = -1;
    PF_TRY(open_socket(server, &fd, error));
    http->server = server;
    http->max_connections = fit_connections();
    // clang-format off
    http->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_ALLOW_UPGRADE, 0, NULL, NULL, on_request, http,
        MHD_OPTION_LISTEN_SOCKET, fd,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, http,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, http,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)http->max_connections + SPARE_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENCE_SECONDS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEAD_BYTES,
        MHD_OPTION_END);
    // clang-format on
    if (!http->daemon)
        return PF_FAIL(error, PF_NO_MEMORY, NULL,
                       "cannot start HTTP: out of memory or descriptors");
    uv_loop_t *loop = pf_server_loop(server);
    uv_idle_init(loop, &http->soon);
    uv_poll_init(loop, &http->ready,
                 MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    http->soon.data = http->ready.data = http;
    uv_poll_start(&http->ready, UV_READABLE, on_ready);
    return PF_OK;
}

static void drain(__attribute__((unused)) pf_server *server, void *state) {
    pf_http *http = state;
    if (!http->daemon)
        return;
    close(MHD_quiesce_daemon(http->daemon));
    pf_http_end_streams(http);
}

static void stop(__attribute__((unused)) pf_server *server, void *state) {
    pf_http *http = state;
    if (!http->daemon)
        return;
    for (int i = 0; i < FAREWELL_RUNS; i++)
        MHD_run(http->daemon);
    uv_close((uv_handle_t *)&http->ready, NULL);
    MHD_stop_daemon(http->daemon);
    uv_close((uv_handle_t *)&http->soon, NULL);
    pf_alarm_clear(&http->timeout);
    pf_alarm_clear(&http->cursor_expiry);
    pf_http_free_cursors(http);
}

static void measure(__attribute__((unused)) pf_server *server, void *state, const pf_meter *meter) {
    const pf_http *http = state;
    pf_meter_add(meter, "http_connections", "Open HTTP connections.", http->connections);
    pf_meter_add(meter, "http_streams", "Live games being sent over HTTP.", http->stream_count);
    pf_meter_add(meter, "http_films", "Replays and demos kept for seeking.", http->cursor_count);
    pf_meter_add(meter, "http_requests_total", "HTTP requests received.", http->requests);
    pf_meter_add(meter, "http_errors_total", "HTTP requests that failed.", http->errors);
}

const pf_module pf_module_http = {NULL, sizeof(pf_http), start, drain, stop, measure};
