// What the scanner and the state, vector and text views say.
#include <stdio.h>

#include "tests/defender/stage.h"

// A Lander lifting a Body ahead, a Pod behind, a far Mutant and a mine.
static pf_defender scene(void) {
    pf_defender game = stage_empty("", 1);
    stage_alien(&game, DEF_MUTANT, -3000, 20);
    stage_alien(&game, DEF_POD, -40, -30)->vx = PX(1) / 2;
    pf_defender_thing *lander = stage_alien(&game, DEF_LANDER, 160, 49);
    lander->mode = DEF_LIFTING;
    pf_defender_thing *body = &def_turn(&game)->bodies[lander->target];
    *body = (pf_defender_thing){
        .kind = DEF_BODY, .mode = DEF_LIFTED, .x = lander->x, .y = lander->y + DEF_BODY_HANG};
    stage_shot(&game, DEF_MINE, 80, 0);
    return game;
}

static float entry(const pf_defender *game, int seat, const char *wanted) {
    float vector[DEF_VECTOR_SIZE];
    pf_game_defender.write_vector(game, seat, vector);
    for (size_t i = 0;; i++) {
        char name[PF_NAME_SIZE];
        assert_that(i < DEF_VECTOR_SIZE, "no entry is named %s", wanted);
        pf_game_defender.name_vector(i, name);
        if (strcmp(name, wanted) == 0)
            return vector[i];
    }
}

TEST(the_scanner_shows_the_whole_world_with_the_screen_in_the_middle) {
    pf_defender game = stage_empty("", 1);
    const int middle = DEF_SCREEN_PX / 2 - game.view.ship.screen_px;
    stage_alien(&game, DEF_POD, middle, 0)->y = DEF_TOP;
    stage_alien(&game, DEF_BOMBER, middle + 4095, 0)->y = DEF_BOTTOM;
    stage_alien(&game, DEF_MUTANT, middle - 4096, 0);
    pf_defender_dot dots[DEF_MAX_DOTS];
    assert_int_equal(pf_defender_scan(&game.view, 128, 32, dots), 10 + 3 + 1);
    assert_true(dots[10].kind == DEF_POD && dots[10].x == 64 && dots[10].y == 0);
    assert_true(dots[11].kind == DEF_BOMBER && dots[11].x == 127 && dots[11].y == 31);
    assert_true(dots[12].kind == DEF_MUTANT && dots[12].x == 0);
    assert_true(dots[13].kind == DEF_SHIP && dots[13].x == 62);
}

TEST(the_vector_gives_things_as_the_ship_sees_them) {
    pf_defender game = scene();
    assert_near(entry(&game, 0, "alien0_pod"), 1, 0);
    assert_near(entry(&game, 0, "alien0_ahead"), -0.2, 1e-6);
    assert_near(entry(&game, 0, "alien0_forward"), 0.5 / 24, 1e-6);
    assert_near(entry(&game, 0, "alien1_ahead"), 0.5, 1e-6);
    assert_near(entry(&game, 0, "alien1_below"), 0.25, 1e-6);
    assert_near(entry(&game, 0, "alien1_lifting"), 1, 0);
    assert_near(entry(&game, 0, "alien2_mutant"), 1, 0);
    assert_near(entry(&game, 0, "alien3_present"), 0, 0);
    assert_near(entry(&game, 0, "shot0_ahead"), 1.0 / 3, 1e-6);
    assert_near(entry(&game, 0, "body0_lifted"), 1, 0);
    assert_near(entry(&game, 0, "body3_present"), 1, 0);
    game.view.ship.facing = -1;
    assert_near(entry(&game, 0, "alien0_ahead"), 0.2, 1e-6);
    assert_near(entry(&game, 0, "alien0_forward"), -0.5 / 24, 1e-6);

    game = stage_game("players=2", 1);
    assert_true(entry(&game, 0, "my_turn") == 1 && entry(&game, 1, "my_turn") == 0);
}

TEST(the_vector_lists_the_nearest_aliens_of_any_crowd_in_order) {
    pf_rng rng = pf_rng_seed(1);
    for (int count = 1; count <= DEF_MAX_ALIENS; count++) {
        pf_defender game = stage_empty("", 1);
        pf_defender_thing *aliens = game.view.aliens;
        for (int i = 0; i < count; i++) { // pairs tie, and the order is shuffled
            const pf_defender_thing added =
                *stage_alien(&game, DEF_POD, i / 2 * (i % 2 ? 9 : -9), 0);
            const uint32_t place = pf_rng_below(&rng, (uint32_t)i + 1);
            aliens[i] = aliens[place];
            aliens[place] = added;
        }
        for (int slot = 0; slot < 8; slot++) {
            char name[PF_NAME_SIZE];
            snprintf(name, sizeof(name), "alien%d_ahead", slot);
            const int distance = slot < count ? slot / 2 * 9 : 0;
            assert_near(fabsf(entry(&game, 0, name)), distance / (distance + 160.0), 1e-6);
        }
    }
}

static const char *state_of(const pf_defender *game, pf_buffer *out) {
    pf_json json = {.out = out};
    out->size = 0;
    pf_game_defender.write_state(game, 0, &json);
    return pf_buffer_text(out);
}

TEST(the_state_lists_every_thing_and_the_steps_sounds) {
    pf_defender game = scene();
    pf_buffer out = {0};
    const char *state = state_of(&game, &out);
    assert_contains(state, "{\"kind\":\"pod\",\"dx\":-40,\"y\":76,\"vx\":0.5,");
    assert_contains(state, "{\"kind\":\"mutant\",\"dx\":-3000,");
    assert_contains(state, "\"mode\":\"lifting\"");
    assert_contains(state, "\"mode\":\"lifted\"");
    assert_contains(state,
                    "{\"kind\":\"mine\",\"dx\":80,\"y\":106,\"vx\":0,\"vy\":0,\"steps_left\":250}");
    game = stage_empty("", 1);
    stage_play(&game, DEF_THRUSTING | DEF_FIRE, 1);
    assert_contains(state_of(&game, &out), "\"sounds\":[\"thrust\",\"laser\"]");
    stage_play(&game, 0, 1);
    assert_contains(state_of(&game, &out), "\"sounds\":[]");
    for (int i = 0; i < DEF_BODIES; i++)
        pf_defender_kill_body(&game, &def_turn(&game)->bodies[i]);
    assert_contains(state_of(&game, &out), "\"bodies\":[],\"ground\":null");
    assert_contains(state_of(&game, &out), "\"sounds\":[\"body_dies\",\"planet_explodes\"]");
    pf_buffer_free(&out);
}

TEST(the_text_shows_the_scene_in_a_terminal_of_24_rows) {
    const pf_defender game = scene();
    pf_buffer out = {0};
    pf_game_defender.write_text(&game, 0, &out);
    const char *text = pf_buffer_text(&out);
    assert_contains(text, "Score 0  Wave 1  Ships 3  Bombs 3  Bodies 10");
    assert_contains(text, "\n       (P)\n");
    assert_contains(text, "\n                 ]##>                 +\n");
    assert_contains(text, "/L\\");
    assert_contains(text, "pod 40 behind 30 up  ABDUCTION 160 ahead 60 down");
    int rows = 0;
    for (; *text; text++)
        rows += *text == '\n';
    assert_int_equal(rows, 25);
    assert_contains(pf_buffer_text(&out), "\nKey: ]##> you");
    pf_buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scanner_shows_the_whole_world_with_the_screen_in_the_middle),
        cmocka_unit_test(the_vector_gives_things_as_the_ship_sees_them),
        cmocka_unit_test(the_vector_lists_the_nearest_aliens_of_any_crowd_in_order),
        cmocka_unit_test(the_state_lists_every_thing_and_the_steps_sounds),
        cmocka_unit_test(the_text_shows_the_scene_in_a_terminal_of_24_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
