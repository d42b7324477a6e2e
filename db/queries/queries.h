// The methods that only read the database, as plain functions: the daemon, its HTTP routes and the
// commands that are given --db all answer with these. They block, so keep them off the loop.
#pragma once

#include "db/db.h"
#include "proto/fields.h"

// Checks a method's parameters, which may be NULL, and writes its result into an open object.
typedef pf_status pf_query(pf_sql *sql, const cJSON *params, pf_json *result, pf_error *error);

pf_query pf_query_replay_list, pf_query_replay_get, pf_query_score_top, pf_query_score_tables;
pf_query pf_query_asset_get, pf_query_league_top, pf_query_league_list;

// It needs no connection if it is given the replay itself.
pf_query pf_query_replay_verify;

// The parameters of each. score.top takes pf_game_fields too.
extern const pf_field pf_replay_list_fields[], pf_replay_get_fields[], pf_replay_verify_fields[];
extern const pf_field pf_score_top_fields[], pf_score_tables_fields[], pf_asset_get_fields[];

extern const pf_field pf_league_list_fields[]; // league.top has pf_game_fields alone

// The values of `board`, in the order of pf_board from PF_BOARD_RANKED on.
extern const char *const pf_board_choices[];

// Answers a query on a borrowed connection, from any thread.
pf_status pf_query_run(pf_db *db, pf_query *query, const cJSON *params, pf_json *result,
                       pf_error *error);
