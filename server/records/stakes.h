// Counts the ranked episodes that each player has begun on each table, and not yet stored. Every
// stored result carries that count, so that holding a losing game open gains a player nothing.
#pragma once

#include "db/entry.h"

// One player's open episodes on one table.
typedef struct pf_stake pf_stake;

// A zeroed set is empty and ready.
typedef struct {
    void *tree;
} pf_stakes;

// Counts an episode that begins.
pf_status pf_stakes_open(pf_stakes *stakes, const pf_setup *setup, const char *player,
                         pf_error *error);

// The stake that an open episode is counted in, or NULL.
pf_stake *pf_stakes_find(pf_stakes *stakes, const pf_setup *setup, const char *player);

// Notes that an episode has gone to the writer, and gives how many others are open.
int64_t pf_stake_submit(pf_stake *stake);

// Notes how that went: an episode that was not stored is open again. It may free the stake.
void pf_stake_resolve(pf_stakes *stakes, pf_stake *stake, bool stored);

// Releases every stake.
void pf_stakes_free(pf_stakes *stakes);
