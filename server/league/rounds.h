// Plays the leagues' meetings in the background, one short round at a time. All that is due is in
// the database, so they go on after a restart.
#pragma once

#include "db/leagues.h"
#include "proto/fields.h"
#include "server/alarm.h"
#include "server/workers.h"

typedef struct {
    pf_server *server;
    bool busy;  // a round is being played or stored
    bool again; // something may have come due since that round was chosen
    pf_task task;
    pf_league_round round;
    pf_error outcome;
    pf_alarm *retry;
    uint64_t seeds; // played and stored
} pf_league_rounds;

// Starts on whatever is due.
void pf_league_rounds_start(pf_league_rounds *self, pf_server *server);

// Is told that an entry has been added.
void pf_league_rounds_wake(pf_league_rounds *self);

// A setup, unprepared and without policies, as a league plays it.
pf_status pf_league_setup(const cJSON *params, pf_setup *setup, pf_error *error);
