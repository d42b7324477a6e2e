// The `optimal` policies of both races, and the charts that they play from.
#pragma once

#include "ai/solve/charts.h"
#include "sim/core/setup.h"

// The `against` of a `double-dare` policy that expects an optimal opponent.
enum { PF_AGAINST_OPTIMAL = -1 };

extern const pf_policy_kind pf_policy_double_dare_optimal, pf_policy_take_it_optimal;
pf_chart_builder pf_double_dare_chart, pf_take_it_chart;

// The `prepare` of both policies.
pf_status pf_optimal_prepare(pf_policy *policy, const pf_options *options, int seat,
                             pf_error *error);

// Holds the chart of each seat that plays `optimal`, and gives NULL for the others.
pf_status pf_optimal_open(const pf_setup *setup, const pf_runner *runner,
                          const void *charts[PF_MAX_SEATS], pf_error *error);

// Lets go of them.
void pf_optimal_close(const void *charts[PF_MAX_SEATS]);

// Whether opening them would need no work just now.
bool pf_optimal_is_ready(const pf_setup *setup);
