// The TCP listener and its connections, which server.c starts and stops.
#pragma once

#include "proto/scan.h"
#include "server/context.h"

typedef struct pf_listener pf_listener;

pf_status pf_listener_bind(pf_server *server, pf_error *error);
void pf_listener_close(pf_server *server);               // accepts and reads no more
bool pf_listener_hang_up(pf_server *server, bool force); // says whether every connection has gone
void pf_listener_keep_deadlines(pf_server *server);      // of WebSockets, once a second
void pf_listener_free(pf_listener *listener);

// Takes over a socket that has made the WebSocket handshake, with what has been read from it since.
void pf_listener_adopt(pf_server *server, int descriptor, const struct sockaddr *peer,
                       pf_span received);
