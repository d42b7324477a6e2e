// Defender's pictures. With PLAYFIELD_PICTURES set, this also writes contact sheets to look at.
#include "tests/amiga/sheet.h"
#include "tests/defender/stage.h"

enum { PANEL_ROWS = 42, CYAN = 0x66EEFF, GREEN = 0x33EE33, SKYLINE = 0xDD8844 };

typedef struct {
    uint8_t rgb[PF_SCREEN_HEIGHT][PF_SCREEN_WIDTH][3];
} picture;

// The picture of a game, good until the next is taken.
static const picture *take(const pf_defender *game) {
    static picture taken;
    pf_renderer *renderer = pf_renderer_create();
    assert_that(renderer, "out of memory");
    pf_renderer_rgb(renderer, &pf_game_defender, game, &taken.rgb[0][0][0]);
    pf_renderer_free(renderer);
    return &taken;
}

static int colour_at(const picture *seen, int x, int y) {
    return seen->rgb[y][x][0] << 16 | seen->rgb[y][x][1] << 8 | seen->rgb[y][x][2];
}

static int count_in_scanner(const picture *seen, int colour) {
    int count = 0;
    for (int y = 0; y < PANEL_ROWS; y++)
        for (int x = 78; x < 242; x++)
            count += colour_at(seen, x, y) == colour;
    return count;
}

TEST(the_skyline_is_drawn_where_the_ground_is_at_any_scroll) {
    pf_defender game = stage_empty("", 1);
    for (int i = 0; i < DEF_BODIES; i++)
        def_turn(&game)->bodies[i].x = PX(4000);
    for (int ship_px = -275; ship_px < 100; ship_px += 23) { // across the world's seam
        game.view.ship.x = def_wrap(PX(ship_px));
        const picture *seen = take(&game);
        for (int x = 0; x < PF_SCREEN_WIDTH; x++) {
            int y =
                def_px(def_ground(def_turn(&game), def_wrap(PX(def_camera_px(&game.view) + x))));
            assert_int_equal(colour_at(seen, x, y), SKYLINE);
            assert_int_not_equal(colour_at(seen, x, y - 1), SKYLINE);
        }
    }
}

TEST(a_missile_is_ored_onto_a_lander_and_turns_its_green_to_cyan) {
    pf_defender game = stage_empty("", 1);
    stage_alien(&game, DEF_LANDER, 50, 0);
    const int x = game.view.ship.screen_px + 50, y = def_px(game.view.ship.y);
    assert_int_equal(colour_at(take(&game), x, y), GREEN);
    stage_shot(&game, DEF_MISSILE, 50, 0);
    assert_int_equal(colour_at(take(&game), x, y), CYAN);
}

TEST(a_body_that_is_taken_to_the_top_leaves_no_dot_behind) {
    pf_defender game = stage_empty("", 1);
    const int with_ten = count_in_scanner(take(&game), CYAN);
    const pf_defender_thing *body = &def_turn(&game)->bodies[5];
    pf_defender_add_alien(&game, DEF_LANDER, body->x, body->y - PX(24))->target = 5;
    stage_until(&game, 0, DEF_SOUND_MUTATION, 2000);
    assert_int_equal(with_ten, 10 * 2);
    assert_int_equal(count_in_scanner(take(&game), CYAN), 9 * 2);
}

// Plays the pilot's game on until a cue sounds, and then for some steps more.
static void play_past(const pf_setup *setup, pf_episode *episode, pf_defender_sound cue, int more) {
    const pf_defender_view *view = (const void *)episode->data;
    for (bool heard = false; !heard || more-- > 0; heard |= view->sounds >> cue & 1) {
        assert_that(!pf_episode_over(episode), "the game ended before cue %d", cue);
        pf_episode_tick(setup, episode, NULL, NULL);
    }
}

TEST(the_moments_of_a_pilots_game_draw_without_a_fault) {
    static const struct {
        pf_defender_sound cue;
        int more;
    } moments[] = {
        {DEF_SOUND_ALIEN_EXPLODES, 5},   {DEF_SOUND_BODY_FALLS, 8},  {DEF_SOUND_BODY_CAUGHT, 12},
        {DEF_SOUND_WAVE_END, 40},        {DEF_SOUND_MINE, 14},       {DEF_SOUND_POD_BURSTS, 16},
        {DEF_SOUND_SMART_BOMB, 3},       {DEF_SOUND_HYPERSPACE, 30}, {DEF_SOUND_SHIP_EXPLODES, 14},
        {DEF_SOUND_PLANET_EXPLODES, 22}, {DEF_SOUND_MISSILE, 60},    {DEF_SOUND_GAME_OVER, 0},
    };
    pf_setup setup = test_setup("defender", "", "pilot", NULL);
    pf_episode *episode = pf_episode_alloc(&setup);
    assert_that(episode, "out of memory");
    pf_episode_start(&setup, episode, 2);
    test_sheet *sheet = test_sheet_create(3, 4, 2);
    for (size_t i = 0; i < PF_COUNT(moments); i++) {
        play_past(&setup, episode, moments[i].cue, moments[i].more);
        test_sheet_add(sheet, setup.game, episode->data);
    }
    test_sheet_finish(sheet, "defender-game");
    free(episode);
    pf_setup_release(&setup);
}

// It is also the picture in the docs.
TEST(a_scene_with_every_kind_of_thing_draws_without_a_fault) {
    static const int cast[][3] = {
        {DEF_MUTANT, -42, -46}, {DEF_BOMBER, 216, -14}, {DEF_POD, 92, -58},
        {DEF_SWARMER, 58, 26},  {DEF_SWARMER, 74, 36},  {DEF_SWARMER, 84, 20},
        {DEF_BAITER, 20, -34},  {DEF_LANDER, -36, 48},
    };
    pf_defender game = stage_game("wave=5", 4);
    pf_defender_thing *bodies = def_turn(&game)->bodies;
    pf_defender_award(&game, 34650);
    game.view.ship.y = PX(124);
    stage_alien(&game, DEF_BOMBER, 150, 0)->vy = 0;
    stage_until(&game, DEF_THRUSTING | DEF_FIRE, DEF_SOUND_ALIEN_EXPLODES, 30);
    stage_play(&game, DEF_THRUSTING | DEF_FIRE | DEF_UP, 6);
    for (size_t i = 0; i < PF_COUNT(cast); i++)
        stage_alien(&game, cast[i][0], cast[i][1], cast[i][2]);
    const pf_defender_thing *lander = stage_alien(&game, DEF_LANDER, 190, 30);
    bodies[0] = (pf_defender_thing){
        .kind = DEF_BODY, .mode = DEF_LIFTED, .x = lander->x, .y = lander->y + DEF_BODY_HANG};
    bodies[1].x = game.view.ship.x + PX(40);
    bodies[1].y = def_foothold(def_turn(&game), bodies[1].x);
    stage_shot(&game, DEF_MISSILE, 34, -16);
    stage_shot(&game, DEF_MINE, 236, -6);

    test_picture(&pf_game_defender, &game, "defender");
    test_sheet *sheet = test_sheet_create(2, 1, 2);
    test_sheet_add(sheet, &pf_game_defender, &game);
    test_sheet_add_gray(sheet, &pf_game_defender, &game);
    test_sheet_finish(sheet, "defender-gray");
}

TEST(every_screen_draws_without_a_fault) {
    pf_setup setup =
        test_setup("defender", "screens=true,players=2,lives=1,wave=6", "pilot", "pilot");
    pf_episode *episode = pf_episode_alloc(&setup);
    assert_that(episode, "out of memory");
    pf_episode_start(&setup, episode, 1);
    const pf_defender_view *view = (const void *)episode->data;
    test_sheet *sheet = test_sheet_create(3, 2, 2);
    unsigned wanted = (1U << DEF_FINISHED) - (1U << DEF_TITLE);
    for (; !pf_episode_over(episode); pf_episode_tick(&setup, episode, NULL, NULL)) {
        if (wanted >> view->phase & 1 && view->phase_ticks == 60) {
            test_sheet_add(sheet, setup.game, view);
            if (view->phase == DEF_TITLE)
                test_picture(setup.game, view, "defender-title");
            wanted &= ~(1U << view->phase);
        }
    }
    assert_int_equal(wanted, 0);
    test_sheet_finish(sheet, "defender-screens");
    free(episode);
    pf_setup_release(&setup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_skyline_is_drawn_where_the_ground_is_at_any_scroll),
        cmocka_unit_test(a_missile_is_ored_onto_a_lander_and_turns_its_green_to_cyan),
        cmocka_unit_test(a_body_that_is_taken_to_the_top_leaves_no_dot_behind),
        cmocka_unit_test(the_moments_of_a_pilots_game_draw_without_a_fault),
        cmocka_unit_test(a_scene_with_every_kind_of_thing_draws_without_a_fault),
        cmocka_unit_test(every_screen_draws_without_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
