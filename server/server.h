// The daemon, as the program runs it. Each file here uses only those before it, so read them in
// this order: limits, context, log, client, session, tokens, workers, shares, call, module,
// dispatch, connection, server. The modules (access, info and the folders) stand on those up to
// dispatch.
#pragma once

#include "server/context.h"

// Starts every module and listens.
pf_status pf_server_open(const pf_config *config, pf_server **server, pf_error *error);

// Serves until SIGINT, SIGTERM or pf_server_stop; then finishes what is pending and frees all.
// False means that something could not be stored where the next start will find it.
bool pf_server_run(pf_server *server);

// Begins to stop.
void pf_server_stop(pf_server *server);
