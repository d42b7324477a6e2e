#include "bench/load/hogs.h"

#include <stdio.h>
#include <unistd.h>

#include "bench/support/bench.h"
#include "sim/core/clock.h"
#include "tests/server/launch.h"

enum { HOGS = 4, EACH = 8, DUELS = 256, SAMPLES = 1000, PAUSE_US = 2000 };

static pf_error error;

// It speaks as a proxy, so that each has an address of its own.
static pf_remote connect_as(const test_daemon *daemon, int number) {
    pf_remote remote;
    char header[64];
    int size =
        snprintf(header, sizeof header, "PROXY TCP4 127.0.0.%d 127.0.0.1 1 1\r\n", 10 + number);
    bench_check(pf_remote_open(&remote, daemon->address, NULL, &error), &error);
    bench_check(pf_remote_send(&remote, header, (size_t)size, &error), &error);
    return remote;
}

// Each is as large as it can be without being refused at once.
static void flood(pf_remote *hog, int number) {
    pf_buffer step = {0};
    const cJSON *made = bench_call(hog, "vec.create",
                                   "{\"game\":\"transfer\",\"count\":256,\"repeat\":1000,\"seats\":"
                                   "[\"me\",\"planner:simulations=65536\"]}");
    pf_buffer_printf(&step, "{\"vec\":\"%s\",\"actions\":[0", pf_get_string(made, "vec", ""));
    for (int duel = 1; duel < DUELS; duel++)
        pf_buffer_puts(&step, ",0");
    pf_buffer_puts(&step, "]}");
    for (int i = 0; i < EACH; i++)
        bench_call(hog, "job.submit",
                   "{\"kind\":\"odds\",\"game\":\"slots\",\"options\":{\"pulls\":1e9},\"max_"
                   "steps\":4294967295}");
    for (int i = 0; i < EACH; i++) {
        char table[128];
        snprintf(table, sizeof table,
                 "{\"game\":\"ladder\",\"seats\":[\"optimal:duel=planner,boards=%d\"]}",
                 100 + number * EACH + i);
        bench_check(pf_remote_request(hog, "vec.step", pf_buffer_text(&step), &error), &error);
        bench_check(pf_remote_request(hog, "env.create", table, &error), &error);
    }
    pf_buffer_free(&step);
}

static const cJSON *timed_call(pf_remote *remote, const char *method, const char *params,
                               double *took_ms) {
    usleep(PAUSE_US);
    double started_s = pf_clock_s();
    const cJSON *result = bench_call(remote, method, params);
    *took_ms = (pf_clock_s() - started_s) * 1000;
    return result;
}

void hogs_measure(void) {
    static const char *const flags[] = {"--public", "--proxy", "127.0.0.1", "--threads",
                                        "2",        "--quiet", NULL};
    static double steps_ms[SAMPLES], checks_ms[SAMPLES];
    test_daemon daemon = {0};
    pf_remote hogs[HOGS];
    bench_check(launch_start(&daemon, BENCH_PROGRAM, flags, &error), &error);
    pf_remote stranger = connect_as(&daemon, HOGS);
    bench_call(&stranger, "env.create", "{\"game\":\"transfer\",\"seats\":[\"c64\",\"c64\"]}");
    for (int i = 0; i < HOGS; i++) {
        hogs[i] = connect_as(&daemon, i);
        flood(&hogs[i], i);
    }
    char step[128] = "";
    for (int i = 0; i < SAMPLES; i++) {
        if (!step[0])
            snprintf(
                step, sizeof step, "{\"env\":\"%s\",\"action\":0}",
                pf_get_string(bench_call(&stranger, "env.create",
                                         "{\"game\":\"transfer\",\"seats\":[\"me\",\"planner\"],"
                                         "\"ranked\":true,\"player\":\"ann\",\"repeat\":10}"),
                              "env", ""));
        if (pf_get(timed_call(&stranger, "env.step", step, &steps_ms[i]), "replay"))
            step[0] = '\0';
        timed_call(&stranger, "replay.verify", "{\"id\":1}", &checks_ms[i]);
    }
    int64_t busy =
        pf_get_int(pf_get(bench_call(&stranger, "server.info", "{}"), "counts"), "long_work", 0);
    bench_require(busy >= HOGS, "the hogs ran out of work");
    bench_at_most("ranked step v planner beside hogs, p99", bench_percentile(steps_ms, SAMPLES, 99),
                  "ms", 100);
    bench_at_most("replay.verify beside hogs, p99", bench_percentile(checks_ms, SAMPLES, 99), "ms",
                  100);
    for (int i = 0; i < HOGS; i++)
        pf_remote_close(&hogs[i]);
    pf_remote_close(&stranger);
    launch_remove(&daemon);
}
