#include "ai/batch/tally.h"

enum { BIN_BITS = 6, BINS_AN_OCTAVE = 1 << BIN_BITS };

uint64_t pf_tally_mark(uint64_t index, const pf_outcome *outcome) {
    pf_hasher hasher;
    pf_hasher_start(&hasher);
    PF_HASH(&hasher, index);
    pf_hasher_add(&hasher, (uint64_t)outcome->truncated << 32 | outcome->ticks, sizeof(uint64_t));
    PF_HASH_ARRAY(&hasher, outcome->returns);
    PF_HASH_ARRAY(&hasher, outcome->scores);
    return pf_hasher_finish(&hasher);
}

static inline void add_once(pf_moments *moments, pf_sample sample) {
    moments->value += sample.value;
    moments->count += sample.count;
    moments->value_squared += (pf_sum)sample.value * sample.value;
    moments->count_squared += (pf_sum)sample.count * sample.count;
    moments->product += (pf_sum)sample.value * sample.count;
}

static void add_moments(pf_moments *moments, const pf_moments *other, uint64_t times) {
    moments->value += other->value * times;
    moments->count += other->count * times;
    moments->value_squared += other->value_squared * times;
    moments->count_squared += other->count_squared * times;
    moments->product += other->product * times;
}

void pf_moments_add(pf_moments *moments, pf_sample sample, uint64_t times) {
    pf_moments one = {0};
    add_once(&one, sample);
    add_moments(moments, &one, times);
}

void pf_tally_add(pf_tally *tally, const pf_game *game, uint64_t index, const pf_outcome *outcome) {
    tally->episodes++;
    tally->truncated += outcome->truncated;
    tally->ticks += outcome->ticks;
    tally->digest += pf_tally_mark(index, outcome);
    tally->scores[pf_histogram_bin(outcome->scores[0])]++;
    add_once(&tally->metrics[PF_METRIC_RETURN], (pf_sample){outcome->returns[0], 1});
    if (game->contest)
        add_once(&tally->metrics[PF_METRIC_WIN_RATE], (pf_sample){pf_outcome_won(outcome, 0), 1});
    for (size_t i = 0; i < game->metric_count; i++)
        add_once(&tally->metrics[PF_METRIC_OWN + i], outcome->samples[i]);
}

void pf_tally_merge(pf_tally *tally, const pf_tally *other) {
    tally->episodes += other->episodes;
    tally->truncated += other->truncated;
    tally->ticks += other->ticks;
    tally->digest += other->digest;
    for (size_t i = 0; i < PF_TALLY_METRICS; i++)
        add_moments(&tally->metrics[i], &other->metrics[i], 1);
    for (size_t i = 0; i < PF_HISTOGRAM_BINS; i++)
        tally->scores[i] += other->scores[i];
}

size_t pf_histogram_bin(int64_t score) {
    uint64_t size = score < 0 ? 0 - (uint64_t)score : (uint64_t)score;
    int shift = 63 - __builtin_clzll(size | BINS_AN_OCTAVE) - BIN_BITS;
    int64_t away = pf_min((int64_t)(size >> shift) + shift * BINS_AN_OCTAVE, PF_HISTOGRAM_SIDE - 1);
    return (size_t)(PF_HISTOGRAM_SIDE - 1 + (score < 0 ? -away : away));
}

void pf_histogram_range(size_t bin, int64_t *low, int64_t *high) {
    int64_t place = (int64_t)bin - (PF_HISTOGRAM_SIDE - 1);
    int64_t away = place < 0 ? -place : place;
    int64_t shift = pf_max(away / BINS_AN_OCTAVE - 1, 0);
    int64_t near = (away - shift * BINS_AN_OCTAVE) << shift;
    int64_t far = near + ((int64_t)1 << shift) - 1;
    *low = place < 0 ? -far : near;
    *high = place < 0 ? -near : far;
}

const pf_metric *pf_tally_metric(const pf_game *game, size_t index) {
    static const pf_metric common[PF_METRIC_OWN] = {
        [PF_METRIC_RETURN] = {"return", "the sum of seat 0's rewards"},
        [PF_METRIC_WIN_RATE] = {"win_rate", "the share of episodes that seat 0 wins",
                                .is_rate = true},
    };
    if (index < PF_METRIC_OWN)
        return index == PF_METRIC_RETURN || game->contest ? &common[index] : NULL;
    return index - PF_METRIC_OWN < game->metric_count ? &game->metrics[index - PF_METRIC_OWN]
                                                      : NULL;
}
