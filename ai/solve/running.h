// Progress, cancelling and threads, as a pf_runner asks for them. It may always be NULL.
#pragma once

#include "ai/solve/solve.h"

enum { PF_MAX_SOLVE_THREADS = 64 };

// One of several equal stages of a piece of work, with a runner of its own.
typedef struct {
    pf_runner runner;
    const pf_runner *whole;
    size_t index, count;
} pf_solve_stage;

// The failure of cancelled work.
#define PF_SOLVE_STOPPED(error) PF_FAIL(error, PF_STOPPED, NULL, "solving was cancelled")

// Reports the share done. It fails with PF_STOPPED if the work is to be cancelled.
pf_status pf_solve_report(const pf_runner *runner, double done, pf_error *error);

// The runner for stage `index` of `count`. It lives in `stage`.
const pf_runner *pf_solve_stage_start(pf_solve_stage *stage, const pf_runner *whole, size_t index,
                                      size_t count);

// How many threads may work: at least 1.
int pf_solve_threads(const pf_runner *runner);

// Does task `index`. No two tasks run at once with the same `worker`, which is below `threads`.
typedef void pf_solve_work(void *context, int worker, size_t index);

// Runs tasks 0..count-1, on this thread and others. They start in order, so a task may wait for an
// earlier one.
void pf_solve_in_parallel(int threads, size_t count, pf_solve_work *work, void *context);
