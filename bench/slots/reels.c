// Pulls and games a second on one core, beside plain loops and the hosted games.
#include <stdio.h>

#include "ai/batch/kernel.h"
#include "bench/support/bench.h"
#include "sim/slots/slots.h"

enum { BLOCK = 1024 };

typedef struct {
    pf_setup setup;
    const pf_batch_kernel *kernel;
    uint64_t episodes;
    int64_t checksum; // keeps the compiler from dropping a loop
} job;

// The baseline: the game's own pull in a tight loop, with no episode, policy or outcome around it.
static uint64_t pull_plainly(void *context) {
    job *work = context;
    const pf_slots_rules rules = pf_slots_rules_make(&work->setup.options);
    const pf_spinner spinner = pf_spinner_make(&rules.reels);
    uint64_t pulls = 0;
    for (int i = 0; i < BLOCK; i++) {
        pf_slots_view view = {.rules = rules, .pot = rules.pot};
        pf_rng rng = pf_rng_seed(pf_seed_derive(1, work->episodes++));
        pf_slots_settle(&view, &spinner, &rng);
        do
            pf_slots_pull(&view, &spinner, &rng);
        while (pf_slots_judge(&view) == PF_SLOTS_PLAYING);
        pulls += view.pulls;
        work->checksum += view.pot + view.hits + view.jackpots;
    }
    return pulls;
}

static uint64_t play_ticks(void *context) {
    static pf_outcome outcomes[BLOCK];
    job *work = context;
    uint64_t seeds[BLOCK], ticks = 0;
    for (int i = 0; i < BLOCK; i++)
        seeds[i] = pf_seed_derive(1, work->episodes++);
    work->kernel->play(&work->setup, seeds, BLOCK, outcomes);
    for (int i = 0; i < BLOCK; i++)
        ticks += outcomes[i].ticks;
    return ticks;
}

static uint64_t play_games(void *context) {
    play_ticks(context);
    return BLOCK;
}

static double pulls_rate(void *context) {
    job *work = context;
    work->kernel = pf_batch_kernel_choose(&work->setup);
    return bench_rate(play_ticks, work);
}

static double games_rate(void *context) {
    job *work = context;
    work->kernel = pf_batch_kernel_choose(&work->setup);
    return bench_rate(play_games, work);
}

static void compare_pulls(const char *options, double wanted) {
    job work = {.setup = bench_setup("slots", options, NULL, NULL)};
    char label[80];
    snprintf(label, sizeof label, "pulls, slots%s%s, one core", *options ? " " : "", options);
    double rate = pulls_rate(&work);
    bench_ratio(label, rate, "the plain scalar loop", bench_rate(pull_plainly, &work), wanted);
    bench_levels("pulls", pulls_rate, &work);
}

static void compare_games(const char *game, const char *label) {
    job work = {.setup = bench_setup(game, "", NULL, NULL), .kernel = &pf_batch_kernel_plain};
    double hosted = bench_rate(play_games, &work);
    bench_ratio(label, games_rate(&work), "the hosted game", hosted, 0);
    bench_levels("games", games_rate, &work);
}

int main(void) {
    compare_pulls("", 3);
    compare_pulls("odds=2,pulls=1000", 3);
    compare_games("double-dare", "games, double-dare, hold v hold, one core");
    compare_games("take-it", "games, take-it, best v best, one core");
    return 0;
}
