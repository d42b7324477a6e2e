#include "server/records/reading.h"

#include "server/records/recorder.h"

// A query, in a struct because a function's address is not an object's.
typedef struct {
    pf_query *query;
} reading;

static pf_status read_on_worker(pf_call *call, __attribute__((unused)) pf_renderer *renderer) {
    return pf_query_run(pf_recorder_db(pf_recorder_of(call->server)),
                        ((reading *)call->context)->query, call->params, &call->result,
                        &call->error);
}

// A reply's size is known only once it has been read.
static pf_status claim_reply(pf_call *call, pf_status status) {
    return status == PF_OK ? pf_call_reserve(call, call->result.out->size) : status;
}

pf_status pf_records_read(pf_call *call, pf_pool pool, pf_query *query) {
    reading *asked = call->context = pf_call_alloc(call, sizeof *asked);
    if (!asked)
        return PF_FAIL_MEMORY(&call->error);
    asked->query = query;
    return pf_call_work(call, pool, read_on_worker, claim_reply);
}
