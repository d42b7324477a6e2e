// Exact values for the games that have a solver, with no sampling. Any thread may call these
// functions. A `runner` may be NULL, for one thread and no reports; no result depends on its
// threads.
#pragma once

#include <cJSON.h>

#include "ai/batch/batch.h"
#include "ai/batch/estimate.h"
#include "sim/core/setup.h"

enum { PF_MAX_VALUES = 24, PF_MAX_WARNINGS = 4 };

// A figure, under the name that `odds` gives its estimate. The name is a constant.
typedef struct {
    const char *name;
    double value;
} pf_value;

typedef struct pf_solver pf_solver; // ai/solve/solver.h

// It owns nothing, and may be copied.
typedef struct {
    const pf_solver *solver;
    pf_setup setup; // unprepared, with the policies that were solved for
    pf_value values[PF_MAX_VALUES];
    size_t value_count;
    const char *warnings[PF_MAX_WARNINGS]; // constant sentences
    size_t warning_count;
} pf_solution;

// Solves a setup, which need not be prepared. If no seat has a policy, a contest is played
// optimally by both; otherwise a seat without one has the game's default. The step cap is ignored,
// with a warning where it would matter. It refuses a game or policy without a solver (PF_INVALID),
// a problem that is too large (PF_LIMIT), and a game that plainly has no end (PF_REFUSED).
//
// `details` is optional, and receives any fields that the solver gives beside its figures.
pf_status pf_solve_setup(const pf_setup *setup, const pf_runner *runner, pf_solution *solution,
                         pf_json *details, pf_error *error);

// Those values of any setup that take a fraction of a second and that the step cap leaves true:
// what `odds` shows beside its estimates. Returns whether there are any.
bool pf_solve_quickly(const pf_setup *setup, pf_solution *solution);

// Builds and caches the tables of the setup's `optimal` policies, if it has any. pf_setup_prepare
// would otherwise build them on one thread, with no progress and no way to cancel.
pf_status pf_solve_tables(const pf_setup *setup, const pf_runner *runner, pf_error *error);

// How far a rare event can move one episode's sum for a metric, if the game's solver knows.
pf_reach pf_solve_reach(const pf_setup *setup, const char *metric);

// The value with this name, or NULL.
const pf_value *pf_solution_find(const pf_solution *solution, const char *name);

// What a game's figure means, or "" if it has none of that name.
const char *pf_solve_help(const char *game, const char *name);

// All that `solve` can be asked: one setup, or a search among the variants of its options.
typedef struct {
    const pf_setup *setup;
    const char *target;      // as pf_targets_read takes, or NULL for no search
    const char *const *vary; // each "KEY=LO..HI"
    size_t vary_count;
    const uint32_t *horizons; // optional, as in pf_solve_task
    size_t horizon_count;
    pf_shard shard;             // to do only that part of the work
    const cJSON *const *shards; // to finish from such parts
    size_t shard_count;
} pf_solve_request;

// Refuses a malformed or oversized request at once.
pf_status pf_solve_request_check(const pf_solve_request *request, pf_error *error);

// Answers a request with the fields of its document, or writes nothing if it fails. A search's
// document is that of the nearest variant, with `targets`, `tried` and the list `nearest`.
pf_status pf_solve_request_run(const pf_solve_request *request, const pf_runner *runner,
                               pf_json *json, pf_error *error);
