// The admin.* methods, which remove what is stored.
#include <inttypes.h>

#include "db/calendar.h"
#include "db/upkeep.h"
#include "server/module.h"
#include "server/records/recorder.h"

// Later than this, a number is not in seconds: it is the year 5138, or 1973 in milliseconds.
static const int64_t MAX_UNIX_TIME_S = 100000000000;

typedef struct {
    union {
        pf_write write;
        pf_removal removal;
        pf_pruning pruning;
    };
    pf_call *call;
    pf_holdings total;
} chore;

static void submit(chore *work) {
    pf_db_submit(pf_recorder_db(pf_recorder_of(work->call->server)), &work->write);
}

static pf_status begin(pf_call *call, chore plan) {
    chore *work = pf_call_alloc(call, sizeof *work);
    if (!work)
        return PF_FAIL_MEMORY(&call->error);
    *work = plan;
    work->call = call;
    submit(work);
    return pf_call_defer(call);
}

static void finish(chore *work) {
    pf_call *call = work->call;
    pf_json_int(&call->result, "removed", work->total.replays);
    pf_json_int(&call->result, "scores", work->total.scores);
    pf_json_int(&call->result, "jobs", work->total.jobs);
    pf_json_int(&call->result, "assets", work->total.assets);
    pf_json_int(&call->result, "bytes", work->total.bytes);
    call->error = work->write.error;
    pf_call_finish(call, call->error.status);
}

static void on_removed(pf_write *write) {
    chore *work = (chore *)write;
    work->total = work->removal.removed;
    pf_json_int(&work->call->result, "replay", work->removal.replay);
    if (write->error.status == PF_OK)
        pf_log(work->call->server, "admin", "%s removed replay %" PRId64,
               pf_client_key(work->call->client), work->removal.replay);
    finish(work);
}

static pf_status admin_remove(pf_call *call) {
    pf_removal removal = {{pf_db_remove, on_removed}, pf_get_int(call->params, "replay", 0)};
    return begin(call, (chore){.removal = removal});
}

static void on_pruned(pf_write *write) {
    chore *work = (chore *)write;
    if (write->error.status == PF_OK) {
        work->total.replays += work->pruning.removed.replays;
        work->total.jobs += work->pruning.removed.jobs;
        work->total.assets += work->pruning.removed.assets;
        work->total.bytes += work->pruning.removed.bytes;
        if (work->pruning.more) {
            submit(work);
            return;
        }
    }
    pf_log(work->call->server, "admin", "%s pruned %" PRId64 " replays and %" PRId64 " jobs",
           pf_client_key(work->call->client), work->total.replays, work->total.jobs);
    finish(work);
}

static pf_status read_time(const cJSON *value, int64_t *at_ms, pf_error *error) {
    if (cJSON_IsString(value) && pf_time_parse(value->valuestring, at_ms))
        return PF_OK;
    if (!cJSON_IsNumber(value) || value->valuedouble < 0 ||
        value->valuedouble > (double)MAX_UNIX_TIME_S)
        return pf_field_fail(value, "before",
                             "a date such as \"2026-03-01\", a time such as "
                             "\"2026-03-01T09:30:00Z\", or seconds since 1970",
                             error);
    *at_ms = (int64_t)(value->valuedouble * 1000);
    return PF_OK;
}

static pf_status admin_prune(pf_call *call) {
    pf_pruning pruning = {{pf_db_prune, on_pruned}};
    PF_TRY(read_time(pf_get(call->params, "before"), &pruning.before_ms, &call->error));
    return begin(call, (chore){.pruning = pruning});
}

static const pf_field remove_fields[] = {
    {"replay", PF_FIELD_INT, "The replay's id.", .required = true, .max = PF_MAX_JSON_INT},
    {0},
};

static const pf_field prune_fields[] = {
    {"before", PF_FIELD_ANY, "An ISO 8601 date or time, in UTC by default; or seconds since 1970.",
     .required = true},
    {0},
};

static const pf_method methods[] = {
    {"admin.remove",
     admin_remove,
     "Removes a replay, and its result from its table.",
     {remove_fields},
     "The `replay`, and how many replays were `removed`, with their `scores` and `bytes`.",
     PF_ACCESS_ADMIN},
    {"admin.prune",
     admin_prune,
     "Removes old replays that are nobody's best, old jobs that have ended, and old assets that "
     "nothing needs.",
     {prune_fields},
     "How many replays were `removed`, how many `jobs` and `assets`, and their `bytes`.",
     PF_ACCESS_ADMIN},
    {0},
};

const pf_module pf_module_admin = {.methods = methods};
