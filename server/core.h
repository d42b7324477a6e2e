// What the files at the top of server/ share, and nobody else needs: each part's state, and how
// server.c starts and stops it.
#pragma once

#include <stdatomic.h>

#include "server/family.h"
#include "server/list.h"

typedef struct pf_logger pf_logger;
typedef struct pf_workers pf_workers;
typedef struct pf_families pf_families;
typedef struct pf_listener pf_listener;
typedef struct pf_tokens pf_tokens;

struct pf_server {
    pf_config config;
    struct sockaddr_storage address;
    uv_loop_t loop;
    pf_logger *logger;
    pf_workers *workers;
    pf_families *families;
    pf_listener *listener;
    pf_tokens *tokens; // NULL without a token file

    void *clients;                   // a search tree, by key
    uint64_t used[PF_CLIENT_LIMITS]; // by all clients together
    pf_list sessions, due_sessions;
    size_t unsent_bytes;
    pf_list spare_calls;
    size_t spare_call_count;
    uint64_t requests, errors;

    size_t holds;
    atomic_bool stopping;
};

// A method with the state of its family.
typedef struct {
    const pf_method *method;
    void *state;
} pf_route;

pf_logger *pf_logger_create(void);
void pf_logger_tally(pf_server *server); // logs what was only counted
void pf_logger_free(pf_logger *logger);

pf_status pf_workers_start(pf_server *server, pf_error *error);
void pf_workers_stop(pf_server *server);
void pf_workers_free(pf_workers *workers);

pf_status pf_families_start(pf_server *server, pf_error *error);
pf_status pf_families_find(const pf_server *server, const char *name, pf_route *route,
                           pf_error *error);
const pf_method *pf_families_method(const pf_server *server, size_t index); // NULL past the last
void pf_families_drain(pf_server *server);
void pf_families_stop(pf_server *server);
void pf_families_free(pf_families *families);

pf_status pf_listener_bind(pf_server *server, pf_error *error);
void pf_listener_close(pf_server *server);               // accepts and reads no more
bool pf_listener_hang_up(pf_server *server, bool force); // says whether every connection has gone
void pf_listener_probe(pf_server *server); // finds out which half-closed clients have gone
void pf_listener_free(pf_listener *listener);

// Reads the token file, or reads it again; a failure keeps the tokens as they were.
pf_status pf_access_load(pf_server *server, pf_error *error);

// A reference to the client with a token's name, or else with an address; NULL without memory.
pf_client *pf_client_find(pf_server *server, const char *name, const char *address);
void pf_client_set_admin(pf_client *client, bool admin);

void pf_sessions_flush(pf_server *server);
void pf_calls_free_spares(pf_server *server);
