// Every game's frames: the same on every path, whatever was drawn before, and free of side effects.
#include "proto/parse.h"
#include "proto/pictures/frame_scene.h"
#include "proto/pictures/scene.h"
#include "tests/games/each.h"
#include "tests/support/levels.h"

enum { ROUNDS = 4, FRAMES_PER_ROUND = 6, MAX_STEPS = 3000 };

// These draw every game in turn.
static pf_renderer *used[PF_SIMD_LEVELS];

static void check_frame(const pf_game *game, const void *state, bool gray) {
    static uint8_t wanted[PF_RGB_BYTES], got[PF_RGB_BYTES];
    size_t bytes = gray ? PF_GRAY_BYTES : PF_RGB_BYTES;
    uint64_t hash = pf_game_hash(game, state);
    pf_renderer *fresh = pf_renderer_create_on(PF_PATH_PLAIN);
    (gray ? pf_renderer_gray : pf_renderer_rgb)(fresh, game, state, wanted);
    assert_that(!pf_renderer_fault(fresh), "%s", pf_renderer_fault(fresh));
    assert_that(memcmp(wanted, wanted + 3, bytes - 3) != 0, "the frame is blank");
    pf_renderer_free(fresh);
    FOR_EACH_LEVEL (level) {
        (gray ? pf_renderer_gray : pf_renderer_rgb)(used[level], game, state, got);
        assert_that(memcmp(got, wanted, bytes) == 0, "level %d differs from a fresh renderer",
                    level);
    }
    assert_int_equal(pf_game_hash(game, state), hash);
}

// The second frame is the same only if the Copper list sets again all that the first used up.
static void check_scene(const pf_game *game, const void *state) {
    static uint8_t wanted[PF_RGB_BYTES], got[PF_MAX_SCENE_BYTES];
    static pf_scene_report report;
    pf_buffer text = {0};
    pf_arena arena = {0};
    const cJSON *scene = NULL;
    assert_ok(pf_frame_scene_write(game, state, &text, &test_error));
    assert_ok(pf_parse(pf_buffer_text(&text), text.size, &arena, &scene, &test_error));
    assert_ok(pf_scene_draw(scene, (pf_scene_options){.frame = 2}, got, &report, &test_error));
    pf_renderer_rgb(used[0], game, state, wanted);
    assert_that(memcmp(got, wanted, sizeof wanted) == 0, "the scene's picture differs");
    assert_that(!report.warning_count, "%s", report.warnings[0]);
    assert_true(pf_budget_slots(&report.budget, PF_BUS_BLITTER) > 0);
    pf_arena_free(&arena);
    pf_buffer_free(&text);
}

GAME_CHECK(frames_depend_on_the_state_alone) {
    for (uint64_t round = 0; round < ROUNDS; round++) {
        pf_setup setup = each_setup(game, round, MAX_STEPS, NULL);
        pf_episode *episode = test_episode(&setup, round);
        pf_rng rng = pf_rng_seed(round);
        for (int frame = 0; frame < FRAMES_PER_ROUND; frame++) {
            check_frame(game, episode->data, (frame + round) % 2);
            for (int steps = 2 << 2 * frame; steps > 0; steps--)
                if (!pf_episode_over(episode))
                    pf_check_step(&setup, episode, &rng, NULL);
        }
        if (round % 2)
            check_scene(game, episode->data);
        free(episode);
        pf_setup_release(&setup);
    }
}

int main(void) {
    static const game_check checks[] = {CHECK(frames_depend_on_the_state_alone)};
    FOR_EACH_LEVEL (level)
        used[level] = pf_renderer_create();
    int failed = each_game("drawing", checks, PF_COUNT(checks));
    for (size_t level = 0; level < PF_COUNT(used); level++)
        pf_renderer_free(used[level]);
    return failed;
}
