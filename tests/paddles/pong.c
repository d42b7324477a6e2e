// The rules of Pong, its players, and what holds on every step.
#include <stdio.h>

#include "sim/paddles/pong.h"
#include "tests/paddles/views.h"

static const pf_game *const game = &pf_game_pong;

static const pf_pong_view *view_of(const pf_episode *episode) {
    return (const void *)episode->data;
}

static pf_pong new_game(uint64_t seed) {
    pf_pong pong = {0};
    pf_options options = pf_options_default(game->options);
    game->reset(&pong, &options, seed);
    return pong;
}

// A rally in which both bats cover rows 12 to 14.
static pf_pong rally(pf_ball ball, uint64_t seed) {
    pf_pong pong = new_game(seed);
    pong.view.ball = ball;
    return pong;
}

static int wait_a_step(pf_pong *pong) {
    return play_named(game, pong, "noop", "noop");
}

#define assert_ball_at(pong, wanted_column, wanted_row)                                            \
    assert_that((pong).view.ball.column == (wanted_column) &&                                      \
                    (pong).view.ball.row == (wanted_row),                                          \
                "the ball is at %d, %d", (pong).view.ball.column, (pong).view.ball.row)

TEST(bats_are_three_rows_about_the_reading_and_move_during_a_serve) {
    pf_pong pong = new_game(1);
    assert_contains(state_of(game, &pong, 0), "\"bats\":[13,13]");
    play_named(game, &pong, "up", "down");
    assert_contains(state_of(game, &pong, 0), "\"bats\":[12,14]");
    play_named(game, &pong, "knob_0", "knob_255");
    assert_contains(state_of(game, &pong, 0), "\"bats\":[3,21]");
    assert_true(pf_pong_serving(&pong.view));
    pf_vic_screen screen = {0};
    pf_pong_lay_out(&pong.view, &screen);
    for (int row = 2; row <= 22; row++) {
        assert_int_equal(screen.cells[row][1].glyph != PF_GLYPH_BLANK, row <= 4);
        assert_int_equal(screen.cells[row][20].glyph != PF_GLYPH_BLANK, row >= 20);
    }
}

TEST(the_first_server_and_the_serves_direction_are_even_chances) {
    int right = 0, up = 0;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        pf_pong pong = new_game(seed);
        int server = pong.view.server;
        play_named(game, &pong, "knob_96_fire", "knob_160_fire");
        assert_ball_at(pong, server ? 19 : 2, server ? 21 : 3);
        assert_int_equal(pong.view.ball.dx, server ? -1 : 1);
        assert_int_equal(pong.view.sound, PF_SOUND_HIT);
        right += server;
        up += pong.view.ball.dy == -1;
    }
    assert_in_range(right, 920, 1080);
    assert_in_range(up, 920, 1080);
}

TEST(a_ball_serves_itself_on_the_fiftieth_step_whatever_the_receiver_presses) {
    pf_pong pong = new_game(1);
    pong.view.server = 1;
    for (int step = 0; step < 50; step++) {
        assert_true(pf_pong_serving(&pong.view));
        play_named(game, &pong, "fire", "noop");
    }
    assert_false(pf_pong_serving(&pong.view));
}

TEST(the_ball_moves_twice_a_step_and_turns_before_a_wall) {
    pf_pong pong = rally((pf_ball){5, 5, 1, -1}, 1);
    wait_a_step(&pong);
    assert_ball_at(pong, 7, 3);
    wait_a_step(&pong);
    assert_ball_at(pong, 9, 3);
    assert_int_equal(pong.view.ball.dy, 1);
    pong = rally((pf_ball){14, 20, -2, 1}, 1);
    wait_a_step(&pong);
    assert_ball_at(pong, 10, 22);
    assert_contains(state_of(game, &pong, 0), "\"dy\":-1,\"next_row\":21");
    wait_a_step(&pong);
    assert_ball_at(pong, 6, 20);
    assert_contains(state_of(game, &pong, 0), "\"sound\":null");
}

TEST(the_ball_never_skips_a_bats_column) {
    static const pf_ball first_move[] = {{18, 12, 1, 1}, {18, 12, 2, 1}, {3, 12, -2, 1}};
    static const pf_ball second_move[] = {{17, 11, 1, 1}, {16, 11, 2, 1}, {5, 11, -2, 1}};
    for (size_t i = 0; i < 6; i++) {
        pf_ball ball = i < 3 ? first_move[i] : second_move[i - 3];
        pf_pong pong = rally(ball, 1);
        wait_a_step(&pong);
        assert_ball_at(pong, ball.dx > 0 ? 19 : 2, 13);
        assert_int_equal(pf_sign(pong.view.ball.dx), -pf_sign(ball.dx));
    }
}

TEST(the_face_and_the_corner_ahead_return_the_ball) {
    for (int seat = 0; seat < 2; seat++) {
        for (int dy = -1; dy <= 1; dy += 2) {
            for (int row = 9; row <= 17; row++) {
                pf_pong pong = rally((pf_ball){seat ? 18 : 3, row - dy, seat ? 1 : -1, dy}, 1);
                int reward = wait_a_step(&pong);
                bool face = row >= 12 && row <= 14, corner = row == 13 - 2 * dy;
                assert_int_equal(pong.view.hits[seat], face || corner);
                assert_int_equal(reward, face || corner ? 0 : seat ? 1 : -1);
                assert_int_equal(pong.view.ball.dy, face ? dy : corner ? -dy : 0);
            }
        }
    }
}

TEST(a_bat_that_moves_on_the_last_step_is_in_time) {
    pf_pong pong = rally((pf_ball){3, 14, -1, 1}, 1), late = pong;
    assert_int_equal(play_named(game, &pong, "down", "noop"), 0);
    assert_contains(state_of(game, &pong, 0), "\"sound\":\"hit\"");
    assert_int_equal(wait_a_step(&late), -1);
}

TEST(a_fast_ball_slows_at_the_bat_and_one_hit_in_four_is_fast) {
    int fast = 0;
    for (uint64_t seed = 0; seed < 4000; seed++) {
        pf_pong pong = rally((pf_ball){4, 12, -2, 1}, seed);
        wait_a_step(&pong);
        assert_in_range(pong.view.ball.dx, 1, 2);
        fast += pong.view.ball.dx == 2;
    }
    assert_in_range(fast, 900, 1100);
}

TEST(a_missed_ball_leaves_the_field_and_its_loser_serves) {
    pf_pong pong = rally((pf_ball){18, 4, 1, 1}, 1);
    pong.view.server = 0;
    assert_int_equal(wait_a_step(&pong), 1);
    assert_ball_at(pong, 21, 7);
    assert_contains(state_of(game, &pong, 0), "\"sound\":\"miss\"");
    assert_contains(text_of(game, &pong, 1), " 0 |  LEFT      01 ");
    assert_contains(text_of(game, &pong, 1), "Your serve");
    wait_a_step(&pong);
    assert_ball_at(pong, 19, 13);
}

TEST(the_game_ends_at_its_points_and_scores_the_difference) {
    pf_setup setup = test_setup("pong", "points=4", "idle", "vic:level=9");
    pf_episode *episode = test_episode(&setup, 1);
    assert_true(episode->terminated);
    assert_int_equal(game->score(episode->data, 0), -4);
    assert_int_equal(game->score(episode->data, 1), 4);
    assert_int_equal(setup.terms.worst_return, -4);
    assert_contains(text_of(game, episode->data, 0), "You lose");
    free(episode);
    setup = test_setup("pong", "", "vic:level=9", "vic:level=9");
    episode = test_episode(&setup, 1);
    assert_true(episode->truncated);
    assert_int_equal(episode->ticks, 20000);
    free(episode);
}

TEST(each_seats_vector_is_the_others_in_a_mirror) {
    pf_pong pong = rally((pf_ball){5, 22, -2, -1}, 1);
    pf_paddle_act(&pong.view.paddles[0], PF_PONG_SCALE, PF_PADDLE_KNOB);
    pong.view.points[0] = 3;
    pf_pong_view mirrored = {.ball = {16, 22, 2, -1},
                             .paddles = {pong.view.paddles[1], pong.view.paddles[0]},
                             .server = !pong.view.server,
                             .goal = 15,
                             .points = {0, 3}};
    float left[PF_PONG_VECTOR_SIZE], right[PF_PONG_VECTOR_SIZE];
    game->write_vector(&pong, 0, left);
    game->write_vector(&mirrored, 1, right);
    const double wanted[] = {-11 / 21.0, 1, -1, -1, -0.9, 0.1, 0.95, 0, 0.2, 0};
    for (size_t i = 0; i < PF_PONG_VECTOR_SIZE; i++) {
        assert_near(left[i], wanted[i], 1e-6);
        assert_near(right[i], wanted[i], 1e-6);
    }
    pong = new_game(1);
    assert_near(vector_entry(game, &pong, pong.view.server, "serve"), 1, 0);
    assert_near(vector_entry(game, &pong, !pong.view.server, "serve"), -1, 0);
}

typedef struct {
    int64_t games, wins, hits, balls; // seat 0's
} record;

// Plays whole games until seat 0 has faced enough balls.
static record play_match(const char *left, const char *right, int64_t balls) {
    pf_setup setup = test_setup("pong", "", left, right);
    pf_episode *episode = pf_episode_alloc(&setup);
    record sum = {0};
    for (; sum.balls < balls; sum.games++) {
        pf_episode_reset(&setup, episode, (uint64_t)sum.games, NULL);
        pf_outcome outcome = pf_episode_outcome(&setup, episode);
        sum.wins += outcome.returns[0] > 0;
        sum.hits += outcome.samples[0].value;
        sum.balls += outcome.samples[0].count;
    }
    free(episode);
    return sum;
}

TEST(level_nine_never_misses_on_either_side) {
    record left = play_match("vic:level=9", "track", 100000);
    assert_int_equal(left.hits, left.balls);
    assert_int_equal(left.wins, left.games);
    pf_setup setup = test_setup("pong", "", "vic:level=9", "vic:level=9");
    setup.max_steps = 2000000;
    pf_episode *episode = test_episode(&setup, 2);
    const pf_pong_view *pong = view_of(episode);
    assert_true(pong->hits[0] >= 100000 && pong->hits[1] >= 100000);
    assert_int_equal(pong->points[0] + pong->points[1], 0);
    free(episode);
}

TEST(each_level_beats_the_one_below_and_returns_its_share) {
    for (int level = 2; level <= 9; level++) {
        char upper[32], lower[32];
        snprintf(upper, sizeof upper, "vic:level=%d", level);
        snprintf(lower, sizeof lower, "vic:level=%d", level - 1);
        record above = play_match(upper, lower, 30000), below = play_match(lower, upper, 30000);
        assert_true(above.wins > 0.6 * (double)above.games);
        assert_true(below.wins < 0.4 * (double)below.games);
        assert_near((double)below.hits / (double)below.balls, 0.19 + 0.09 * (level - 1), 0.04);
    }
}

TEST(track_returns_nine_balls_in_ten) {
    record track = play_match("track", "vic:level=9", 50000);
    assert_true(track.hits > 0.9 * (double)track.balls && track.hits < track.balls);
}

static void check_step(const pf_pong_view *before, const pf_episode *episode) {
    const pf_pong_view *pong = view_of(episode);
    const pf_ball *ball = &pong->ball;
    int scored = pong->points[0] + pong->points[1] - before->points[0] - before->points[1];
    assert_that(scored == (pong->sound == PF_SOUND_MISS), "a point goes with a miss");
    assert_that(episode->returns[0] == pong->points[0] - pong->points[1] &&
                    episode->returns[1] == -episode->returns[0],
                "the returns are the points");
    assert_that(ball->row >= 2 && ball->row <= 22, "the ball is in row %d", ball->row);
    assert_that(scored ? ball->column % 21 == 0 : ball->column >= 2 && ball->column <= 19,
                "the ball is in column %d", ball->column);
    assert_that(abs(ball->dx) <= 2 && abs(ball->dy) == (ball->dx != 0), "the ball has a bad speed");
    assert_that(pong->waited < 50 && (!pong->waited || !ball->dx), "the serve is overdue");
    if (before->ball.dx)
        assert_that(pf_sign(ball->column - before->ball.column) == pf_sign(before->ball.dx),
                    "the ball has stalled");
    assert_that(episode->terminated == (pong->points[0] == 15 || pong->points[1] == 15),
                "the game ends at 15");
}

TEST(invariants_hold_over_ten_million_steps) {
    static const char *const rivals[] = {"random", "track", "vic:level=2", "vic:level=8"};
    pf_rng rng = pf_rng_seed(1);
    for (uint64_t seed = 0, steps = 0; steps < test_rounds(10000000); seed++) {
        pf_setup setup =
            test_setup("pong", "", seed % 3 ? rivals[seed % 3 - 1] : "me", rivals[seed % 4]);
        pf_episode *episode = pf_episode_alloc(&setup);
        for (pf_episode_start(&setup, episode, seed); !pf_episode_over(episode); steps++) {
            pf_pong_view before = *view_of(episode);
            uint16_t actions[PF_MAX_SEATS] = {pf_rng_below(&rng, PF_PADDLE_ACTIONS)};
            pf_episode_tick(&setup, episode, actions, NULL);
            check_step(&before, episode);
        }
        free(episode);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bats_are_three_rows_about_the_reading_and_move_during_a_serve),
        cmocka_unit_test(the_first_server_and_the_serves_direction_are_even_chances),
        cmocka_unit_test(a_ball_serves_itself_on_the_fiftieth_step_whatever_the_receiver_presses),
        cmocka_unit_test(the_ball_moves_twice_a_step_and_turns_before_a_wall),
        cmocka_unit_test(the_ball_never_skips_a_bats_column),
        cmocka_unit_test(the_face_and_the_corner_ahead_return_the_ball),
        cmocka_unit_test(a_bat_that_moves_on_the_last_step_is_in_time),
        cmocka_unit_test(a_fast_ball_slows_at_the_bat_and_one_hit_in_four_is_fast),
        cmocka_unit_test(a_missed_ball_leaves_the_field_and_its_loser_serves),
        cmocka_unit_test(the_game_ends_at_its_points_and_scores_the_difference),
        cmocka_unit_test(each_seats_vector_is_the_others_in_a_mirror),
        cmocka_unit_test(level_nine_never_misses_on_either_side),
        cmocka_unit_test(each_level_beats_the_one_below_and_returns_its_share),
        cmocka_unit_test(track_returns_nine_balls_in_ten),
        cmocka_unit_test(invariants_hold_over_ten_million_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
