// Clients, and the accounts of what each of them and all together are using.
#include "server/client.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

#include "db/entry.h"
#include "server/core.h"

static const char token_prefix[] = "token ";

struct pf_client {
    char key[sizeof token_prefix + PF_PLAYER_SIZE]; // first, so that a client compares as a string
    pf_server *server;
    size_t references;
    bool named, admin;
    uint64_t used[PF_CLIENT_LIMITS];
    pf_share share;
};

// The daemon's limit of the same kind as a client's, or PF_LIMITS.
static const pf_limit overall[PF_CLIENT_LIMITS] = {
    [PF_LIMIT_CLIENT_CONNECTIONS] = PF_LIMIT_CONNECTIONS,
    [PF_LIMIT_CLIENT_INSTANCES] = PF_LIMIT_INSTANCES,
    [PF_LIMIT_CLIENT_TIMED_GAMES] = PF_LIMIT_TIMED_GAMES,
    [PF_LIMIT_CLIENT_MEMORY_BYTES] = PF_LIMIT_MEMORY_BYTES,
    [PF_LIMIT_CLIENT_WAITING] = PF_LIMITS,
    [PF_LIMIT_CLIENT_JOBS] = PF_LIMIT_QUEUED_JOBS,
    [PF_LIMIT_CLIENT_STORED_BYTES] = PF_LIMITS,
};

static int compare(const void *a, const void *b) {
    return strcmp(a, b);
}

pf_client *pf_client_find(pf_server *server, const char *name, const char *address) {
    pf_client *client = calloc(1, sizeof *client);
    if (!client)
        return NULL;
    snprintf(client->key, sizeof client->key, "%s%s", name ? token_prefix : "address ",
             name ? name : address);
    client->server = server;
    client->share.client = client;
    client->named = name != NULL;
    client->admin = !server->config.token_file && !server->config.is_public;
    pf_client **entry = tsearch(client, &server->clients, compare);
    pf_client *found = entry ? *entry : NULL;
    if (found != client)
        free(client);
    return found ? pf_client_retain(found) : NULL;
}

void pf_client_set_admin(pf_client *client, bool admin) {
    client->admin = admin;
}

const char *pf_client_name(const pf_client *client) {
    return client->named ? client->key + strlen(token_prefix) : NULL;
}

const char *pf_client_key(const pf_client *client) {
    return client->key;
}

bool pf_client_is_admin(const pf_client *client) {
    return client->admin;
}

pf_server *pf_client_server(const pf_client *client) {
    return client->server;
}

pf_share *pf_client_share(pf_client *client) {
    return &client->share;
}

void pf_client_write(const pf_client *client, pf_json *json) {
    pf_json_string(json, "client", client->key);
    pf_json_bool(json, "admin", client->admin);
    for (pf_limit limit = 0; limit <= PF_LIMIT_CLIENT_JOBS; limit++)
        pf_json_int(json, pf_limit_describe(limit)->name + strlen("client_"),
                    (int64_t)client->used[limit]);
    pf_json_int(json, "work_ms", (int64_t)(client->share.used_ns / 1000000));
}

// The walk that passes a context on is newer than the oldest C library that is supported.
static struct {
    void (*visit)(pf_client *client, void *context);
    void *context;
} walk;

static void visit_node(const void *node, VISIT when, __attribute__((unused)) int depth) {
    if (when == postorder || when == leaf)
        walk.visit(*(pf_client *const *)node, walk.context);
}

void pf_clients_visit(pf_server *server, void (*visit)(pf_client *client, void *context),
                      void *context) {
    walk.visit = visit;
    walk.context = context;
    twalk(server->clients, visit_node);
}

pf_client *pf_client_retain(pf_client *client) {
    client->references++;
    return client;
}

void pf_client_release(pf_client *client) {
    if (!client || --client->references)
        return;
    tdelete(client, &client->server->clients, compare);
    free(client);
}

static pf_status refuse(const pf_client *client, pf_limit limit, pf_error *error) {
    pf_log(client->server, "limit", "%s was refused at the limit %s", client->key,
           pf_limit_describe(limit)->name);
    return pf_server_refuse(client->server, limit, NULL, error);
}

pf_status pf_client_take(pf_client *client, pf_limit limit, uint64_t amount, pf_error *error) {
    const pf_server *server = client->server;
    const uint64_t *limits = server->config.limits;
    if (!client->admin && client->used[limit] + amount > limits[limit])
        return refuse(client, limit, error);
    if (overall[limit] != PF_LIMITS && server->used[limit] + amount > limits[overall[limit]])
        return refuse(client, overall[limit], error);
    pf_client_force(client, limit, amount);
    return PF_OK;
}

void pf_client_force(pf_client *client, pf_limit limit, uint64_t amount) {
    client->used[limit] += amount;
    client->server->used[limit] += amount;
}

void pf_client_give(pf_client *client, pf_limit limit, uint64_t amount) {
    client->used[limit] -= amount;
    client->server->used[limit] -= amount;
}

pf_status pf_client_charge(pf_client *client, size_t *charged, size_t bytes, pf_error *error) {
    if (bytes > *charged)
        PF_TRY(pf_client_take(client, PF_LIMIT_CLIENT_MEMORY_BYTES, bytes - *charged, error));
    else
        pf_client_give(client, PF_LIMIT_CLIENT_MEMORY_BYTES, *charged - bytes);
    *charged = bytes;
    return PF_OK;
}

void pf_client_settle(pf_client *client, size_t *charged, size_t bytes) {
    pf_client_give(client, PF_LIMIT_CLIENT_MEMORY_BYTES, *charged);
    pf_client_force(client, PF_LIMIT_CLIENT_MEMORY_BYTES, bytes);
    *charged = bytes;
}

bool pf_client_is_short_of_memory(const pf_client *client) {
    const pf_server *server = client->server;
    const uint64_t *limits = server->config.limits;
    pf_limit memory = PF_LIMIT_CLIENT_MEMORY_BYTES;
    return server->used[memory] > limits[PF_LIMIT_MEMORY_BYTES] ||
           (!client->admin && client->used[memory] > limits[memory]);
}
