// Starts the real daemon as a child process, on free loopback ports, for tests and benchmarks.
#pragma once

#include <sys/types.h>

#include "clients/cli/remote/remote.h"

typedef struct {
    pid_t pid; // 0 when it is not running
    int port, http_port;
    char address[32]; // for pf_remote_open and --connect
    char folder[64];  // a temporary one, which holds the two files below
    char db[96], log[96];
} test_daemon;

// Runs `PROGRAM serve` with `flags`, which end with NULL and may be NULL, and waits until it is
// ready. A zeroed daemon gets a new folder; one that has run before keeps its database. The
// daemon is killed if the calling thread ends first. If it does not start, the error has its log.
pf_status launch_start(test_daemon *daemon, const char *program, const char *const *flags,
                       pf_error *error);

// Makes the folder ahead of the first start, for files that the daemon is to find there.
pf_status launch_prepare(test_daemon *daemon, pf_error *error);

// Sends a signal and waits for the end. Gives the exit status, or 128 plus the fatal signal.
int launch_signal(test_daemon *daemon, int signal);

// Appends all that the daemon has written to standard error.
void launch_read_log(const test_daemon *daemon, pf_buffer *out);

// The daemon's resident memory, and the number of its open descriptors.
size_t launch_resident_bytes(const test_daemon *daemon);
size_t launch_descriptors(const test_daemon *daemon);

// Kills the daemon if it is running, and removes its folder.
void launch_remove(test_daemon *daemon);
