// Removing what is stored, and copying it.
#pragma once

#include "db/db.h"

typedef struct {
    int64_t replays, scores, jobs, bytes, assets, standings;
} pf_holdings;

// The write that removes one replay, and its result from its table. Its seed stays entered.
typedef struct {
    pf_write write; // `apply` is pf_db_remove
    int64_t replay;
    pf_holdings removed;
} pf_removal;

pf_status pf_db_remove(pf_sql *sql, pf_write *write, pf_error *error);

// The write that removes replays that are nobody's best, ended jobs and unused assets, from before
// a time. It takes one slice, so that episodes are stored in between: submit it again while there
// is `more`.
typedef struct {
    pf_write write; // `apply` is pf_db_prune
    int64_t before_ms;
    pf_holdings removed; // by this slice
    bool more;
} pf_pruning;

pf_status pf_db_prune(pf_sql *sql, pf_write *write, pf_error *error);

// If the database is over `max_bytes`, drops the oldest of what may go, in transactions of its own.
// Says whether it then fits. For the writer.
bool pf_db_trim(pf_sql *sql, uint64_t max_bytes, pf_holdings *removed);

// The same for what one client has stored.
void pf_db_trim_client(pf_sql *sql, const char *client, uint64_t max_bytes);

// Copies a database, whether or not a daemon is writing it, to a path that does not exist yet. The
// copy is whole and on disk before it has that name. `copied` counts what it holds.
pf_status pf_db_backup(const char *path, const char *copy_path, pf_holdings *copied,
                       pf_error *error);
