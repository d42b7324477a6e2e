// Adds stored episodes to the standings and to their clients' bytes, many at a time.
#pragma once

#include "db/db.h"

// `run` holds entries that have their ids, in order.
void pf_tally_entries(pf_sql *sql, pf_write **run, size_t count);
