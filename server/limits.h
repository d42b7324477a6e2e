// The daemon's limits: one table for `serve --limit`, for server.info and for refusals.
#pragma once

#include "sim/core/error.h"

typedef enum {
    // For each client, on a daemon with a token file or --public.
    PF_LIMIT_CLIENT_CONNECTIONS,
    PF_LIMIT_CLIENT_INSTANCES,
    PF_LIMIT_CLIENT_TIMED_GAMES,
    PF_LIMIT_CLIENT_MEMORY_BYTES,
    PF_LIMIT_CLIENT_WAITING,
    PF_LIMIT_CLIENT_JOBS,
    PF_LIMIT_CLIENT_STORED_BYTES,
    PF_LIMIT_CLIENT_LEAGUE_ENTRIES,
    PF_LIMIT_CLIENT_DAILY_SUBMISSIONS,
    PF_LIMIT_CLIENT_DAILY_CLAIMS,
    PF_LIMIT_CLIENT_WORK_MS,
    PF_LIMIT_CLIENT_PROCESSOR_PERCENT,
    PF_CLIENT_LIMITS,

    PF_LIMIT_LINE_BYTES = PF_CLIENT_LIMITS,
    PF_LIMIT_MESSAGE_MS,
    PF_LIMIT_JSON_VALUES,
    PF_LIMIT_JSON_DEPTH,
    PF_LIMIT_BATCH_REQUESTS,
    PF_LIMIT_CONNECTIONS,
    PF_LIMIT_CONNECTION_WAITING,
    PF_LIMIT_INSTANCES,
    PF_LIMIT_VECTOR_INSTANCES,
    PF_LIMIT_TIMED_GAMES,
    PF_LIMIT_WATCHERS,
    PF_LIMIT_MEMORY_BYTES,
    PF_LIMIT_REPLY_BYTES,
    PF_LIMIT_UNSENT_BYTES,
    PF_LIMIT_RECORDED_TICKS,
    PF_LIMIT_QUEUED_JOBS,
    PF_LIMIT_LONG_WORK,
    PF_LIMIT_DATABASE_BYTES, // 0 for none
    PF_LIMITS,
} pf_limit;

typedef struct {
    const char *name;
    const char *counts; // what it counts, to follow a number
    uint64_t initial, min, max;
} pf_limit_spec;

// A limit's name, meaning, default and range.
const pf_limit_spec *pf_limit_describe(pf_limit limit);

// Sets one of `limits` by name, from a number that may end in K, M, G or T (powers of 1,024).
pf_status pf_limit_set(uint64_t limits[PF_LIMITS], const char *name, const char *text,
                       pf_error *error);

// Sets a PF_LIMIT error that names the limit and its value.
void pf_limit_explain(const uint64_t limits[PF_LIMITS], pf_limit limit, const char *field,
                      pf_error *error);
