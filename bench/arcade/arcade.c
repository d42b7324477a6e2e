// The arcade games, stepped as a vector of episodes into contiguous arrays on one core.
#include <stdio.h>
#include <stdlib.h>

#include "bench/support/bench.h"
#include "sim/vec/kernel.h"
#include "sim/vec/vec.h"

enum {
    INSTANCES = 1024,
    ACTION_ROWS = 509,   // steps of random actions, drawn beforehand: too many to be predicted
    WARM_UP_STEPS = 600, // so that the instances are spread through their episodes
    VECTOR_STEPS = 50,   // in one piece of timed work
    GRAY_WANTED = 6000,
    CALIBRATION_ROUNDS = 2000000,
};

static const struct {
    const char *game;
    double wanted; // steps a second with the vector view
} targets[] = {{"pong", 25e6}, {"breakout", 10e6}, {"defender", 1e6}, {"uridium", 1e6}};

typedef struct {
    const pf_setup *setup;
    pf_vec *vec;
    pf_vec_range range;
    pf_vec_arrays out;
    uint16_t (*actions)[INSTANCES];
    size_t next_row;
    int steps; // in one piece of work
} arcade;

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory)
        abort();
    return memory;
}

// Each round waits for a multiplication and an addition: 4 cycles on most processors.
static uint64_t calibrate(void *context) {
    uint64_t value = *(uint64_t *)context;
    for (int i = 0; i < CALIBRATION_ROUNDS; i++)
        value = value * value + 1;
    *(uint64_t *)context = value;
    return CALIBRATION_ROUNDS;
}

static uint64_t step_all(void *context) {
    arcade *run = context;
    for (int step = 0; step < run->steps; step++) {
        const uint16_t *actions = run->actions[run->next_row++ % ACTION_ROWS];
        pf_error error;
        bench_check(pf_vec_check(run->vec, actions, &error), &error);
        pf_vec_step(run->vec, &run->range, actions, &run->out);
    }
    return (uint64_t)run->steps * INSTANCES;
}

static double rate_with(arcade *run, const pf_game *game, pf_observation kind, int steps) {
    run->out.now.obs[kind] = allocate(INSTANCES, pf_observe_layout(game, kind).bytes);
    run->steps = steps;
    double rate = bench_rate(step_all, run);
    free(run->out.now.obs[kind]);
    run->out.now.obs[kind] = NULL;
    return rate;
}

// Starts a vector at the chosen SIMD level, and measures it with the vector view.
static double rate_afresh(void *context) {
    arcade *run = context;
    pf_error error;
    pf_vec_free(run->vec);
    bench_check(pf_vec_create(&(pf_vec_desc){run->setup, INSTANCES}, &run->vec, &error), &error);
    pf_vec_reset(run->vec, &run->range, &(pf_vec_start){0}, &run->out);
    run->steps = WARM_UP_STEPS;
    step_all(run);
    return rate_with(run, run->setup->game, PF_OBSERVE_VECTOR, VECTOR_STEPS);
}

// Seat 0 plays random minimal actions, against the default opponent if there is one.
static void measure(const char *name, double wanted) {
    static float reward[INSTANCES];
    static uint8_t acting[INSTANCES], terminated[INSTANCES], truncated[INSTANCES];
    pf_setup setup = bench_setup(name, "", "me", NULL);
    arcade run = {
        .setup = &setup,
        .range = {.count = INSTANCES, .renderer = pf_renderer_create()},
        .out = {.reward = reward,
                .acting = acting,
                .terminated = terminated,
                .truncated = truncated},
        .actions = allocate(ACTION_ROWS, sizeof *run.actions),
    };
    pf_error error;
    bench_check(run.range.renderer ? PF_OK : PF_FAIL_MEMORY(&error), &error);
    pf_rng rng = pf_rng_seed(1);
    for (size_t row = 0; row < ACTION_ROWS; row++)
        for (size_t i = 0; i < INSTANCES; i++)
            run.actions[row][i] = pf_rng_below(&rng, setup.game->minimal_actions);

    char work[80];
    snprintf(work, sizeof work, "%s, %d instances, vector view", name, INSTANCES);
    bench_at_least(work, rate_afresh(&run), "steps/s", wanted);
    if (pf_vec_kernels_for(&setup).builds[0])
        bench_levels("steps", rate_afresh, &run);
    snprintf(work, sizeof work, "%s, %d instances, gray view", name, INSTANCES);
    bench_at_least(work, rate_with(&run, setup.game, PF_OBSERVE_GRAY, 1), "steps/s", GRAY_WANTED);
    snprintf(work, sizeof work, "%s, size of a state", name);
    bench_at_most(work, (double)setup.game->state_size, "bytes", PF_MAX_STATE_SIZE - 1);

    free(run.actions);
    pf_vec_free(run.vec);
    pf_renderer_free(run.range.renderer);
    pf_setup_release(&setup);
}

// An argument picks one game, as for a profile.
int main(int count, char **arguments) {
    uint64_t value = 1;
    bench_at_least("calibration loop (500 M at 2 GHz)", bench_rate(calibrate, &value), "rounds/s",
                   0);
    for (size_t i = 0; i < PF_COUNT(targets); i++)
        if (count < 2 || strcmp(arguments[1], targets[i].game) == 0)
            measure(targets[i].game, targets[i].wanted);
    return 0;
}
