#include "ai/batch/estimate.h"

#include <math.h>

static const double normal_975 = 1.959963984540054;
enum { FEW_EPISODES = 30, FEW_EVENTS = 10 };

double pf_student_975(uint64_t freedom) {
    static const double few[] = {NAN, 12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646};
    if (freedom < PF_COUNT(few))
        return few[freedom];
    // The Cornish-Fisher series, good to four decimals from here on.
    double z = normal_975;
    double z2 = z * z;
    double n = (double)freedom;
    return z * (1 + (z2 + 1) / (4 * n) + ((5 * z2 + 16) * z2 + 3) / (96 * n * n) +
                (((3 * z2 + 19) * z2 + 17) * z2 - 15) / (384 * n * n * n) +
                ((((79 * z2 + 776) * z2 + 1482) * z2 - 1920) * z2 - 945) / (92160 * n * n * n * n));
}

pf_estimate pf_estimate_around(double mean, double standard_error, uint64_t episodes) {
    double reach = pf_student_975(episodes ? episodes - 1 : 0) * standard_error;
    return (pf_estimate){mean, standard_error, mean - reach, mean + reach};
}

// The sum of (value - mean * count) squared. The mean's whole part is taken out in integers, so
// that a large mean with a small spread loses no digits.
static double residual_squares(const pf_moments *moments) {
    typedef unsigned __int128 wrapping; // the terms may overflow where their sum does not
    pf_sum whole = moments->value / moments->count;
    double part = (double)(moments->value % moments->count) / (double)moments->count;
    pf_sum product =
        (pf_sum)((wrapping)moments->product - (wrapping)whole * (wrapping)moments->count_squared);
    pf_sum squares = (pf_sum)((wrapping)moments->value_squared -
                              (wrapping)whole * ((wrapping)moments->product + (wrapping)product));
    return fmax((double)squares - 2 * part * (double)product +
                    part * part * (double)moments->count_squared,
                0);
}

pf_estimate pf_estimate_mean(const pf_moments *moments, uint64_t episodes) {
    if (moments->count <= 0)
        return (pf_estimate){NAN, NAN, NAN, NAN};
    double count = (double)moments->count;
    double n = (double)episodes;
    double error = episodes > 1 ? sqrt(residual_squares(moments) * n / (n - 1)) / count : NAN;
    return pf_estimate_around((double)moments->value / count, error, episodes);
}

// The ends of the 95% interval for a Poisson mean, from a count: Wilson and Hilferty's form of
// them.
static double poisson_end(double count, double z) {
    return count > 0 ? count * pow(fmax(1 - 1 / (9 * count) + z / (3 * sqrt(count)), 0), 3) : 0;
}

// Takes the error as that of so many events of the greatest size, and gives how much further their
// interval reaches than a normal one would. Fay and Feuer do the like for rates.
static double room_for(double size, double standard_error) {
    if (size <= 0)
        return 0;
    double events = fmin(pow(standard_error / size, 2), 1e6);
    return size * (poisson_end(events + 1, normal_975) - events - normal_975 * sqrt(events));
}

pf_reach pf_reach_of_counts(const pf_moments *moments) {
    double sum = (double)moments->value;
    bool possible = moments->count > 0 && sum > 0 && sum * sum >= (double)moments->value_squared;
    // A first-passage time, such as a gambler's ruin, is as skewed as events of three times that
    // size.
    return (pf_reach){possible ? 3 * residual_squares(moments) / sum : 0, 0, -INFINITY, true};
}

pf_estimate pf_estimate_widen(pf_estimate estimate, double count, uint64_t episodes,
                              pf_reach reach) {
    bool known = !reach.guessed && (reach.up > 0 || reach.down > 0);
    if (!known && (episodes < FEW_EPISODES || !(estimate.standard_error > 0)))
        estimate.low = estimate.high = NAN;
    estimate.low -= room_for(reach.down / count, estimate.standard_error);
    estimate.high += room_for(reach.up / count, estimate.standard_error);
    if (known && estimate.low < reach.least)
        estimate.low = reach.least;
    return estimate;
}

pf_estimate pf_estimate_wary(const pf_moments *moments, uint64_t episodes, pf_reach reach) {
    return pf_estimate_widen(pf_estimate_mean(moments, episodes), (double)moments->count, episodes,
                             reach);
}

pf_estimate pf_estimate_bounded(const pf_moments *moments, uint64_t episodes, double least,
                                double most) {
    pf_estimate estimate = pf_estimate_mean(moments, episodes);
    if (isnan(estimate.mean))
        return estimate;
    double span = most - least;
    double rate = (estimate.mean - least) / span;
    double error = estimate.standard_error / span;
    double n = (double)episodes;
    double z = normal_975;
    if (error > 0) {
        // The trials that would give this error if they were independent. An error measured on few
        // episodes is itself unsure, unless those episodes are the trials.
        double trials = rate * (1 - rate) / (error * error);
        z = trials > n ? pf_student_975(episodes - 1) : z;
        n = trials > n ? trials : trials * n / (n - 1);
    }
    double centre = (rate + z * z / (2 * n)) / (1 + z * z / n);
    double reach = z * sqrt(rate * (1 - rate) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    double low = centre - reach, high = centre + reach;
    // Close to an end, Wilson's interval keeps too far from it.
    if (rate < 0.5 && rate * n < FEW_EVENTS)
        low = fmin(low, poisson_end(rate * n, -normal_975) / n);
    if (rate > 0.5 && (1 - rate) * n < FEW_EVENTS)
        high = fmax(high, 1 - poisson_end((1 - rate) * n, -normal_975) / n);
    estimate.low = rate == 0 ? least : least + span * fmax(low, 0);
    estimate.high = rate == 1 ? most : least + span * fmin(high, 1);
    return estimate;
}

void pf_estimate_write(pf_estimate estimate, pf_json *json) {
    pf_json_double(json, "mean", estimate.mean);
    pf_json_double(json, "stderr", estimate.standard_error);
    pf_json_double(json, "low", estimate.low);
    pf_json_double(json, "high", estimate.high);
}

void pf_estimate_write_as(pf_estimate estimate, pf_json *json, const char *key) {
    pf_json_object(json, key);
    pf_estimate_write(estimate, json);
    pf_json_object_end(json);
}
