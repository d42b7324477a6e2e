// An outside agent at the other end of an inherited socket; docs/own-policy.md has the exchange.
#pragma once

#include <pthread.h>

#include "ai/batch/match.h"
#include "clients/cli/command.h"

typedef struct {
    pf_agent agent;
    const pf_args *args;
    int socket;
    pthread_mutex_t turn; // one question at a time
} pf_socket_agent;

// --agent-fd N and --agent-observe KIND.
extern const pf_flag pf_agent_flags[];

// Sets up the agent of --agent-fd. `*agent` points into `room`, or is NULL without that flag.
pf_status pf_socket_agent_open(const pf_args *args, pf_socket_agent *room, pf_agent **agent,
                               pf_error *error);
