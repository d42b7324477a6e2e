// What changes a vector between its passes: vec.assign, vec.snapshot, vec.restore and vec.forget.
#include <inttypes.h>
#include <stdlib.h>

#include "server/host/vector.h"

static pf_status charge(pf_vector *vector, size_t more, pf_error *error) {
    return pf_client_charge(vector->hosted.owner, &vector->hosted.charged_bytes,
                            pf_vector_bytes(vector) + more, error);
}

static pf_status recount(pf_vector *vector, pf_status status) {
    pf_client_settle(vector->hosted.owner, &vector->hosted.charged_bytes, pf_vector_bytes(vector));
    return status;
}

typedef struct {
    pf_assignment assignment;
    const pf_vector *vector;
} reading;

static pf_status read_rows(pf_call *call, __attribute__((unused)) pf_renderer *renderer) {
    reading *read = call->context;
    return pf_assignment_read(&read->assignment, pf_get(call->params, "rows"), &read->vector->setup,
                              read->vector->desc.count, &call->error);
}

static pf_status apply_rows(pf_call *call, pf_status status) {
    pf_assignment *assignment = &((reading *)call->context)->assignment;
    pf_vector *vector = pf_vector_of(call);
    if (status == PF_OK)
        status = pf_assignment_apply(assignment, vector->vec, &call->error);
    pf_assignment_free(assignment);
    vector->step_ns = 0;
    return recount(vector, status);
}

pf_status pf_vec_assign_rows(pf_call *call) {
    pf_vector *vector = pf_vector_of(call);
    reading *read = call->context = pf_call_alloc(call, sizeof *read);
    if (!read)
        return PF_FAIL_MEMORY(&call->error);
    read->vector = vector;
    PF_TRY(charge(vector, vector->desc.count * 2 * sizeof(pf_setup), &call->error));
    return pf_call_work(call, PF_POOL_SLOW, read_rows, apply_rows);
}

pf_status pf_vec_snapshot(pf_call *call) {
    pf_vector *vector = pf_vector_of(call);
    pf_host *host = vector->hosted.host;
    pf_vec *copy;
    PF_TRY(charge(vector, pf_vec_held_bytes(vector->vec), &call->error));
    if (pf_vec_copy(vector->vec, NULL, &copy, NULL) != PF_OK ||
        !pf_index_add(&vector->snapshots, ++host->last_snapshot, copy)) {
        pf_vec_free(copy);
        return recount(vector, PF_FAIL_MEMORY(&call->error));
    }
    vector->snapshot_bytes += pf_vec_held_bytes(copy);
    host->snapshots++;
    pf_json_int(&call->result, "snapshot", (int64_t)host->last_snapshot);
    return recount(vector, PF_OK);
}

static pf_status find_snapshot(pf_call *call, pf_vec **found) {
    int64_t id = pf_get_int(call->params, "snapshot", 0);
    if ((*found = pf_index_find(&pf_vector_of(call)->snapshots, (uint64_t)id)))
        return PF_OK;
    return PF_FAIL(&call->error, PF_NOT_FOUND, "snapshot", "this vector has no snapshot %" PRId64,
                   id);
}

pf_status pf_vec_restore(pf_call *call) {
    pf_vector *vector = pf_vector_of(call);
    uint64_t seed = pf_get_seed(call->params, "seed", 0);
    pf_vec *kept, *copy;
    PF_TRY(find_snapshot(call, &kept));
    PF_TRY(pf_vec_read_format(call, &(pf_vec_format){0}));
    PF_TRY(pf_vec_copy(kept, pf_get(call->params, "seed") ? &seed : NULL, &copy, &call->error));
    pf_vec_wind_up(vector);
    pf_vec_free(vector->vec);
    vector->vec = copy;
    recount(vector, PF_OK);
    return pf_vec_observe(call);
}

static void forget(pf_vector *vector, pf_vec *kept) {
    vector->snapshot_bytes -= pf_vec_held_bytes(kept);
    vector->hosted.host->snapshots--;
    pf_vec_free(kept);
}

pf_status pf_vec_forget(pf_call *call) {
    pf_vector *vector = pf_vector_of(call);
    pf_vec *kept;
    PF_TRY(find_snapshot(call, &kept));
    pf_index_remove(&vector->snapshots, (uint64_t)pf_get_int(call->params, "snapshot", 0));
    forget(vector, kept);
    return recount(vector, PF_OK);
}

void pf_vec_forget_all(pf_vector *vector) {
    pf_index *all = &vector->snapshots;
    for (size_t i = 0; i < all->size; i++)
        if (all->entries[i].item)
            forget(vector, all->entries[i].item);
    free(all->entries);
}
