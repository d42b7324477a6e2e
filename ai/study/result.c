// The frame of a result, and the sums that shards and checkpoints hold.
#include <math.h>
#include <stdlib.h>

#include "ai/study/kind.h"
#include "proto/documents/assets.h"

void pf_result_begin(const pf_study *study, pf_json *json) {
    pf_json_object(json, NULL);
    pf_json_string(json, "kind", study->kind->name);
    if (study->sweep.axis_count) {
        pf_json_string(json, "game", study->sweep.game->name);
        pf_sweep_write(&study->sweep, json);
        pf_json_array(json, "rows");
    }
}

void pf_result_begin_row(const pf_study *study, size_t index, pf_json *json) {
    const pf_sweep *sweep = &study->sweep;
    if (!sweep->axis_count)
        return;
    pf_json_object(json, NULL);
    pf_json_object(json, "swept");
    for (size_t i = 0; i < sweep->axis_count; i++)
        pf_option_write(sweep->axes[i].option, pf_sweep_value(sweep, index, i), json,
                        sweep->axes[i].key);
    pf_json_object_end(json);
}

void pf_result_end_row(const pf_study *study, bool partial, pf_json *json) {
    if (study->sweep.axis_count) {
        pf_json_bool(json, "partial", partial);
        pf_json_object_end(json);
    }
}

void pf_result_end(const pf_study *study, bool partial, double elapsed_s, pf_json *json) {
    if (study->sweep.axis_count)
        pf_json_array_end(json);
    pf_buffer command = {0};
    pf_study_print_command(study, &command);
    if (study->shard.count) {
        pf_json_object(json, "shard");
        pf_json_int(json, "format", PF_SHARD_FORMAT);
        pf_json_int(json, "index", (int64_t)study->shard.index);
        pf_json_int(json, "count", (int64_t)study->shard.count);
        pf_study_write_request(study, json, "of");
        pf_assets_write_named(&command, json);
        pf_json_object_end(json);
    }
    pf_json_bool(json, "partial", partial);
    pf_json_string(json, "command", pf_buffer_text(&command));
    pf_json_double(json, "elapsed_s", round(elapsed_s * 1e6) / 1e6);
    pf_json_object_end(json);
    pf_buffer_free(&command);
}

pf_status pf_sampling_start(pf_sampling *sampling, const pf_study *study, size_t index,
                            pf_error *error) {
    *sampling =
        (pf_sampling){.study = study, .index = index, .state = calloc(1, study->kind->state_size)};
    if (!sampling->state)
        return PF_FAIL_MEMORY(error);
    return pf_study_row(study, index, &sampling->row, error);
}

void pf_sampling_free(pf_sampling *sampling) {
    if (sampling->state)
        sampling->study->kind->close(sampling);
    free(sampling->state);
    sampling->state = NULL;
}

// Ties sums to their place, so that a shard that was relabelled is not taken for another.
static uint64_t tag_of(const pf_sampling *sampling) {
    const pf_study *study = sampling->study;
    return pf_seed_derive(
        pf_seed_derive(study->seed, pf_shard_first(study->shard, study->episodes)),
        sampling->index);
}

static bool carry(pf_sampling *sampling, pf_sums *sums) {
    pf_sums_count(sums, &sampling->played);
    sampling->study->kind->carry(sampling, sums);
    return pf_sums_end(sums);
}

void pf_sampling_write_sums(pf_sampling *sampling, pf_json *json) {
    pf_sums sums;
    pf_sums_write(&sums, json, tag_of(sampling));
    carry(sampling, &sums);
}

bool pf_sampling_read_sums(pf_sampling *sampling, const cJSON *row) {
    pf_sums sums;
    pf_sums_read(&sums, pf_get(row, "sums"), tag_of(sampling));
    return carry(sampling, &sums);
}
