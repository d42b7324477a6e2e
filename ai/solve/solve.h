// Exact values for the slot games, with no sampling. Any thread may call these functions.
// A `runner` may be NULL, for one thread and no reports; no result depends on its threads.
#pragma once

#include "ai/batch/batch.h"
#include "sim/core/setup.h"
#include "sim/slots/slots.h"

enum { PF_MAX_VALUES = 16, PF_MAX_WARNINGS = 3, PF_PAR_BANDS = 5 };

// A figure, under the name that `odds` gives its estimate. The strings are constants.
typedef struct {
    const char *name, *help;
    double value;
} pf_value;

// The rest of a slot machine's PAR sheet.
typedef struct {
    struct {
        int32_t pays;
        double chance;
        double share; // of `rtp`, with the stake that a win keeps; the shares add up to `rtp`
    } lines[PF_LINES];
    struct {
        int64_t pulls;
        double low, high; // where the return of that many pulls lies 9 times in 10
    } bands[PF_PAR_BANDS];
} pf_par_sheet;

// It owns nothing, and may be copied.
typedef struct {
    pf_setup setup; // unprepared, with the policies that were solved for
    pf_value values[PF_MAX_VALUES];
    size_t value_count;
    const char *warnings[PF_MAX_WARNINGS]; // constant sentences
    size_t warning_count;
    bool has_sheet;
    pf_par_sheet sheet;
} pf_solution;

// Refuses, at once, what pf_solve would: a game or policy without a solver (PF_INVALID), a
// machine that is too large (PF_LIMIT), or a race that plainly has no end in sight (PF_REFUSED).
pf_status pf_solve_check(const pf_setup *setup, pf_error *error);

// Solves a setup, which need not be prepared. If no seat has a policy, a race is played optimally
// by both; otherwise a seat without one has the game's default. The step cap is ignored, with a
// warning where it would matter.
pf_status pf_solve(const pf_setup *setup, const pf_runner *runner, pf_solution *solution,
                   pf_error *error);

// Those values of any setup that take a fraction of a second and that the step cap leaves true:
// what `odds` shows beside its estimates. Returns whether there are any.
bool pf_solve_quickly(const pf_setup *setup, pf_solution *solution);

// Builds and caches the tables of the setup's `optimal` policies, if it has any. pf_setup_prepare
// would otherwise build them on one thread, with no progress and no way to cancel.
pf_status pf_solve_tables(const pf_setup *setup, const pf_runner *runner, pf_error *error);

// The value with this name, or NULL.
const pf_value *pf_solution_find(const pf_solution *solution, const char *name);

// What the figure with this name means, or "" if there is none.
const char *pf_solve_help(const char *name);

// Writes the fields of the `solve --json` document into an open object. `values` holds numbers
// alone; a PAR sheet adds `lines` and `bands` beside it.
void pf_solution_write(const pf_solution *solution, pf_json *json);

// All that `solve` can be asked: one setup, or a search among the machines around it.
typedef struct {
    const pf_setup *setup;
    const char *target;      // "NAME=VALUE", or NULL for no search
    const char *const *vary; // each "KEY=LO..HI"
    size_t vary_count;
} pf_solve_request;

// Refuses a malformed or oversized request at once.
pf_status pf_solve_request_check(const pf_solve_request *request, pf_error *error);

// Answers a request with the fields of its document, or writes nothing if it fails. A search's
// document is that of the nearest machine, with `target`, `tried` and the list `nearest`.
pf_status pf_solve_request_run(const pf_solve_request *request, const pf_runner *runner,
                               pf_json *json, pf_error *error);
