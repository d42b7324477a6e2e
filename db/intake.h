// Writes entries into the database: each is packed, and then a run of them is stored.
#pragma once

#include "db/db.h"

// The `apply` of a pf_entry.
pf_status pf_intake_pack(pf_sql *sql, pf_write *write, pf_error *error);

// Its `finish`.
void pf_intake_store(pf_sql *sql, pf_write **run, size_t count);
