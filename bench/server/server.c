// The daemon over loopback: env.step beside Redis's GET, vec.step beside the same steps in this
// process, and the memory of idle instances.
#include <stdio.h>
#include <stdlib.h>

#include "bench/server/redis.h"
#include "bench/support/bench.h"
#include "proto/base64.h"
#include "sim/core/clock.h"
#include "sim/vec/vec.h"
#include "tests/server/launch.h"

enum { ROUNDS = 5, IDLE_INSTANCES = 100000, CREATE_BURST = 500, VECTOR_COUNT = 4096 };
static const double round_s = 0.5;

static pf_error error;

// Each connection has a recorded game with the default view, and more pulls than a round can make.
static void seat_players(load_target *target) {
    for (size_t i = 0; i < LOAD_CONNECTIONS; i++) {
        const cJSON *made = bench_call(&target->connections[i], "env.create",
                                       "{\"game\":\"slots\",\"options\":{\"pulls\":400000}}");
        snprintf(target->requests[i], LOAD_REQUEST_SIZE,
                 "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"env.step\","
                 "\"params\":{\"env\":\"%s\",\"action\":\"pull\"}}\n",
                 pf_get_string(made, "env", ""));
    }
}

static void keep_best(load_rate *best, load_rate rate) {
    if (rate.a_second > best->a_second)
        best->a_second = rate.a_second;
    if (rate.a_processor_second > best->a_processor_second)
        best->a_processor_second = rate.a_processor_second;
}

// The two take turns, so that both meet the same machine. `redis` may be NULL.
static void compare_steps(load_target *ours, const load_target *redis, size_t depth,
                          double wanted) {
    load_rate best = {0}, peer = {0};
    for (int round = 0; round < ROUNDS; round++) {
        seat_players(ours);
        keep_best(&best, load_run(ours, depth, round_s));
        if (redis)
            keep_best(&peer, load_run(redis, depth, round_s));
    }
    char work[80];
    snprintf(work, sizeof work, "env.step on slots, %d connections, %zu in flight on each",
             LOAD_CONNECTIONS, depth);
    if (!redis) {
        bench_at_least(work, best.a_second, "a second (install redis-server to compare)", 0);
        return;
    }
    bench_ratio(work, best.a_second, "Redis GET", peer.a_second, wanted);
    bench_ratio("  the same, by the server's processor time", best.a_processor_second, "Redis GET",
                peer.a_processor_second, 0);
}

static void measure_steps(const test_daemon *served) {
    static load_target ours = {.reply_lines = 1, .failure = "\"error\""}, redis;
    ours.server = served->pid;
    for (size_t i = 0; i < LOAD_CONNECTIONS; i++)
        bench_check(pf_remote_open(&ours.connections[i], served->address, NULL, &error), &error);
    bool compared = redis_start(&redis);
    compare_steps(&ours, compared ? &redis : NULL, 1, 0.6);
    compare_steps(&ours, compared ? &redis : NULL, 32, 0.6);
    if (compared)
        redis_stop(&redis);
    for (size_t i = 0; i < LOAD_CONNECTIONS; i++)
        pf_remote_close(&ours.connections[i]);
}

static void measure_memory(const test_daemon *served, pf_remote *remote) {
    size_t before = launch_resident_bytes(served);
    for (size_t made = 0; made < IDLE_INSTANCES; made += CREATE_BURST) {
        for (size_t i = 0; i < CREATE_BURST; i++)
            bench_check(pf_remote_request(remote, "env.create", "{\"game\":\"transfer\"}", &error),
                        &error);
        for (int64_t id = remote->last_id - CREATE_BURST + 1; id <= remote->last_id; id++)
            bench_check(pf_remote_await(remote, id, NULL, &error), &error);
    }
    bench_at_most("memory for each of 100,000 idle transfer instances",
                  (double)(launch_resident_bytes(served) - before) / IDLE_INSTANCES, "bytes", 2048);
}

typedef struct {
    pf_vec *vec;
    pf_vec_arrays out;
    uint16_t actions[VECTOR_COUNT];
} local_vector;

static uint64_t step_locally(void *context) {
    local_vector *local = context;
    pf_vec_step(local->vec, &(pf_vec_range){0, VECTOR_COUNT}, local->actions, &local->out);
    return VECTOR_COUNT;
}

static double step_remotely(pf_remote *remote, const char *settings, const uint16_t *actions,
                            size_t count) {
    pf_buffer params = {0};
    pf_json json = {.out = &params};
    pf_json_object(&json, NULL);
    pf_json_string(&json, "vec",
                   pf_get_string(bench_call(remote, "vec.create", settings), "vec", ""));
    pf_base64_write(&json, "actions", actions, count * sizeof *actions);
    pf_json_object_end(&json);
    double best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double started_s = pf_clock_s(), steps = 0;
        for (; pf_clock_s() - started_s < round_s / 2; steps += (double)count)
            bench_call(remote, "vec.step", pf_buffer_text(&params));
        double rate = steps / (pf_clock_s() - started_s);
        best = rate > best ? rate : best;
    }
    pf_buffer_free(&params);
    return best;
}

static void measure_vectors(pf_remote *remote) {
    static local_vector local;
    static float rewards[VECTOR_COUNT];
    static uint8_t flags[3][VECTOR_COUNT];
    pf_setup setup = bench_setup("pong", "", "me", NULL);
    pf_rng rng = pf_rng_seed(1);
    for (size_t i = 0; i < VECTOR_COUNT; i++)
        local.actions[i] = (uint16_t)pf_rng_below(&rng, setup.game->minimal_actions);
    float *vectors = calloc(VECTOR_COUNT * setup.game->vector_size, sizeof *vectors);
    local.out = (pf_vec_arrays){
        .now.obs[PF_OBSERVE_VECTOR] = vectors, .reward = rewards, flags[0], flags[1], flags[2]};
    bench_check(pf_vec_create(&(pf_vec_desc){&setup, VECTOR_COUNT}, &local.vec, &error), &error);
    pf_vec_reset(local.vec, &(pf_vec_range){0, VECTOR_COUNT}, &(pf_vec_start){0}, &local.out);

    double rate = step_remotely(remote, "{\"game\":\"pong\",\"count\":4096,\"encoding\":\"raw\"}",
                                local.actions, VECTOR_COUNT);
    bench_ratio("vec.step on 4,096 pong, raw, from a C client", rate, "in the process",
                bench_rate(step_locally, &local), 0);
    rate = step_remotely(remote,
                         "{\"game\":\"pong\",\"count\":64,\"observe\":\"gray\",\"repeat\":4,"
                         "\"encoding\":\"raw\"}",
                         local.actions, 64);
    bench_at_least("vec.step on 64 pong, gray, repeat 4, raw", rate, "steps a second", 0);
    pf_vec_free(local.vec);
    free(vectors);
    pf_setup_release(&setup);
}

int main(void) {
    test_daemon served = {0};
    pf_remote remote;
    bench_check(launch_start(&served, BENCH_PROGRAM, NULL, &error), &error);
    bench_check(pf_remote_open(&remote, served.address, NULL, &error), &error);
    measure_memory(&served, &remote);
    measure_steps(&served); // with those instances still there
    measure_vectors(&remote);
    pf_remote_close(&remote);
    launch_remove(&served);
    return 0;
}
