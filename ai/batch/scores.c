#include "ai/batch/scores.h"

#include <math.h>

enum { MOST_BARS = 48, SPIKE_SHARE = 20, MOST_EXACT_EPISODES = 10000 };

typedef struct {
    int64_t from, to;
    uint64_t episodes;
} bar;

// The bin of the episode that so many others come before.
static bar bin_at(const pf_tally *tally, uint64_t rank) {
    size_t bin = 0;
    for (; bin + 1 < PF_HISTOGRAM_BINS && rank >= tally->scores[bin]; bin++)
        rank -= tally->scores[bin];
    bar found = {.episodes = tally->scores[bin]};
    pf_histogram_range(bin, &found.from, &found.to);
    return found;
}

static double middle_at(const pf_tally *tally, uint64_t rank) {
    bar bin = bin_at(tally, rank);
    return ((double)bin.from + (double)bin.to) / 2;
}

pf_reach pf_scores_reach(const pf_tally *tally) {
    double median = middle_at(tally, tally->episodes / 2);
    return (pf_reach){middle_at(tally, tally->episodes - 1) - median, median - middle_at(tally, 0),
                      -INFINITY, true};
}

// The most episodes that lie below a quantile at least 39 times in 40; it may be none.
static uint64_t surely_below(uint64_t episodes, double share) {
    double n = (double)episodes, below = 0;
    if (episodes > MOST_EXACT_EPISODES)
        return (uint64_t)(n * share - 1.96 * sqrt(n * share * (1 - share)) - 1);
    uint64_t count = 0;
    for (double log_chance = n * log1p(-share); (below += exp(log_chance)) <= 0.025; count++)
        log_chance += log((n - (double)count) / ((double)count + 1) * share / (1 - share));
    return count;
}

// A quantile's interval runs between two of the sorted scores, and holds for any distribution.
static void write_quantiles(const pf_tally *tally, pf_json *json) {
    static const struct {
        const char *name;
        double share;
    } wanted[] = {{"p1", 0.01},  {"p5", 0.05},  {"p25", 0.25}, {"p50", 0.5},
                  {"p75", 0.75}, {"p95", 0.95}, {"p99", 0.99}};
    uint64_t count = tally->episodes;
    pf_json_object(json, "quantiles");
    for (size_t i = 0; i < PF_COUNT(wanted); i++) {
        uint64_t below = surely_below(count, wanted[i].share),
                 above = surely_below(count, 1 - wanted[i].share);
        pf_json_object(json, wanted[i].name);
        pf_json_double(json, "value",
                       middle_at(tally, (uint64_t)ceil(wanted[i].share * (double)count) - 1));
        pf_json_double(json, "low", below ? (double)bin_at(tally, below - 1).from : NAN);
        pf_json_double(json, "high", above ? (double)bin_at(tally, count - above).to : NAN);
        pf_json_object_end(json);
    }
    pf_json_object_end(json);
}

static void write_bar(bar one, pf_json *json) {
    pf_json_object(json, NULL);
    pf_json_int(json, "from", one.from);
    pf_json_int(json, "to", one.to);
    pf_json_int(json, "episodes", (int64_t)one.episodes);
    pf_json_object_end(json);
}

// Bins share the bar of the multiple of `width` that they end in. But one with a large share of the
// episodes stands alone, so that no bar hides it. It gives the number of bars; `json` is optional.
static size_t make_bars(const pf_tally *tally, int64_t width, pf_json *json) {
    size_t count = 0;
    bar open = {0};
    int64_t taken = INT64_MIN; // the scores up to here are in earlier bars
    for (size_t bin = 0; bin <= PF_HISTOGRAM_BINS; bin++) {
        bar next = {INT64_MAX, INT64_MAX, bin < PF_HISTOGRAM_BINS ? tally->scores[bin] : 1};
        if (!next.episodes)
            continue;
        if (bin < PF_HISTOGRAM_BINS)
            pf_histogram_range(bin, &next.from, &next.to);
        bool alone =
            bin == PF_HISTOGRAM_BINS || next.episodes * SPIKE_SHARE > tally->episodes + SPIKE_SHARE;
        if (open.episodes && !alone && next.to <= open.to) {
            open.episodes += next.episodes;
            continue;
        }
        if (open.episodes) {
            taken = open.to = pf_min(open.to, next.from - 1);
            count++;
            if (json)
                write_bar(open, json);
        }
        int64_t start = next.to & -width;
        open = alone ? next
                     : (bar){pf_max(pf_min(start, next.from), taken + 1), start + width - 1,
                             next.episodes};
    }
    return count;
}

void pf_scores_write(const pf_tally *tally, pf_json *json) {
    write_quantiles(tally, json);
    int64_t width = 1;
    while (make_bars(tally, width, NULL) > MOST_BARS)
        width *= 2;
    pf_json_array(json, "histogram");
    make_bars(tally, width, json);
    pf_json_array_end(json);
}
