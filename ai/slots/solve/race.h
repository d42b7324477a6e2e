// What the solvers of both races share: their figures, and the tables of their `optimal` policies.
#pragma once

#include "ai/solve/policy_table.h"
#include "ai/solve/solver.h"

enum { PF_RACE_WIN_RATE, PF_RACE_RETURN, PF_RACE_GAIN_PER_TURN, PF_RACE_FIGURES };
enum { PF_CONTEST_FIGURES = PF_FIGURE_BIT(PF_RACE_WIN_RATE) | PF_FIGURE_BIT(PF_RACE_RETURN) };
extern const pf_figure pf_race_figures[PF_RACE_FIGURES];

// Adds `win_rate`, and the `return` that follows from it.
void pf_race_add_contest(pf_solution *solution, double win_rate);

// The `against` of a `double-dare` policy that expects an optimal opponent.
enum { PF_AGAINST_OPTIMAL = -1 };

extern const pf_policy_kind pf_policy_double_dare_optimal, pf_policy_take_it_optimal;
pf_policy_table_builder pf_double_dare_table, pf_take_it_table;

// The `prepare` of both policies.
pf_status pf_optimal_prepare(pf_policy *policy, const pf_options *options, int seat,
                             pf_error *error);

// Holds the table of each seat that plays `optimal`, and gives NULL for the others.
pf_status pf_optimal_open(const pf_setup *setup, const pf_runner *runner,
                          const void *tables[PF_MAX_SEATS], pf_error *error);

// Lets go of them.
void pf_optimal_close(const void *tables[PF_MAX_SEATS]);

// Whether opening them would need no work just now.
bool pf_optimal_is_ready(const pf_setup *setup);

// The `build_tables` of both solvers.
pf_status pf_optimal_build(const pf_setup *setup, const pf_runner *runner, pf_error *error);
