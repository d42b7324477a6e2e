// The rules of Breakout, `track`, and what holds on every step.
#include "sim/paddles/breakout.h"
#include "tests/paddles/views.h"

static const pf_game *const game = &pf_game_breakout;
static const char *const levels[] = {"level=1", "level=2", "level=3"};
static const int row_points[] = {7, 7, 4, 4, 1, 1};

static const pf_breakout_view *view_of(const pf_episode *episode) {
    return (const void *)episode->data;
}

static pf_breakout new_game(int level, uint64_t seed) {
    pf_breakout breakout = {0};
    game->reset(&breakout, &(pf_options){{level}}, seed);
    return breakout;
}

// A ball in play, with the bat's left end in column 8.
static pf_breakout rally(int level, pf_ball ball) {
    pf_breakout breakout = new_game(level, 1);
    const pf_scale *scale = pf_breakout_level_of(&breakout.view)->scale;
    pf_paddle_act(&breakout.view.paddle, scale, PF_PADDLE_KNOB + pf_paddle_knob_for(scale, 8));
    breakout.view.ball = ball;
    return breakout;
}

// Leaves one brick standing.
static void leave_brick(pf_breakout_view *view, int course, int brick) {
    memset(view->bricks, 0, sizeof view->bricks);
    view->bricks[course] = 1U << brick;
    view->standing = 1;
}

static int wait_a_step(pf_breakout *breakout) {
    return play_named(game, breakout, "noop", NULL);
}

TEST(a_game_opens_with_six_rows_of_bricks_and_five_balls) {
    pf_breakout breakout = new_game(1, 1);
    const char *text = text_of(game, &breakout, 0);
    assert_contains(text, "\n 5 |[==][==][==][==][==][==][==][==][==][==][==]|");
    assert_contains(text, "\n10 |[==][==][==][==][==][==][==][==][==][==][==]|");
    assert_contains(text, "\n11 |                                            |");
    assert_contains(text, "\n21 |                      ()                    |");
    assert_contains(text, "\n22 |                  ##########                |");
    assert_contains(text, "Balls left: 5");
}

TEST(bricks_are_two_cells_wide_and_worth_more_further_up) {
    for (int course = 0; course < 6; course++) {
        for (int column = 6; column <= 7; column++) {
            pf_breakout breakout = rally(1, (pf_ball){column, 6 + course, 1, -1});
            assert_int_equal(wait_a_step(&breakout), row_points[course]);
            assert_int_equal(breakout.view.bricks[course], 0x7FF ^ 1 << 3);
            assert_int_equal(breakout.view.ball.dy, 1);
            assert_contains(state_of(game, &breakout, 0), "\"###.#######\"");
            assert_contains(state_of(game, &breakout, 0), "\"sound\":\"brick\"");
        }
    }
}

TEST(the_vector_shows_each_brick_by_name) {
    pf_breakout breakout = new_game(1, 1);
    for (int brick = 0; brick < PF_BREAKOUT_BRICKS; brick++) {
        leave_brick(&breakout.view, brick / 11, brick % 11);
        float vector[PF_BREAKOUT_VECTOR_SIZE];
        game->write_vector(&breakout, 0, vector);
        for (int i = 0; i < PF_BREAKOUT_BRICKS; i++)
            assert_near(vector[i], i == brick, 0);
    }
    assert_near(vector_entry(game, &breakout, 0, "brick_5_10"), 1, 0);
    assert_near(vector_entry(game, &breakout, 0, "ball_x"), 1 / 21.0, 1e-6);
    assert_near(vector_entry(game, &breakout, 0, "ball_from_bat"), 0, 0);
    assert_near(vector_entry(game, &breakout, 0, "serve"), 1, 0);
    assert_near(vector_entry(game, &breakout, 0, "balls"), 1, 0);
}

TEST(a_brick_turns_back_a_ball_that_meets_its_side) {
    pf_breakout breakout = rally(1, (pf_ball){4, 7, PF_BREAKOUT_SHALLOW, 1});
    leave_brick(&breakout.view, 2, 3);
    assert_int_equal(wait_a_step(&breakout), 4);
    assert_memory_equal(&breakout.view.ball, (&(pf_ball){5, 8, -PF_BREAKOUT_SHALLOW, 1}), 4);
}

TEST(the_sides_and_the_top_turn_the_ball) {
    pf_breakout breakout = rally(1, (pf_ball){20, 2, PF_BREAKOUT_SHALLOW, -1});
    wait_a_step(&breakout);
    assert_memory_equal(&breakout.view.ball, (&(pf_ball){20, 3, -PF_BREAKOUT_SHALLOW, 1}), 4);
    breakout = rally(1, (pf_ball){0, 15, -PF_BREAKOUT_DIAGONAL, 1});
    wait_a_step(&breakout);
    assert_memory_equal(&breakout.view.ball, (&(pf_ball){1, 16, PF_BREAKOUT_DIAGONAL, 1}), 4);
}

TEST(higher_levels_have_a_shorter_bat_and_a_faster_ball) {
    for (int level = 1; level <= 3; level++) {
        pf_breakout breakout = rally(level, (pf_ball){0, 11, PF_BREAKOUT_STEEP, 1});
        for (int step = 0; step < 4; step++)
            play_named(game, &breakout, "knob_255", NULL);
        assert_int_equal(breakout.view.ball.row, 11 + 2 * (level + 1));
        assert_int_equal(breakout.view.ball.column, level + 1);
        assert_int_equal(breakout.view.paddle.cell, 22 - (6 - level));
        assert_int_equal(pf_breakout_level_of(&breakout.view)->bat_length, 6 - level);
    }
}

TEST(where_the_ball_meets_the_bat_sets_its_angle) {
    // For a ball that is going right, in columns 6 to 13; 0 is a miss.
    static const int angles[3][8] = {
        {0, -4, -4, -2, 1, 2, 4, 0}, {0, -4, -2, -1, 1, 2, 0, 0}, {0, -4, -2, 1, 2, 0, 0, 0}};
    for (int level = 1; level <= 3; level++) {
        for (int i = 0; i < 8; i++) {
            pf_breakout right = rally(level, (pf_ball){6 + i, 21, PF_BREAKOUT_DIAGONAL, 1});
            int mirrored = 8 + (5 - level) + 2 - i;
            pf_breakout left = rally(level, (pf_ball){mirrored, 21, -PF_BREAKOUT_DIAGONAL, 1});
            wait_a_step(&right);
            wait_a_step(&left);
            assert_int_equal(right.view.ball.dx, angles[level - 1][i]);
            assert_int_equal(left.view.ball.dx, -angles[level - 1][i]);
            assert_int_equal(right.view.balls, angles[level - 1][i] ? 5 : 4);
        }
    }
}

TEST(the_ball_rides_the_bat_until_fire_or_the_fiftieth_step) {
    pf_breakout breakout = new_game(1, 1), fired = breakout;
    play_named(game, &fired, "fire", NULL);
    assert_int_equal(fired.view.ball.dy, -1);
    for (int step = 0; step < 50; step++) {
        assert_true(pf_breakout_serving(&breakout.view));
        play_named(game, &breakout, "left", NULL);
        assert_int_equal(breakout.view.ball.column, breakout.view.paddle.cell + 2);
    }
    assert_int_equal(breakout.view.ball.dy, -1);
}

TEST(the_fifth_lost_ball_ends_the_game) {
    pf_breakout breakout = new_game(1, 1);
    for (int lost = 1; lost <= 5; lost++) {
        breakout.view.ball = (pf_ball){1, 21, PF_BREAKOUT_DIAGONAL, 1};
        bool over = game->step(&breakout, (uint16_t[PF_MAX_SEATS]){0}, (int32_t[PF_MAX_SEATS]){0});
        assert_int_equal(over, lost == 5);
        assert_int_equal(breakout.view.sound, PF_SOUND_MISS);
    }
    assert_contains(text_of(game, &breakout, 0), "GAME  OVER");
}

TEST(the_second_wall_is_built_when_the_ball_next_leaves_the_bat) {
    pf_breakout breakout = rally(1, (pf_ball){4, 11, PF_BREAKOUT_STEEP, -1});
    leave_brick(&breakout.view, 5, 2);
    assert_int_equal(wait_a_step(&breakout), 1);
    assert_int_equal(breakout.view.walls, 1);
    while (breakout.view.sound != PF_SOUND_HIT) {
        assert_int_equal(breakout.view.standing, 0);
        wait_a_step(&breakout);
    }
    assert_int_equal(breakout.view.standing, 66);
    assert_int_equal(breakout.view.balls, 5);
}

// A player who meets every ball with the same cell of the bat is the likeliest to make a loop.
TEST(no_fixed_way_of_returning_keeps_the_ball_from_any_brick) {
    for (int trial = 0; trial < PF_BREAKOUT_BRICKS * 5; trial++) {
        pf_breakout breakout = new_game(1, (uint64_t)trial);
        leave_brick(&breakout.view, trial / 5 / 11, trial / 5 % 11);
        for (int step = 0; breakout.view.walls == 0; step++) {
            assert_that(step < 20000, "brick %d still stands", trial / 5);
            int knob = pf_paddle_knob_for(&pf_scale_17, breakout.view.ball.column - trial % 5);
            uint16_t actions[PF_MAX_SEATS] = {PF_PADDLE_KNOB_FIRE + knob};
            game->step(&breakout, actions, (int32_t[PF_MAX_SEATS]){0});
        }
    }
}

TEST(track_clears_both_walls_on_every_level_without_losing_a_ball) {
    for (size_t level = 0; level < PF_COUNT(levels); level++) {
        pf_setup setup = test_setup("breakout", levels[level], "track", NULL);
        for (uint64_t seed = 0; seed < test_rounds(300); seed++) {
            pf_episode *episode = test_episode(&setup, seed);
            pf_outcome outcome = pf_episode_outcome(&setup, episode);
            assert_true(episode->terminated);
            assert_int_equal(outcome.scores[0], 528);
            assert_int_equal(outcome.samples[0].value, 1);
            assert_int_equal(outcome.samples[1].value, 132);
            assert_int_equal(view_of(episode)->balls, 5);
            free(episode);
        }
    }
}

static void check_step(const pf_breakout_view *before, const pf_episode *episode) {
    const pf_breakout_view *view = view_of(episode);
    const pf_ball *ball = &view->ball;
    int standing = 0, unclaimed = 0, lost = before->balls - view->balls;
    for (int course = 0; course < 6; course++) {
        standing += __builtin_popcount(view->bricks[course]);
        unclaimed += __builtin_popcount(view->bricks[course]) * row_points[course];
    }
    assert_that(standing == view->standing, "the count of bricks is wrong");
    assert_that(view->score == 264 * (view->walls + (standing > 0)) - unclaimed &&
                    view->score == episode->returns[0],
                "the score is not that of the broken bricks");
    assert_that(lost == (view->sound == PF_SOUND_MISS), "a ball goes with a miss");
    assert_that(ball->column >= 0 && ball->column <= 21 && ball->row >= 2 &&
                    (lost ? ball->row == 22 : ball->row <= 21),
                "the ball is at %d, %d", ball->column, ball->row);
    if (ball->row >= 5 && ball->row <= 10)
        assert_that(!(view->bricks[ball->row - 5] >> ball->column / 2 & 1), "the ball is buried");
    if (lost)
        assert_that(ball->column < view->paddle.cell ||
                        ball->column >= view->paddle.cell + 6 - view->level,
                    "the ball went through the bat");
    assert_that(episode->terminated == (view->balls == 0 || view->score == 528), "a wrong ending");
}

TEST(invariants_hold_over_ten_million_steps) {
    pf_rng rng = pf_rng_seed(1);
    for (uint64_t seed = 0, steps = 0; steps < test_rounds(10000000); seed++) {
        const char *player = seed % 16 == 0 ? "track" : seed % 2 ? "random" : "me";
        pf_setup setup = test_setup("breakout", levels[seed % 3], player, NULL);
        pf_episode *episode = pf_episode_alloc(&setup);
        for (pf_episode_start(&setup, episode, seed); !pf_episode_over(episode); steps++) {
            pf_breakout_view before = *view_of(episode);
            uint16_t actions[PF_MAX_SEATS] = {pf_rng_below(&rng, PF_PADDLE_ACTIONS)};
            pf_episode_tick(&setup, episode, actions, NULL);
            check_step(&before, episode);
        }
        free(episode);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_opens_with_six_rows_of_bricks_and_five_balls),
        cmocka_unit_test(bricks_are_two_cells_wide_and_worth_more_further_up),
        cmocka_unit_test(the_vector_shows_each_brick_by_name),
        cmocka_unit_test(a_brick_turns_back_a_ball_that_meets_its_side),
        cmocka_unit_test(the_sides_and_the_top_turn_the_ball),
        cmocka_unit_test(higher_levels_have_a_shorter_bat_and_a_faster_ball),
        cmocka_unit_test(where_the_ball_meets_the_bat_sets_its_angle),
        cmocka_unit_test(the_ball_rides_the_bat_until_fire_or_the_fiftieth_step),
        cmocka_unit_test(the_fifth_lost_ball_ends_the_game),
        cmocka_unit_test(the_second_wall_is_built_when_the_ball_next_leaves_the_bat),
        cmocka_unit_test(no_fixed_way_of_returning_keeps_the_ball_from_any_brick),
        cmocka_unit_test(track_clears_both_walls_on_every_level_without_losing_a_ball),
        cmocka_unit_test(invariants_hold_over_ten_million_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
