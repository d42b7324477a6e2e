#include "ai/machine/analysis.h"

#include <math.h>
#include <stdlib.h>

#include "ai/solve/running.h"
#include "sim/machine/machine.h"

static bool needs_free_census(const pf_design *design) {
    const pf_spin_rules *paid = &design->spins[PF_PAID], *free = &design->spins[PF_FREE];
    return design->has_free_spins && (design->own_free_reels || paid->wild != free->wild ||
                                      paid->wild_multiplier != free->wild_multiplier);
}

pf_status pf_analysis_count(pf_census censuses[PF_SPIN_KINDS], const pf_design *design,
                            pf_shard shard, const pf_runner *runner, pf_error *error) {
    size_t kinds = needs_free_census(design) ? PF_SPIN_KINDS : 1;
    for (size_t kind = 0; kind < kinds; kind++) {
        pf_solve_stage stage;
        PF_TRY(pf_census_take(&censuses[kind], design, (int)kind, shard,
                              pf_solve_stage_start(&stage, runner, kind, kinds), error));
    }
    return PF_OK;
}

double pf_analysis_work(const pf_design *design) {
    return pf_census_work(design, PF_PAID) +
           (needs_free_census(design) ? pf_census_work(design, PF_FREE) : 0);
}

static pf_status take_results(const pf_design *design, int kind, const pf_census *census,
                              pf_spin_chance *results, pf_spin_means *means, pf_error *error) {
    pf_census_entry *sorted = pf_census_sorted(census);
    if (!sorted)
        return PF_FAIL_MEMORY(error);
    double stops = pf_design_stops(design, kind);
    pf_sum free_spins = 0, features = 0;
    for (size_t i = 0; i < census->count; i++) {
        results[i] =
            (pf_spin_chance){sorted[i].pay, sorted[i].free_spins, (double)sorted[i].ways / stops};
        free_spins += sorted[i].ways * sorted[i].free_spins;
        features += sorted[i].free_spins ? sorted[i].ways : 0;
    }
    free(sorted);
    means->free_spins = (double)free_spins / stops;
    means->feature_rate = (double)features / stops;
    int counted = design->fall_count              ? PF_PAY_NUMBERS
                  : pf_census_counts_pays(design) ? PF_FIRST_SCATTER_PAY
                                                  : 0;
    for (int number = 0; number < counted; number++) {
        means->times[number] = (double)census->times[number] / stops;
        means->coins[number] = (double)census->coins[number] / stops;
    }
    return PF_OK;
}

static pf_status fill(const pf_design *design, const pf_census *censuses, pf_analysis *analysis,
                      pf_error *error) {
    pf_spin_chance *results = analysis->results;
    for (int kind = PF_PAID;
         kind == PF_PAID || (kind == PF_FREE && analysis->means[PF_PAID].free_spins > 0); kind++) {
        pf_spin_means *means = &analysis->means[kind];
        pf_spin_means_factor(design, kind, means);
        if (censuses)
            PF_TRY(take_results(design, kind, &censuses[kind], results, means, error));
        results += analysis->counts[kind] = censuses ? censuses[kind].count : 0;
        for (int number = 0; number < PF_PAY_NUMBERS; number++)
            means->pay += means->coins[number];
    }
    double more = analysis->means[PF_FREE].free_spins;
    return more > 1 - 1e-12 ? pf_design_endless_free_spins(more, error) : PF_OK;
}

pf_status pf_analysis_make(const pf_design *design, pf_census *censuses, pf_analysis **analysis,
                           pf_error *error) {
    if (censuses && design->has_free_spins && !needs_free_census(design))
        pf_census_merge(&censuses[PF_FREE], &censuses[PF_PAID], design->spins[PF_FREE].multiplier);
    for (int kind = 0; censuses && kind < PF_SPIN_KINDS; kind++)
        PF_TRY(pf_census_check(&censuses[kind], error));
    size_t size =
        sizeof **analysis +
        (censuses ? censuses[PF_PAID].count + censuses[PF_FREE].count : 0) * sizeof(pf_spin_chance);
    if (!(*analysis = calloc(1, size)))
        return PF_FAIL_MEMORY(error);
    (*analysis)->table.size = size;
    pf_status status = fill(design, censuses, *analysis, error);
    if (status != PF_OK) {
        free(*analysis);
        *analysis = NULL;
    }
    return status;
}

static pf_status build(const pf_policy_table_key *key, const pf_runner *runner,
                       pf_policy_table **table, pf_error *error) {
    pf_machine_rules rules = pf_machine_rules_make(&key->options);
    const pf_design *design = pf_machine_design(&rules);
    double work = pf_analysis_work(design);
    if (work > PF_ANALYSIS_MAX_WORK)
        return PF_FAIL(error, PF_LIMIT, "options",
                       "this design is too large to count: that takes about %.0e positions, and "
                       "the limit is %.0e for each --shard; or use odds",
                       work, PF_ANALYSIS_MAX_WORK);
    pf_census censuses[PF_SPIN_KINDS] = {0};
    pf_analysis *analysis = NULL;
    pf_status status = pf_analysis_count(censuses, design, (pf_shard){0}, runner, error);
    if (status == PF_OK)
        status = pf_analysis_make(design, censuses, &analysis, error);
    pf_census_free(&censuses[PF_PAID]);
    pf_census_free(&censuses[PF_FREE]);
    *table = analysis ? &analysis->table : NULL;
    return status;
}

// No seat is -1, so it is no policy's key.
static pf_policy_table_key key_of(const pf_options *options) {
    return (pf_policy_table_key){
        &pf_game_machine,
        {{options->values[PF_MACHINE_FILE], options->values[PF_MACHINE_DESIGN]}},
        .seat = -1};
}

pf_status pf_analysis_open(const pf_options *options, const pf_runner *runner,
                           const pf_analysis **analysis, pf_error *error) {
    pf_policy_table_key key = key_of(options);
    const void *table = NULL;
    pf_status status = pf_policy_table_open(&key, build, runner, &table, error);
    *analysis = table;
    return status;
}

bool pf_analysis_is_ready(const pf_options *options) {
    pf_policy_table_key key = key_of(options);
    return pf_policy_table_is_ready(&key);
}

// The mean, variance and third central moment of a spin with all that follows from it.
typedef struct {
    double mean, variance, third;
} moments;

// Those of a spin whose free spins each have the moments `later`, but for the terms in which
// `later`'s variance and third moment stand alone: they are its mean free spins times those.
static moments own_moments(const pf_spin_chance *results, size_t count, const pf_spin_means *means,
                           moments later, double *covariance) {
    moments own = {means->pay + means->free_spins * later.mean};
    *covariance = 0;
    for (const pf_spin_chance *each = results; each < results + count; each++) {
        double apart = (double)each->pay + (double)each->free_spins * later.mean - own.mean;
        own.variance += each->chance * apart * apart;
        own.third += each->chance * apart * apart * apart;
        *covariance += each->chance * apart * (double)each->free_spins;
    }
    return own;
}

pf_round_figures pf_analysis_figures(const pf_analysis *analysis) {
    const pf_spin_means *paid = &analysis->means[PF_PAID], *free = &analysis->means[PF_FREE];
    const pf_spin_chance *results = analysis->results,
                         *free_results = results + analysis->counts[PF_PAID];
    double ends = 1 - free->free_spins, covariance = 0;
    moments later = {free->pay / ends};
    pf_round_figures figures = {paid->pay + paid->free_spins * later.mean,
                                paid->pay,
                                paid->free_spins / ends,
                                paid->feature_rate,
                                NAN,
                                NAN,
                                NAN,
                                NAN,
                                NAN};
    if (!analysis->counts[PF_PAID])
        return figures;

    // A free spin's own moments depend on those same moments, linearly.
    moments own = own_moments(free_results, analysis->counts[PF_FREE], free, later, &covariance);
    later.variance = own.variance / ends;
    later.third = (own.third + 3 * later.variance * covariance) / ends;
    own = own_moments(results, analysis->counts[PF_PAID], paid, later, &covariance);
    figures.stddev = sqrt(own.variance + paid->free_spins * later.variance);
    double third = own.third + 3 * later.variance * covariance + paid->free_spins * later.third;
    figures.skew = figures.stddev > 0 ? third / pow(figures.stddev, 3) : 0;

    double largest_free = 0;
    for (size_t i = 0; i < analysis->counts[PF_FREE]; i++)
        largest_free = fmax(largest_free, (double)free_results[i].pay);
    largest_free = free->free_spins > 0 && largest_free > 0 ? INFINITY : largest_free;
    figures.hit_rate = figures.largest_spin = figures.largest = 0;
    for (const pf_spin_chance *each = results; each < free_results; each++) {
        figures.hit_rate += each->pay ? each->chance : 0;
        figures.largest_spin = fmax(figures.largest_spin, (double)each->pay);
        figures.largest = fmax(
            figures.largest,
            (double)each->pay + (each->free_spins ? (double)each->free_spins * largest_free : 0));
    }
    return figures;
}
