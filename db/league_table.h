// A league's standings, worked out from its meetings. Within db/ only.
#pragma once

#include "ai/arena/ratings.h"
#include "db/leagues.h"

typedef struct {
    int64_t entry;
    bool submitted; // it is no built-in policy
    bool settled;   // it has no more games to play
    int64_t episodes;
    pf_estimate figure; // its rating in a contest, and else its return
    double share;       // of the points, in a contest
} pf_league_row;

// The best come first, and then those that cannot be ranked yet. The earlier entry wins a tie.
typedef struct {
    size_t count, ranked;
    pf_league_row rows[PF_MAX_RATED];
} pf_league_table;

// The id of the league with these options, as pf_options_write spells them; or 0.
int64_t pf_league_find(pf_sql *sql, const pf_game *game, const char *options);

pf_status pf_league_table_read(pf_sql *sql, int64_t league, bool contest, pf_league_table *table,
                               pf_error *error);
