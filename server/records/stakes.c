// Counts the ranked episodes that each player has begun on each table, and not yet stored.
#include "server/records/stakes.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

struct pf_stake {
    char player[PF_PLAYER_SIZE];
    uint64_t table; // a hash of what tells it from others
    int64_t open, writing;
};

static pf_stake key_of(const pf_setup *setup, const char *player) {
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
    pf_stake key = {.table = pf_hasher_finish(&hasher)};
    snprintf(key.player, sizeof key.player, "%s", player);
    return key;
}

static int compare(const void *first, const void *second) {
    const pf_stake *a = first, *b = second;
    if (a->table != b->table)
        return a->table < b->table ? -1 : 1;
    return strcmp(a->player, b->player);
}

pf_status pf_stakes_open(pf_stakes *stakes, const pf_setup *setup, const char *player,
                         pf_error *error) {
    pf_stake *made = malloc(sizeof *made);
    if (!made)
        return PF_FAIL_MEMORY(error);
    *made = key_of(setup, player);
    pf_stake **found = tsearch(made, &stakes->tree, compare);
    if (!found || *found != made)
        free(made);
    if (!found)
        return PF_FAIL_MEMORY(error);
    (*found)->open++;
    return PF_OK;
}

pf_stake *pf_stakes_find(pf_stakes *stakes, const pf_setup *setup, const char *player) {
    pf_stake key = key_of(setup, player);
    pf_stake **found = tfind(&key, &stakes->tree, compare);
    return found && (*found)->open > 0 ? *found : NULL;
}

int64_t pf_stake_submit(pf_stake *stake) {
    stake->writing++;
    return --stake->open;
}

void pf_stake_resolve(pf_stakes *stakes, pf_stake *stake, bool stored) {
    stake->writing--;
    stake->open += !stored;
    if (!stake->open && !stake->writing) {
        tdelete(stake, &stakes->tree, compare);
        free(stake);
    }
}

void pf_stakes_free(pf_stakes *stakes) {
    tdestroy(stakes->tree, free);
    stakes->tree = NULL;
}
