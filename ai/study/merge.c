// Adds shards up to the result that one process would have given.
#include <inttypes.h>
#include <stdlib.h>

#include "ai/study/kind.h"
#include "proto/documents/assets.h"
#include "sim/core/text_file.h"

typedef struct {
    const char *name;
    const cJSON *result;
    const cJSON *row; // the next to be added
} part;

static const pf_field shard_fields[] = {
    {"format", PF_FIELD_INT, .required = true, .min = 1, .max = INT32_MAX},
    {"index", PF_FIELD_INT, .required = true, .min = 1, .max = INT32_MAX},
    {"count", PF_FIELD_INT, .required = true, .min = 1, .max = INT32_MAX},
    {"of", PF_FIELD_OBJECT, .required = true},
    {"assets", PF_FIELD_ARRAY},
    {0},
};

static pf_status check_shard(const cJSON *result, pf_error *error) {
    const cJSON *shard = cJSON_IsObject(result) ? pf_get(result, "shard") : NULL;
    if (!cJSON_IsObject(shard))
        return PF_FAIL(error, PF_INVALID, NULL, "not a shard; make one with --shard I/N --json");
    if (cJSON_GetNumberValue(pf_get(shard, "format")) > PF_SHARD_FORMAT)
        return PF_FAIL(error, PF_INVALID, NULL, "a newer Playfield made this shard");
    PF_TRY(pf_fields_check(shard, shard_fields, "field", error));
    if (pf_get_int(shard, "index", 0) > pf_get_int(shard, "count", 0))
        return PF_FAIL(error, PF_INVALID, NULL, "its index is above the count of shards");
    if (!cJSON_IsFalse(pf_get(result, "partial")))
        return PF_FAIL(error, PF_INVALID, NULL,
                       "this shard was stopped before its end; run it again");
    return PF_OK;
}

// The name of a member that two objects do not share, or NULL.
static const char *difference(const cJSON *a, const cJSON *b) {
    for (const cJSON *member = a->child; member; member = member->next)
        if (!cJSON_Compare(member, cJSON_GetObjectItemCaseSensitive(b, member->string), true))
            return member->string;
    for (const cJSON *member = b->child; member; member = member->next)
        if (!cJSON_GetObjectItemCaseSensitive(a, member->string))
            return member->string;
    return NULL;
}

static const cJSON *shard_of(const part *piece) {
    return pf_get(piece->result, "shard");
}

static int64_t index_of(const part *piece) {
    return pf_get_int(shard_of(piece), "index", 0);
}

static int by_index(const void *a, const void *b) {
    return pf_sign(index_of(a) - index_of(b));
}

// Sorts the parts, which must be each shard of one run, once.
static pf_status check_parts(part *parts, size_t count, pf_error *error) {
    for (size_t i = 0; i < count; i++)
        if (check_shard(parts[i].result, error) != PF_OK)
            return pf_file_blame(parts[i].name, error);
    int64_t wanted = pf_get_int(shard_of(&parts[0]), "count", 0);
    for (size_t i = 1; i < count; i++) {
        const char *differs =
            difference(pf_get(shard_of(&parts[0]), "of"), pf_get(shard_of(&parts[i]), "of"));
        if (differs || pf_get_int(shard_of(&parts[i]), "count", 0) != wanted)
            return PF_FAIL(error, PF_INVALID, NULL,
                           "%s and %s are shards of different runs: they differ in %s",
                           parts[0].name, parts[i].name, differs ? differs : "the count of shards");
    }
    qsort(parts, count, sizeof *parts, by_index);
    for (size_t i = 1; i < count; i++)
        if (index_of(&parts[i]) == index_of(&parts[i - 1]))
            return PF_FAIL(error, PF_INVALID, NULL, "shard %" PRId64 " is repeated, in %s and %s",
                           index_of(&parts[i]), parts[i - 1].name, parts[i].name);
    for (int64_t i = 0; i < wanted; i++)
        if (i == (int64_t)count || index_of(&parts[i]) != i + 1)
            return PF_FAIL(error, PF_INVALID, NULL,
                           "shard %" PRId64 " of %" PRId64 " is missing (%zu given)", i + 1, wanted,
                           count);
    return PF_OK;
}

static pf_status add_part(pf_sampling *whole, pf_shard shard, const part *piece, pf_error *error) {
    pf_study study = *whole->study;
    study.shard = shard;
    pf_sampling sampling;
    pf_status status = pf_sampling_start(&sampling, &study, whole->index, error);
    if (status == PF_OK &&
        (!cJSON_IsObject(piece->row) || !pf_sampling_read_sums(&sampling, piece->row) ||
         sampling.played != pf_shard_size(shard, study.episodes)))
        status = PF_FAIL(error, PF_INVALID, NULL,
                         "%s is damaged or was edited: its sums do not fit it", piece->name);
    if (status == PF_OK) {
        whole->played += sampling.played;
        study.kind->merge(whole, &sampling);
    }
    pf_sampling_free(&sampling);
    return status;
}

static pf_status add_parts(pf_sampling *whole, const part *parts, size_t count, pf_error *error) {
    for (size_t i = 0; i < count; i++) {
        PF_TRY(add_part(whole, (pf_shard){i + 1, count}, &parts[i], error));
        if (!cJSON_Compare(pf_get(parts[0].row, "policy_versions"),
                           pf_get(parts[i].row, "policy_versions"), true))
            return PF_FAIL(error, PF_INVALID, NULL,
                           "%s and %s were played by different versions of a policy", parts[0].name,
                           parts[i].name);
    }
    return PF_OK;
}

static pf_status merge_row(const pf_study *study, size_t index, part *parts, size_t count,
                           pf_json *json, pf_error *error) {
    pf_sampling whole;
    pf_status status = pf_sampling_start(&whole, study, index, error);
    if (status == PF_OK)
        status = add_parts(&whole, parts, count, error);
    if (status == PF_OK) {
        pf_result_begin_row(study, index, json);
        pf_sweep_row_write(&whole.row, json);
        // The versions that played, which may be older than this program's.
        pf_parse_write(pf_get(parts[0].row, "policy_versions"), json, "policy_versions");
        study->kind->write(&whole, json);
        pf_result_end_row(study, false, json);
        for (size_t i = 0; i < count; i++)
            parts[i].row = parts[i].row ? parts[i].row->next : NULL;
    }
    pf_sampling_free(&whole);
    return status;
}

static pf_status finish_row(const pf_study *study, size_t index, part *parts, size_t count,
                            pf_json *json, pf_error *error) {
    pf_sweep_row row;
    PF_TRY(pf_study_row(study, index, &row, error));
    const cJSON **rows = calloc(count, sizeof(const cJSON *));
    if (!rows)
        return PF_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        rows[i] = cJSON_IsObject(parts[i].row) ? parts[i].row : NULL;
        parts[i].row = rows[i] ? rows[i]->next : NULL;
    }
    pf_result_begin_row(study, index, json);
    pf_status status = study->kind->finish(study, &row, rows, count, json, error);
    pf_result_end_row(study, false, json);
    free(rows);
    return status;
}

static pf_status merge_parts(part *parts, size_t count, bool detail, pf_json *json,
                             pf_error *error) {
    PF_TRY(check_parts(parts, count, error));
    pf_study study;
    if (pf_assets_read(pf_get(shard_of(&parts[0]), "assets"), error) != PF_OK ||
        pf_study_read(pf_get(shard_of(&parts[0]), "of"), &study, error) != PF_OK)
        return pf_file_blame(parts[0].name, error);
    if (study.target[0] || study.shard.count)
        return PF_FAIL(error, PF_INVALID, NULL, "%s is not a shard of a whole run", parts[0].name);
    study.detail = detail;
    double elapsed_s = 0;
    for (size_t i = 0; i < count; i++) {
        const cJSON *took = pf_get(parts[i].result, "elapsed_s");
        elapsed_s += cJSON_IsNumber(took) ? took->valuedouble : 0;
        parts[i].row = study.sweep.axis_count
                           ? cJSON_GetArrayItem(pf_get(parts[i].result, "rows"), 0)
                           : parts[i].result;
    }
    pf_result_begin(&study, json);
    for (size_t i = 0; i < pf_sweep_rows(&study.sweep); i++)
        PF_TRY((study.kind->finish ? finish_row : merge_row)(&study, i, parts, count, json, error));
    pf_result_end(&study, false, elapsed_s, json);
    return json->out->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

pf_status pf_study_merge(const cJSON *const *shards, const char *const *names, size_t count,
                         bool detail, pf_buffer *result, pf_error *error) {
    if (count == 0)
        return PF_FAIL(error, PF_INVALID, NULL, "there are no shards to merge");
    part *parts = calloc(count, sizeof *parts);
    if (!parts)
        return PF_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        parts[i] = (part){names[i], shards[i]};
    pf_status status = merge_parts(parts, count, detail, &(pf_json){.out = result}, error);
    free(parts);
    return status;
}
