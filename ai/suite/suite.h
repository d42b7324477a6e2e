// Evaluates agents on a suite. An agent has one or more *runs* on each task: policies that were
// trained alike from different seeds.
#pragma once

#include "ai/batch/batch.h"
#include "ai/batch/match.h"
#include "ai/suite/tasks.h"

enum { PF_MAX_AGENTS = 16, PF_MAX_RUNS = 64, PF_MAX_TASK_EPISODES = 100000 };

typedef struct {
    const char *policy;
    size_t episodes; // that have been played
    int64_t *returns;
    double mean;
} pf_suite_run;

typedef struct {
    char name[2 * PF_NAME_SIZE];
    size_t run_counts[PF_MAX_TASKS];
    pf_suite_run runs[PF_MAX_TASKS][PF_MAX_RUNS];
} pf_suite_agent;

// Zero it, and set its first three fields. Release it with pf_arena_free.
typedef struct {
    const pf_suite *suite;
    unsigned tasks;    // a bit for each that is wanted
    uint32_t episodes; // in place of each task's own, or 0
    size_t agent_count;
    pf_suite_agent *agents[PF_MAX_AGENTS];
    pf_arena arena;
} pf_evaluation;

// Adds an unplayed run to an agent, who may be new. `policy` is copied.
pf_status pf_evaluation_add(pf_evaluation *self, const char *name, size_t task, const char *policy,
                            pf_suite_run **run, pf_error *error);

// Adds the played runs of an earlier result.
pf_status pf_evaluation_read(pf_evaluation *self, const cJSON *result, pf_error *error);

// Checks every run, and then plays those that are unplayed. `outsider` is optional.
pf_status pf_evaluation_play(pf_evaluation *self, pf_agent *outsider, const pf_runner *runner,
                             pf_error *error);

// Writes the result's fields into an open object.
void pf_evaluation_write(const pf_evaluation *self, pf_json *json);

// The episodes that each run plays of a task.
static inline uint32_t pf_evaluation_episodes(const pf_evaluation *self, size_t task) {
    return self->episodes ? self->episodes : self->suite->tasks[task].protocol->episodes;
}
