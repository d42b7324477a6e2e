// Who is calling, and how much of the daemon they are using. A client is a token's name, or else
// an address. On a daemon with neither a token file nor --public, every client is an admin.
#pragma once

#include "server/shares.h"

// The name that the client's token stands for, or NULL without one.
const char *pf_client_name(const pf_client *client);

// "token NAME" or "address ADDRESS": for the log, and for telling whose something is.
const char *pf_client_key(const pf_client *client);

// Whether the client may do everything. Limits for each client do not bind an admin.
bool pf_client_is_admin(const pf_client *client);

// Its daemon, and its account of processor time.
pf_server *pf_client_server(const pf_client *client);
pf_share *pf_client_share(pf_client *client);

// Writes who it is and what it is using into an open object.
void pf_client_write(const pf_client *client, pf_json *json);

// Calls `visit` for every client, in the order of their keys. It must release none.
void pf_clients_visit(pf_server *server, void (*visit)(pf_client *client, void *context),
                      void *context);

// Keep a client alive beyond its call.
pf_client *pf_client_retain(pf_client *client);
void pf_client_release(pf_client *client);

// Counts `amount` against one of the PF_LIMIT_CLIENT_ limits, and against the whole daemon's limit
// of that kind if it has one, or refuses. Stored bytes are counted by db/, not here.
pf_status pf_client_take(pf_client *client, pf_limit limit, uint64_t amount, pf_error *error);

// Counts what is already there and cannot be refused.
void pf_client_force(pf_client *client, pf_limit limit, uint64_t amount);

// Gives back what was counted.
void pf_client_give(pf_client *client, pf_limit limit, uint64_t amount);

// Changes the memory counted for one thing from `*charged` to `bytes`, or refuses to raise it.
pf_status pf_client_charge(pf_client *client, size_t *charged, size_t bytes, pf_error *error);

// The same for memory that is already in use, or is being given back.
void pf_client_settle(pf_client *client, size_t *charged, size_t bytes);

// Whether what could not be refused has taken the client, or the daemon, past its limit.
bool pf_client_is_short_of_memory(const pf_client *client);

// A reference to the client with a token's name, or else with an address; NULL without memory.
pf_client *pf_client_find(pf_server *server, const char *name, const char *address);
void pf_client_set_admin(pf_client *client, bool admin);
