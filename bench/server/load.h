// One load generator for both servers: a thread that keeps requests in flight on many connections.
#pragma once

#include <sys/types.h>

#include "clients/cli/remote/remote.h"

enum { LOAD_CONNECTIONS = 50, LOAD_REQUEST_SIZE = 256 };

typedef struct {
    pid_t server;
    pf_remote connections[LOAD_CONNECTIONS];
    char requests[LOAD_CONNECTIONS][LOAD_REQUEST_SIZE]; // what each connection asks, over and over
    size_t reply_lines;
    const char *failure; // bytes that only a failed reply holds
} load_target;

typedef struct {
    double a_second;           // replies, by the clock on the wall
    double a_processor_second; // and by the server's own processor time
} load_rate;

// Has each connection send `depth` requests at once and wait for their replies, again and again.
load_rate load_run(const load_target *target, size_t depth, double seconds);
