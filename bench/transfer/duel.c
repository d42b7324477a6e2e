// Duels a second on one core: the fast kernel beside the plain game, for each kind of policy.
#include <stdio.h>

#include "ai/batch/kernel.h"
#include "bench/support/bench.h"

enum { FAST_BLOCK = 1024, PLAIN_BLOCK = 16, WANTED_RATIO = 40 };

typedef struct {
    const pf_setup *setup;
    const pf_kernel *kernel;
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

static void compare(const char *options, const char *player, const char *robot, double wanted) {
    pf_setup setup = bench_setup("transfer", options, player, robot);
    double plain = bench_rate(play_block, &(run){&setup, &pf_kernel_plain, PLAIN_BLOCK});
    double fast = bench_rate(play_block, &(run){&setup, pf_kernel_choose(&setup), FAST_BLOCK});
    char work[80];
    snprintf(work, sizeof work, "duels a second, %s v %s, one core", player, robot);
    bench_ratio(work, fast, "the plain duel", plain, wanted);
    pf_setup_release(&setup);
}

int main(void) {
    compare("", "c64", "c64", WANTED_RATIO);
    compare("edition=p90", "p90", "p90", 0);
    compare("edition=p90", "late", "p90", 0);
    compare("", "random", "random", 0);
    return 0;
}
