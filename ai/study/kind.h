// What each kind of study does for one row. Only this folder includes it.
#pragma once

#include "ai/batch/sums.h"
#include "ai/study/study.h"

// A row that is being sampled.
typedef struct {
    const pf_study *study;
    size_t index;
    pf_sweep_row row;
    uint64_t played;
    double closeness; // to the precision asked for, as the share of the episodes needed; 1 is there
    bool gave_up;     // on the precision, since there is still no interval
    void *state;      // the kind's own; starts zeroed
} pf_sampling;

struct pf_study_kind {
    const char *name;
    const char *refuses[16]; // the fields that mean nothing to it
    // Checks a row, and may give it the players that it lacks.
    pf_status (*check)(const pf_study *study, pf_sweep_row *row, pf_error *error);

    // A kind either answers a row outright, with fields for an open object...
    pf_status (*answer)(const pf_study *study, const pf_sweep_row *row, const pf_runner *runner,
                        pf_json *json, pf_error *error);
    pf_status (*finish)(const pf_study *study, const pf_sweep_row *row, const cJSON *const *shards,
                        size_t count, pf_json *json,
                        pf_error *error); // the same, from its shards' rows

    // ...or samples it.
    uint64_t default_episodes;
    size_t state_size;
    pf_status (*open)(pf_sampling *sampling, const pf_study_host *host, pf_error *error);
    void (*close)(pf_sampling *sampling); // harmless if it was never opened
    pf_status (*play)(pf_sampling *sampling, pf_batch batch, const pf_runner *runner,
                      pf_error *error);
    void (*review)(pf_sampling *sampling);               // optional; at each of the fixed counts
    void (*carry)(pf_sampling *sampling, pf_sums *sums); // writes or reads all of its sums
    void (*merge)(pf_sampling *sampling, const pf_sampling *later);
    void (*write)(const pf_sampling *sampling, pf_json *json);
};

extern const pf_study_kind pf_study_odds, pf_study_solve, pf_study_arena, pf_study_exploit;

// Makes and checks a row.
pf_status pf_study_row(const pf_study *study, size_t index, pf_sweep_row *row, pf_error *error);

// Writes the request in its one spelling, without what only concerns one shard or one host.
void pf_study_write_request(const pf_study *study, pf_json *json, const char *key);

// Appends the command line that repeats the study.
void pf_study_print_command(const pf_study *study, pf_buffer *out);

// Open and close a result, and each row in it. Without a sweep, the one row is the result.
void pf_result_begin(const pf_study *study, pf_json *json);
void pf_result_begin_row(const pf_study *study, size_t index, pf_json *json);
void pf_result_end_row(const pf_study *study, bool partial, pf_json *json);
void pf_result_end(const pf_study *study, bool partial, double elapsed_s, pf_json *json);

// Starts on a row with nothing played. Release it with pf_sampling_free, whatever the status.
pf_status pf_sampling_start(pf_sampling *sampling, const pf_study *study, size_t index,
                            pf_error *error);
void pf_sampling_free(pf_sampling *sampling);

// Writes `sums`, or takes them from a row that has them; false if they are not intact.
void pf_sampling_write_sums(pf_sampling *sampling, pf_json *json);
bool pf_sampling_read_sums(pf_sampling *sampling, const cJSON *row);
