// The families: starting and stopping them, and finding their methods by name.
#include <stdlib.h>

#include "server/core.h"
#include "server/family_entries.h"
#include "sim/core/text.h"

#define DECLARE(name) extern const pf_family pf_family_##name;
PF_ENTRIES(DECLARE)

#define LIST(name) &pf_family_##name,
static const pf_family *const all[] = {PF_ENTRIES(LIST)};

enum { MAX_METHODS = 128, BUCKETS = 2 * MAX_METHODS };

struct pf_families {
    void *states[PF_COUNT(all)];
    size_t started;
    const pf_method *methods[MAX_METHODS];
    size_t method_count;
    pf_route buckets[BUCKETS];
};

// The bucket that holds a name, or the empty one where it belongs.
static pf_route *find_bucket(pf_families *families, const char *name) {
    size_t hash = 0;
    for (const char *letter = name; *letter; letter++)
        hash = hash * 31 + (unsigned char)*letter;
    for (;; hash++) {
        pf_route *bucket = &families->buckets[hash % BUCKETS];
        if (!bucket->method || strcmp(bucket->method->name, name) == 0)
            return bucket;
    }
}

static pf_status enter(pf_families *families, size_t index, pf_error *error) {
    const pf_family *family = all[index];
    if (family->state_size && !(families->states[index] = calloc(1, family->state_size)))
        return PF_FAIL_MEMORY(error);
    for (const pf_method *method = family->methods; method && method->name; method++) {
        pf_route *bucket = find_bucket(families, method->name);
        if (bucket->method || families->method_count == MAX_METHODS)
            return PF_FAIL(error, PF_LIMIT, NULL, "no place for the method %s", method->name);
        *bucket = (pf_route){method, families->states[index]};
        families->methods[families->method_count++] = method;
    }
    return PF_OK;
}

pf_status pf_families_start(pf_server *server, pf_error *error) {
    pf_families *families = server->families = calloc(1, sizeof *families);
    if (!families)
        return PF_FAIL_MEMORY(error);
    for (size_t i = 0; i < PF_COUNT(all); i++)
        PF_TRY(enter(families, i, error));
    for (size_t i = 0; i < PF_COUNT(all); families->started = ++i)
        if (all[i]->start)
            PF_TRY(all[i]->start(server, families->states[i], error));
    return PF_OK;
}

pf_status pf_families_find(const pf_server *server, const char *name, pf_route *route,
                           pf_error *error) {
    *route = *find_bucket(server->families, name);
    if (route->method)
        return PF_OK;
    pf_guess guess = {.given = name};
    for (size_t i = 0; i < server->families->method_count; i++)
        pf_guess_offer(&guess, server->families->methods[i]->name);
    return pf_guess_fail(&guess, "method", "method", error);
}

const pf_method *pf_families_method(const pf_server *server, size_t index) {
    return index < server->families->method_count ? server->families->methods[index] : NULL;
}

void *pf_family_state(pf_server *server, const pf_family *family) {
    for (size_t i = 0; i < PF_COUNT(all); i++)
        if (all[i] == family)
            return server->families->states[i];
    return NULL;
}

static size_t count_started(const pf_server *server) {
    return server->families ? (size_t)pf_min(server->families->started, PF_COUNT(all)) : 0;
}

void pf_server_measure(pf_server *server, const pf_meter *meter) {
    for (size_t i = 0; i < count_started(server); i++)
        if (all[i]->measure)
            all[i]->measure(server, server->families->states[i], meter);
}

void pf_families_drain(pf_server *server) {
    for (size_t i = 0; i < count_started(server); i++)
        if (all[i]->drain)
            all[i]->drain(server, server->families->states[i]);
}

void pf_families_stop(pf_server *server) {
    for (size_t i = count_started(server); i-- > 0;)
        if (all[i]->stop)
            all[i]->stop(server, server->families->states[i]);
}

void pf_families_free(pf_families *families) {
    for (size_t i = 0; families && i < PF_COUNT(all); i++)
        free(families->states[i]);
    free(families);
}
