// The names that are claimed or banned, as the database has them, for the loop to look up.
#pragma once

#include "db/players.h"

// A zeroed roster is empty and ready.
typedef struct {
    void *by_name, *by_digest; // search trees
} pf_roster;

// Sets what is known of a name. False means no memory.
bool pf_roster_put(pf_roster *roster, const pf_player_record *record);

// Each gives NULL if there is none. A record is good until the next change.
const pf_player_record *pf_roster_find(const pf_roster *roster, const char *name);
const pf_player_record *pf_roster_find_token(const pf_roster *roster,
                                             const uint8_t digest[PF_TOKEN_DIGEST_SIZE]);

void pf_roster_free(pf_roster *roster);
