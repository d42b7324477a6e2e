// A commit costs what its changed pages cost, and three things would give each episode pages of its
// own: the list of its player's replays, its seed among those taken, and its player's standings.
// So an episode is first written where many share a page, and those three are *filed* many at a
// time. Queries add what is unfiled, so no answer lags. Within db/ only.
#pragma once

#include "db/db.h"

// Conditions on `replays`: those that are filed under a name, and all that are not filed yet.
#define PF_FILED_UNDER(name) "id IN (SELECT id FROM player_replays WHERE name = " name ")"
#define PF_UNFILED "id > (SELECT last_replay FROM filing)"

// Brings `entered_seeds` up to date.
void pf_file_seeds(pf_sql *sql);

// Files everything. A write does this before it changes what a player has entered.
void pf_file_all(pf_sql *sql);

// About how much filing will add to the database, at most.
uint64_t pf_unfiled_bytes(pf_sql *sql);

// Files what has waited long enough, or has grown too much for queries to look through.
void pf_file_due(pf_sql *sql);

// Files everything, in a transaction of its own, if sums are left and either are due or the writer
// is `closing`. Other programs then find whole standings. After a failure they stay unfiled.
void pf_file_leftovers(pf_sql *sql, bool closing);
