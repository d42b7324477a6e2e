// Ratings and comparisons, on results whose truth is known.
#include "ai/arena/standings.h"
#include "ai/solve/solve.h"
#include "sim/core/registry.h"
#include "tests/support/test.h"

enum { PLAYERS = 4, ROUNDS = 1000 };

// Games that follow the Bradley-Terry model. Half the time, all the games of a seed share one draw.
static void invent(pf_results *results, const double *ratings, uint64_t seeds, pf_rng *rng) {
    *results = (pf_results){.seeds = seeds};
    for (uint64_t seed = 0; seed < seeds; seed++) {
        int64_t totals[PLAYERS] = {0};
        uint32_t shared = pf_rng_one_in(rng, 2) ? pf_rng_next(rng) : 0;
        for (size_t a = 0; a < PLAYERS; a++) {
            for (size_t b = a + 1; b < PLAYERS; b++) {
                double chance = 0x1p32 / (1 + pow(10, (ratings[b] - ratings[a]) / 400));
                int home = (shared ? shared : pf_rng_next(rng)) < chance ? PF_WON : PF_LOST;
                int away = (shared ? shared : pf_rng_next(rng)) < chance ? PF_WON : PF_LOST;
                results->meetings[a][b][home][away]++;
                totals[a] += home + away;
                totals[b] += 2 * PF_WON - home - away;
            }
        }
        for (size_t a = 0; a < PLAYERS; a++) {
            results->totals[a] += totals[a];
            for (size_t b = 0; b < PLAYERS; b++)
                results->products[a][b] += totals[a] * totals[b];
        }
    }
}

static pf_results results;
static pf_standings standings;

TEST(rating_intervals_cover_the_truth_though_games_on_a_seed_are_correlated) {
    static const double truth[PLAYERS] = {-150, 200, -50, 0};
    pf_rng rng = pf_rng_seed(1);
    int covered = 0;
    for (int round = 0; round < ROUNDS; round++) {
        invent(&results, truth, 200, &rng);
        pf_standings_make(&standings, &results, PLAYERS, true);
        assert_int_equal(standings.order[0], 1);
        for (size_t i = 0; i < PLAYERS; i++)
            covered +=
                standings.ratings[i].low <= truth[i] && truth[i] <= standings.ratings[i].high;
    }
    assert_near((double)covered / ROUNDS / PLAYERS, 0.95, 0.015);
}

TEST(equal_players_are_seldom_told_apart) {
    pf_rng rng = pf_rng_seed(2);
    int fooled = 0;
    for (int round = 0; round < ROUNDS; round++) {
        invent(&results, (double[PLAYERS]){0}, 100, &rng);
        pf_standings_make(&standings, &results, PLAYERS, true);
        bool any = false;
        for (size_t i = 0; i < standings.pair_count; i++)
            any = any || standings.pairs[i].significant;
        fooled += any;
    }
    assert_in_range(fooled, ROUNDS / 100, ROUNDS * 6 / 100);
}

TEST(a_player_who_wins_everything_has_a_finite_rating_with_a_wide_interval) {
    pf_rng rng = pf_rng_seed(3);
    invent(&results, (double[PLAYERS]){0, 0, 1e5, 0}, 500, &rng);
    pf_standings_make(&standings, &results, PLAYERS, true);
    assert_true(standings.ratings[2].mean > 600 && standings.ratings[2].mean < 2000);
    assert_true(standings.ratings[2].high - standings.ratings[2].low > 200);
    assert_true(standings.pairs[0].a == 2 && standings.pairs[0].significant);
    assert_true(standings.pairs[0].score.mean == 1 && standings.pairs[0].score.low < 1);
}

static void play(const char *name, const char *first, const char *second, uint64_t seeds) {
    const pf_game *game = NULL;
    pf_sweep_row row = {.player_count = 2};
    pf_tournament tournament;
    assert_ok(pf_registry_find(name, 0, &game, &test_error));
    assert_ok(pf_setup_init(&row.setup, game, NULL, &test_error));
    assert_ok(pf_match_player_parse(&row.players[0], game, first, &test_error));
    assert_ok(pf_match_player_parse(&row.players[1], game, second, &test_error));
    assert_ok(pf_tournament_open(&tournament, &row, NULL, &test_error));
    results = (pf_results){0};
    assert_ok(pf_tournament_play(&results, &tournament, 1, (pf_batch){.count = seeds},
                                 &(pf_runner){2}, &test_error));
    pf_standings_make(&standings, &results, 2, game->contest);
    pf_tournament_close(&tournament);
}

TEST(each_seat_s_share_agrees_with_the_solver) {
    play("double-dare", "hold:at=10", "hold", 20000);
    const pf_comparison *pair = &standings.pairs[0];
    assert_true(pair->a == 1 && pair->significant);
    pf_setup setup = test_setup("double-dare", "", "hold:at=10", "hold");
    pf_solution exact;
    assert_ok(pf_solve_setup(&setup, &(pf_runner){1}, &exact, NULL, &test_error));
    assert_near(pair->seats[1].mean, 1 - pf_solution_find(&exact, "win_rate")->value,
                3 * pair->seats[1].standard_error);
}

TEST(paired_seeds_show_that_two_solo_policies_play_alike) {
    play("slots", "pull", "idle", 200);
    assert_true(standings.scores[0].standard_error > 0);
    assert_true(standings.pairs[0].score.high == 0 && !standings.pairs[0].significant);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rating_intervals_cover_the_truth_though_games_on_a_seed_are_correlated),
        cmocka_unit_test(equal_players_are_seldom_told_apart),
        cmocka_unit_test(a_player_who_wins_everything_has_a_finite_rating_with_a_wide_interval),
        cmocka_unit_test(each_seat_s_share_agrees_with_the_solver),
        cmocka_unit_test(paired_seeds_show_that_two_solo_policies_play_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
