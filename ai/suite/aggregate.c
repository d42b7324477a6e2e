#include "ai/suite/aggregate.h"

#include <math.h>
#include <stdlib.h>

enum { RESAMPLES = 4000, SEED = 2021 };

typedef struct {
    size_t tasks, runs;
    double at[PF_MAX_TASKS][PF_MAX_RUNS];
} scores;

static double resampled_mean(const pf_suite_run *run, pf_rng *rng) {
    int64_t sum = 0;
    for (size_t i = 0; i < run->episodes; i++)
        sum += run->returns[pf_rng_below(rng, (uint32_t)run->episodes)];
    return (double)sum / (double)run->episodes;
}

// The agent's scores; or with `rng`, a resample of them.
static void draw(const pf_evaluation *evaluation, const pf_suite_agent *agent, pf_rng *rng,
                 scores *drawn) {
    drawn->tasks = 0;
    drawn->runs = agent->run_counts[__builtin_ctz(evaluation->tasks)];
    for (unsigned left = evaluation->tasks; left; left &= left - 1, drawn->tasks++) {
        int task = __builtin_ctz(left);
        const pf_suite_run *runs = agent->runs[task];
        for (size_t i = 0; i < drawn->runs; i++) {
            double mean = !rng               ? runs[i].mean
                          : drawn->runs == 1 ? resampled_mean(runs, rng)
                                             : runs[pf_rng_below(rng, (uint32_t)drawn->runs)].mean;
            drawn->at[drawn->tasks][i] =
                pf_task_score(evaluation->suite->tasks[task].protocol, mean);
        }
    }
}

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double mean_of(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum / (double)count;
}

static double quantile(const double *sorted, size_t count, double share) {
    double place = share * (double)(count - 1), below = floor(place);
    return sorted[(size_t)below] +
           (place - below) * (sorted[(size_t)ceil(place)] - sorted[(size_t)below]);
}

// Fills in the aggregates, and then each task's mean.
static void figure(const scores *drawn, double *figures) {
    double all[PF_MAX_TASKS * PF_MAX_RUNS], means[PF_MAX_TASKS], gaps = 0;
    size_t count = 0;
    for (size_t task = 0; task < drawn->tasks; task++) {
        figures[PF_AGGREGATES + task] = means[task] = mean_of(drawn->at[task], drawn->runs);
        for (size_t run = 0; run < drawn->runs; run++) {
            all[count++] = drawn->at[task][run];
            gaps += fmax(1 - drawn->at[task][run], 0);
        }
    }
    qsort(all, count, sizeof *all, rising);
    qsort(means, drawn->tasks, sizeof *means, rising);
    figures[PF_IQM] = mean_of(all + count / 4, count - count / 4 * 2);
    figures[PF_MEAN] = mean_of(means, drawn->tasks);
    figures[PF_MEDIAN] = quantile(means, drawn->tasks, 0.5);
    figures[PF_OPTIMALITY_GAP] = gaps / (double)count;
}

// It sorts the resamples.
static pf_estimate percentile_interval(double value, double *resamples) {
    double mean = mean_of(resamples, RESAMPLES), squares = 0;
    for (size_t i = 0; i < RESAMPLES; i++)
        squares += (resamples[i] - mean) * (resamples[i] - mean);
    qsort(resamples, RESAMPLES, sizeof *resamples, rising);
    return (pf_estimate){value, sqrt(squares / (RESAMPLES - 1)),
                         quantile(resamples, RESAMPLES, 0.025),
                         quantile(resamples, RESAMPLES, 0.975)};
}

bool pf_summarise(const pf_evaluation *evaluation, const pf_suite_agent *agent,
                  pf_summary *summary) {
    double figures[PF_AGGREGATES + PF_MAX_TASKS] = {0};
    double(*resamples)[RESAMPLES] = calloc(PF_COUNT(figures), sizeof *resamples);
    if (!resamples)
        return false;
    pf_rng rng = pf_rng_seed(SEED);
    scores drawn;
    for (size_t round = 0; round < RESAMPLES; round++) {
        draw(evaluation, agent, &rng, &drawn);
        figure(&drawn, figures);
        for (size_t i = 0; i < PF_COUNT(figures); i++)
            resamples[i][round] = figures[i];
    }
    draw(evaluation, agent, NULL, &drawn);
    figure(&drawn, figures);
    size_t next = 0;
    for (; next < PF_AGGREGATES; next++)
        summary->aggregates[next] = percentile_interval(figures[next], resamples[next]);
    for (unsigned left = evaluation->tasks; left; left &= left - 1, next++)
        summary->tasks[__builtin_ctz(left)] = percentile_interval(figures[next], resamples[next]);
    free(resamples);
    return true;
}

static double share_won(const pf_evaluation *evaluation, const pf_suite_agent *a,
                        const pf_suite_agent *b, pf_rng *rng) {
    scores ours, theirs;
    draw(evaluation, a, rng, &ours);
    draw(evaluation, b, rng, &theirs);
    double halves = 0;
    for (size_t task = 0; task < ours.tasks; task++)
        for (size_t i = 0; i < ours.runs; i++)
            for (size_t j = 0; j < theirs.runs; j++)
                halves += 1 + rising(&ours.at[task][i], &theirs.at[task][j]);
    return halves / 2 / (double)(ours.tasks * ours.runs * theirs.runs);
}

// One run says nothing of how runs vary, so it has no interval.
pf_estimate pf_improvement(const pf_evaluation *evaluation, const pf_suite_agent *a,
                           const pf_suite_agent *b) {
    int task = __builtin_ctz(evaluation->tasks);
    double share = share_won(evaluation, a, b, NULL), resamples[RESAMPLES];
    if (a->run_counts[task] == 1 || b->run_counts[task] == 1)
        return (pf_estimate){share, NAN, NAN, NAN};
    pf_rng rng = pf_rng_seed(SEED);
    for (size_t round = 0; round < RESAMPLES; round++)
        resamples[round] = share_won(evaluation, a, b, &rng);
    return percentile_interval(share, resamples);
}
