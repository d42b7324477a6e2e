// The cache of the `optimal` policies' tables. A *chart* is one block of memory that says what to
// do in every position of a race. Each is built once, however many threads ask for it.
#pragma once

#include "ai/solve/solve.h"

// The `against` of a policy that expects an optimal opponent.
enum { PF_AGAINST_OPTIMAL = -1 };

// All that decides a chart.
typedef struct {
    const pf_game *game;
    pf_options options;
    int32_t against;
    int32_t seat; // 0 against an optimal opponent, as one chart then serves both seats
} pf_chart_key;

// Every chart begins with this.
typedef struct {
    size_t size;
    double win_rate; // seat 0's, between the players that it was built for
} pf_chart;

// Builds a chart, to be released with free(), or refuses one that is too large.
typedef pf_status pf_chart_builder(const pf_chart_key *key, const pf_runner *runner,
                                   pf_chart **chart, pf_error *error);
pf_chart_builder pf_double_dare_chart, pf_take_it_chart;

extern const pf_policy_kind pf_policy_double_dare_optimal, pf_policy_take_it_optimal;

// The `prepare` and `release` of both policies.
pf_status pf_chart_prepare(pf_policy *policy, const pf_options *options, int seat, pf_error *error);
void pf_chart_release(const void *chart);

// Holds the chart of each seat that plays `optimal`, and gives NULL for the others.
pf_status pf_charts_open(const pf_setup *setup, const pf_runner *runner,
                         const void *charts[PF_MAX_SEATS], pf_error *error);

// Lets go of them.
void pf_charts_close(const void *charts[PF_MAX_SEATS]);

// Whether opening them would need no work just now.
bool pf_charts_are_ready(const pf_setup *setup);
