// The figures that a search is to come near.
#pragma once

#include "ai/solve/solver.h"

enum { PF_MAX_TARGETS = 8 };

typedef struct {
    size_t count;
    unsigned figures; // a bit for each
    struct {
        size_t figure;
        double value, tolerance;
    } items[PF_MAX_TARGETS];
} pf_targets;

// Reads "rtp=0.94+-0.0005,hit_rate=0.15". Without a tolerance, it is a thousandth of the value.
pf_status pf_targets_read(const char *text, const pf_solver *solver, pf_targets *targets,
                          pf_error *error);

// The root of the sum of the squared misses, each in its tolerance; NaN if a figure is. `values` is
// by figure. `met` is optional, and says whether every miss is within its tolerance.
double pf_targets_distance(const pf_targets *targets, const double *values, bool *met);

// A solution's values by figure, with NaN for those that it lacks.
void pf_solution_spread(const pf_solution *solution, double values[PF_MAX_VALUES]);

// Writes `target`, which is the first, `targets` and whether the solution has `met` them.
void pf_targets_write(const pf_targets *targets, const pf_solution *solution, pf_json *json);

// A search that changes what an asset holds, and not the options.
struct pf_designer {
    // Whether a "KEY=LOW..HIGH" is its own.
    bool (*takes)(const char *vary);
    // Without `json` it only checks the request. Else it writes the fields of the document.
    pf_status (*search)(const pf_solve_request *request, const pf_solution *base,
                        const pf_targets *targets, const pf_runner *runner, pf_json *json,
                        pf_error *error);
};
