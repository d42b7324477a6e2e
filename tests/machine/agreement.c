// On random designs, the solver equals plain enumeration, and the kernel equals the hosted game.
#include <stdio.h>

#include "ai/batch/kernel.h"
#include "ai/batch/tally.h"
#include "ai/machine/analysis.h"
#include "sim/machine/machine.h"
#include "tests/machine/sketch.h"
#include "tests/support/levels.h"

enum { DESIGNS = 600, EPISODES = 12, LOW_PAYS = 48 };

// Every way for a kind of spin to stop, by the sketch's own rules.
typedef struct {
    pf_census census;
    double stops, pay, free_spins;
    bool endless;
} counted;

static counted count_plainly(const sketch *design, int kind) {
    const sketch_spin *spin = &design->spins[kind];
    counted all = {0};
    int stops[SKETCH_REELS] = {0};
    for (int turned = 0; turned < design->reels && !all.endless;) {
        int64_t weight = 1;
        for (int reel = 0; reel < design->reels; reel++)
            weight *= spin->weights[reel][stops[reel]];
        sketch_result result = sketch_play(design, kind, stops);
        pf_census_add(&all.census, result.pay, result.free_spins, weight);
        all.stops += (double)weight;
        all.pay += (double)(weight * result.pay);
        all.free_spins += (double)(weight * result.free_spins);
        all.endless = result.endless;
        for (turned = 0; turned < design->reels && ++stops[turned] == spin->stops[turned];)
            stops[turned++] = 0;
    }
    return all;
}

static void assert_same_census(const pf_census *found, const pf_census *wanted, uint64_t seed) {
    pf_census_entry *a = pf_census_sorted(found), *b = pf_census_sorted(wanted);
    assert_that(found->count == wanted->count && memcmp(a, b, found->count * sizeof *a) == 0,
                "the census of design %d differs", (int)seed);
    free(a);
    free(b);
}

// The low terms of sum(p_n g^n), by plain convolution.
static void follow(const counted *spin, const double *later, double *sum) {
    double made[LOW_PAYS] = {0}, power[LOW_PAYS] = {1};
    pf_census_entry *entries = pf_census_sorted(&spin->census);
    for (size_t i = 0, spins = 0; i < spin->census.count; i++) {
        for (; (int64_t)spins < entries[i].free_spins; spins++) {
            for (int to = LOW_PAYS - 1; to >= 0; to--) {
                power[to] *= later[0];
                for (int part = 1; part <= to; part++)
                    power[to] += power[to - part] * later[part];
            }
        }
        for (int64_t to = entries[i].pay; to < LOW_PAYS; to++)
            made[to] += (double)entries[i].ways / spin->stops * power[to - entries[i].pay];
    }
    memcpy(sum, made, sizeof made);
    free(entries);
}

static void check_rounds(const pf_design *design, const pf_analysis *analysis,
                         const counted *plain) {
    double more = plain[PF_PAID].free_spins ? plain[PF_FREE].free_spins / plain[PF_FREE].stops : 0;
    double mean = (plain[PF_PAID].pay + plain[PF_PAID].free_spins * plain[PF_FREE].pay /
                                            plain[PF_FREE].stops / (1 - more)) /
                  plain[PF_PAID].stops;
    pf_round_figures figures = pf_analysis_figures(analysis);
    assert_near(figures.mean, mean, 1e-11 * (1 + mean));
    if (more > 0.5)
        return;
    double later[LOW_PAYS] = {0}, wanted[LOW_PAYS], moments[4] = {0};
    for (int round = 0; plain[PF_PAID].free_spins && round < 50; round++)
        follow(&plain[PF_FREE], later, later);
    follow(&plain[PF_PAID], later, wanted);
    pf_payouts payouts;
    assert_ok(pf_analysis_payouts(analysis, design, 0, &payouts, &test_error));
    for (const pf_payout *each = payouts.items; each < payouts.items + payouts.count; each++) {
        if (each->pay < LOW_PAYS)
            wanted[each->pay] -= each->chance;
        for (int power = 0; power < 4; power++)
            moments[power] += each->chance * pow((double)each->pay - mean, power);
    }
    for (int pay = 0; pay < LOW_PAYS; pay++)
        assert_near(wanted[pay], 0, 1e-11);
    assert_near(moments[0] + payouts.beyond, 1, 1e-9);
    if (payouts.beyond < 1e-11 && figures.stddev > 0.1) {
        assert_near(sqrt(moments[2]), figures.stddev, 1e-4 * figures.stddev);
        assert_near(moments[3] / pow(figures.stddev, 3), figures.skew,
                    1e-2 * (1 + fabs(figures.skew)));
    }
    free(payouts.items);
}

static void check_solver(const pf_design *design, const counted *plain, uint64_t seed) {
    pf_census censuses[PF_SPIN_KINDS] = {0};
    pf_analysis *analysis = NULL;
    for (uint64_t shard = 1, shards = seed % 3 + 1; shard <= shards; shard++)
        assert_ok(pf_analysis_count(censuses, design, (pf_shard){shard, shards},
                                    &(pf_runner){1 + (int)(seed % 2)}, &test_error));
    assert_ok(pf_analysis_make(design, censuses, &analysis, &test_error));
    for (int kind = 0; kind < PF_SPIN_KINDS && analysis->counts[kind]; kind++) {
        assert_same_census(&censuses[kind], &plain[kind].census, seed);
        assert_near(analysis->means[kind].pay, plain[kind].pay / plain[kind].stops, 1e-9);
    }
    check_rounds(design, analysis, plain);
    pf_census_free(&censuses[PF_PAID]);
    pf_census_free(&censuses[PF_FREE]);
    free(analysis);
}

static void check_kernel(const char *options, uint64_t seed) {
    static const char *const policies[] = {
        "flat", "flat:bet=7", "martingale", "proportional", "stop-loss:gain=60", "bold", "random"};
    pf_setup setup = test_setup("machine", options, policies[seed % PF_COUNT(policies)], NULL);
    setup.max_steps = seed % 5 ? 400 : 30;
    uint64_t seeds[EPISODES];
    pf_outcome wanted[EPISODES], found[EPISODES];
    for (size_t i = 0; i < EPISODES; i++)
        seeds[i] = pf_seed_derive(seed, i);
    const pf_batch_kernel *kernel = pf_batch_kernel_choose(&setup);
    assert_ptr_not_equal(kernel, &pf_batch_kernel_plain);
    pf_batch_kernel_plain.play(&setup, seeds, EPISODES, wanted);
    kernel->play(&setup, seeds, EPISODES, found);
    for (size_t i = 0; i < EPISODES; i++)
        assert_that(pf_tally_mark(0, &found[i]) == pf_tally_mark(0, &wanted[i]) &&
                        memcmp(found[i].samples, wanted[i].samples, sizeof found[i].samples) == 0,
                    "%s, seed %d: episode %zu differs", options, (int)seed, i);
    pf_setup_release(&setup);
}

// Whether the design can be played. One that cannot must be refused, for the right reason.
static bool check_design(uint64_t seed) {
    pf_buffer json = {0};
    sketch design = sketch_make(seed, &json);
    counted plain[] = {count_plainly(&design, PF_PAID), count_plainly(&design, PF_FREE)};
    bool falls_on = plain[PF_PAID].endless || (plain[PF_PAID].free_spins && plain[PF_FREE].endless);
    bool spins_on = plain[PF_PAID].free_spins && plain[PF_FREE].free_spins >= plain[PF_FREE].stops;
    const pf_asset *asset = NULL;
    if (falls_on || spins_on) {
        assert_fails(pf_asset_load(&pf_design_file, json.data, json.size, &asset, &test_error),
                     PF_INVALID, falls_on ? "cascade: it may go on" : "free spins may go on");
    } else {
        assert_that(pf_asset_load(&pf_design_file, json.data, json.size, &asset, &test_error) ==
                        PF_OK,
                    "%s: %s", pf_buffer_text(&json), test_error.message);
        char options[128];
        snprintf(options, sizeof options, "file=%s,pulls=%d", asset->hash, seed % 11 < 4 ? 300 : 0);
        FOR_EACH_LEVEL (level) {
            check_solver(asset->loaded, plain, seed);
            check_kernel(options, seed);
        }
    }
    pf_asset_release(asset);
    pf_buffer_free(&json);
    pf_census_free(&plain[PF_PAID].census);
    pf_census_free(&plain[PF_FREE].census);
    return asset;
}

TEST(random_designs_agree) {
    uint64_t played = 0, designs = test_rounds(DESIGNS);
    for (uint64_t seed = 0; seed < designs; seed++)
        played += check_design(seed);
    assert_in_range(played, designs * 2 / 3, designs - 1);
}

TEST(the_built_in_designs_kernels_agree) {
    static const char *const options[] = {"",          "design=tumble",         "design=liberty",
                                          "pulls=700", "design=tumble,pulls=9", "pot=45,bank=90"};
    FOR_EACH_LEVEL (level)
        for (uint64_t seed = 0; seed < 7 * PF_COUNT(options); seed++)
            check_kernel(options[seed % PF_COUNT(options)], seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_designs_agree),
        cmocka_unit_test(the_built_in_designs_kernels_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
