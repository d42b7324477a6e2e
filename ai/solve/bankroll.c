#include "ai/solve/bankroll.h"

#include <math.h>
#include <stdlib.h>

#include "ai/batch/estimate.h"
#include "ai/batch/kernel.h"
#include "ai/solve/running.h"
#include "ai/solve/series.h"

enum {
    QUICK_LENGTH = 1 << 14,
    LONGEST = 1 << 18,
    LEAST_EPISODES = 1000,
    MOST_EPISODES = 10000,
    TRIAL_EPISODES = 100
};
static const uint32_t usual_bands[] = {1000, 10000, 100000, 1000000, 10000000},
                      usual_horizons[] = {10, 100, 1000};
static const double normal_quantiles[PF_QUANTILES] = {-1.6448536269514722, -0.6744897501960817, 0,
                                                      0.6744897501960817, 1.6448536269514722};
static const double most_multiplications = 3e8;
static const double little_skew = 0.15; // of a sum; below this, Cornish and Fisher's term is enough

typedef struct {
    const pf_bankroll *bankroll;
    pf_runner runner; // it only asks whether to go on
    const pf_runner *whole;
    pf_json *json;
    size_t pulls_option, bust_metric;
} writer;

static bool go_on(void *context, __attribute__((unused)) double done) {
    return pf_solve_report(((const writer *)context)->whole, 1, NULL) == PF_OK;
}

typedef struct {
    pf_setup setup;
    const pf_batch_kernel *kernel;
    pf_outcome *outcomes;
    size_t count;
} sample;

static pf_status play_block(void *context, __attribute__((unused)) int worker, uint64_t first,
                            size_t count, __attribute__((unused)) pf_error *error) {
    const sample *drawn = context;
    uint64_t seeds[PF_MAX_BLOCK];
    for (size_t i = 0; i < count; i++)
        seeds[i] = pf_seed_derive(1, first + i);
    drawn->kernel->play(&drawn->setup, seeds, count, drawn->outcomes + first);
    return PF_OK;
}

static int by_return(const void *a, const void *b) {
    return pf_sign(((const pf_outcome *)a)->returns[0] - ((const pf_outcome *)b)->returns[0]);
}

static int by_ticks(const void *a, const void *b) {
    return pf_sign((int64_t)((const pf_outcome *)a)->ticks - ((const pf_outcome *)b)->ticks);
}

// Plays the episodes that `odds` does by default. The caller frees the outcomes.
static pf_status simulate(const writer *self, sample *drawn, double count, pf_error *error) {
    drawn->count = (size_t)fmin(count, MOST_EPISODES);
    if (!(drawn->outcomes = calloc(drawn->count, sizeof *drawn->outcomes)))
        return PF_FAIL_MEMORY(error);
    PF_TRY(pf_setup_prepare(&drawn->setup, error));
    drawn->kernel = pf_batch_kernel_choose(&drawn->setup);
    pf_status status =
        pf_batch_run(&(pf_batch){0, drawn->count, 64, play_block, drawn}, &self->runner, error);
    pf_setup_release(&drawn->setup);
    qsort(drawn->outcomes, drawn->count, sizeof *drawn->outcomes, by_return);
    return status;
}

static const pf_outcome *at_quantile(const sample *drawn, size_t quantile) {
    return &drawn->outcomes[(size_t)ceil(pf_quantile_shares[quantile] * (double)drawn->count) - 1];
}

static void write_quantiles(const double values[PF_QUANTILES], double scale, pf_json *json,
                            const char *key) {
    static const char *const names[PF_QUANTILES] = {"p5", "p25", "p50", "p75", "p95"};
    pf_json_object(json, key);
    for (size_t i = 0; i < PF_QUANTILES; i++)
        pf_json_double(json, names[i], values[i] / scale);
    pf_json_object_end(json);
}

static void write_method(const char *method, size_t episodes, pf_json *json) {
    pf_json_string(json, "method", method);
    if (episodes)
        pf_json_int(json, "episodes", (int64_t)episodes);
}

// A pay that is not listed cannot change the chance of a lower sum, nor matter if it is too rare.
static bool is_known(const pf_payouts *payouts, uint32_t pulls, size_t units) {
    return (int64_t)units * payouts->unit < payouts->known_below || pulls * payouts->beyond < 1e-8;
}

// The quantiles of what so many pulls pay, if they all lie within `length` units.
static pf_status add_up(const pf_payouts *payouts, uint32_t pulls, size_t length,
                        double paid[PF_QUANTILES], bool *found, pf_error *error) {
    pf_series series;
    bool ready = pf_series_start(&series, length);
    pf_complex *values = calloc(series.size, sizeof *values);
    double *chances = calloc(length, sizeof *chances), below = 0;
    size_t quantile = 0;
    if ((ready = ready && values && chances)) {
        for (size_t i = 0;
             i < payouts->count && (uint64_t)(payouts->items[i].pay / payouts->unit) < length; i++)
            values[payouts->items[i].pay / payouts->unit].re += payouts->items[i].chance;
        pf_series_forward(&series, values);
        for (size_t point = 0; point <= series.size / 2; point++)
            values[point] = pf_complex_power(values[point], pulls);
        pf_series_back(&series, values, chances);
        for (size_t i = 0; i < length && is_known(payouts, pulls, i); i++)
            for (below += chances[i];
                 quantile < PF_QUANTILES && below >= pf_quantile_shares[quantile] - 1e-10;
                 quantile++)
                paid[quantile] = (double)i * (double)payouts->unit;
    }
    *found = quantile == PF_QUANTILES;
    free(values);
    free(chances);
    pf_series_free(&series);
    return ready ? PF_OK : PF_FAIL_MEMORY(error);
}

// No distribution has its 95% point more than so many deviations above its mean (Cantelli).
static double cantelli(double share) {
    return sqrt(share / (1 - share));
}

static pf_status add_up_within(const pf_payouts *payouts, uint32_t pulls, size_t longest,
                               double paid[PF_QUANTILES], bool *found, pf_error *error) {
    double mean = pulls * payouts->mean, spread = sqrt(pulls) * payouts->stddev,
           unit = (double)payouts->unit;
    double enough = (mean + cantelli(0.95) * spread) / unit,
           hopeless = (mean - cantelli(0.05) * spread) / unit;
    size_t length = 1;
    while (length < longest && (double)length <= enough && is_known(payouts, pulls, length))
        length *= 2;
    *found = false;
    return payouts->independent && (double)length > hopeless
               ? add_up(payouts, pulls, length, paid, found, error)
               : PF_OK;
}

static pf_status simulate_band(const writer *self, uint32_t pulls, double paid[PF_QUANTILES],
                               size_t *episodes, pf_error *error) {
    const pf_setup *setup = self->bankroll->setup;
    pf_options options = setup->options;
    options.values[self->pulls_option] = (int32_t)pulls;
    sample drawn = {0};
    PF_TRY(pf_setup_init(&drawn.setup, setup->game, &options, error));
    PF_TRY(pf_setup_seat(&drawn.setup, 0, NULL, error));
    pf_status status = simulate(self, &drawn, self->bankroll->pulls_to_simulate / pulls, error);
    for (size_t i = 0; status == PF_OK && i < PF_QUANTILES; i++)
        paid[i] = (double)at_quantile(&drawn, i)->returns[0] +
                  (double)pulls * (double)self->bankroll->payouts->cost;
    *episodes = drawn.count;
    free(drawn.outcomes);
    return status;
}

// The return to player of so many pulls at a bet of 1, whatever the pot.
static pf_status write_band(const writer *self, uint32_t pulls, pf_error *error) {
    const pf_payouts *payouts = self->bankroll->payouts;
    double mean = pulls * payouts->mean, spread = sqrt(pulls) * payouts->stddev,
           skew = payouts->skew / sqrt(pulls);
    double paid[PF_QUANTILES] = {0}, staked = (double)pulls * (double)payouts->cost;
    bool near_normal = fabs(skew) < little_skew && pulls >= usual_bands[0], exact = false;
    size_t episodes = 0;
    PF_TRY(
        add_up_within(payouts, pulls, near_normal ? QUICK_LENGTH : LONGEST, paid, &exact, error));
    if (!exact && !near_normal && self->bankroll->pulls_to_simulate / pulls >= LEAST_EPISODES)
        PF_TRY(simulate_band(self, pulls, paid, &episodes, error));
    for (size_t i = 0; !exact && !episodes && i < PF_QUANTILES; i++) {
        double z = normal_quantiles[i], share = pf_quantile_shares[i];
        double apart = near_normal ? z + (z * z - 1) * skew / 6
                       : z < 0     ? -cantelli(1 - share)
                       : z > 0     ? cantelli(share)
                                   : NAN;
        paid[i] = isnan(apart) ? NAN : fmax(mean + apart * spread, 0);
    }
    pf_json_object(self->json, NULL);
    pf_json_int(self->json, "pulls", pulls);
    pf_json_double(self->json, "low", paid[0] / staked);
    pf_json_double(self->json, "high", paid[PF_QUANTILES - 1] / staked);
    write_quantiles(paid, staked, self->json, "rtp");
    write_method(exact         ? "exact"
                 : episodes    ? "simulated"
                 : near_normal ? "normal"
                               : "bound",
                 episodes, self->json);
    pf_json_object_end(self->json);
    return pf_solve_report(&self->runner, 1, error);
}

static void write_estimate(pf_estimate estimate, pf_json *json, const char *key) {
    pf_json_object(json, key);
    pf_estimate_write(estimate, json);
    pf_json_object_end(json);
}

static void write_exact(double value, pf_json *json, const char *key) {
    pf_json_object(json, key);
    pf_json_double(json, "mean", value);
    pf_json_object_end(json);
}

static void write_sample(const writer *self, sample *drawn, bool whole) {
    pf_moments bust = {0}, ended = {0}, returns = {0}, ticks = {0};
    for (const pf_outcome *each = drawn->outcomes; each < drawn->outcomes + drawn->count; each++) {
        pf_moments_add(&bust, each->samples[self->bust_metric], 1);
        pf_moments_add(&ended, (pf_sample){!each->truncated, 1}, 1);
        pf_moments_add(&returns, (pf_sample){each->returns[0], 1}, 1);
        pf_moments_add(&ticks, (pf_sample){each->ticks, 1}, 1);
    }
    double values[PF_QUANTILES];
    write_estimate(pf_estimate_bounded(&bust, drawn->count, 0, 1), self->json, "bust_rate");
    write_estimate(pf_estimate_bounded(&ended, drawn->count, 0, 1), self->json, "ended_rate");
    write_estimate(
        pf_estimate_wary(&returns, drawn->count, pf_solve_reach(&drawn->setup, "return")),
        self->json, "return");
    for (size_t i = 0; i < PF_QUANTILES; i++)
        values[i] = (double)at_quantile(drawn, i)->returns[0];
    write_quantiles(values, 1, self->json, "returns");
    if (whole) {
        qsort(drawn->outcomes, drawn->count, sizeof *drawn->outcomes, by_ticks);
        for (size_t i = 0; i < PF_QUANTILES; i++)
            values[i] = at_quantile(drawn, i)->ticks;
        write_estimate(pf_estimate_wary(&ticks, drawn->count, pf_reach_of_counts(&ticks)),
                       self->json, "length");
        write_quantiles(values, 1, self->json, "lengths");
    }
    write_method("simulated", drawn->count, self->json);
}

// A few episodes show how long they are, and so how many can be played.
static pf_status write_simulated(const writer *self, uint32_t steps, bool whole, pf_error *error) {
    sample drawn = {*self->bankroll->setup};
    drawn.setup.max_steps = steps;
    double ticks = 0;
    pf_status status = simulate(self, &drawn, TRIAL_EPISODES, error);
    for (size_t i = 0; status == PF_OK && i < drawn.count; i++)
        ticks += drawn.outcomes[i].ticks;
    free(drawn.outcomes);
    PF_TRY(status);
    status = simulate(
        self, &drawn,
        fmax(self->bankroll->pulls_to_simulate / 3 / ticks * TRIAL_EPISODES, TRIAL_EPISODES),
        error);
    if (status == PF_OK)
        write_sample(self, &drawn, whole);
    free(drawn.outcomes);
    return status;
}

static pf_status write_horizon(const writer *self, uint32_t steps, bool whole, pf_error *error) {
    const pf_pots *pots = self->bankroll->pots;
    pf_json_object(self->json, NULL);
    pf_json_int(self->json, "pulls", steps);
    if (!whole && pots && pf_pots_can_follow(pots, steps, most_multiplications)) {
        pf_horizon horizon;
        PF_TRY(pf_pots_follow(pots, steps, &self->runner, &horizon, error));
        write_exact(horizon.bust, self->json, "bust_rate");
        write_exact(fmin(horizon.ended, 1), self->json, "ended_rate");
        write_exact(horizon.mean, self->json, "return");
        write_quantiles(horizon.returns, 1, self->json, "returns");
        write_method("exact", 0, self->json);
    } else {
        PF_TRY(write_simulated(self, steps, whole, error));
    }
    pf_json_object_end(self->json);
    return PF_OK;
}

pf_status pf_bankroll_write(const pf_bankroll *bankroll, const pf_solve_task *task,
                            pf_error *error) {
    const pf_setup *setup = bankroll->setup;
    writer self = {
        bankroll, {pf_solve_threads(task->runner), go_on, &self}, task->runner, task->details};
    PF_TRY(pf_options_find(setup->game->options, "option", "pulls", &self.pulls_option, error));
    while (strcmp(setup->game->metrics[self.bust_metric].name, "bust_rate") != 0)
        self.bust_metric++;
    const uint32_t *asked = task->horizons;
    if (bankroll->payouts) {
        pf_json_array(self.json, "bands");
        for (size_t i = 0; i < (asked ? task->horizon_count : PF_COUNT(usual_bands)); i++)
            PF_TRY(write_band(&self, (asked ? asked : usual_bands)[i], error));
        pf_json_array_end(self.json);
    }
    if (setup->options.values[self.pulls_option])
        return PF_OK;
    pf_json_array(self.json, "bankroll");
    for (size_t i = 0; i < (asked ? task->horizon_count : PF_COUNT(usual_horizons)); i++)
        PF_TRY(write_horizon(&self, (asked ? asked : usual_horizons)[i], false, error));
    if (bankroll->lacks_episode)
        PF_TRY(write_horizon(&self, setup->max_steps, true, error));
    pf_json_array_end(self.json);
    return PF_OK;
}
