// Counts the ranked episodes that each player has begun on each table, and not yet stored.
#include "server/records/open_ranked.h"

#include <search.h>
#include <stdlib.h>

struct pf_open_count {
    char player[PF_PLAYER_SIZE];
    uint64_t table; // a hash of what tells it from others
    int64_t open, writing;
};

static pf_open_count key_of(const pf_setup *setup, const char *player) {
    pf_hasher hasher;
    pf_hasher_start(&hasher);
    pf_hasher_add_text(&hasher, setup->game->name);
    PF_HASH(&hasher, setup->game->rules);
    PF_HASH_ARRAY(&hasher, setup->options.values);
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        const pf_policy *policy = &setup->policies[seat];
        pf_hasher_add_text(&hasher, policy->kind ? policy->kind->name : "");
        if (policy->kind)
            PF_HASH_ARRAY(&hasher, policy->parameters.values);
    }
    pf_open_count key = {.table = pf_hasher_finish(&hasher)};
    pf_name_copy(key.player, sizeof key.player, player);
    return key;
}

static int compare(const void *first, const void *second) {
    const pf_open_count *a = first, *b = second;
    if (a->table != b->table)
        return a->table < b->table ? -1 : 1;
    return strcmp(a->player, b->player);
}

pf_status pf_open_ranked_begin(pf_open_ranked *open_ranked, const pf_setup *setup,
                               const char *player, pf_error *error) {
    pf_open_count *made = malloc(sizeof *made);
    if (!made)
        return PF_FAIL_MEMORY(error);
    *made = key_of(setup, player);
    pf_open_count **found = tsearch(made, &open_ranked->tree, compare);
    if (!found || *found != made)
        free(made);
    if (!found)
        return PF_FAIL_MEMORY(error);
    (*found)->open++;
    return PF_OK;
}

pf_open_count *pf_open_ranked_find(pf_open_ranked *open_ranked, const pf_setup *setup,
                                   const char *player) {
    pf_open_count key = key_of(setup, player);
    pf_open_count **found = tfind(&key, &open_ranked->tree, compare);
    return found && (*found)->open > 0 ? *found : NULL;
}

int64_t pf_open_ranked_submit(pf_open_count *open_count) {
    open_count->writing++;
    return --open_count->open;
}

void pf_open_ranked_resolve(pf_open_ranked *open_ranked, pf_open_count *open_count, bool stored) {
    open_count->writing--;
    open_count->open += !stored;
    if (!open_count->open && !open_count->writing) {
        tdelete(open_count, &open_ranked->tree, compare);
        free(open_count);
    }
}

void pf_open_ranked_free(pf_open_ranked *open_ranked) {
    tdestroy(open_ranked->tree, free);
    open_ranked->tree = NULL;
}
