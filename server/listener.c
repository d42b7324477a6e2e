// The protocol's port: accepting connections, taking over WebSockets, and closing them all.
#include <stdlib.h>
#include <unistd.h>

#include "server/connection.h"
#include "server/core.h"

enum { ACCEPT_BACKLOG = 4096 };

static void on_connection(uv_stream_t *socket, int status) {
    pf_listener *listener = (pf_listener *)socket;
    pf_server *server = listener->server;
    pf_connection *c = status == 0 ? pf_connection_add(listener) : NULL;
    struct sockaddr_storage peer;
    if (!c) {
        pf_log(server, "accept", "cannot accept a connection: %s",
               uv_strerror(status ? status : UV_ENOMEM));
    } else if (uv_accept(socket, (uv_stream_t *)&c->socket) != 0 ||
               uv_tcp_getpeername(&c->socket, (struct sockaddr *)&peer, &(int){sizeof peer}) != 0) {
        pf_connection_hang_up(c);
    } else {
        c->proxied = pf_proxies_trust(&server->config.proxies, (struct sockaddr *)&peer);
        pf_connection_welcome(c, (struct sockaddr *)&peer, (pf_span){0});
    }
}

void pf_listener_adopt(pf_server *server, int descriptor, const struct sockaddr *peer,
                       pf_span received) {
    pf_connection *c = pf_server_is_stopping(server) ? NULL : pf_connection_add(server->listener);
    bool opened = c && uv_tcp_open(&c->socket, descriptor) == 0;
    if (!opened)
        close(descriptor);
    if (opened && (c->websocket = pf_websocket_create(c->lines.max_size)))
        pf_connection_welcome(c, peer, received);
    else if (c)
        pf_connection_hang_up(c);
}

pf_status pf_listener_bind(pf_server *server, pf_error *error) {
    pf_listener *listener = server->listener = calloc(1, sizeof *listener);
    if (!listener)
        return PF_FAIL_MEMORY(error);
    listener->server = server;
    uv_idle_init(&server->loop, &listener->turns);
    uv_timer_init(&server->loop, &listener->probes);
    listener->turns.data = listener->probes.data = listener;
    uv_tcp_init(&server->loop, &listener->socket);
    pf_config *config = &server->config;
    struct sockaddr_storage address = pf_server_address(server, config->port);
    struct sockaddr *name = (struct sockaddr *)&address;
    int failure = uv_tcp_bind(&listener->socket, name, 0);
    if (!failure)
        failure = uv_listen((uv_stream_t *)&listener->socket, ACCEPT_BACKLOG, on_connection);
    if (!failure)
        failure = uv_tcp_getsockname(&listener->socket, name, &(int){sizeof address});
    if (failure)
        return PF_FAIL(error, PF_IO, "port", "cannot listen on %s port %d: %s%s", config->host,
                       config->port, uv_strerror(failure),
                       failure == UV_EADDRINUSE ? "; choose another with --port" : "");
    config->port = ntohs(((struct sockaddr_in *)name)->sin_port); // in the same place for IPv6
    return PF_OK;
}

void pf_listener_close(pf_server *server) {
    pf_listener *listener = server->listener;
    if (!listener)
        return;
    uv_close((uv_handle_t *)&listener->socket, NULL);
    uv_close((uv_handle_t *)&listener->turns, NULL);
    uv_close((uv_handle_t *)&listener->probes, NULL);
    for (pf_link *link = listener->all.first; link; link = link->next)
        pf_connection_end(PF_OWNER(link, pf_connection, link));
}

bool pf_listener_hang_up(pf_server *server, bool force) {
    if (!server->listener)
        return true;
    for (pf_link *link = server->listener->all.first; force && link; link = link->next)
        pf_connection_hang_up(PF_OWNER(link, pf_connection, link));
    return !server->listener->all.first;
}

void pf_listener_keep_deadlines(pf_server *server) {
    for (pf_link *link = server->listener->all.first; link; link = link->next)
        pf_connection_keep_deadlines(PF_OWNER(link, pf_connection, link));
}

void pf_listener_free(pf_listener *listener) {
    free(listener);
}
