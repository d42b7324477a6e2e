// Runs a study row by row, in legs short enough that a checkpoint is never far behind.
#include <math.h>

#include "ai/study/kind.h"
#include "sim/core/clock.h"
#include "sim/core/halt.h"

static const double leg_s = 0.5;
static const double save_every_s = 1;
static const double save_bytes_a_second = 1e6; // a large checkpoint is saved less often

typedef struct {
    const pf_study *study;
    const pf_study_host *host;
    pf_runner runner; // the host's, with progress scaled from the row to the whole
    size_t row;
    pf_json result;
    pf_buffer checkpoint; // its list of rows, left open after the finished ones
    pf_json saved;
    double started_s, saved_s;
} work_run;

static bool report(void *context, double done) {
    const work_run *run = context;
    const pf_runner *host = &run->host->runner;
    return !host->progress ||
           host->progress(host->context,
                          ((double)run->row + done) / (double)pf_sweep_rows(&run->study->sweep));
}

// Sums that an older version of a policy gave cannot be added to.
static int64_t versions_of(const pf_sweep_row *row) {
    int64_t sum = 0;
    for (size_t i = 0; i < row->player_count; i++)
        sum += row->players[i].policy.kind ? row->players[i].policy.kind->version : 0;
    return sum;
}

static void add_to_checkpoint(pf_sampling *sampling, pf_json *json) {
    pf_json_object(json, NULL);
    pf_json_int(json, "versions", versions_of(&sampling->row));
    pf_sampling_write_sums(sampling, json);
    pf_json_object_end(json);
}

// Saves the finished rows, and `current` if it is not NULL.
static void save(work_run *run, pf_sampling *current, bool now) {
    size_t size = run->checkpoint.size;
    double now_s = pf_clock_s();
    if (!run->host->save || pf_halted() ||
        (!now && now_s - run->saved_s < save_every_s + (double)size / save_bytes_a_second))
        return;
    pf_json json = run->saved;
    if (current)
        add_to_checkpoint(current, &json);
    pf_json_array_end(&json);
    pf_json_double(&json, "elapsed_s", now_s - run->started_s);
    pf_json_object_end(&json);
    if (!run->checkpoint.failed)
        run->host->save(run->host->runner.context, &run->checkpoint);
    run->checkpoint.size = size;
    run->saved_s = now_s;
}

static void review_if_due(pf_sampling *sampling) {
    const pf_study_kind *kind = sampling->study->kind;
    if (kind->review && sampling->played &&
        pf_batch_next_check(sampling->played - 1) == sampling->played)
        kind->review(sampling);
}

static bool is_finished(const pf_sampling *sampling) {
    return sampling->closeness >= 1 || sampling->gave_up ||
           sampling->played >= pf_shard_size(sampling->study->shard, sampling->study->episodes);
}

static pf_status play_legs(work_run *run, pf_sampling *sampling, pf_error *error) {
    const pf_study *study = run->study;
    uint64_t total = pf_shard_size(study->shard, study->episodes);
    uint64_t longest = PF_MAX_BLOCK;
    while (!is_finished(sampling)) {
        uint64_t played = sampling->played;
        uint64_t end = (uint64_t)pf_min((int64_t)pf_batch_next_check(played), (int64_t)total);
        if (run->host->save)
            end = (uint64_t)pf_min((int64_t)end, (int64_t)(played + longest));
        pf_batch batch = {
            .first = pf_shard_first(study->shard, study->episodes) + played,
            .count = end - played,
            .done_before = fmax((double)played / (double)total, sampling->closeness),
            .done_after = fmax((double)end / (double)total, sampling->closeness),
        };
        double started_s = pf_clock_s();
        pf_status status = study->kind->play(sampling, batch, &run->runner, error);
        longest = (uint64_t)fmax((double)batch.count * leg_s / (pf_clock_s() - started_s + 1e-6),
                                 run->runner.threads);
        review_if_due(sampling);
        if (status != PF_OK && !(status == PF_STOPPED && is_finished(sampling)))
            return status;
        save(run, sampling, false);
    }
    return PF_OK;
}

// Starts a row from its checkpoint, if it has a usable one, and else from nothing.
static pf_status resume(pf_sampling *sampling, const work_run *run, const cJSON *saved,
                        pf_error *error) {
    PF_TRY(pf_sampling_start(sampling, run->study, run->row, error));
    if (!saved)
        return PF_OK;
    if (pf_get_int(saved, "versions", -1) == versions_of(&sampling->row) &&
        pf_sampling_read_sums(sampling, saved)) {
        review_if_due(sampling);
        return PF_OK;
    }
    pf_sampling_free(sampling);
    return pf_sampling_start(sampling, run->study, run->row, error);
}

static pf_status sample_row(work_run *run, const cJSON *saved, pf_error *error) {
    const pf_study *study = run->study;
    pf_study_host host = {.runner = run->runner, .agent = run->host->agent, .log = run->host->log};
    pf_sampling sampling;
    pf_status status = resume(&sampling, run, saved, error);
    if (status == PF_OK && !is_finished(&sampling))
        status = study->kind->open(&sampling, &host, error);
    if (status == PF_OK)
        status = play_legs(run, &sampling, error);
    if (status == PF_OK && run->host->save)
        add_to_checkpoint(&sampling, &run->saved);
    if (status == PF_STOPPED)
        save(run, &sampling, true);
    if ((status == PF_OK || status == PF_STOPPED) && sampling.played > 0) {
        pf_result_begin_row(study, run->row, &run->result);
        pf_sweep_row_write(&sampling.row, &run->result);
        pf_sweep_row_write_versions(&sampling.row, &run->result);
        study->kind->write(&sampling, &run->result);
        if (study->shard.count)
            pf_sampling_write_sums(&sampling, &run->result);
        pf_result_end_row(study, status != PF_OK, &run->result);
    }
    pf_sampling_free(&sampling);
    return status;
}

static pf_status answer_row(work_run *run, const cJSON *saved, pf_error *error) {
    const pf_study *study = run->study;
    pf_buffer fields = {0};
    pf_json json = {.out = &fields};
    pf_sweep_row row;
    PF_TRY(pf_study_row(study, run->row, &row, error));
    for (const cJSON *field = saved ? saved->child : NULL; field; field = field->next)
        pf_parse_write(field, &json, field->string);
    pf_status status = saved ? PF_OK : study->kind->answer(study, &row, &run->runner, &json, error);
    if (status == PF_OK && fields.failed)
        status = PF_FAIL_MEMORY(error);
    if (status == PF_OK) {
        pf_result_begin_row(study, run->row, &run->result);
        pf_json_raw(&run->result, NULL, pf_buffer_text(&fields), fields.size);
        pf_result_end_row(study, false, &run->result);
        pf_json_object(&run->saved, NULL);
        pf_json_raw(&run->saved, NULL, pf_buffer_text(&fields), fields.size);
        pf_json_object_end(&run->saved);
    }
    save(run, NULL, status == PF_STOPPED);
    pf_buffer_free(&fields);
    return status;
}

pf_status pf_study_run(const pf_study *study, const pf_study_host *host, pf_buffer *result,
                       pf_error *error) {
    work_run run = {
        .study = study,
        .host = host,
        .runner = {host->runner.threads, report, &run},
        .result = {.out = result},
        .saved = {.out = &run.checkpoint},
        .started_s = pf_clock_s() - pf_get_number(host->checkpoint, "elapsed_s", 0),
        .saved_s = pf_clock_s(),
    };
    size_t before = result->size;
    pf_result_begin(study, &run.result);
    size_t without_rows = result->size;
    pf_json_object(&run.saved, NULL);
    pf_json_array(&run.saved, "rows");

    const cJSON *rows = pf_get(host->checkpoint, "rows");
    const cJSON *saved = rows ? rows->child : NULL;
    pf_status status = PF_OK;
    for (; status == PF_OK && run.row < pf_sweep_rows(&study->sweep); run.row++) {
        status = (study->kind->answer ? answer_row : sample_row)(&run, saved, error);
        saved = saved ? saved->next : NULL;
    }
    pf_buffer_free(&run.checkpoint);
    status = pf_halted() ? pf_halt_check(error) : status;
    if ((status == PF_OK || status == PF_STOPPED) && result->size > without_rows)
        pf_result_end(study, status != PF_OK, pf_clock_s() - run.started_s, &run.result);
    else
        result->size = before;
    return result->failed ? PF_FAIL_MEMORY(error) : status;
}
