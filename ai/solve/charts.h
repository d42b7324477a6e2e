// The cache of solved policies' tables. A *chart* is one block of memory that says what to do in
// every position of a game. Each is built once, however many threads ask for it.
#pragma once

#include "ai/batch/batch.h"
#include "sim/core/game.h"

// All that decides a chart. What does not matter is left 0, so that the chart is shared.
typedef struct {
    const pf_game *game;
    pf_options options;
    pf_options parameters; // of the policy
    int seat;
} pf_chart_key;

// Every chart begins with this.
typedef struct {
    size_t size;
    double win_rate; // seat 0's, between the players that it was built for
} pf_chart;

// Builds a chart, to be released with free(), or refuses one that is too large.
typedef pf_status pf_chart_builder(const pf_chart_key *key, const pf_runner *runner,
                                   pf_chart **chart, pf_error *error);

// Holds a chart, after building it or waiting for the thread that does. `runner` may be NULL.
pf_status pf_chart_open(const pf_chart_key *key, pf_chart_builder *build, const pf_runner *runner,
                        const void **chart, pf_error *error);

// Lets go of a chart. NULL is harmless.
void pf_chart_release(const void *chart);

// Whether opening a chart would need no work just now.
bool pf_chart_is_ready(const pf_chart_key *key);
