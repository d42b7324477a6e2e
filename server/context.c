#include "server/context.h"

#include "ai/batch/batch.h"
#include "server/core.h"

enum { DEFAULT_PORT = 6510, DEFAULT_HTTP_PORT = 6511 };

pf_config pf_config_default(void) {
    pf_config config = {
        .host = "127.0.0.1",
        .port = DEFAULT_PORT,
        .http_port = DEFAULT_HTTP_PORT,
        .db = "playfield.db",
        .threads = pf_processors(),
    };
    for (pf_limit limit = 0; limit < PF_LIMITS; limit++)
        config.limits[limit] = pf_limit_describe(limit)->initial;
    return config;
}

pf_config *pf_server_config(pf_server *server) {
    return &server->config;
}

uv_loop_t *pf_server_loop(pf_server *server) {
    return &server->loop;
}

struct sockaddr_storage pf_server_address(const pf_server *server, int port) {
    struct sockaddr_storage address = server->address;
    uint16_t wire_port = htons((uint16_t)port); // it lies in the same place for IPv6
    memcpy((char *)&address + offsetof(struct sockaddr_in, sin_port), &wire_port, sizeof wire_port);
    return address;
}

bool pf_server_is_stopping(const pf_server *server) {
    return atomic_load_explicit(&server->stopping, memory_order_relaxed);
}

void pf_server_note_loss(pf_server *server) {
    server->lost = true;
}

void pf_server_hold(pf_server *server) {
    server->holds++;
}

void pf_server_release(pf_server *server) {
    server->holds--;
}
