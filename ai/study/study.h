// `odds`, `solve`, `arena` and `exploit`, from a JSON request to a JSON result. The commands and
// the daemon's jobs both come through here, so they give the same answers. Any thread may call
// these functions.
#pragma once

#include "ai/batch/batch.h"
#include "ai/batch/sweep.h"
#include "ai/exploit/exploit.h"
#include "proto/fields.h"

enum { PF_SHARD_FORMAT = 1, PF_MAX_VARIED = 32, PF_SEARCH_TEXT_SIZE = 256, PF_MAX_HORIZONS = 16 };

typedef struct pf_study_kind pf_study_kind;
typedef struct pf_episode_log pf_episode_log; // ai/study/episode_log.h

// A checked request. It owns nothing.
typedef struct {
    const pf_study_kind *kind;
    pf_sweep sweep;
    uint64_t seed, episodes; // with a precision, the most episodes
    double precision;        // the half-width at which to stop, or 0
    char metric[PF_NAME_SIZE];
    pf_shard shard;
    pf_exploit_method method;
    int effort;
    bool detail; // whether the result has what a report draws
    int threads; // as asked for, or 0
    char target[PF_SEARCH_TEXT_SIZE], vary[PF_MAX_VARIED][PF_SEARCH_TEXT_SIZE];
    size_t vary_count;
    uint32_t horizons[PF_MAX_HORIZONS];
    size_t horizon_count;
} pf_study;

// Where a study runs.
typedef struct {
    pf_runner runner;
    pf_agent *agent; // plays the policies named "@name"; optional
    // Optional. Receives a checkpoint now and then, and when the study is stopped. Its context is
    // the runner's.
    void (*save)(void *context, const pf_buffer *checkpoint);
    const cJSON *checkpoint; // to go on from; optional
    pf_episode_log *log;     // is given every episode of `odds`; optional
} pf_study_host;

// A request's fields, beyond pf_game_fields.
extern const pf_field pf_study_fields[];

// Reads a request and checks every row of it, at once.
pf_status pf_study_read(const cJSON *request, pf_study *study, pf_error *error);

// "odds", "solve", "arena" or "exploit".
const char *pf_study_name(const pf_study *study);

// Whether any of its players is an outsider.
bool pf_study_needs_agent(const pf_study *study);

// Appends the result. After PF_STOPPED it is the result so far, marked as partial, if there is any.
pf_status pf_study_run(const pf_study *study, const pf_study_host *host, pf_buffer *result,
                       pf_error *error);

// Appends the result of the whole run that these shards' results are all the parts of. Errors call
// a shard by its name.
pf_status pf_study_merge(const cJSON *const *shards, const char *const *names, size_t count,
                         bool detail, pf_buffer *result, pf_error *error);

// Records episode `index` of an `odds` request without a sweep.
pf_status pf_study_record(const pf_study *study, pf_agent *agent, uint64_t index, pf_replay *replay,
                          pf_error *error);

// Appends a space and any text, as one word for a shell.
void pf_study_print_word(const char *word, pf_buffer *out);
