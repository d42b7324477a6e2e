// The odds of one match: a tally of its episodes, and the estimates that follow from it.
#pragma once

#include "ai/batch/batch.h"
#include "ai/batch/estimate.h"
#include "ai/batch/match.h"

// Is told of each block of episodes, one block at a time and in their order.
typedef struct {
    pf_status (*hear)(void *context, uint64_t first, size_t count, const pf_outcome *outcomes,
                      pf_error *error);
    void *context;
} pf_listener;

// Adds the batch's episodes to the tally. Its `play` and `context` are filled in here. `listener`
// is optional.
pf_status pf_odds_play(pf_tally *tally, const pf_match *match, uint64_t seed, pf_batch batch,
                       const pf_runner *runner, const pf_listener *listener, pf_error *error);

// Whether the game has metric `index` of a tally, and these options measure it fairly.
bool pf_odds_measures(const pf_setup *setup, size_t index);

// Finds a metric that the setup measures. Without a name it is the headline one: `win_rate` in a
// contest, else the first of the game's own, else `return`.
pf_status pf_odds_find_metric(const pf_setup *setup, const char *name, size_t *index,
                              pf_error *error);

// The estimate of metric `index`.
pf_estimate pf_odds_estimate(const pf_tally *tally, const pf_setup *setup, size_t index);
