// Who may play under which name: the tokens of a running daemon.
#pragma once

#include "server/context.h"
#include "server/roster.h"

// Reads the token file, or reads it again; a failure keeps the tokens as they were.
pf_status pf_access_load(pf_server *server, pf_error *error);

// Gives every session the rights that its token has now.
void pf_access_review(pf_server *server);

// The names that are claimed or banned.
pf_roster *pf_access_roster(pf_server *server);

// Whether a name is in the token file.
bool pf_access_is_listed(const pf_server *server, const char *name);

bool pf_access_is_banned(const pf_server *server, const char *name);

// Whether a name belongs to a token or is banned, so that nobody else may play under it.
bool pf_access_is_reserved(const pf_server *server, const char *name);
