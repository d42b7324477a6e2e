// How long env.step takes on an idle daemon, before a crowd of browsers, and beside a job.
#include <stdio.h>
#include <unistd.h>

#include "bench/latency/crowd.h"
#include "bench/support/bench.h"
#include "sim/core/clock.h"
#include "tests/server/launch.h"

enum { STEPS = 5000, PAUSE_US = 500, WATCHED_GAMES = 16 };

// The pauses let the job take over the cores, as it would between a real agent's moves.
static double step_p99_ms(pf_remote *remote) {
    static double took_ms[STEPS];
    char step[128];
    const cJSON *view =
        bench_call(remote, "env.create",
                   "{\"game\":\"slots\",\"options\":{\"pulls\":10000},\"record\":false}");
    snprintf(step, sizeof step, "{\"env\":\"%s\",\"action\":0}", pf_get_string(view, "env", ""));
    for (size_t i = 0; i < STEPS; i++) {
        usleep(PAUSE_US);
        double started_s = pf_clock_s();
        bench_call(remote, "env.step", step);
        took_ms[i] = (pf_clock_s() - started_s) * 1000;
    }
    return bench_percentile(took_ms, STEPS, 99);
}

static void measure_beside_browsers(pf_remote *remote, int http_port) {
    static const char game[] =
        "{\"game\":\"defender\",\"seats\":[\"pilot\"],\"realtime\":true,\"record\":false}";
    int ids[WATCHED_GAMES];
    for (int i = 0; i < WATCHED_GAMES; i++)
        ids[i] = (int)pf_get_int(bench_call(remote, "env.create", game), "id", 0);
    double started_s = pf_clock_s();
    crowd_gather(http_port, ids, WATCHED_GAMES);
    bench_at_most("env.step, 99th percentile, beside 128 browsers", step_p99_ms(remote), "ms", 10);
    bench_at_least("their pictures meanwhile", crowd_disperse() / (pf_clock_s() - started_s),
                   "bytes/s", 0);
}

int main(void) {
    test_daemon daemon = {0};
    pf_remote remote;
    pf_error error;
    bench_check(launch_start(&daemon, BENCH_PROGRAM, NULL, &error), &error);
    bench_check(pf_remote_open(&remote, daemon.address, NULL, &error), &error);
    bench_at_most("env.step, 99th percentile, idle", step_p99_ms(&remote), "ms", 0);
    measure_beside_browsers(&remote, daemon.http_port);

    bench_call(&remote, "job.submit",
               "{\"kind\":\"odds\",\"game\":\"transfer\",\"episodes\":1e10}");
    bench_at_most("env.step, 99th percentile, beside a job", step_p99_ms(&remote), "ms", 10);
    const cJSON *result = pf_get(bench_call(&remote, "job.cancel", "{\"job\":1}"), "result");
    bench_at_least("that job meanwhile",
                   pf_get_number(result, "episodes", 0) / pf_get_number(result, "elapsed_s", 1),
                   "duels/s", 0);
    pf_remote_close(&remote);
    launch_remove(&daemon);
    return 0;
}
