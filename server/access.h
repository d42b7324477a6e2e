// Who may play under which name: the tokens of a running daemon.
#pragma once

#include "server/context.h"

// Reads the token file, or reads it again; a failure keeps the tokens as they were.
pf_status pf_access_load(pf_server *server, pf_error *error);

// Whether a name belongs to a token, so that nobody else may play under it.
bool pf_access_is_reserved(const pf_server *server, const char *name);
