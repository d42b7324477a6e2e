// How long the exact solvers take on the default machines.
#include <time.h>

#include "ai/solve/solve.h"
#include "bench/support/bench.h"
#include "sim/core/clock.h"

// Solves for the default players, who are optimal in the races. On one thread the time is processor
// time, and on more it is by the clock.
static void time_solving(const char *label, const char *game, int threads, double wanted_s) {
    pf_setup setup = bench_setup(game, "", NULL, NULL);
    memset(setup.policies, 0, sizeof setup.policies);
    pf_solution solution;
    pf_error error;
    double started_s = pf_clock_s();
    clock_t started = clock();
    bench_check(pf_solve_setup(&setup, &(pf_runner){.threads = threads}, &solution, NULL, &error),
                &error);
    double took_s =
        threads > 1 ? pf_clock_s() - started_s : (double)(clock() - started) / CLOCKS_PER_SEC;
    bench_at_most(label, took_s, "s", wanted_s);
}

int main(void) {
    time_solving("solve slots, one core", "slots", 1, 1);
    time_solving("solve double-dare, one core", "double-dare", 1, 1);
    time_solving("solve take-it, two cores", "take-it", 2, 60);
    return 0;
}
