// The pipeline, assigned setups and copies, in arrays that are no larger than they must be.
#include "tests/support/levels.h"
#include "tests/vec/arrays.h"

enum { COUNT = 19, STACK = 3 };

static uint8_t *add_frames(test_vec *tested, const pf_vec_desc *desc, size_t *bytes) {
    *bytes = pf_pipeline_layout(&desc->pipeline, desc->setup->game).bytes;
    tested->out.now.frames = malloc(tested->count * tested->seats * *bytes);
    assert_non_null(tested->out.now.frames);
    return tested->out.now.frames;
}

static void step_at_random(test_vec *tested, const pf_game *game, pf_rng *rng) {
    for (size_t i = 0; i < tested->count * tested->seats; i++)
        tested->actions[i] = pf_rng_below(rng, game->minimal_actions);
    test_vec_step(tested);
}

// The extremes' midpoint, over a patch of one colour of the screen, or with -1 of its brightness.
static int midpoint(const uint8_t *rgb, const pf_pipeline *size, int row, int column, int colour) {
    int64_t low = UINT8_MAX, high = 0;
    for (int y = row * PF_SCREEN_HEIGHT / size->height;
         y < PF_SCREEN_HEIGHT && y * size->height / PF_SCREEN_HEIGHT <= row; y++) {
        for (int x = column * PF_SCREEN_WIDTH / size->width;
             x < PF_SCREEN_WIDTH && x * size->width / PF_SCREEN_WIDTH <= column; x++) {
            if (y * size->height / PF_SCREEN_HEIGHT < row ||
                x * size->width / PF_SCREEN_WIDTH < column)
                continue;
            const uint8_t *pixel = rgb + 3 * (y * PF_SCREEN_WIDTH + x);
            int value = colour >= 0 ? pixel[colour]
                                    : (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2] + 128) >> 8;
            low = pf_min(low, value);
            high = pf_max(high, value);
        }
    }
    return (int)(low + high + 1) / 2;
}

static void check_picture(const char *game, pf_pipeline pipeline) {
    pf_setup setup = test_setup(game, "", "me", NULL);
    pf_vec_desc desc = {&setup, 1, .pipeline = pipeline};
    test_vec tested = test_vec_create(desc, true);
    size_t bytes = 0;
    uint8_t *frames = add_frames(&tested, &desc, &bytes);
    pf_rng rng = pf_rng_seed(1);
    test_vec_reset(&tested, 1);
    for (int step = 0; step < STACK + 1; step++)
        step_at_random(&tested, setup.game, &rng);
    int colours = pipeline.kind == PF_OBSERVE_RGB ? 3 : 1,
        pixels = pipeline.height * pipeline.width;
    for (int i = 0; i < pixels * colours; i++) {
        int pixel = i / colours, channel = (STACK - 1) * colours + i % colours;
        int at = pipeline.channels == PF_CHANNELS_FIRST  ? channel * pixels + pixel
                 : pipeline.channels == PF_CHANNELS_LAST ? pixel * STACK * colours + channel
                                                         : (STACK - 1) * pixels * colours + i;
        assert_int_equal(frames[at], midpoint(tested.out.now.obs[PF_OBSERVE_RGB], &pipeline,
                                              pixel / pipeline.width, pixel % pipeline.width,
                                              colours == 3 ? i % 3 : -1));
    }
    free(frames);
    tested.out.now.frames = NULL;
    test_vec_free(&tested);
    pf_setup_release(&setup);
}

TEST(the_newest_frame_is_the_screen_in_patches) {
    static const int sizes[][2] = {{1, 1}, {84, 84}, {37, 84}, {128, 160}, {255, 319}};
    FOR_EACH_LEVEL (level) {
        for (size_t i = 0; i < 2 * PF_COUNT(sizes); i++)
            check_picture(i % 4 < 2 ? "uridium" : "take-it",
                          (pf_pipeline){i % 2 ? PF_OBSERVE_RGB : PF_OBSERVE_GRAY, STACK,
                                        sizes[i / 2][0], sizes[i / 2][1],
                                        .channels = (pf_channels)(i % 3)});
    }
}

static void assign_levels(pf_vec *vec, int shift) {
    pf_setup setups[] = {test_setup("breakout", "level=2", "me", NULL),
                         test_setup("breakout", "level=3", "me", NULL)};
    int32_t choices[COUNT];
    for (int i = 0; i < COUNT; i++)
        choices[i] = (i / 9 + shift) % 3 - 1;
    assert_ok(pf_vec_assign(vec, setups, PF_COUNT(setups), choices, &test_error));
}

TEST(a_copy_goes_on_alike_with_its_rows_and_outlives_the_original) {
    pf_setup setup = test_setup("breakout", "", "me", NULL);
    pf_vec_desc desc = {
        &setup, COUNT, PF_AUTORESET_SAME_STEP,
        .pipeline = {PF_OBSERVE_VECTOR, STACK, .episodic_life = true, .noop_max = 9}};
    test_vec both[] = {test_vec_create(desc, false), test_vec_create(desc, false)};
    size_t bytes = 0;
    uint8_t *frames[] = {add_frames(&both[0], &desc, &bytes), add_frames(&both[1], &desc, &bytes)};
    pf_rng rngs[] = {pf_rng_seed(1), pf_rng_seed(1)};
    assign_levels(both[0].vec, 0);
    test_vec_reset(&both[0], 1);
    assert_int_equal(pf_vec_setup(both[0].vec, COUNT - 1, false)->options.values[0], 3);
    int endings = 0;
    for (int round = 0; round < 8; round++) {
        test_vec *from = &both[round % 2], *to = &both[!(round % 2)];
        assign_levels(from->vec, round);
        pf_vec_free(to->vec);
        assert_ok(pf_vec_copy(from->vec, NULL, &to->vec, &test_error));
        for (int step = 0; step < 70; step++) {
            for (int i = 0; i < 2; i++)
                step_at_random(&both[i], setup.game, &rngs[i]);
            assert_memory_equal(frames[0], frames[1], COUNT * bytes);
            assert_memory_equal(from->out.terminated, to->out.terminated, COUNT);
            endings += from->out.terminated[0];
        }
    }
    assert_true(endings > 5);
    for (int i = 0; i < 2; i++) {
        free(frames[i]);
        both[i].out.now.frames = NULL;
        test_vec_free(&both[i]);
    }
}

TEST(a_row_of_another_game_or_seating_is_refused) {
    pf_setup setup = test_setup("pong", "", "me", "vic");
    test_vec tested = test_vec_create((pf_vec_desc){&setup, 1}, false);
    pf_setup wrong[] = {test_setup("breakout", "", "me", NULL),
                        test_setup("pong", "", "vic", "me")};
    for (size_t i = 0; i < PF_COUNT(wrong); i++)
        assert_int_equal(pf_vec_assign(tested.vec, &wrong[i], 1, (int32_t[]){0}, &test_error),
                         PF_INVALID);
    assert_ptr_equal(pf_vec_setup(tested.vec, 0, true), &setup);
    test_vec_free(&tested);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_newest_frame_is_the_screen_in_patches),
        cmocka_unit_test(a_copy_goes_on_alike_with_its_rows_and_outlives_the_original),
        cmocka_unit_test(a_row_of_another_game_or_seating_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
