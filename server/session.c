// A session's identity, output and accounts. Its requests are in dispatch.c.
#include "server/session.h"

#include <stdio.h>
#include <stdlib.h>

#include "proto/rpc.h"
#include "server/core.h"

enum {
    GATHER_BYTES = 32 * 1024, // a larger message is written from where it was made
    KEEP_BYTES = 16 * 1024,   // a larger gathering buffer is not kept while it is empty
    UNSENT_SHARE = 4,         // when a quarter of all memory is unsent, slow readers get no more
};

// One IPv6 subscriber has a whole /64, so that counts as one address.
static void name_address(const struct sockaddr *address, char name[PF_ADDRESS_SIZE]) {
    if (address->sa_family != AF_INET6) {
        uv_ip4_name((const struct sockaddr_in *)address, name, PF_ADDRESS_SIZE);
        return;
    }
    struct sockaddr_in6 network = *(const struct sockaddr_in6 *)address;
    uint8_t *bytes = network.sin6_addr.s6_addr;
    if (IN6_IS_ADDR_V4MAPPED(&network.sin6_addr)) {
        uv_inet_ntop(AF_INET, bytes + 12, name, PF_ADDRESS_SIZE);
        return;
    }
    if (!IN6_IS_ADDR_LOOPBACK(&network.sin6_addr))
        memset(bytes + 8, 0, 8);
    uv_ip6_name(&network, name, PF_ADDRESS_SIZE);
}

pf_status pf_session_open(pf_server *server, const struct sockaddr *address,
                          const pf_transport *transport, void *context, pf_session **session,
                          pf_error *error) {
    pf_session *opened = malloc(sizeof *opened);
    if (!opened)
        return PF_FAIL_MEMORY(error);
    *opened = (pf_session){server, .address = "none", .transport = transport, .context = context};
    if (address)
        name_address(address, opened->address);
    pf_client *client = opened->client = pf_client_find(server, NULL, opened->address);
    if (client && !address)
        pf_client_set_admin(client, true);
    pf_status status = client ? pf_client_take(client, PF_LIMIT_CLIENT_CONNECTIONS, 1, error)
                              : PF_FAIL_MEMORY(error);
    if (status != PF_OK) {
        pf_client_release(client);
        free(opened);
        return status;
    }
    pf_list_add(&server->sessions, &opened->link);
    *session = opened;
    return PF_OK;
}

static void run_hook(pf_link *link) {
    pf_hook *hook = PF_OWNER(link, pf_hook, link);
    hook->run(hook);
}

void pf_session_close(pf_session *session) {
    pf_server *server = session->server;
    session->transport = NULL;
    pf_buffer_free(&session->out);
    pf_session_set_unsent(session, 0);
    pf_session_set_input(session, 0);
    pf_client_give(session->client, PF_LIMIT_CLIENT_CONNECTIONS, 1);
    pf_list_remove(&server->sessions, &session->link);
    pf_list_remove(&server->due_sessions, &session->due_link);
    pf_session_begin_wait(session);
    for (pf_link *link; (link = pf_list_take(&session->on_drain));)
        run_hook(link);
    for (pf_link *link; (link = pf_list_take(&session->on_close));)
        run_hook(link);
    pf_session_end_wait(session);
}

static void mark_due(pf_session *session) {
    pf_list *due = &session->server->due_sessions;
    if (session->transport && !pf_list_has(due, &session->due_link))
        pf_list_add(due, &session->due_link);
}

void pf_session_begin_wait(pf_session *session) {
    session->waiting++;
}

void pf_session_end_wait(pf_session *session) {
    mark_due(session);
    if (--session->waiting || session->transport)
        return;
    pf_client_release(session->client);
    free(session);
}

static void settle(pf_session *session) {
    pf_client_settle(session->client, &session->charged_bytes,
                     session->unsent + session->input_bytes);
}

void pf_session_set_unsent(pf_session *session, size_t bytes) {
    session->server->unsent_bytes += bytes - session->unsent;
    session->unsent = bytes;
    settle(session);
    mark_due(session);
}

void pf_session_promise(pf_session *session, size_t *promised, size_t bytes) {
    session->promised += bytes - *promised;
    *promised = bytes;
    mark_due(session);
}

void pf_session_set_input(pf_session *session, size_t bytes) {
    if (bytes == session->input_bytes)
        return;
    session->input_bytes = bytes;
    settle(session);
}

pf_status pf_session_set_client(pf_session *session, pf_client *client, pf_error *error) {
    pf_limit connections = PF_LIMIT_CLIENT_CONNECTIONS;
    pf_client_give(session->client, connections, 1);
    if (!error) {
        pf_client_force(client, connections, 1);
    } else if (pf_client_take(client, connections, 1, error) != PF_OK) {
        pf_client_force(session->client, connections, 1);
        pf_client_release(client);
        return PF_LIMIT;
    }
    pf_client_settle(session->client, &session->charged_bytes, 0);
    pf_client_release(session->client);
    session->client = client;
    settle(session);
    return PF_OK;
}

pf_status pf_session_set_address(pf_session *session, const struct sockaddr *address,
                                 pf_error *error) {
    name_address(address, session->address);
    pf_client *client = pf_client_find(session->server, NULL, session->address);
    return client ? pf_session_set_client(session, client, error) : PF_FAIL_MEMORY(error);
}

bool pf_session_is_backed_up(const pf_session *session) {
    const pf_server *server = session->server;
    const uint64_t *limits = server->config.limits;
    if (!session->transport)
        return false;
    if (pf_session_backlog(session) >= limits[PF_LIMIT_UNSENT_BYTES])
        return true;
    return session->unsent &&
           (server->unsent_bytes > limits[PF_LIMIT_MEMORY_BYTES] / UNSENT_SHARE ||
            pf_client_is_short_of_memory(session->client));
}

static void write_out(pf_session *session, pf_buffer *bytes) {
    if (bytes->size)
        session->transport->write(session->context, bytes);
    bytes->size = 0;
}

void pf_session_send(pf_session *session, pf_buffer *message) {
    if (!session->transport) {
        message->size = 0;
        return;
    }
    mark_due(session);
    if (session->transport->wrap)
        session->transport->wrap(session->context, message);
    if (message->size < GATHER_BYTES && pf_buffer_reserve(&session->out, message->size)) {
        pf_buffer_add(&session->out, message->data, message->size);
        message->size = 0;
        if (session->out.size < 2 * GATHER_BYTES)
            return;
    }
    write_out(session, &session->out);
    write_out(session, message);
}

void pf_session_send_error(pf_session *session, int code, const pf_error *error) {
    pf_buffer line = {0};
    pf_rpc_write_error(&line, (pf_span){0}, code, error);
    session->server->errors++;
    if (!line.failed)
        pf_session_send(session, &line);
    pf_buffer_free(&line);
}

void pf_session_flush(pf_session *session) {
    write_out(session, &session->out);
    if (session->out.capacity > KEEP_BYTES || session->out.failed)
        pf_buffer_free(&session->out);
}

void pf_sessions_flush(pf_server *server) {
    for (pf_link *due; (due = pf_list_take(&server->due_sessions));) {
        pf_session *session = PF_OWNER(due, pf_session, due_link);
        pf_session_flush(session);
        while (session->on_drain.first && !pf_session_is_backed_up(session))
            run_hook(pf_list_take(&session->on_drain));
        if (session->transport->wake)
            session->transport->wake(session->context);
    }
}
