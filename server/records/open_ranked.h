// Counts the ranked episodes that each player has begun on each table, and not yet stored. Every
// stored result carries that count, so that holding a losing game open gains a player nothing.
#pragma once

#include "db/entry.h"

// One player's open episodes on one table.
typedef struct pf_open_count pf_open_count;

// A zeroed set is empty and ready.
typedef struct {
    void *tree;
} pf_open_ranked;

// Counts an episode that begins.
pf_status pf_open_ranked_begin(pf_open_ranked *open_ranked, const pf_setup *setup,
                               const char *player, pf_error *error);

// The count that an open episode is counted in, or NULL.
pf_open_count *pf_open_ranked_find(pf_open_ranked *open_ranked, const pf_setup *setup,
                                   const char *player);

// Notes that an episode has gone to the writer, and gives how many others are open.
int64_t pf_open_ranked_submit(pf_open_count *open_count);

// Notes how that went: an episode that was not stored is open again. It may free the count.
void pf_open_ranked_resolve(pf_open_ranked *open_ranked, pf_open_count *open_count, bool stored);

// Releases every count.
void pf_open_ranked_free(pf_open_ranked *open_ranked);
