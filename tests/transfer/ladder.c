// The ladder's rules, routes and kernel.
#include <stdio.h>

#include "ai/transfer/best_route.h"
#include "ai/transfer/routes.h"
#include "sim/transfer/ladder_observe.h"
#include "tests/transfer/support.h"

static int index_of(int droid) {
    int index = 0;
    while (index < PF_DROIDS - 1 && pf_droids[index] != droid)
        index++;
    return index;
}

static void fight(pf_ship *ship, int droid, bool won) {
    assert_true(pf_ship_has(ship, index_of(droid)));
    pf_ship_attack(ship, index_of(droid));
    pf_ship_settle(ship, won, false);
}

static void assert_ship(const pf_ship *ship, int host, int score, pf_news news) {
    assert_int_equal(ship->host, host);
    assert_int_equal(ship->score, score);
    assert_int_equal(ship->news, news);
}

TEST(a_win_takes_the_droid_and_a_loss_drops_to_001_and_then_burns_out) {
    pf_ship ship = pf_ship_new(14, 1000);
    assert_false(pf_ship_has(&ship, 0));
    fight(&ship, 476, true);
    assert_ship(&ship, 476, 100, PF_NEWS_TAKEN);
    fight(&ship, 614, false);
    assert_ship(&ship, 1, 60, PF_NEWS_REJECTED);
    assert_false(pf_ship_has(&ship, index_of(476)) || pf_ship_has(&ship, index_of(614)));
    fight(&ship, 883, true);
    fight(&ship, 999, false);
    assert_ship(&ship, 1, 180, PF_NEWS_REJECTED);
    assert_false(pf_ship_over(&ship));
    fight(&ship, 999, false); // it is still there
    assert_ship(&ship, 1, 180, PF_NEWS_BURNT_OUT);
    assert_true(pf_ship_over(&ship) && !ship.cleared);
}

TEST(taking_999_opens_the_pirate_ship_which_ends_the_game_either_way) {
    pf_duel_rules rules = {.base_shots = {3, 4}};
    for (int won = 0; won < 2; won++) {
        pf_ship ship = pf_ship_new(14, 1000);
        fight(&ship, 999, true);
        assert_true(ship.cleared && ship.target == PF_MARAUDER && !pf_ship_over(&ship));
        assert_int_equal(pf_ship_shots(&ship, &rules, PF_PLAYER), 12);
        assert_int_equal(pf_ship_shots(&ship, &rules, PF_ROBOT), 14);
        pf_ship_settle(&ship, won, false);
        assert_int_equal(ship.score, won ? 1250 : 50);
        assert_true(pf_ship_over(&ship) && ship.cleared);
    }
}

static const pf_ladder_view *play(const pf_setup *setup, pf_episode *episode, uint16_t action) {
    pf_episode_step(setup, episode, (const uint16_t[PF_MAX_SEATS]){action}, NULL);
    return (const pf_ladder_view *)episode->data;
}

TEST(a_target_is_picked_by_name_by_cursor_or_by_waiting) {
    pf_setup setup = test_setup("ladder", "bypass=true,choice_steps=3", "me", NULL);
    pf_episode *episode = test_episode(&setup, 1);
    uint16_t take_302 = 0;
    assert_ok(pf_game_find_action(setup.game, "take_302", &take_302, &test_error));
    assert_int_equal(play(&setup, episode, take_302)->ship.host, 302);
    assert_false(pf_episode_legal(&setup, episode, 0) >> take_302 & 1);
    assert_int_equal(play(&setup, episode, take_302)->ship.duels, 1);
    assert_int_equal(play(&setup, episode, PF_DUEL_UP)->cursor, index_of(296));
    const pf_ladder_view *view = play(&setup, episode, PF_DUEL_NOOP);
    assert_int_equal(view->ship.host, 296);

    pf_buffer text = {0};
    pf_ladder_write_text(view, 0, &text);
    assert_contains(pf_buffer_text(&text), "    3      7      75    ... >329\n");
    assert_contains(pf_buffer_text(&text), "You have 5 shots. A loss costs 20 points");
    pf_buffer_free(&text);

    assert_int_equal(play(&setup, episode, PF_DUEL_FIRE)->ship.host, 329);
    play(&setup, episode, PF_LADDER_TAKE + index_of(999));
    assert_true(episode->terminated); // a bypass never reaches the pirate ship
    assert_int_equal(episode->returns[0], 75 + 50 + 75 + 250);
    free(episode);
}

static double bypassed_return(const char *route) {
    return test_duel_batch("ladder", "bypass=true", route, NULL, 1).mean_return;
}

TEST(the_routes_pick_as_they_say) {
    assert_near(bypassed_return("greedy"), 250, 0);
    assert_near(bypassed_return("greedy:reach=4"), 100 + 200 + 250, 0);
    assert_near(bypassed_return("stepwise"), 25 * 36 + 250, 0);
    assert_near(bypassed_return("stepwise:stride=3"), 75 + 150 + 250, 0);
    double all = 0;
    for (int index = 0; index < PF_DROIDS; index++)
        all += pf_droid_points(pf_droids[index]);
    assert_near(bypassed_return("optimal"), all, 0);
}

// The best expected return from a ship, by trying every order of targets under the real rules.
static double by_trying_all(const pf_ship *ship, const pf_chances *chances,
                            const pf_best_route *route) {
    if (pf_ship_over(ship))
        return ship->score;
    double best = 0, of_route = 0;
    for (int index = ship->target ? 0 : 1; index < (ship->target ? 1 : PF_DROIDS); index++) {
        if (!ship->target && !pf_ship_has(ship, index))
            continue;
        pf_ship won = *ship;
        int rank = pf_droid_class(pf_droids[index]);
        double chance = ship->target ? chances->of_marauder
                                     : chances->of_taking[pf_droid_class(ship->host)][rank];
        if (!ship->target)
            pf_ship_attack(&won, index);
        pf_ship lost = won;
        pf_ship_settle(&won, true, false);
        pf_ship_settle(&lost, false, false);
        double value = chance * by_trying_all(&won, chances, route) +
                       (1 - chance) * by_trying_all(&lost, chances, route);
        best = fmax(best, value);
        if (ship->target || rank == pf_best_route_class(route, ship))
            of_route = value;
    }
    assert_near(of_route, best, 1e-9);
    return best;
}

TEST(the_optimal_route_is_best_in_every_position_of_small_ships) {
    static pf_best_route route;
    for (uint64_t seed = 0; seed < 3; seed++) {
        pf_rng rng = pf_rng_seed(seed);
        pf_chances chances = {.of_marauder = pf_rng_below(&rng, 101) / 100.0,
                              .meets_marauder = true};
        for (int host = 0; host < PF_TOP_CLASS; host++)
            for (int target = 1; target < PF_CLASSES; target++)
                chances.of_taking[host][target] = pf_rng_below(&rng, 101) / 100.0;
        assert_ok(pf_best_route_solve(&route, &chances, PF_GOAL_RETURN, 300, &test_error));
        for (int round = 0; round < 10; round++) {
            pf_ship ship = pf_ship_new(14, 300);
            ship.aboard = 1U << (PF_DROIDS - 1);
            for (int droid = 0; droid < 5; droid++)
                ship.aboard |= 1U << pf_rng_between(&rng, 1, PF_DROIDS - 2);
            assert_true(by_trying_all(&ship, &chances, &route) > 0);
        }
    }
}

TEST(the_optimal_route_earns_what_it_expects_and_more_than_the_others) {
    size_t games = test_rounds(20000);
    double slack = 2 / sqrt((double)games);
    pf_setup setup = test_setup("ladder", "", "optimal:goal=clear,boards=2000", NULL);
    double cleared =
        test_duel_batch("ladder", "", "optimal:goal=clear,boards=2000", NULL, games).metric;
    assert_near(cleared, pf_route_best(&setup.policies[0])->value, 0.03 + slack);
    pf_setup_release(&setup);

    double best = test_duel_batch("ladder", "", "optimal:boards=2000", NULL, games).mean_return;
    static const char *const others[] = {"greedy", "greedy:reach=2", "stepwise",
                                         "stepwise:stride=3"};
    for (size_t i = 0; i < PF_COUNT(others); i++) {
        test_means means = test_duel_batch("ladder", "", others[i], NULL, games);
        assert_true(means.mean_return < best && means.metric < cleared + slack);
    }
}

TEST(a_route_can_fight_with_the_planner) {
    assert_near(test_duel_batch("ladder", "", "stepwise:duel=planner,stride=2", NULL, 3).metric, 1,
                0);
}

TEST(the_kernel_plays_the_hosted_games_episodes) {
    static const char *const routes[] = {"greedy:reach=3", "stepwise:stride=1",
                                         "stepwise:stride=0"};
    static const char *const duellists[] = {"late", "p90", "c64", "random", "idle"};
    for (uint64_t round = 0; round < test_rounds(200); round++) {
        pf_rng rng = pf_rng_seed(round);
        char options[TEST_SPEC_SIZE] = "", spec[TEST_SPEC_SIZE];
        if (round % 4)
            test_duel_options(&rng, options);
        snprintf(spec, sizeof spec, "%s,duel=%s",
                 round % 50 ? routes[round % 3] : "optimal:boards=50",
                 duellists[pf_rng_below(&rng, 5)]);
        pf_setup setup = test_setup("ladder", options, spec, NULL);
        setup.max_steps = (uint32_t)pf_rng_between(&rng, 1, 3000);
        test_kernel_agrees_on_batch(&setup, round, 20);
        pf_setup_release(&setup);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_win_takes_the_droid_and_a_loss_drops_to_001_and_then_burns_out),
        cmocka_unit_test(taking_999_opens_the_pirate_ship_which_ends_the_game_either_way),
        cmocka_unit_test(a_target_is_picked_by_name_by_cursor_or_by_waiting),
        cmocka_unit_test(the_routes_pick_as_they_say),
        cmocka_unit_test(the_optimal_route_is_best_in_every_position_of_small_ships),
        cmocka_unit_test(the_optimal_route_earns_what_it_expects_and_more_than_the_others),
        cmocka_unit_test(a_route_can_fight_with_the_planner),
        cmocka_unit_test(the_kernel_plays_the_hosted_games_episodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
