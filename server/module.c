// The modules: starting and stopping them, and finding their methods by name.
#include "server/module.h"

#include <stdlib.h>

#include "server/core.h"
#include "sim/core/text.h"

enum { MAX_METHODS = 128, BUCKETS = 2 * MAX_METHODS };

struct pf_modules {
    const pf_module *const *all;
    size_t count, started;
    const pf_method *methods[MAX_METHODS];
    size_t method_count;
    pf_route buckets[BUCKETS];
    void *states[]; // one for each module
};

// The bucket that holds a name, or the empty one where it belongs.
static pf_route *find_bucket(pf_modules *modules, const char *name) {
    size_t hash = 0;
    for (const char *letter = name; *letter; letter++)
        hash = hash * 31 + (unsigned char)*letter;
    for (;; hash++) {
        pf_route *bucket = &modules->buckets[hash % BUCKETS];
        if (!bucket->method || strcmp(bucket->method->name, name) == 0)
            return bucket;
    }
}

static pf_status enter(pf_modules *modules, size_t index, pf_error *error) {
    const pf_module *module = modules->all[index];
    if (module->state_size && !(modules->states[index] = calloc(1, module->state_size)))
        return PF_FAIL_MEMORY(error);
    for (const pf_method *method = module->methods; method && method->name; method++) {
        pf_route *bucket = find_bucket(modules, method->name);
        if (bucket->method || modules->method_count == MAX_METHODS)
            return PF_FAIL(error, PF_LIMIT, NULL, "no place for the method %s", method->name);
        *bucket = (pf_route){method, modules->states[index]};
        modules->methods[modules->method_count++] = method;
    }
    return PF_OK;
}

pf_status pf_modules_start(pf_server *server, const pf_module *const *all, size_t count,
                           pf_error *error) {
    pf_modules *modules = server->modules = calloc(1, sizeof *modules + count * sizeof(void *));
    if (!modules)
        return PF_FAIL_MEMORY(error);
    modules->all = all;
    modules->count = count;
    for (size_t i = 0; i < count; i++)
        PF_TRY(enter(modules, i, error));
    for (size_t i = 0; i < count; modules->started = ++i)
        if (all[i]->start)
            PF_TRY(all[i]->start(server, modules->states[i], error));
    return PF_OK;
}

pf_status pf_modules_find(const pf_server *server, const char *name, pf_route *route,
                          pf_error *error) {
    *route = *find_bucket(server->modules, name);
    if (route->method)
        return PF_OK;
    pf_guess guess = {.given = name};
    for (size_t i = 0; i < server->modules->method_count; i++)
        pf_guess_offer(&guess, server->modules->methods[i]->name);
    return pf_guess_fail(&guess, "method", "method", error);
}

const pf_method *pf_modules_method(const pf_server *server, size_t index) {
    return index < server->modules->method_count ? server->modules->methods[index] : NULL;
}

void *pf_module_state(pf_server *server, const pf_module *module) {
    for (size_t i = 0; i < server->modules->count; i++)
        if (server->modules->all[i] == module)
            return server->modules->states[i];
    return NULL;
}

static size_t count_started(const pf_server *server) {
    return server->modules ? server->modules->started : 0;
}

void pf_server_measure(pf_server *server, const pf_meter *meter) {
    for (size_t i = 0; i < count_started(server); i++)
        if (server->modules->all[i]->measure)
            server->modules->all[i]->measure(server, server->modules->states[i], meter);
}

void pf_modules_drain(pf_server *server) {
    for (size_t i = 0; i < count_started(server); i++)
        if (server->modules->all[i]->drain)
            server->modules->all[i]->drain(server, server->modules->states[i]);
}

void pf_modules_abandon(pf_server *server) {
    for (size_t i = 0; i < count_started(server); i++)
        if (server->modules->all[i]->abandon)
            server->modules->all[i]->abandon(server, server->modules->states[i]);
}

void pf_modules_stop(pf_server *server) {
    for (size_t i = count_started(server); i-- > 0;)
        if (server->modules->all[i]->stop)
            server->modules->all[i]->stop(server, server->modules->states[i]);
}

void pf_modules_free(pf_modules *modules) {
    for (size_t i = 0; modules && i < modules->count; i++)
        free(modules->states[i]);
    free(modules);
}
