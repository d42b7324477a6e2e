// Stored jobs: what was asked, how far it has come, and what came of it.
#include "db/jobs.h"

#include <inttypes.h>

#include "db/assets.h"
#include "db/calendar.h"
#include "db/sql.h"
#include "db/usage.h"

static const char *const STATES[] = {"queued", "running", "done", "failed", "cancelled"};

// Every query for jobs begins with these columns.
enum { ID, KIND, SUBMITTER, STATE, PROGRESS, SUBMITTED_MS, STARTED_MS, ENDED_MS, ERROR, REQUEST };
enum { CHECKPOINT = REQUEST + 1, RESULT, REPORT, STRIKES, UNLIMITED, HAS_REPORT = CHECKPOINT };
#define SELECT_JOBS                                                                                \
    "SELECT id, kind, submitter, state, progress, submitted_ms, started_ms, ended_ms, error,"      \
    " request"
#define SELECT_WHOLE_JOBS SELECT_JOBS ", checkpoint, result, report, strikes, unlimited FROM jobs"

const char *pf_job_state_name(pf_job_state state) {
    return STATES[state];
}

static pf_status missing(pf_sql *sql, int64_t id, pf_error *error) {
    PF_TRY(pf_sql_status(sql, error));
    return PF_FAIL(error, PF_NOT_FOUND, "job", "there is no job %" PRId64, id);
}

pf_status pf_db_job_add(pf_sql *sql, pf_write *write, pf_error *error) {
    pf_job_record *job = &((pf_job_write *)write)->job;
    int64_t bytes = PF_ROW_BYTES + (int64_t)strlen(job->request);
    job->state = PF_JOB_QUEUED;
    job->submitted_ms = pf_time_now_ms();
    job->id = SQL_RUN(sql,
                      "INSERT INTO jobs (kind, submitter, state, progress, submitted_ms, bytes,"
                      " request, unlimited) VALUES (?, ?, 'queued', 0, ?, ?, ?, ?) RETURNING id",
                      SQL_TEXT(job->kind), SQL_TEXT(job->submitter), SQL_INT(job->submitted_ms),
                      SQL_INT(bytes), SQL_TEXT(job->request), SQL_INT(job->unlimited));
    pf_usage_add(sql, job->submitter, bytes);
    pf_asset_set named = {0};
    pf_asset_set_add_named(&named, job->request);
    pf_db_assets_keep(sql, &named, (pf_asset_user){.job = job->id}, job->submitter);
    pf_asset_set_free(&named);
    return pf_sql_status(sql, error);
}

static int64_t size_of(const char *text) {
    return text ? (int64_t)strlen(text) : 0;
}

pf_status pf_db_job_update(pf_sql *sql, pf_write *write, pf_error *error) {
    const pf_job_record *job = &((pf_job_write *)write)->job;
    sqlite3_stmt *row = SQL_QUERY(sql, "SELECT submitter, state, ended_ms FROM jobs WHERE id = ?",
                                  SQL_INT(job->id));
    if (!pf_sql_next(sql, row))
        return missing(sql, job->id, error);
    if (sqlite3_column_int64(row, 2))
        return PF_FAIL(error, PF_REFUSED, "job", "job %" PRId64 " has already ended: it is %s",
                       job->id, pf_sql_text(row, 1));
    int64_t bytes = size_of(job->result) + size_of(job->report), now_ms = pf_time_now_ms();
    pf_usage_add(sql, pf_sql_text(row, 0), bytes);
    sqlite3_reset(row);
    SQL_RUN(sql,
            "UPDATE jobs SET state = ?2, progress = ifnull(?3, 0), ended_ms = ?5, strikes = ?11,"
            " started_ms = ifnull(started_ms, ?4), bytes = bytes + ?6, error = ifnull(?7, error),"
            " checkpoint = iif(?5 IS NULL, ifnull(?8, checkpoint), NULL),"
            " result = ifnull(?9, result), report = ifnull(?10, report) WHERE id = ?1",
            SQL_INT(job->id), SQL_TEXT(STATES[job->state]), SQL_REAL(job->progress),
            SQL_INT_IF(job->state == PF_JOB_RUNNING || job->state == PF_JOB_DONE, now_ms),
            SQL_INT_IF(job->state >= PF_JOB_DONE, now_ms), SQL_INT(bytes), SQL_TEXT(job->error),
            SQL_BLOB(job->checkpoint, job->checkpoint_size), SQL_TEXT(job->result),
            SQL_TEXT(job->report), SQL_INT(job->strikes));
    return pf_sql_status(sql, error);
}

static pf_job_record read_job(sqlite3_stmt *row) {
    pf_job_record job = {
        .id = sqlite3_column_int64(row, ID),
        .kind = pf_sql_text(row, KIND),
        .submitter = pf_sql_text(row, SUBMITTER),
        .request = pf_sql_text(row, REQUEST),
        .state = PF_JOB_FAILED,
        .progress = sqlite3_column_double(row, PROGRESS),
        .checkpoint = sqlite3_column_blob(row, CHECKPOINT),
        .checkpoint_size = (size_t)sqlite3_column_bytes(row, CHECKPOINT),
        .result = pf_sql_text(row, RESULT),
        .report = pf_sql_text(row, REPORT),
        .error = pf_sql_text(row, ERROR),
        .submitted_ms = sqlite3_column_int64(row, SUBMITTED_MS),
        .started_ms = sqlite3_column_int64(row, STARTED_MS),
        .ended_ms = sqlite3_column_int64(row, ENDED_MS),
        .strikes = sqlite3_column_int(row, STRIKES),
        .unlimited = sqlite3_column_int(row, UNLIMITED),
    };
    for (size_t state = 0; state < PF_COUNT(STATES); state++)
        if (strcmp(STATES[state], pf_sql_text(row, STATE)) == 0)
            job.state = (pf_job_state)state;
    return job;
}

pf_status pf_db_job_load(pf_sql *sql, int64_t id, pf_job_record *job, pf_error *error) {
    sqlite3_stmt *row = SQL_QUERY(sql, SELECT_WHOLE_JOBS " WHERE id = ?", SQL_INT(id));
    if (!pf_sql_next(sql, row))
        return missing(sql, id, error);
    *job = read_job(row);
    return PF_OK;
}

pf_status pf_db_job_next_unfinished(pf_sql *sql, int64_t after, pf_job_record *job,
                                    pf_error *error) {
    sqlite3_stmt *row = SQL_QUERY(
        sql, SELECT_WHOLE_JOBS " WHERE id > ? AND ended_ms IS NULL ORDER BY id", SQL_INT(after));
    *job = pf_sql_next(sql, row) ? read_job(row) : (pf_job_record){0};
    return pf_sql_status(sql, error);
}

static void write_summary(sqlite3_stmt *row, pf_json *json) {
    pf_sql_write(row, ID, json, "job");
    pf_sql_write(row, KIND, json, "kind");
    pf_sql_write(row, STATE, json, "state");
    pf_sql_write(row, PROGRESS, json, "progress");
    pf_time_write(json, "submitted", sqlite3_column_int64(row, SUBMITTED_MS));
    pf_time_write(json, "started", sqlite3_column_int64(row, STARTED_MS));
    pf_time_write(json, "ended", sqlite3_column_int64(row, ENDED_MS));
    pf_sql_write(row, ERROR, json, "error");
    pf_sql_write_json(row, REQUEST, json, "request");
    pf_json_bool(json, "has_report", sqlite3_column_int(row, HAS_REPORT));
}

#define LIST_JOBS(filters)                                                                         \
    SELECT_JOBS ", typeof(report) = 'text' FROM jobs WHERE " filters " id < ?2 ORDER BY id DESC"

pf_status pf_db_job_list(pf_sql *sql, const pf_job_filter *filter, pf_json *json, pf_error *error) {
    sqlite3_stmt *rows = SQL_QUERY(
        sql, filter->submitter ? LIST_JOBS("submitter = ?1 AND") : LIST_JOBS(""),
        SQL_TEXT(filter->submitter), SQL_INT(filter->before ? filter->before : INT64_MAX));
    return pf_sql_write_page(sql, rows, filter->limit, write_summary, json, "jobs", error);
}
