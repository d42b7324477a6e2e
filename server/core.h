// The daemon's state, which only the files at the top of server/ look into.
#pragma once

#include <stdatomic.h>

#include "server/context.h"
#include "server/list.h"
#include "server/roster.h"
#include "server/shares.h"

typedef struct pf_logger pf_logger;
typedef struct pf_workers pf_workers;
typedef struct pf_modules pf_modules;
typedef struct pf_listener pf_listener;
typedef struct pf_tokens pf_tokens;

struct pf_server {
    pf_config config;
    struct sockaddr_storage address;
    uv_loop_t loop;
    pf_logger *logger;
    pf_workers *workers;
    pf_shares shares;
    pf_modules *modules;
    pf_listener *listener;
    pf_roster roster;
    pf_tokens *tokens; // NULL without a token file

    void *clients;                   // a search tree, by key
    uint64_t used[PF_CLIENT_LIMITS]; // by all clients together
    pf_list sessions, due_sessions;
    size_t unsent_bytes;
    pf_list spare_calls;
    size_t spare_call_count;
    uint64_t requests, errors;

    size_t holds;
    bool lost;
    atomic_bool stopping;
};
