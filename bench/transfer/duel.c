// Duels a second on one core: the fast kernels beside the plain games, and the planner.
#include <stdio.h>

#include "ai/batch/kernel.h"
#include "bench/support/bench.h"

enum { FAST_BLOCK = 1024, PLAIN_BLOCK = 16, WANTED_RATIO = 40, WANTED_PLANNER_DUELS = 100 };

typedef struct {
    const pf_setup *setup;
    const pf_batch_kernel *kernel;
    size_t block;
    uint64_t played;
} run;

static uint64_t play_block(void *context) {
    static uint64_t seeds[FAST_BLOCK];
    static pf_outcome outcomes[FAST_BLOCK];
    run *self = context;
    for (size_t i = 0; i < self->block; i++)
        seeds[i] = pf_seed_derive(1, self->played++);
    self->kernel->play(self->setup, seeds, self->block, outcomes);
    return self->block;
}

static double kernel_rate(void *setup) {
    return bench_rate(play_block, &(run){setup, pf_batch_kernel_choose(setup), FAST_BLOCK});
}

static double plain_rate(void *setup) {
    return bench_rate(play_block, &(run){setup, &pf_batch_kernel_plain, PLAIN_BLOCK});
}

static void compare(const char *work, pf_setup setup, const char *baseline, double wanted) {
    bench_ratio(work, kernel_rate(&setup), baseline, plain_rate(&setup), wanted);
    bench_levels("the kernel", kernel_rate, &setup);
    pf_setup_release(&setup);
}

static void compare_duels(const char *options, const char *player, const char *robot,
                          double wanted) {
    char work[80];
    snprintf(work, sizeof work, "duels a second, %s v %s, one core", player, robot);
    compare(work, bench_setup("transfer", options, player, robot), "the plain duel", wanted);
}

static void time_planner(const char *options, const char *robot) {
    char work[80];
    snprintf(work, sizeof work, "duels a second, planner v %s, one core", robot);
    pf_setup setup = bench_setup("transfer", options, "planner", robot);
    bench_at_least(work, plain_rate(&setup), "/s", WANTED_PLANNER_DUELS);
    bench_levels("the planner", plain_rate, &setup);
    pf_setup_release(&setup);
}

int main(void) {
    compare_duels("", "c64", "c64", WANTED_RATIO);
    compare_duels("edition=p90", "p90", "p90", 0);
    compare_duels("edition=p90", "late", "p90", 0);
    compare_duels("", "random", "random", 0);
    compare("games a second, ladder, stepwise, one core",
            bench_setup("ladder", "", "stepwise", NULL), "the plain game", 0);
    time_planner("edition=p90", "p90");
    time_planner("", "c64");
    return 0;
}
