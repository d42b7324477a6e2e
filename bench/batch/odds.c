// How `odds` grows: with threads, and with episodes. Both run the real program.
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/support/bench.h"
#include "sim/core/clock.h"

enum { RUNS = 3 };

typedef struct {
    double took_s, peak_kib;
} cost;

static cost run_odds(const char *episodes, const char *threads) {
    const char *arguments[] = {BENCH_PROGRAM, "odds",      "transfer", "--episodes",
                               episodes,      "--threads", threads,    NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    double started_s = pf_clock_s();
    pid_t child = 0;
    int status = 1;
    struct rusage usage = {0};
    if (posix_spawn(&child, BENCH_PROGRAM, &actions, NULL, (char *const *)arguments, environ) == 0)
        wait4(child, &status, 0, &usage);
    posix_spawn_file_actions_destroy(&actions);
    bench_check(status ? PF_IO : PF_OK, &(pf_error){.message = "playfield odds did not succeed"});
    return (cost){pf_clock_s() - started_s, (double)usage.ru_maxrss};
}

int main(void) {
    double best[2] = {0};
    for (int i = 0; i < 2 * RUNS; i++) {
        double rate = 1e7 / run_odds("1e7", i % 2 ? "2" : "1").took_s;
        best[i % 2] = rate > best[i % 2] ? rate : best[i % 2];
    }
    bench_ratio("odds, c64 duels, two threads", best[1], "one thread", best[0], 1.7);

    cost few = run_odds("1e6", "2");
    puts("(10^9 duels take a minute or more)");
    fflush(stdout);
    cost many = run_odds("1e9", "2");
    bench_at_most("odds, peak memory for 10^6 episodes", few.peak_kib, "KiB", 0);
    bench_at_most("odds, peak memory for 10^9 episodes", many.peak_kib, "KiB", few.peak_kib * 1.1);
    return 0;
}
