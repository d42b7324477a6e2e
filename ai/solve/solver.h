// What a solver is. It lives beside its game's policies, and that folder enters it with
// `solvers += 'name'` in its meson.build, which stands for `pf_solver_name`.
#pragma once

#include "ai/solve/solve.h"

// A figure that a solver can give. A set of them has a bit for each place in the solver's list.
typedef struct {
    const char *name, *help;
} pf_figure;

#define PF_FIGURE_BIT(figure) (1U << (figure))
enum { PF_EVERY_FIGURE = PF_FIGURE_BIT(PF_MAX_VALUES) - 1 };

typedef struct {
    unsigned wanted; // the figures that must be found, if the setup has them; others may be too
    bool quick;      // leave out those that are slow, or that the step cap would change
    const pf_runner *runner;
    pf_json *details;         // optional: an open object, for whatever is not a single figure
    const uint32_t *horizons; // optional: the numbers of pulls for which bankrolls are wanted
    size_t horizon_count;
    const cJSON *const *shards; // if the work has been done in shards, each one's row
    size_t shard_count;
} pf_solve_task;

typedef struct pf_designer pf_designer; // ai/solve/target.h

// A way to some figures that is so quick that a search can try millions of variants. It keeps what
// it last worked out, and the search varies first the options that leave that true.
typedef struct {
    unsigned figures;
    bool (*is_cheap)(const char *option);
    const char *costly; // what the other options make, in the plural, for a refusal
    size_t memory_size; // zeroed when the search starts
    // Sets those figures among `values`; or is false if the options contradict each other.
    bool (*find)(void *memory, const pf_options *options, double *values);
} pf_solve_shortcut;

// Each function is given a setup in which every seat has a policy.
struct pf_solver {
    const pf_game *game;
    const pf_figure *figures;
    size_t figure_count;               // at most PF_MAX_VALUES
    const char *optimal;               // optional: the policy of every seat, when none is named
    const pf_solve_shortcut *shortcut; // optional
    const pf_designer *designer;       // optional

    // Refuses at once what it cannot solve.
    pf_status (*check)(const pf_setup *setup, unsigned wanted, pf_error *error);
    // Adds to a solution that holds its setup. Unless the task is quick, that passed `check`.
    pf_status (*solve)(pf_solution *solution, const pf_solve_task *task, pf_error *error);
    // Optional. Puts the tables of the setup's policies in the cache of ai/solve/policy_table.h.
    pf_status (*build_tables)(const pf_setup *setup, const pf_runner *runner, pf_error *error);
    // Optional. Does a shard of the work, and writes its `sums`.
    pf_status (*solve_shard)(const pf_setup *setup, pf_shard shard, const pf_runner *runner,
                             pf_json *json, pf_error *error);
    // Optional. As pf_solve_reach.
    pf_reach (*reach)(const pf_setup *setup, const char *metric);

    // Optional. Solves a contest for one seat, against the prepared policy in the other. The
    // response needs no memory, and its `table` is a pf_policy_table for the caller to free().
    pf_status (*respond)(const pf_setup *setup, int seat, const pf_runner *runner,
                         pf_policy *response, pf_error *error);
};

// Finds a setup's solver, and starts an empty solution with every seat filled.
pf_status pf_solution_start(pf_solution *solution, const pf_setup *setup, pf_error *error);

// Adds the figure at this place in the solver's list.
void pf_solution_add(pf_solution *solution, size_t figure, double value);

// Adds a constant sentence.
void pf_solution_warn(pf_solution *solution, const char *warning);

// Whether figures of whole episodes may be added, given a rough mean of their ticks. If many would
// meet the step cap, a quick task leaves them out, and any other gets a warning.
bool pf_solution_admits(pf_solution *solution, const pf_solve_task *task, double ticks);

// Writes the fields of the `solve --json` document into an open object, with the details that its
// solver wrote.
void pf_solution_write(const pf_solution *solution, const pf_buffer *details, pf_json *json);

// Writes the fields `options` and `values`.
void pf_solution_write_values(const pf_solution *solution, pf_json *json);

// Refuses a policy that a solver does not know.
pf_status pf_solve_unknown_policy(const pf_policy *policy, pf_error *error);

// The greatest common divisor, for counting points in the largest unit that will do.
static inline int32_t pf_gcd(int32_t a, int32_t b) {
    return b ? pf_gcd(b, a % b) : a;
}
