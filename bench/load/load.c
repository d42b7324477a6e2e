// 5,000 connections and 100,000 instances on one daemon, on loopback, while some clients misbehave:
// what the others wait, what memory it takes, and what is left when all have gone.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "bench/load/hogs.h"
#include "bench/load/pests.h"
#include "bench/load/players.h"
#include "bench/support/bench.h"
#include "sim/core/clock.h"

enum {
    CAP_MIB = 1024, // the deaf alone could fill three times this, at 8 MiB each
    MAX_P99_MS = 20,
    CALM_S = 5,
    PESTERED_S = 15,
    EXODUS_S = 10,
    STAYING_PLAYERS = 500,
    SETTLE_S = 60,
    KEPT_MIB = 32,      // SQLite's page caches and the workers' renderers, which fill and stay
    DESCRIPTORS = 6200, // the connections, and those that the daemon keeps spare
};

static const double MIB = 1 << 20;

static test_daemon served;
static pf_remote observer;

typedef struct {
    double connections, instances, counted_mib, resident_mib, descriptors;
} usage;

static usage measure(void) {
    const cJSON *counts = pf_get(bench_call(&observer, "server.info", NULL), "counts");
    return (usage){
        pf_get_number(counts, "connections", -1),
        pf_get_number(counts, "instances", -1),
        pf_get_number(counts, "memory_bytes", -1) / MIB,
        (double)launch_resident_bytes(&served) / MIB,
        (double)launch_descriptors(&served),
    };
}

static void remove_daemon(void) {
    launch_remove(&served);
}

static void start(void) {
    struct rlimit files;
    bench_require(getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_max >= DESCRIPTORS,
                  "it needs a hard limit of 6,200 descriptors; see ulimit -Hn");
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    char cap[16];
    snprintf(cap, sizeof cap, "%dM", CAP_MIB);
    atexit(remove_daemon);
    const char *flags[] = {"--max-memory", cap, "--token-file", peer_write_tokens(&served), NULL};
    pf_error error;
    bench_check(launch_start(&served, BENCH_PROGRAM, flags, &error), &error);
    bench_check(pf_remote_open(&observer, served.address, NULL, &error), &error);
}

static void report(const char *when, waits found, double wanted_ms) {
    char work[96];
    snprintf(work, sizeof work, "env.step, %s, median", when);
    bench_at_most(work, found.median_ms, "ms", 0);
    snprintf(work, sizeof work, "env.step, %s, p99", when);
    bench_at_most(work, found.p99_ms, "ms", wanted_ms);
}

static bool holds_nothing_more(usage now, usage before) {
    return now.connections == before.connections && now.instances == before.instances &&
           now.counted_mib == before.counted_mib && now.descriptors == before.descriptors;
}

static void check_return(usage before) {
    double start_s = pf_clock_s();
    usage now = measure();
    while (
        pf_clock_s() - start_s < SETTLE_S &&
        !(holds_nothing_more(now, before) && now.resident_mib < before.resident_mib + KEPT_MIB)) {
        usleep(250000);
        now = measure();
    }
    bench_at_most("instances left afterwards", now.instances - before.instances, "", 0);
    bench_at_most("descriptors left afterwards", now.descriptors - before.descriptors, "", 0);
    bench_at_most("counted memory left afterwards", now.counted_mib - before.counted_mib, "MiB", 0);
    bench_at_most("resident memory before", before.resident_mib, "MiB", 0);
    bench_at_most("resident memory afterwards", now.resident_mib, "MiB",
                  before.resident_mib + KEPT_MIB);
    bench_require(holds_nothing_more(now, before), "the daemon did not return to its baseline");
}

// The kernel's own high-water mark, which misses no peak between samples.
static void report_peak(void) {
    pf_remote_close(&observer);
    bench_require(launch_signal(&served, SIGTERM) == 0, "the daemon did not stop cleanly");
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    bench_at_most("resident memory at its peak, beside --max-memory", (double)used.ru_maxrss / 1024,
                  "MiB", CAP_MIB);
}

int main(void) {
    hogs_measure();
    start();
    usage before = measure();
    players_join(&served);
    pests_join(&served);
    bench_at_least("steps asked of the daemon", STEPS_A_SECOND, "a second", 0);
    report("all behaving", players_play(CALM_S), 0);

    pests_start();
    waits pestered = players_play(PESTERED_S);
    usage full = measure();
    bench_at_least("connections", full.connections, "", 5000);
    bench_at_least("instances", full.instances, "", 100000);
    bench_at_most("counted memory", full.counted_mib, "MiB", CAP_MIB);
    report("beside the misbehaving", pestered, MAX_P99_MS);

    pests_stop();
    players_keep(STAYING_PLAYERS);
    report("after 9 in 10 vanish at once", players_play(EXODUS_S), MAX_P99_MS);
    players_keep(0);
    check_return(before);
    report_peak();
    return 0;
}
