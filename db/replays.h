// Reads stored replays.
#pragma once

#include "db/entry.h"

// Zeros match every replay.
typedef struct {
    const char *game, *player;
    pf_board board;
    int64_t before; // the id that the page starts below
    int limit;
} pf_replay_filter;

// Loads a replay, for the caller to pf_replay_free. A failure leaves nothing to free.
pf_status pf_replays_load(pf_sql *sql, int64_t id, pf_replay *replay, pf_error *error);

// Writes what is known about a replay (who, when, how it ended) into an open object.
pf_status pf_replays_describe(pf_sql *sql, int64_t id, pf_json *json, pf_error *error);

// Writes a replay's document just as it is stored, which needs no game.
pf_status pf_replays_export(pf_sql *sql, int64_t id, pf_json *json, const char *key,
                            pf_error *error);

// Whether any replay is of this game, which need not be loaded.
bool pf_replays_have_game(pf_sql *sql, const char *game);

// Writes a page of `replays`, the newest first, and the `next` page's cursor, into an open object.
pf_status pf_replays_list(pf_sql *sql, const pf_replay_filter *filter, pf_json *json,
                          pf_error *error);

// The failure for an id that no replay has.
pf_status pf_replays_missing(int64_t id, const char *field, pf_error *error);
