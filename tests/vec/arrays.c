// A vector with every array that it can write, for tests.
#include "tests/vec/arrays.h"

// Filled with a byte that no result has, so that a place left unwritten shows.
static void *allocate(size_t bytes) {
    void *array = malloc(bytes);
    assert_that(array, "out of memory");
    return memset(array, 0x7E, bytes);
}

static pf_vec_views make_views(const pf_game *game, size_t rows, bool pictures) {
    pf_vec_views views = {.score = allocate(rows * sizeof(int64_t))};
    for (pf_observation kind = 0; kind < PF_OBSERVE_KINDS; kind++) {
        size_t bytes = pf_observe_layout(game, kind).bytes;
        if (bytes && (pictures || (kind != PF_OBSERVE_RGB && kind != PF_OBSERVE_GRAY)))
            views.obs[kind] = allocate(rows * bytes);
    }
    return views;
}

static void free_views(pf_vec_views *views) {
    for (pf_observation kind = 0; kind < PF_OBSERVE_KINDS; kind++)
        free(views->obs[kind]);
    free(views->score);
}

test_vec test_vec_create(pf_vec_desc desc, bool pictures) {
    test_vec tested = {.count = desc.count};
    assert_ok(pf_vec_create(&desc, &tested.vec, &test_error));
    tested.seats = pf_vec_seats(tested.vec);
    size_t rows = tested.count * tested.seats;
    tested.all =
        (pf_vec_range){.count = desc.count, .renderer = pictures ? pf_renderer_create() : NULL};
    tested.out = (pf_vec_arrays){
        .now = make_views(desc.setup->game, rows, pictures),
        .final = make_views(desc.setup->game, rows, pictures),
        .reward = allocate(rows * sizeof(float)),
        .acting = allocate(rows),
        .terminated = allocate(desc.count),
        .truncated = allocate(desc.count),
    };
    tested.actions = memset(allocate(rows * sizeof(uint16_t)), 0, rows * sizeof(uint16_t));
    return tested;
}

void test_vec_reset(test_vec *tested, uint64_t seed) {
    pf_vec_reset(tested->vec, &tested->all, &(pf_vec_start){.seed = &seed}, &tested->out);
}

void test_vec_step(test_vec *tested) {
    assert_ok(pf_vec_check(tested->vec, tested->actions, &test_error));
    pf_vec_step(tested->vec, &tested->all, tested->actions, &tested->out);
}

void test_vec_free(test_vec *tested) {
    pf_vec_free(tested->vec);
    pf_renderer_free(tested->all.renderer);
    free_views(&tested->out.now);
    free_views(&tested->out.final);
    free(tested->out.reward);
    free(tested->out.acting);
    free(tested->out.terminated);
    free(tested->out.truncated);
    free(tested->actions);
}
