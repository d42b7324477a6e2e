#include "ai/batch/odds.h"

#include <pthread.h>
#include <stdlib.h>

#include "sim/core/text.h"

typedef struct {
    pf_tally tally;
    pf_outcome outcomes[PF_MAX_BLOCK];
} workspace;

typedef struct {
    const pf_match *match;
    uint64_t seed;
    workspace *desks; // one for each worker
    const pf_listener *listener;
    uint64_t next; // the first episode that it has not heard of
    bool broken;   // a block has failed, so those after it go unheard
    pthread_mutex_t lock;
    pthread_cond_t turn;
} odds_run;

static pf_status tell(odds_run *run, pf_status status, uint64_t first, size_t count,
                      const pf_outcome *outcomes, pf_error *error) {
    pthread_mutex_lock(&run->lock);
    while (run->next != first)
        pthread_cond_wait(&run->turn, &run->lock);
    if (status == PF_OK && !run->broken)
        status = run->listener->hear(run->listener->context, first, count, outcomes, error);
    run->broken |= status != PF_OK;
    run->next += count;
    pthread_cond_broadcast(&run->turn);
    pthread_mutex_unlock(&run->lock);
    return status;
}

static pf_status play_block(void *context, int worker, uint64_t first, size_t count,
                            pf_error *error) {
    odds_run *run = context;
    workspace *desk = &run->desks[worker];
    pf_status status = pf_match_play(run->match, run->seed, first, count, desk->outcomes, error);
    PF_TRY(run->listener ? tell(run, status, first, count, desk->outcomes, error) : status);
    for (size_t i = 0; i < count; i++)
        pf_tally_add(&desk->tally, run->match->setup.game, first + i, &desk->outcomes[i]);
    return PF_OK;
}

pf_status pf_odds_play(pf_tally *tally, const pf_match *match, uint64_t seed, pf_batch batch,
                       const pf_runner *runner, const pf_listener *listener, pf_error *error) {
    odds_run run = {match,
                    seed,
                    calloc((size_t)runner->threads, sizeof(workspace)),
                    listener,
                    batch.first,
                    false,
                    PTHREAD_MUTEX_INITIALIZER,
                    PTHREAD_COND_INITIALIZER};
    if (!run.desks)
        return PF_FAIL_MEMORY(error);
    batch.least_block = pf_match_least_block(match);
    batch.play = play_block;
    batch.context = &run;
    pf_status status = pf_batch_run(&batch, runner, error);
    for (int i = 0; (status == PF_OK || status == PF_STOPPED) && i < runner->threads; i++)
        pf_tally_merge(tally, &run.desks[i].tally);
    free(run.desks);
    return status;
}

bool pf_odds_measures(const pf_setup *setup, size_t index) {
    const pf_metric *metric = pf_tally_metric(setup->game, index);
    return metric && (!metric->applies || metric->applies(&setup->options));
}

static size_t headline_metric(const pf_setup *setup) {
    for (size_t i = PF_METRIC_WIN_RATE; i < PF_TALLY_METRICS; i++)
        if (pf_odds_measures(setup, i))
            return i;
    return PF_METRIC_RETURN;
}

pf_status pf_odds_find_metric(const pf_setup *setup, const char *name, size_t *index,
                              pf_error *error) {
    if (!name) {
        *index = headline_metric(setup);
        return PF_OK;
    }
    pf_guess guess = {.given = name};
    for (*index = 0; *index < PF_TALLY_METRICS; ++*index) {
        const pf_metric *metric = pf_tally_metric(setup->game, *index);
        if (metric && strcmp(metric->name, name) != 0)
            pf_guess_offer(&guess, metric->name);
        else if (pf_odds_measures(setup, *index))
            return PF_OK;
        else if (metric)
            return PF_FAIL(error, PF_INVALID, "metric", "these options do not measure %s: %s", name,
                           metric->otherwise);
    }
    return pf_guess_fail(&guess, "metric", "metric", error);
}

pf_estimate pf_odds_estimate(const pf_tally *tally, const pf_setup *setup, size_t index) {
    const pf_moments *moments = &tally->metrics[index];
    double worst = (double)setup->terms.worst_return;
    if (index == PF_METRIC_RETURN && setup->game->contest)
        return pf_estimate_bounded(moments, tally->episodes, worst, -worst);
    if (pf_tally_metric(setup->game, index)->is_rate)
        return pf_estimate_bounded(moments, tally->episodes, 0, 1);
    return pf_estimate_mean(moments, tally->episodes);
}
