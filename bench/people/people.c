// People in browsers, through the real daemon's WebSocket: the pace and size of their pictures, the
// lag of their keys, and what a crowd of them does to an agent.
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench/people/person.h"
#include "bench/people/slow_line.h"
#include "bench/support/bench.h"
#include "proto/pictures/delta.h"
#include "proto/pictures/png.h"
#include "sim/core/clock.h"
#include "tests/server/launch.h"

enum { CROWD = 50, PLAY_S = 8, CROWD_S = 6, KEYS = 40, FRAME_MS = 20, DELAY_MS = 100 };
enum { MOST_STEPS = CROWD_S * 1000 };

static pf_error error;
static test_daemon served;
static int people_seen;

// Plays for some seconds. Gives the pictures a second that the worst off of them got.
static double play_for(person *people, int count, double seconds) {
    struct pollfd sockets[CROWD];
    for (int i = 0; i < count; i++) {
        sockets[i] = (struct pollfd){people[i].web.socket, POLLIN};
        people[i].pictures = 0;
        people[i].web.received_bytes = 0;
    }
    double start_s = pf_clock_s(), now_s = start_s;
    for (; now_s - start_s < seconds; now_s = pf_clock_s()) {
        poll(sockets, (nfds_t)count, FRAME_MS);
        for (int i = 0; i < count; i++) {
            person_play(&people[i], now_s);
            if (sockets[i].revents)
                person_look(&people[i]);
        }
    }
    int64_t fewest = INT64_MAX;
    for (int i = 0; i < count; i++)
        fewest = pf_min(fewest, people[i].pictures);
    return (double)fewest / (now_s - start_s);
}

static void bench_stream(const char *game, int delay_ms) {
    person one;
    int port = delay_ms ? slow_line_open(served.http_port, delay_ms / 1000.0) : served.http_port;
    person_start(&one, port, game, ++people_seen);
    play_for(&one, 1, 1);
    double pace = 0, most_bytes = 0;
    for (int second = 0; second < PLAY_S; second++) {
        pace += play_for(&one, 1, 1) / PLAY_S;
        most_bytes = (double)pf_max((int64_t)most_bytes, (int64_t)one.web.received_bytes);
    }
    char work[96];
    snprintf(work, sizeof work, "%s, %d ms of delay each way", game, delay_ms);
    bench_at_least(work, pace, "pictures a second", 49.5);
    if (!delay_ms)
        bench_at_most("  in its busiest second", most_bytes / 1000, "KB", 300);
    web_close(&one.web);
}

static bool has_cue(const person *one, const char *name) {
    const cJSON *cue;
    cJSON_ArrayForEach (cue, pf_get(pf_get(one->web.message, "params"), "cues"))
        if (strcmp(cue->valuestring, name) == 0)
            return true;
    return false;
}

// From a press of fire to the whole of the picture in which the laser goes off.
static void bench_lag(int delay_ms) {
    person one;
    int port = delay_ms ? slow_line_open(served.http_port, delay_ms / 1000.0) : served.http_port;
    person_start(&one, port, "defender", ++people_seen);
    double lags_ms[KEYS];
    for (int i = 0; i < KEYS; i++) {
        if (i % 8 == 0) // before any alien comes near
            web_request(&one.web, "env.reset", "{'env':'%s'}", one.env);
        for (int64_t rested = one.pictures + 15; one.pictures < rested;)
            person_look(&one);
        usleep(pf_rng_below(&one.rng, FRAME_MS * 1000));
        double start_s = pf_clock_s();
        web_request(&one.web, "env.hold", "{'env':'%s','action':'noop','tap':'fire'}", one.env);
        while (!person_look(&one) || !has_cue(&one, "laser"))
            bench_require(pf_clock_s() - start_s < 2, "a key was lost");
        lags_ms[i] = (pf_clock_s() - start_s) * 1000 - 2 * delay_ms;
    }
    char work[96];
    snprintf(work, sizeof work, "slowest key to picture, less a round trip of %d ms", 2 * delay_ms);
    bench_at_most(work, bench_percentile(lags_ms, KEYS, 99), "ms", 2 * FRAME_MS);
    web_close(&one.web);
}

typedef struct {
    atomic_bool stop;
    double waits_ms[MOST_STEPS];
    size_t count;
} agent;

static void *step_on(void *argument) {
    agent *self = argument;
    pf_remote remote;
    pf_error failure;
    bench_check(pf_remote_open(&remote, served.address, NULL, &failure), &failure);
    const cJSON *made = bench_call(&remote, "env.create", "{\"game\":\"pong\",\"record\":false}");
    char step[128], reset[128];
    snprintf(step, sizeof step, "{\"env\":\"%s\",\"action\":0}", pf_get_string(made, "env", ""));
    snprintf(reset, sizeof reset, "{\"env\":\"%s\"}", pf_get_string(made, "env", ""));
    while (!self->stop && self->count < MOST_STEPS) {
        double start_s = pf_clock_s();
        bool over = pf_get_bool(bench_call(&remote, "env.step", step), "terminated", false);
        self->waits_ms[self->count++] = (pf_clock_s() - start_s) * 1000;
        if (over)
            bench_call(&remote, "env.reset", reset);
        usleep(1000);
    }
    pf_remote_close(&remote);
    return NULL;
}

static void bench_crowd(void) {
    static person people[CROWD];
    static agent stepper;
    for (int i = 0; i < CROWD; i++)
        person_start(&people[i], served.http_port, i % 2 ? "uridium" : "defender", ++people_seen);
    play_for(people, CROWD, 2);
    pthread_t thread;
    bench_require(pthread_create(&thread, NULL, step_on, &stepper) == 0, "cannot start the agent");
    double pace = play_for(people, CROWD, CROWD_S);
    stepper.stop = true;
    pthread_join(thread, NULL);
    bench_at_least("the worst off of 50 people", pace, "pictures a second", 0);
    bench_at_most("env.step beside them, p99",
                  bench_percentile(stepper.waits_ms, stepper.count, 99), "ms", 10);
    for (int i = 0; i < CROWD; i++)
        web_close(&people[i].web);
}

// The same pictures as PNG, which is what a watcher is sent.
static void bench_coding(const char *game) {
    enum { PICTURES = 9000 };
    static uint8_t screens[2][PF_RGB_BYTES];
    pf_setup setup = bench_setup(game, "", NULL, NULL);
    pf_episode *episode = pf_episode_alloc(&setup);
    pf_renderer *renderer = pf_renderer_create();
    bench_require(episode && renderer, "out of memory");
    pf_episode_start(&setup, episode, 1);
    pf_buffer changes = {0}, pngs = {0};
    double delta_s = 0, png_s = 0, pngs_made = 0;
    size_t second_began = 0, busiest = 0;
    int made = 0;
    for (pf_scroll scroll = {0}; made < PICTURES && !pf_episode_over(episode); made++) {
        pf_episode_tick(&setup, episode, (uint16_t[PF_MAX_SEATS]){0}, NULL);
        pf_renderer_rgb(renderer, setup.game, episode->data, screens[made % 2]);
        double start_s = pf_clock_s();
        pf_delta_write(&changes, screens[!(made % 2)], screens[made % 2], &scroll);
        double between_s = pf_clock_s();
        delta_s += between_s - start_s;
        if (made % 50 == 49) {
            busiest = (size_t)pf_max((int64_t)busiest, (int64_t)(changes.size - second_began));
            second_began = changes.size;

            bench_check(pf_png_write(&pngs, screens[0], PF_SCREEN_WIDTH, PF_SCREEN_HEIGHT, &error),
                        &error);
            png_s += pf_clock_s() - between_s;
            pngs_made++;
        }
    }
    char work[96];
    snprintf(work, sizeof work, "%s's pictures written as changes", game);
    bench_ratio(work, made / delta_s, "PNG", pngs_made / png_s, 0);
    bench_ratio("  pictures in a megabyte", made * 1e6 / (double)changes.size, "PNG",
                pngs_made * 1e6 / (double)pngs.size, 0);
    bench_at_most("  the busiest second of a robot's game", (double)busiest / 1000, "KB", 300);
    pf_buffer_free(&changes);
    pf_buffer_free(&pngs);
    pf_renderer_free(renderer);
    free(episode);
}

static void remove_daemon(void) {
    launch_remove(&served);
}

int main(void) {
    static const char *const flags[] = {"--quiet", "--public", "--limit", "client_daily_claims=99",
                                        NULL};
    bench_coding("defender");
    bench_coding("uridium");
    atexit(remove_daemon);
    bench_check(launch_start(&served, BENCH_PROGRAM, flags, &error), &error);
    bench_stream("defender", 0);
    bench_stream("uridium", 0);
    bench_stream("uridium", DELAY_MS);
    bench_lag(0);
    bench_lag(DELAY_MS);
    bench_crowd();
    return 0;
}
