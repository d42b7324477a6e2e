// Steps the batch of compare.py's last row inside one process, and prints its steps a second.
#include <stdio.h>
#include <stdlib.h>

#include "bench/support/bench.h"
#include "sim/vec/vec.h"

enum {
    INSTANCES = 4096,
    ACTION_ROWS = 509, // as in compare.py
    STEPS = 100,       // in one piece of timed work
    WARM_UP_PIECES = 6,
};

static uint16_t actions[ACTION_ROWS][INSTANCES];
static float reward[INSTANCES];
static uint8_t acting[INSTANCES], terminated[INSTANCES], truncated[INSTANCES];

static const pf_vec_range all = {.count = INSTANCES};
static pf_vec_arrays out = {
    .reward = reward, .acting = acting, .terminated = terminated, .truncated = truncated};

static uint64_t step_all(void *vec) {
    static size_t row;
    for (int step = 0; step < STEPS; step++, row = (row + 1) % ACTION_ROWS) {
        pf_error error;
        bench_check(pf_vec_check(vec, actions[row], &error), &error);
        pf_vec_step(vec, &all, actions[row], &out);
    }
    return (uint64_t)STEPS * INSTANCES;
}

int main(void) {
    pf_setup setup = bench_setup("pong", "", "me", NULL);
    pf_rng rng = pf_rng_seed(1);
    for (size_t i = 0; i < (size_t)ACTION_ROWS * INSTANCES; i++)
        actions[i / INSTANCES][i % INSTANCES] = pf_rng_below(&rng, setup.game->minimal_actions);

    pf_error error;
    pf_vec *vec = NULL;
    void *vectors = calloc(INSTANCES, pf_observe_layout(setup.game, PF_OBSERVE_VECTOR).bytes);
    out.now.obs[PF_OBSERVE_VECTOR] = vectors;
    bench_check(vectors ? pf_vec_create(&(pf_vec_desc){&setup, INSTANCES}, &vec, &error)
                        : PF_FAIL_MEMORY(&error),
                &error);
    pf_vec_reset(vec, &all, &(pf_vec_start){0}, &out);
    for (int piece = 0; piece < WARM_UP_PIECES; piece++)
        step_all(vec);
    printf("%.0f\n", bench_rate(step_all, vec));

    pf_vec_free(vec);
    free(vectors);
    pf_setup_release(&setup);
    return 0;
}
