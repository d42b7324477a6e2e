// Reads the parameters of vec.*: formats, seeds, masks and actions.
#include "proto/base64.h"
#include "proto/env_config.h"
#include "proto/game.h"
#include "server/call.h"
#include "server/host/vector.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays travel as they lie in memory");

pf_status pf_vec_read_format(pf_call *call, pf_vec_format *format) {
    PF_TRY(pf_read_kinds(call->params, &format->kinds, &call->error));
    if (format->kinds & 1U << PF_OBSERVE_STATE)
        return PF_FAIL(&call->error, PF_INVALID, "observe",
                       "a vector gives only arrays: vector, gray, rgb, text, mask or hash");
    format->score = pf_get_bool(call->params, "score", format->score);
    format->lives = pf_get_bool(call->params, "lives", format->lives);
    format->own &= !pf_get(call->params, "observe");
    format->raw =
        strcmp(pf_get_string(call->params, "encoding", format->raw ? "raw" : ""), "raw") == 0;
    if (format->raw && pf_call_exchange(call)->batch)
        return PF_FAIL(&call->error, PF_REFUSED, "encoding",
                       "raw bytes cannot follow a batch; ask for \"base64\"");
    return PF_OK;
}

static pf_status check_length(const char *name, size_t given, size_t count, pf_error *error) {
    if (given == count)
        return PF_OK;
    return PF_FAIL(error, PF_INVALID, name,
                   "'%s' must have an item for each instance, which is %zu, not %zu", name, count,
                   given);
}

// In a reset, null stands for the seed that would have come next.
static pf_status read_seeds(pf_call *call, const cJSON *list, size_t count, pf_vec_pass *pass) {
    PF_TRY(check_length("seeds", (size_t)cJSON_GetArraySize(list), count, &call->error));
    uint64_t *seeds = pf_call_alloc(call, count * sizeof *seeds);
    if (!seeds)
        return PF_FAIL_MEMORY(&call->error);
    const cJSON *item = list->child;
    for (size_t i = 0; i < count; i++, item = item->next)
        if (cJSON_IsNull(item) && pass->vector)
            seeds[i] = pf_episode_next_seed(pf_vec_episode(pass->vector->vec, i)->seed);
        else
            PF_TRY(pf_read_seed(item, "seeds", &seeds[i], &call->error));
    pass->start.seeds = seeds;
    return PF_OK;
}

static pf_status read_mask(const cJSON *value, size_t count, uint8_t *mask, pf_error *error) {
    if (cJSON_IsString(value)) {
        pf_buffer bytes = {0};
        pf_status status = pf_base64_read(value->valuestring, "mask", &bytes, error);
        if (status == PF_OK && (status = check_length("mask", bytes.size, count, error)) == PF_OK)
            memcpy(mask, bytes.data, count);
        pf_buffer_free(&bytes);
        return status;
    }
    if (!cJSON_IsArray(value))
        return pf_field_fail(value, "mask", "a list, or base64 of a byte for each instance", error);
    PF_TRY(check_length("mask", (size_t)cJSON_GetArraySize(value), count, error));
    const cJSON *item;
    cJSON_ArrayForEach (item, value) {
        int64_t set = cJSON_IsTrue(item);
        if (!cJSON_IsBool(item) && pf_read_int(item, "mask", 0, 1, &set, NULL) != PF_OK)
            return pf_field_fail(item, "mask", "a list of true and false, or of 1 and 0", error);
        *mask++ = (uint8_t)set;
    }
    return PF_OK;
}

pf_status pf_vec_read_start(pf_call *call, size_t count, pf_vec_pass *pass) {
    const cJSON *seeds = pf_get(call->params, "seeds"), *given_mask = pf_get(call->params, "mask");
    bool seeded = pf_get(call->params, "seed") != NULL;
    if (seeds && seeded)
        return PF_FAIL(&call->error, PF_INVALID, "seeds", "give 'seed' or 'seeds', not both");
    if (seeds) {
        PF_TRY(read_seeds(call, seeds, count, pass));
    } else if (seeded || !pass->vector) {
        pass->seed = pf_seed_or_random(call->params);
        pass->start.seed = &pass->seed;
    }
    if (!given_mask)
        return PF_OK;
    uint8_t *mask = pf_call_alloc(call, count);
    pass->start.mask = mask;
    return mask ? read_mask(given_mask, count, mask, &call->error) : PF_FAIL_MEMORY(&call->error);
}

static pf_status add_action(pf_vector *vector, const cJSON *value, pf_error *error) {
    uint16_t action = 0;
    if (pf_read_action(value, "actions", vector->setup.game, &action, error) != PF_OK)
        return PF_FAIL(error, PF_INVALID, "actions", "instance %zu: %s",
                       vector->actions.size / sizeof action / pf_vec_seats(vector->vec),
                       error->message);
    pf_buffer_add(&vector->actions, &action, sizeof action);
    return PF_OK;
}

// A list has a row for each instance, or is flat.
static pf_status add_actions(pf_vector *vector, const cJSON *list, pf_error *error) {
    size_t seats = pf_vec_seats(vector->vec);
    bool rows = cJSON_IsArray(list->child);
    const cJSON *row, *item;
    cJSON_ArrayForEach (row, list) {
        if (!rows) {
            PF_TRY(add_action(vector, row, error));
            continue;
        }
        if (!cJSON_IsArray(row) || (size_t)cJSON_GetArraySize(row) != seats)
            return PF_FAIL(error, PF_INVALID, "actions",
                           "each row of 'actions' must be a list of %zu, one for each held seat",
                           seats);
        cJSON_ArrayForEach (item, row)
            PF_TRY(add_action(vector, item, error));
    }
    return PF_OK;
}

pf_status pf_vec_read_actions(pf_call *call, pf_vec_pass *pass) {
    pf_vector *vector = pass->vector;
    pf_buffer *actions = &vector->actions;
    pf_error *error = &call->error;
    const cJSON *given = pf_get(call->params, "actions");
    size_t count = vector->desc.count, seats = pf_vec_seats(vector->vec);
    actions->size = 0;
    pf_status status = cJSON_IsString(given)
                           ? pf_base64_read(given->valuestring, "actions", actions, error)
                       : cJSON_IsArray(given)
                           ? add_actions(vector, given, error)
                           : pf_field_fail(given, "actions", "a list, or base64 of uint16", error);
    if (status == PF_OK && actions->failed)
        status = PF_FAIL_MEMORY(error);
    if (status == PF_OK && actions->size != count * seats * sizeof(uint16_t))
        status = PF_FAIL(error, PF_INVALID, "actions",
                         "'actions' must have the shape [%zu,%zu], which is %zu in all, not %g",
                         count, seats, count * seats, (double)actions->size / sizeof(uint16_t));
    if (status != PF_OK) {
        pf_buffer_free(actions); // it may have grown far beyond what is counted for it
        return status;
    }
    pass->actions = (const uint16_t *)actions->data;
    return pf_vec_check(vector->vec, pass->actions, error);
}
