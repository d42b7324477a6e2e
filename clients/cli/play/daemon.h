// The daemon that hosts a person's game: the one at --connect, or else a private one for --db.
#pragma once

#include <sys/types.h>

#include "clients/cli/remote/remote.h"

typedef struct {
    pf_remote remote;
    pid_t daemon; // the private one, or 0
} pf_play_daemon;

// Connects, having started a private daemon if need be. Close it even after a failure.
pf_status pf_play_daemon_open(pf_play_daemon *host, const pf_args *args, pf_error *error);

// Disconnects, and waits for a private daemon to store what is pending and end.
void pf_play_daemon_close(pf_play_daemon *host);
