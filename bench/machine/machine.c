// The solver and the kernel of `machine`, beside the plain rules, on five reels with 10^8 stops.
#include <stdio.h>
#include <stdlib.h>

#include "ai/batch/kernel.h"
#include "ai/machine/analysis.h"
#include "bench/support/bench.h"
#include "sim/machine/machine.h"

enum { PLAIN_STARTS = 32, EPISODES = 200, PULLS = 10000 };

typedef struct {
    pf_setup setup;
    const pf_design *design;
    const pf_batch_kernel *kernel;
} subject;

// All stops of the last three reels, for some of the first two.
static uint64_t enumerate_plainly(void *context) {
    const pf_design *design = ((subject *)context)->design;
    const pf_spin_rules *spin = &design->spins[PF_PAID];
    uint64_t each = (uint64_t)spin->reels[2].stops * spin->reels[3].stops * spin->reels[4].stops;
    pf_census census = {0};
    pf_rng rng = pf_rng_seed(1);
    for (int start = 0; start < PLAIN_STARTS; start++) {
        pf_glass glass = {0};
        pf_glass_stop(&glass, spin, design->reel_count, &rng);
        for (uint64_t i = 0; i < each; i++) {
            pf_spin result = pf_spin_plainly(design, PF_PAID, &glass);
            pf_census_add(&census, result.pay, result.free_spins, 1);
            pf_glass_next(&glass, spin, design->reel_count);
        }
    }
    pf_census_free(&census);
    return PLAIN_STARTS * each;
}

// Every figure, each pay's chance and share, and the distribution of a round's pay.
static uint64_t solve(void *context) {
    const pf_design *design = ((subject *)context)->design;
    pf_census censuses[PF_SPIN_KINDS] = {0};
    pf_analysis *analysis = NULL;
    pf_payouts payouts;
    pf_error error;
    bench_check(pf_analysis_count(censuses, design, (pf_shard){0}, NULL, &error), &error);
    bench_check(pf_analysis_make(design, censuses, &analysis, &error), &error);
    bench_check(pf_analysis_payouts(analysis, design, 0, &payouts, &error), &error);
    free(payouts.items);
    free(analysis);
    pf_census_free(&censuses[PF_PAID]);
    pf_census_free(&censuses[PF_FREE]);
    return (uint64_t)pf_design_stops(design, PF_PAID);
}

static uint64_t play(void *context) {
    const subject *one = context;
    static pf_outcome outcomes[EPISODES];
    uint64_t seeds[EPISODES];
    for (size_t i = 0; i < EPISODES; i++)
        seeds[i] = pf_seed_derive(1, i);
    one->kernel->play(&one->setup, seeds, EPISODES, outcomes);
    return (uint64_t)EPISODES * PULLS;
}

static void measure(const char *name, double wanted_of_solve, double wanted_of_odds) {
    char text[96];
    snprintf(text, sizeof text, "design=%s,pulls=%d", name, PULLS);
    subject one = {bench_setup("machine", text, NULL, NULL), .kernel = &pf_batch_kernel_plain};
    pf_machine_rules rules = pf_machine_rules_make(&one.setup.options);
    one.design = pf_machine_design(&rules);
    snprintf(text, sizeof text, "%s: stops solved, with the distribution", name);
    bench_ratio(text, bench_rate(solve, &one), "plain enumeration",
                bench_rate(enumerate_plainly, &one), wanted_of_solve);
    double plain = bench_rate(play, &one);
    one.kernel = pf_batch_kernel_choose(&one.setup);
    snprintf(text, sizeof text, "%s: rounds in odds", name);
    bench_ratio(text, bench_rate(play, &one), "the plain game", plain, wanted_of_odds);
    pf_setup_release(&one.setup);
}

int main(void) {
    measure("orchard", 100, 10);
    measure("tumble", 10, 0);
    return 0;
}
