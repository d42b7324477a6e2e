// job.submit, job.get, job.list and job.cancel.
#include <inttypes.h>

#include "proto/game.h"
#include "server/jobs/queue.h"
#include "server/records/recorder.h"

enum { MAX_WAIT_MS = 60000, DEFAULT_PAGE = 50, MAX_PAGE = 1000, MAX_REQUEST_BYTES = 64 << 10 };

// Whose jobs the caller may see, or NULL for everyone's.
static const char *owner_filter(const pf_call *call) {
    return pf_client_is_admin(call->client) ? NULL : pf_client_key(call->client);
}

static pf_status check_owner(const char *owner, const pf_job_record *job, pf_error *error) {
    if (!owner || (job->submitter && strcmp(owner, job->submitter) == 0))
        return PF_OK;
    return PF_FAIL(error, PF_DENIED, "job", "job %" PRId64 " belongs to someone else", job->id);
}

static void on_added(pf_write *write) {
    pf_job *job = (pf_job *)((char *)write - offsetof(pf_job, stored));
    pf_call *call = job->task.context;
    call->error = write->error;
    if (write->error.status == PF_OK) {
        pf_json_int(&call->result, "job", job->stored.job.id);
        pf_log(call->server, "job", "%" PRId64 " submitted by %s: %s %s", job->stored.job.id,
               job->stored.job.submitter, job->stored.job.kind, job->study.sweep.game->name);
        pf_job_enqueue(job);
    } else {
        pf_job_free(job);
    }
    pf_call_finish(call, call->error.status);
}

// Checking every row of a large sweep takes too long for the loop.
static pf_status read_request(pf_call *call, pf_renderer *renderer) {
    (void)renderer;
    pf_job *job = call->context;
    PF_TRY(pf_study_read(call->params, &job->study, &call->error));
    pf_asset_set_add_named(&job->assets, job->stored.job.request);
    if (pf_study_needs_agent(&job->study))
        return PF_FAIL(&call->error, PF_INVALID, "policies",
                       "a job cannot play an outside policy; run it where its agent is");
    return PF_OK;
}

static pf_status add_job(pf_call *call, pf_status status) {
    pf_job *job = call->context;
    if (status != PF_OK) {
        pf_job_free(job);
        return status;
    }
    job->task.context = call;
    job->stored.job.kind = pf_study_name(&job->study);
    job->stored.write = (pf_write){.apply = pf_db_job_add, .done = on_added};
    pf_db_submit(job->queue->db, &job->stored.write);
    return pf_call_defer(call);
}

static pf_status submit(pf_call *call) {
    pf_job_queue *queue = call->state;
    const char *key = pf_client_key(call->client);
    // The client's count, below, knows nothing of the jobs from before a restart.
    if (queue->count >= pf_server_config(call->server)->limits[PF_LIMIT_QUEUED_JOBS])
        return pf_server_refuse(call->server, PF_LIMIT_QUEUED_JOBS, NULL, &call->error);
    if (owner_filter(call))
        PF_TRY(pf_records_admit(call->server, key, &call->error));

    pf_buffer request = {0};
    pf_parse_write(call->params, &(pf_json){.out = &request}, NULL);
    bool fits = request.size <= MAX_REQUEST_BYTES;
    pf_job *job =
        fits && !request.failed ? pf_job_create(queue, key, pf_buffer_text(&request)) : NULL;
    pf_buffer_free(&request);
    if (!fits)
        return PF_FAIL(&call->error, PF_LIMIT, NULL, "a job's request is at most %d bytes",
                       MAX_REQUEST_BYTES);
    if (!job)
        return PF_FAIL_MEMORY(&call->error);
    if (pf_client_take(call->client, PF_LIMIT_CLIENT_JOBS, 1, &call->error) != PF_OK) {
        pf_job_free(job);
        return call->error.status;
    }
    job->stored.job.unlimited = pf_client_is_admin(call->client);
    job->client = pf_client_retain(call->client);
    call->context = job;
    return pf_call_work(call, PF_POOL_SLOW, read_request, add_job);
}

static pf_status write_job(pf_call *call, const pf_job_record *job) {
    pf_json *json = &call->result;
    PF_TRY(check_owner(call->context, job, &call->error));
    pf_json_int(json, "job", job->id);
    pf_json_string(json, "kind", job->kind);
    pf_json_string(json, "state", pf_job_state_name(job->state));
    pf_json_double(json, "progress", job->progress);
    pf_json_raw(json, "request", job->request, strlen(job->request));
    pf_json_raw(json, "result", job->result ? job->result : "null",
                strlen(job->result ? job->result : "null"));
    pf_json_string(json, "error", job->error);
    if (pf_get_bool(call->params, "report", false))
        pf_json_string(json, "report", job->report);
    return PF_OK;
}

static pf_status write_stored_job(pf_call *call, pf_renderer *renderer) {
    (void)renderer;
    pf_db *db = ((pf_job_queue *)call->state)->db;
    pf_sql *sql = NULL;
    pf_job_record job;
    PF_TRY(pf_db_borrow(db, &sql, &call->error));
    pf_status status = pf_db_job_load(sql, pf_get_int(call->params, "job", 0), &job, &call->error);
    if (status == PF_OK)
        status = write_job(call, &job);
    pf_db_return(db, sql);
    return status;
}

static pf_job *live_job(pf_call *call) {
    return pf_job_find(call->state, pf_get_int(call->params, "job", 0));
}

static pf_status answer(pf_call *call, pf_status status) {
    PF_TRY(status);
    pf_job *job = live_job(call);
    if (!job)
        return pf_call_work(call, PF_POOL_QUICK, write_stored_job, NULL);
    pf_job_record record = pf_job_now(job);
    return write_job(call, &record);
}

static pf_status act_on_job(pf_call *call, bool cancel, int64_t wait_ms) {
    call->context = (void *)owner_filter(call);
    pf_job *job = live_job(call);
    if (!job)
        return answer(call, PF_OK);
    PF_TRY(check_owner(call->context, &job->stored.job, &call->error));
    if (cancel)
        pf_job_cancel(job);
    return pf_job_wait(job, call, (uint64_t)wait_ms, answer);
}

static pf_status get(pf_call *call) {
    return act_on_job(call, false, pf_get_int(call->params, "wait_ms", 0));
}

static pf_status cancel(pf_call *call) {
    return act_on_job(call, true, MAX_WAIT_MS);
}

static pf_status write_list(pf_call *call, pf_renderer *renderer) {
    (void)renderer;
    pf_db *db = ((pf_job_queue *)call->state)->db;
    pf_job_filter filter = {call->context, pf_get_int(call->params, "cursor", 0),
                            (int)pf_get_int(call->params, "limit", DEFAULT_PAGE)};
    pf_sql *sql = NULL;
    PF_TRY(pf_db_borrow(db, &sql, &call->error));
    pf_status status = pf_db_job_list(sql, &filter, &call->result, &call->error);
    pf_db_return(db, sql);
    return status;
}

static pf_status list(pf_call *call) {
    call->context = (void *)owner_filter(call);
    return pf_call_work(call, PF_POOL_QUICK, write_list, NULL);
}

static const pf_field job_fields[] = {
    {"job", PF_FIELD_INT, "The job's id.", .required = true, .min = 1, .max = PF_MAX_JSON_INT},
    {0},
};

static const pf_field get_fields[] = {
    {"wait_ms", PF_FIELD_INT, "Wait up to this long for the job to end.", .max = MAX_WAIT_MS},
    {"report", PF_FIELD_BOOL, "Add the job's report, as HTML."},
    {0},
};

static const pf_field list_fields[] = {
    {"cursor", PF_FIELD_INT, "The `next` of the page before.", .min = 1, .max = PF_MAX_JSON_INT},
    {"limit", PF_FIELD_INT, "The most jobs to give.", .min = 1, .max = MAX_PAGE},
    {0},
};

static const pf_method methods[] = {
    {"job.submit",
     submit,
     "Stores and queues a run of odds, solve, arena or exploit.",
     {pf_game_fields, pf_study_fields},
     "`job`, its id."},
    {"job.get",
     get,
     "Gives a job as it stands.",
     {job_fields, get_fields},
     "`job`, `kind`, `state` (queued, running, done, failed or cancelled), `progress`, `request`, "
     "`result` and `error`."},
    {"job.list",
     list,
     "Lists the caller's jobs, the newest first.",
     {list_fields},
     "`jobs`, and `next`: a cursor or null."},
    {"job.cancel",
     cancel,
     "Stops a job, which keeps its result so far. One that has ended stays as it is.",
     {job_fields},
     "As job.get."},
    {0},
};

static pf_status start(pf_server *server, void *state, pf_error *error) {
    return pf_job_queue_start(state, server, error);
}

static void drain(pf_server *server, void *state) {
    (void)server;
    pf_job_queue_drain(state);
}

static void stop(pf_server *server, void *state) {
    (void)server;
    pf_job_queue_stop(state);
}

static void measure(pf_server *server, void *state, const pf_meter *meter) {
    (void)server;
    const pf_job_queue *queue = state;
    pf_meter_add(meter, "jobs_running", "Jobs that are taking a turn.", queue->running);
    pf_meter_add(meter, "jobs_waiting", "Jobs that wait for a turn.", queue->waiting);
    pf_meter_add(meter, "jobs_ended_total", "Jobs that are done, have failed or were cancelled.",
                 queue->ended);
}

const pf_module pf_module_jobs = {methods, sizeof(pf_job_queue), start, drain, stop, measure};
