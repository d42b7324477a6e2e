// Games in play, kept from a daemon's clean stop until its next start.
#pragma once

#include "db/db.h"
#include "proto/scan.h"

// What it means is the daemon's business.
typedef struct {
    int64_t id;
    const char *facts; // JSON
    pf_span episode, tape;
} pf_parked_game;

// The write that keeps one. If `ranked_player` is not NULL, their open episodes stop weighing.
typedef struct {
    pf_write write; // `apply` is pf_db_park
    pf_parked_game game;
    const char *ranked_player;
} pf_parking;
pf_status pf_db_park(pf_sql *sql, pf_write *write, pf_error *error);

// Gives each to `take`, by rising id.
pf_status pf_db_parked_load(pf_sql *sql, void (*take)(void *context, const pf_parked_game *game),
                            void *context, pf_error *error);

// The write that forgets them all.
pf_status pf_db_parked_clear(pf_sql *sql, pf_write *write, pf_error *error);
