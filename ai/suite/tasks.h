// The standard suites. A suite's name ends in its version, and nothing in it ever changes: neither
// its tasks, nor the returns that they are normalised by.
#pragma once

#include "sim/core/observe.h"

enum { PF_MAX_TASKS = 16 };

// Test episode i has the seed pf_seed_derive(PF_SUITE_TEST_SEED, i). None of them is a training
// seed.
#define PF_SUITE_TEST_SEED UINT64_C(19851990)
#define PF_SUITE_TRAINING_SEEDS (UINT64_C(1) << 32) // all below this

// A built-in policy, and its mean return under a task's protocol on its first PF_ANCHOR_EPISODES
// test seeds, or on all of them if it has more.
typedef struct {
    const char *policy;
    double mean;
} pf_anchor;
enum { PF_ANCHOR_EPISODES = 2000 };

// The agent has seat 0, under the game's rules 1.
typedef struct {
    const char *name, *game;
    const char *options;  // a JSON object
    const char *opponent; // at version 1; or NULL
    uint32_t repeat;
    double sticky;
    uint32_t max_steps, episodes;
    pf_anchor trivial, built_in; // these score 0 and 1
} pf_task_protocol;

typedef struct {
    const pf_task_protocol *protocol;
    pf_observation observation;
} pf_suite_task;

typedef struct {
    const char *name, *summary;
    size_t task_count;
    const pf_suite_task *tasks;
} pf_suite;

// Suite `index`, or NULL past the last.
const pf_suite *pf_suite_at(size_t index);

// Find a suite, and a task's place in it, by name.
pf_status pf_suite_find(const char *name, const pf_suite **suite, pf_error *error);
pf_status pf_suite_find_task(const pf_suite *suite, const char *name, size_t *index,
                             pf_error *error);

// A return on the scale from the trivial policy to the built-in one.
static inline double pf_task_score(const pf_task_protocol *task, double mean) {
    return (mean - task->trivial.mean) / (task->built_in.mean - task->trivial.mean);
}

// Writes the fields of a request to `odds` that a task fixes, but for its policies and episodes.
void pf_task_write_request(const pf_task_protocol *task, pf_json *json);

// Writes a task's whole protocol into an open object.
void pf_task_write(const pf_suite_task *task, pf_json *json);
