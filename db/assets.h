// Stored assets. Each is kept while a replay, a table, a job or a league names it.
#pragma once

#include "db/upkeep.h"
#include "sim/core/asset_table.h"
#include "sim/core/json.h"

// The write that stores one asset, as yet unused. It counts towards `client`, which may be NULL.
typedef struct {
    pf_write write; // `apply` is pf_db_asset_put
    const pf_asset *asset;
    const char *client;
} pf_asset_put;

pf_status pf_db_asset_put(pf_sql *sql, pf_write *write, pf_error *error);

// The rows that need some assets; 0 for none.
typedef struct {
    int64_t replay, score_table, job, league_entry;
} pf_asset_user;

// Stores those of the assets that are not stored, and notes who needs them. For the writer.
void pf_db_assets_keep(pf_sql *sql, const pf_asset_set *assets, pf_asset_user user,
                       const char *client);

// Removes at most `most` assets that nothing needs, and that were last sent before a time.
int64_t pf_db_assets_drop(pf_sql *sql, int64_t before_ms, int64_t most, pf_holdings *removed);

// The same for one of a client's.
bool pf_db_assets_drop_own(pf_sql *sql, const char *client, int64_t before_ms,
                           pf_holdings *removed);

// A pf_asset_source, whose context is a connection.
pf_asset_source pf_db_asset_fetch;

// Writes a stored asset's fields into an open object, whether or not its type is loaded.
pf_status pf_db_asset_write(pf_sql *sql, const char *hash, pf_json *json, pf_error *error);
