// The distribution of a round's pay, with its free spins.
//
// Let g(z) be the generating function of a free spin with all that follows from it, and p_n(z) that
// of the free spins that win n more. Then g = sum of p_n g^n, which is solved at each point of a
// Fourier transform. A paid spin's function follows in the same way.
#include <math.h>
#include <stdlib.h>

#include "ai/machine/analysis.h"
#include "ai/solve/series.h"

enum { USUAL_COSTS = 1500, LONGEST = 1 << 18, MOST_STEPS = 200, MOST_TERMS = 1 << 23 };

// The p_n of one kind of spin.
typedef struct {
    size_t count;
    int64_t *free_spins;
    pf_complex *values; // [count][series.size]
} terms;

static size_t count_terms(const pf_spin_chance *results, size_t count) {
    size_t different = 0;
    for (size_t i = 0; i < count; i++)
        different += i == 0 || results[i].free_spins != results[i - 1].free_spins;
    return different;
}

static bool transform(const pf_series *series, int64_t unit, const pf_spin_chance *results,
                      size_t count, terms *made) {
    size_t most = count_terms(results, count);
    *made = (terms){0, calloc(most + 1, sizeof(int64_t)),
                    calloc(most * series->size + 1, sizeof(pf_complex))};
    for (size_t i = 0; made->free_spins && made->values && i < count; made->count++) {
        pf_complex *values = made->values + made->count * series->size;
        for (made->free_spins[made->count] = results[i].free_spins;
             i < count && results[i].free_spins == made->free_spins[made->count]; i++)
            if ((uint64_t)(results[i].pay / unit) < series->length)
                values[results[i].pay / unit].re = results[i].chance;
        pf_series_forward(series, values);
    }
    return made->free_spins && made->values;
}

// The sum of p_n g^n at one point, and its slope in g.
static pf_complex evaluate(const terms *spin, size_t size, size_t point, pf_complex g,
                           pf_complex *slope) {
    pf_complex sum = *slope = (pf_complex){0, 0}, lower = {1, 0}; // g^(n - 1)
    for (size_t i = 0, power = 1; i < spin->count; i++) {
        pf_complex term = spin->values[i * size + point];
        size_t n = (size_t)spin->free_spins[i];
        if (n) {
            lower = pf_complex_times(lower, pf_complex_power(g, n - power));
            power = n;
            term = pf_complex_times(term, lower);
            *slope = (pf_complex){slope->re + (double)n * term.re, slope->im + (double)n * term.im};
            term = pf_complex_times(term, g);
        }
        sum = (pf_complex){sum.re + term.re, sum.im + term.im};
    }
    return sum;
}

// Newton's method, from 0. Within the unit circle the sum is a contraction, so there is one root.
static pf_complex solve_free(const terms *spin, size_t size, size_t point) {
    pf_complex g = {0, 0}, slope;
    for (int step = 0; step < MOST_STEPS; step++) {
        pf_complex sum = evaluate(spin, size, point, g, &slope),
                   miss = {sum.re - g.re, sum.im - g.im};
        double scale = 1 / ((1 - slope.re) * (1 - slope.re) + slope.im * slope.im);
        pf_complex change =
            pf_complex_times(miss, (pf_complex){(1 - slope.re) * scale, slope.im * scale});
        g = (pf_complex){g.re + change.re, g.im + change.im};
        if (g.re * g.re + g.im * g.im > 1)
            g = sum;
        else if (change.re * change.re + change.im * change.im < 1e-20)
            break;
    }
    return g;
}

// Adds the chances of the rounds that have free spins, for pays below the series' length.
static pf_status add_features(const pf_analysis *analysis, size_t plain, size_t length,
                              int64_t unit, double *chances, pf_error *error) {
    pf_series series;
    terms paid = {0}, free_terms = {0};
    bool ready = pf_series_start(&series, length) &&
                 transform(&series, unit, analysis->results + plain,
                           analysis->counts[PF_PAID] - plain, &paid) &&
                 transform(&series, unit, analysis->results + analysis->counts[PF_PAID],
                           analysis->counts[PF_FREE], &free_terms);
    for (size_t point = 0; ready && point <= series.size / 2; point++) {
        pf_complex slope, g = solve_free(&free_terms, series.size, point);
        paid.values[point] = evaluate(&paid, series.size, point, g, &slope);
    }
    if (ready)
        pf_series_back(&series, paid.values, chances);
    free(paid.free_spins);
    free(paid.values);
    free(free_terms.free_spins);
    free(free_terms.values);
    pf_series_free(&series);
    return ready ? PF_OK : PF_FAIL_MEMORY(error);
}

static pf_status with_features(const pf_analysis *analysis, size_t plain, int64_t wanted,
                               pf_payouts *payouts, pf_error *error) {
    size_t length = 1, terms_held = count_terms(analysis->results, analysis->counts[PF_PAID]) +
                                    count_terms(analysis->results + analysis->counts[PF_PAID],
                                                analysis->counts[PF_FREE]);
    while (length < LONGEST && (int64_t)length * payouts->unit < wanted &&
           2 * length * PF_SERIES_ROOM * terms_held <= MOST_TERMS)
        length *= 2;
    double *chances = calloc(length, sizeof *chances), known = 0;
    payouts->items = calloc(length, sizeof *payouts->items);
    pf_status status = chances && payouts->items
                           ? add_features(analysis, plain, length, payouts->unit, chances, error)
                           : PF_FAIL_MEMORY(error);
    for (size_t i = 0; status == PF_OK && i < plain; i++)
        if ((uint64_t)(analysis->results[i].pay / payouts->unit) < length)
            chances[analysis->results[i].pay / payouts->unit] += analysis->results[i].chance;
    for (size_t i = 0; status == PF_OK && i < length; i++) {
        known += chances[i];
        if (chances[i] > 0)
            payouts->items[payouts->count++] = (pf_payout){(int64_t)i * payouts->unit, chances[i]};
    }
    payouts->known_below = (int64_t)length * payouts->unit;
    payouts->beyond = fmax(1 - known, 0);
    free(chances);
    return status;
}

pf_status pf_analysis_payouts(const pf_analysis *analysis, const pf_design *design, int64_t wanted,
                              pf_payouts *payouts, pf_error *error) {
    pf_round_figures figures = pf_analysis_figures(analysis);
    *payouts = (pf_payouts){.cost = design->cost,
                            .unit = design->cost,
                            .known_below = INT64_MAX,
                            .mean = figures.mean,
                            .stddev = figures.stddev,
                            .skew = figures.skew,
                            .independent = true};
    size_t plain = 0; // the results without free spins come first
    for (size_t i = 0; i < analysis->counts[PF_PAID] + analysis->counts[PF_FREE]; i++) {
        payouts->unit = pf_payouts_unit(payouts->unit, analysis->results[i].pay);
        plain += i < analysis->counts[PF_PAID] && !analysis->results[i].free_spins;
    }
    if (plain < analysis->counts[PF_PAID]) {
        wanted = pf_max(wanted, (int64_t)USUAL_COSTS * design->cost);
        PF_TRY(with_features(analysis, plain, (int64_t)fmin((double)wanted, figures.largest + 1),
                             payouts, error));
        if ((double)payouts->known_below > figures.largest) {
            payouts->known_below = INT64_MAX;
            payouts->beyond = 0;
        }
    } else {
        if (!(payouts->items = calloc(plain + 1, sizeof *payouts->items)))
            return PF_FAIL_MEMORY(error);
        for (; payouts->count < plain; payouts->count++)
            payouts->items[payouts->count] = (pf_payout){analysis->results[payouts->count].pay,
                                                         analysis->results[payouts->count].chance};
    }
    pf_payouts_sum_tails(payouts);
    return PF_OK;
}
