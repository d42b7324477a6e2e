// The two display modes, as the chips are set up and as the pixels come out.
#include "sim/amiga/kit/canvas.h"
#include "sim/uridium/draw/stage.h"
#include "sim/uridium/waves.h"
#include "tests/amiga/sheet.h"
#include "tests/uridium/rig.h"

enum { HULL_ROW = UR_PANEL_HEIGHT + UR_HULL_TOP, SHADOW = 0x112 };

typedef struct {
    uint16_t pixels[PF_SCREEN_HEIGHT][PF_SCREEN_WIDTH]; // 0xRGB
} picture;

static pf_renderer *renderer;

static picture render(const ur_state *state) {
    static uint8_t rgb[PF_SCREEN_HEIGHT][PF_SCREEN_WIDTH][3];
    picture frame;
    pf_renderer_rgb(renderer, &pf_game_uridium, state, &rgb[0][0][0]);
    assert_null(pf_renderer_fault(renderer));
    for (int y = 0; y < PF_SCREEN_HEIGHT; y++)
        for (int x = 0; x < PF_SCREEN_WIDTH; x++)
            frame.pixels[y][x] =
                rgb[y][x][0] / 17 << 8 | rgb[y][x][1] / 17 << 4 | rgb[y][x][2] / 17;
    return frame;
}

// The chips' set-up for a view. Band 0 is the panel, and band 1 the rest.
static const pf_canvas *set_up(const ur_state *state) {
    static pf_canvas canvas;
    pf_canvas_forget(&canvas);
    pf_canvas_begin(&canvas);
    pf_game_uridium.draw(state, &canvas);
    pf_canvas_end(&canvas);
    assert_null(canvas.fault);
    return &canvas;
}

static int colours_in(const picture *frame, pf_box box) {
    bool seen[0x1000] = {false};
    int count = 0;
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            count += !seen[frame->pixels[y][x]];
            seen[frame->pixels[y][x]] = true;
        }
    }
    return count;
}

static int differences(const picture *a, const picture *b, pf_box box, int shift) {
    int count = 0;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            count += a->pixels[y][x + shift] != b->pixels[y][x];
    return count;
}

static ur_state in_a_battle(const char *options) {
    ur_state state = rig_game(options, 1);
    rig_await(&state, UR_PHASE_FLIGHT);
    state.view.course.x = 200;
    pf_uridium_launch_wave(&state);
    rig_hold_shielded(&state, "noop", 40);
    pf_uridium_explode(&state.view, (ur_point){260, 40}, true);
    rig_hold_shielded(&state, "fire", 9);
    return state;
}

TEST(dual_is_3_and_2_planes_and_32_is_5) {
    const pf_box field = {0, UR_PANEL_HEIGHT, PF_SCREEN_WIDTH, UR_FIELD_HEIGHT};
    ur_state dual = in_a_battle("");
    const pf_band *band = &set_up(&dual)->bands[1];
    assert_true(band->first.bitmap->planes == 3 && band->second.bitmap->planes == 2 &&
                !band->second_in_front);
    picture frame = render(&dual);
    assert_int_equal(colours_in(&frame, field), 7 + 3 + 1); // with the sprites' one

    ur_state full = in_a_battle("display=32");
    band = &set_up(&full)->bands[1];
    assert_true(band->first.bitmap->planes == 5 && !band->second.bitmap);
    frame = render(&full);
    assert_in_range(colours_in(&frame, field), 18, 32);
}

// How far the rows above the hull move when the hull moves 10 pixels.
static int backdrop_shift(const char *options) {
    ur_state state = rig_flight(options);
    picture before = render(&state);
    state.view.course.x += 10;
    picture after = render(&state);
    if (!state.view.swap_playfields)
        assert_int_equal(differences(&before, &after, (pf_box){0, HULL_ROW + 8, 290, 40}, 10), 0);
    int best = 0;
    const pf_box sky = {0, UR_PANEL_HEIGHT, 290, UR_HULL_TOP};
    for (int shift = 1; shift < 30; shift++)
        if (differences(&before, &after, sky, shift) < differences(&before, &after, sky, best))
            best = shift;
    return best;
}

TEST(the_second_playfield_scrolls_in_parallax_or_is_fixed_or_swapped_on_top) {
    assert_int_equal(backdrop_shift(""), 5);
    assert_int_equal(backdrop_shift("parallax=false"), 0);
    assert_int_equal(backdrop_shift("swap_playfields=true"), 15);
    assert_int_equal(backdrop_shift("swap_playfields=true,parallax=false"), 0);

    ur_state plain = rig_flight("");
    ur_state swapped = rig_flight("swap_playfields=true");
    picture under = render(&plain);
    picture over = render(&swapped);
    assert_in_range(differences(&under, &over, (pf_box){0, HULL_ROW, 320, UR_HEIGHT}, 0), 1000,
                    6000);
}

TEST(the_title_is_in_32_colours_with_a_copper_plasma_in_either_mode) {
    for (int mode = 0; mode < 2; mode++) {
        ur_state state = rig_game(mode ? "display=32" : "", 1);
        const pf_canvas *canvas = set_up(&state);
        assert_true(canvas->bands[1].first.bitmap->planes == 5 && !canvas->bands[1].second.bitmap);
        assert_int_equal(canvas->rows[65].along_count, PF_CHANGES_ALONG_ROW);
        picture first = render(&state);
        rig_hold(&state, "noop", 20);
        picture later = render(&state);
        const pf_box plasma = {0, 58, PF_SCREEN_WIDTH, 20};
        assert_true(colours_in(&first, (pf_box){0, 64, PF_SCREEN_WIDTH, 1}) > 8);
        assert_true(differences(&first, &later, plasma, 0) > 3000);
    }
}

TEST(shadows_are_sprites_that_share_the_channels) {
    ur_state state = rig_flight("");
    for (int i = 0; i < 6; i++)
        rig_dummy(&state, UR_FIGHTER, RIG_X - 140 + 50 * i, 10 + 24 * i)->height = UR_RAISED;
    const pf_canvas *canvas = set_up(&state);
    assert_int_equal(canvas->sprite_count, 7);
    for (int i = 0; i < canvas->sprite_count; i++)
        assert_in_range(canvas->sprites[i].channel, 0, 1);
    picture frame = render(&state);
    for (int i = 0; i < 6; i++) {
        const uint16_t *under = &frame.pixels[HULL_ROW + 10 + 24 * i + UR_RAISED][20 + 50 * i + 12];
        assert_true(under[0] == SHADOW || under[1] == SHADOW);
    }
}

TEST(the_giant_is_the_whole_second_playfield_in_three_colours) {
    ur_state state = rig_flight("start=4");
    const ur_state without = state;
    rig_dummy(&state, UR_GIANT, RIG_X + 80, RIG_Y);
    const pf_band *band = &set_up(&state)->bands[1];
    assert_true(band->second_in_front && band->second.bitmap->planes == 2);
    int inside[4] = {0};
    for (int y = 0; y < UR_FIELD_HEIGHT; y++) {
        for (int x = 0; x < PF_SCREEN_WIDTH; x++) {
            int colour = pf_bitmap_pixel(band->second.bitmap, x, y);
            assert_true(!colour || x > UR_HALF_SCREEN);
            inside[colour]++;
        }
    }
    assert_true(inside[1] > 1000 && inside[2] > 1000 && inside[3] > 1000);
    picture with_it = render(&state);
    picture without_it = render(&without);
    assert_int_equal(differences(&with_it, &without_it, (pf_box){220, HULL_ROW + 60, 40, 40}, 0),
                     1600);
}

// A bit for each player's label that has white in it.
static unsigned lit_labels(const ur_state *state) {
    picture frame = render(state);
    unsigned lit = 0;
    for (int seat = 0; seat < 2; seat++)
        for (int x = 9; x < 33; x++)
            lit |= (frame.pixels[9][x + seat * 228] == 0xEEF) << seat;
    return lit;
}

TEST(both_scores_show_and_the_label_of_whoever_is_in_control_is_lit) {
    ur_state state = rig_game("players=2", 1);
    assert_int_equal(lit_labels(&state), 0);
    for (int turn = 0; turn < 2; turn++) {
        rig_await(&state, UR_PHASE_FLIGHT);
        assert_int_equal(lit_labels(&state), 1U << turn);
        for (int seat = 0; seat < 2; seat++) {
            picture before = render(&state);
            state.view.players[seat].score += 10;
            picture after = render(&state);
            assert_true(differences(&before, &after, (pf_box){seat * 228, 20, 90, 10}, 0) > 0);
        }
        rig_shoot(&state, turn);
        rig_await(&state, UR_PHASE_BRIEFING);
    }
    ur_state together = rig_flight("players=2,mode=together");
    assert_int_equal(lit_labels(&together), 3);
}

TEST(the_landing_lights_flash_only_when_landing_is_open) {
    for (int waves = 7; waves <= 8; waves++) {
        ur_state state = rig_game("", 1);
        rig_await(&state, UR_PHASE_FLIGHT);
        state.view.course.x = ur_strip_x(&state.view.hulls[0]) - 80;
        state.view.hulls[0].waves = waves;
        picture before = render(&state);
        state.view.ticks += 6;
        picture after = render(&state);
        assert_int_equal(differences(&before, &after, (pf_box){232, HULL_ROW, 16, UR_HEIGHT}, 0) >
                             0,
                         waves == 8);
    }
}

// Plays a pilot game, and adds a frame to the sheet at a few moments of each phase.
static pf_outcome play_and_draw(const char *options, uint64_t seed, test_sheet *sheet) {
    static const uint32_t MOMENTS[] = {
        [UR_PHASE_BRIEFING] = 25,  [UR_PHASE_FLIGHT] = 150, [UR_PHASE_LANDING] = 28,
        [UR_PHASE_REACTOR] = 100,  [UR_PHASE_ESCAPE] = 120, [UR_PHASE_LOST] = 10,
        [UR_PHASE_GAME_OVER] = 10, [UR_PHASE_ENDING] = 100};
    pf_setup setup = test_setup("uridium", options, "pilot", NULL);
    pf_episode *episode = pf_episode_alloc(&setup);
    assert_that(episode, "out of memory");
    pf_episode_start(&setup, episode, seed);
    const ur_view *view = (const ur_view *)episode->data;
    for (; !pf_episode_over(episode); pf_episode_tick(&setup, episode, (uint16_t[2]){0}, NULL))
        if (view->phase == UR_PHASE_FLIGHT ? view->phase_ticks % 200 == 150
                                           : view->phase_ticks == MOMENTS[view->phase])
            test_sheet_add(sheet, setup.game, view);
    pf_outcome outcome = pf_episode_outcome(&setup, episode);
    free(episode);
    pf_setup_release(&setup);
    return outcome;
}

TEST(the_display_never_changes_the_play) {
    static const char *const DISPLAYS[][2] = {
        {"uridium-dual", "fleets=1,start=4"},
        {"uridium-32", "fleets=1,start=4,display=32"},
        {"uridium-swapped", "fleets=1,start=4,swap_playfields=true"},
        {"uridium-fixed", "fleets=1,start=4,parallax=false"},
    };
    for (uint64_t seed = 3; seed > 0; seed--) {
        pf_outcome outcomes[PF_COUNT(DISPLAYS)];
        for (size_t i = 0; i < PF_COUNT(DISPLAYS); i++) {
            test_sheet *sheet = test_sheet_create(4, 4, 1);
            outcomes[i] = play_and_draw(DISPLAYS[i][1], seed, sheet);
            test_sheet_finish(sheet, DISPLAYS[i][0]);
            assert_int_equal(outcomes[i].ticks, outcomes[0].ticks);
            assert_int_equal(outcomes[i].scores[0], outcomes[0].scores[0]);
        }
        assert_true(outcomes[0].scores[0] > 0);
    }
}

TEST(every_part_of_a_whole_game_is_drawn_without_a_fault) {
    static const char *const GAMES[] = {"players=2,mode=together", "start=9,display=32"};
    static uint8_t gray[PF_GRAY_BYTES];
    for (size_t i = 0; i < PF_COUNT(GAMES); i++) {
        pf_setup setup = test_setup("uridium", GAMES[i], "pilot", NULL);
        pf_episode *episode = pf_episode_alloc(&setup);
        assert_that(episode, "out of memory");
        for (pf_episode_start(&setup, episode, i); !pf_episode_over(episode);) {
            pf_episode_tick(&setup, episode, (uint16_t[2]){0}, NULL);
            if (episode->ticks % (1300 / test_rounds(100)))
                continue;
            pf_renderer_gray(renderer, setup.game, episode->data, gray);
            assert_null(pf_renderer_fault(renderer));
        }
        free(episode);
        pf_setup_release(&setup);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dual_is_3_and_2_planes_and_32_is_5),
        cmocka_unit_test(the_second_playfield_scrolls_in_parallax_or_is_fixed_or_swapped_on_top),
        cmocka_unit_test(the_title_is_in_32_colours_with_a_copper_plasma_in_either_mode),
        cmocka_unit_test(shadows_are_sprites_that_share_the_channels),
        cmocka_unit_test(the_giant_is_the_whole_second_playfield_in_three_colours),
        cmocka_unit_test(both_scores_show_and_the_label_of_whoever_is_in_control_is_lit),
        cmocka_unit_test(the_landing_lights_flash_only_when_landing_is_open),
        cmocka_unit_test(the_display_never_changes_the_play),
        cmocka_unit_test(every_part_of_a_whole_game_is_drawn_without_a_fault),
    };
    renderer = pf_renderer_create();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    pf_renderer_free(renderer);
    return failed;
}
