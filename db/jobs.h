// Stored jobs: what was asked, how far it has come, and what came of it.
#pragma once

#include "db/db.h"
#include "sim/core/json.h"

typedef enum {
    PF_JOB_QUEUED,
    PF_JOB_RUNNING,
    PF_JOB_DONE, // this state and those after it are final
    PF_JOB_FAILED,
    PF_JOB_CANCELLED,
} pf_job_state;

// One job. Any pointer but `kind` and `request` may be NULL.
typedef struct {
    int64_t id;
    const char *kind, *submitter; // the job counts towards its submitter's stored bytes
    const char *request;          // JSON
    pf_job_state state;
    double progress; // 0 to 1
    const void *checkpoint;
    size_t checkpoint_size;
    const char *result; // JSON
    const char *report; // HTML
    const char *error;
    int64_t submitted_ms, started_ms, ended_ms; // set by the writes; 0 until then
    int strikes;    // turns that it began, and from which it never came back
    bool unlimited; // an admin submitted it
} pf_job_record;

// A write of a job. Its strings are the caller's, and must last until it is done.
typedef struct {
    pf_write write; // `apply` is pf_db_job_add or pf_db_job_update
    pf_job_record job;
} pf_job_write;

// Adds a queued job from its `kind`, `submitter`, `unlimited` and `request`, and sets its `id`.
pf_status pf_db_job_add(pf_sql *sql, pf_write *write, pf_error *error);

// Sets job `id`'s `state`, `progress` and `strikes`, and each of `checkpoint`, `result`, `report`
// and `error` that is not NULL. A final state drops the checkpoint; a job that has one is
// PF_REFUSED.
pf_status pf_db_job_update(pf_sql *sql, pf_write *write, pf_error *error);

// Loads a job. Its strings last until the connection is next used, or returned.
pf_status pf_db_job_load(pf_sql *sql, int64_t id, pf_job_record *job, pf_error *error);

// Loads the first queued or running job whose id is above `after`; its `id` is 0 if there is none.
pf_status pf_db_job_next_unfinished(pf_sql *sql, int64_t after, pf_job_record *job,
                                    pf_error *error);

// Zeros match every job.
typedef struct {
    const char *submitter;
    int64_t before; // the id that the page starts below
    int limit;
} pf_job_filter;

// Writes a page of `jobs`, the newest first, and the `next` page's cursor, into an open object.
// Each has job, kind, state, progress, submitted, started, ended, error, request and has_report.
pf_status pf_db_job_list(pf_sql *sql, const pf_job_filter *filter, pf_json *json, pf_error *error);

// "queued", "running", "done", "failed" or "cancelled".
const char *pf_job_state_name(pf_job_state state);
