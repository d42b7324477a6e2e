// How a method that only reads the database is answered.
#pragma once

#include "db/queries/queries.h"
#include "server/method.h"

// Runs the query on a worker of the pool, and ends as a method does.
pf_status pf_records_read(pf_call *call, pf_pool pool, pf_query *query);
