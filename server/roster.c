#include "server/roster.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

// A record begins with its name, so it compares as a string.
static int by_name(const void *a, const void *b) {
    return strcmp(a, b);
}

// Its timing could tell something of a digest, but nothing of the token.
static int by_digest(const void *a, const void *b) {
    return memcmp(((const pf_player_record *)a)->digest, ((const pf_player_record *)b)->digest,
                  PF_TOKEN_DIGEST_SIZE);
}

const pf_player_record *pf_roster_find(const pf_roster *roster, const char *name) {
    pf_player_record **found = tfind(name, &roster->by_name, by_name);
    return found ? *found : NULL;
}

const pf_player_record *pf_roster_find_token(const pf_roster *roster,
                                             const uint8_t digest[PF_TOKEN_DIGEST_SIZE]) {
    pf_player_record key;
    memcpy(key.digest, digest, sizeof key.digest);
    pf_player_record **found = tfind(&key, &roster->by_digest, by_digest);
    return found ? *found : NULL;
}

bool pf_roster_put(pf_roster *roster, const pf_player_record *record) {
    pf_player_record *old = (pf_player_record *)pf_roster_find(roster, record->name);
    if (old && old->claimed)
        tdelete(old, &roster->by_digest, by_digest);
    if (old)
        tdelete(old, &roster->by_name, by_name);
    free(old);
    if (!record->claimed && !record->banned)
        return true;
    pf_player_record *copy = malloc(sizeof *copy);
    if (!copy)
        return false;
    *copy = *record;
    if (tsearch(copy, &roster->by_name, by_name))
        return !copy->claimed || tsearch(copy, &roster->by_digest, by_digest);
    free(copy);
    return false;
}

static void leave(__attribute__((unused)) void *record) {
}

void pf_roster_free(pf_roster *roster) {
    tdestroy(roster->by_digest, leave);
    tdestroy(roster->by_name, free);
    *roster = (pf_roster){0};
}
