// A commit costs what its changed pages cost, and three things would give each episode pages of its
// own: the list of its player's replays, its seed among those taken, and its player's sums. So a
// busy writer stores only the replay, and *files* those three for many replays at a time. Queries
// add what is unfiled, so no answer lags. No unfiled replay may be deleted or given to another
// player. Within db/ only.
#pragma once

#include "db/db.h"

// A row of `player_replays` lists a run of them, as offsets from the first. Some may be gone.
#define PF_RUNS "player_replays run CROSS JOIN json_each(offsets)"
#define PF_RUN_ID "run.id + value"

// Conditions on `replays`: those that are filed under a name, and all that are not filed yet.
#define PF_FILED_UNDER(name) "id IN (SELECT " PF_RUN_ID " FROM " PF_RUNS " WHERE name = " name ")"
#define PF_UNFILED "id > (SELECT last_replay FROM filing)"

// Brings `entered_seeds` up to date.
void pf_file_seeds(pf_sql *sql);

// Files everything. A write does this before it changes what a player has entered.
void pf_file_all(pf_sql *sql);

// The same, in a transaction of its own. After a failure it all stays unfiled.
void pf_file_apart(pf_sql *sql);

// About how much filing will add to the database, at most.
uint64_t pf_unfiled_bytes(pf_sql *sql);

// Whether what is unfiled is too little to put off, has waited long enough, or has grown too much
// for queries to look through.
bool pf_filing_is_due(pf_sql *sql);
