// How `c64`, `p90` and `late` play, and how often they win.
#include "ai/transfer/late.h"
#include "tests/transfer/support.h"

enum { END = -1 };

// Where and when a policy fired, playing the left alone. The wires end with END.
typedef struct {
    int wires[PF_MAX_SHOTS + 1], steps[PF_MAX_SHOTS];
} volley;

static uint16_t ask(const char *spec, const pf_duel *duel, pf_robot *memory, pf_rng *rng) {
    pf_setup setup = test_setup("transfer", "", spec, "idle");
    return setup.policies[0].kind->act(
        &(pf_turn){&setup.policies[0], duel, PF_PLAYER, rng, memory});
}

static volley watch(const char *spec, const char *outer, const char *inner, int shots) {
    pf_duel duel = test_duel_board(outer, inner, "", "");
    duel.shots[PF_PLAYER] = shots;
    pf_robot memory = {0};
    volley seen = {0};
    int count = 0;
    for (int step = 0; duel.phase == PF_PHASE_PLAY; step++) {
        uint16_t action = ask(spec, &duel, &memory, NULL);
        if (action == PF_DUEL_FIRE) {
            seen.steps[count] = step;
            seen.wires[count++] = duel.cursors[PF_PLAYER];
        }
        test_duel_step(&duel, action, PF_DUEL_NOOP);
    }
    seen.wires[count] = END;
    return seen;
}

#define assert_list(values, ...)                                                                   \
    assert_memory_equal(values, ((int[]){__VA_ARGS__}), sizeof((int[]){__VA_ARGS__}))

TEST(c64_walks_to_a_random_wire_without_wrapping_and_tries_to_fire) {
    int failed_shots = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        pf_duel duel = test_duel_board("", "", "", "");
        pf_rng rng = pf_rng_seed(seed), twin = rng;
        pf_robot memory = {0};
        while (duel.shots[PF_PLAYER] && duel.steps_left > 12) {
            int target = (int)pf_rng_below(&twin, 12);
            for (uint16_t wanted = PF_DUEL_NOOP; wanted != PF_DUEL_FIRE;) {
                int way = target - duel.cursors[PF_PLAYER];
                wanted = way > 0 ? PF_DUEL_DOWN : way < 0 ? PF_DUEL_UP : PF_DUEL_FIRE;
                assert_int_equal(pf_robot_c64(&memory, &duel, PF_PLAYER, &rng), wanted);
                failed_shots += !way && !pf_duel_can_fire(&duel, PF_PLAYER);
                test_duel_step(&duel, wanted, PF_DUEL_NOOP);
            }
        }
    }
    assert_true(failed_shots > 0);
}

TEST(p90_prefers_splitters_then_generators_then_wires_then_joiners) {
    volley seen = watch("p90", "(J)-G-<S>xxx", " - -xx- -   ", 7);
    assert_list(seen.wires, 3, 0, 2, END); // the splitter's cells are its own already
    seen = watch("p90", "(J)-Gxx<S>xx", " - --  - -  ", 7);
    assert_list(seen.wires, 8, 4, 3, 0, 2, END);
}

TEST(p90_takes_the_nearest_the_shorter_way_round_and_rests) {
    volley seen = watch("p90", "", "", 7);
    assert_list(seen.wires, 11, 1, 9, 3, 7, 5, END); // and then waits, with a shot in hand
    assert_list(seen.steps, 1, 8, 16, 25, 35, 46);
    seen = watch("p90:rest=0", "", "", 3);
    assert_list(seen.steps, 1, 4, 8);
}

TEST(p90_never_fires_into_a_dead_end_or_a_changer) {
    assert_list(watch("p90", "-x---G-<S>-x", "- -C-x-- C- ", 7).wires, END);
}

TEST(p90_starts_a_joiner_only_with_two_shots) {
    assert_list(watch("p90", "(J)xxxxxxxxx", " -          ", 1).wires, END);
    assert_list(watch("p90", "(J)xxxxxxxxx", " -          ", 2).wires, 0, 2, END);
}

TEST(late_keeps_five_steps_for_each_shot_and_four_more) {
    volley seen = watch("late", "", "", 3);
    assert_list(seen.wires, 11, 1, 9, END);
    assert_list(seen.steps, 99 - 19 + 1, 99 - 14 + 2, 99 - 9 + 3);
}

TEST(the_side_is_taken_as_asked) {
    pf_duel duel = test_duel_board("", "xC", "", "x");
    duel.phase = PF_PHASE_CHOICE;
    pf_rng rng = pf_rng_seed(1);
    assert_int_equal(ask("c64", &duel, NULL, NULL), PF_DUEL_LEFT);
    assert_int_equal(ask("c64:side=right", &duel, NULL, NULL), PF_DUEL_RIGHT);
    assert_int_equal(ask("p90", &duel, NULL, NULL), PF_DUEL_RIGHT);
    assert_int_equal(ask("late", &duel, NULL, NULL), PF_DUEL_RIGHT);
    int rights = 0;
    for (int i = 0; i < 400; i++)
        rights += ask("p90:side=random", &duel, NULL, &rng) == PF_DUEL_RIGHT;
    assert_in_range(rights, 160, 240);
    duel.sides[PF_SIDE_RIGHT] = duel.sides[PF_SIDE_LEFT];
    assert_int_equal(ask("p90", &duel, NULL, NULL), PF_DUEL_LEFT);
}

// Four standard errors of a win rate, at most.
static double slack(size_t duels) {
    return 2 / sqrt((double)duels);
}

TEST(the_win_rates_are_the_known_ones) {
    static const struct {
        const char *options, *player, *robot;
        double win_rate, within, boards;
    } rows[] = {
        {"", "c64", "c64", 0.411, 0.002, 1.329},
        {"player_droid=001,robot_droid=999", "c64", "c64", 0.063, 0.002, 1.143},
        {"player_droid=001,robot_droid=123", "c64", "c64", 0.258, 0.002, 1.373},
        {"edition=p90", "p90:side=left", "c64", 0.97, 0.01},
        {"edition=p90", "p90:side=left", "p90", 0.29, 0.01},
        {"edition=p90", "late:side=left", "p90", 0.33, 0.01},
    };
    size_t duels = test_rounds(300000);
    for (size_t i = 0; i < PF_COUNT(rows); i++) {
        test_means means =
            test_duel_batch("transfer", rows[i].options, rows[i].player, rows[i].robot, duels);
        assert_near(means.win_rate, rows[i].win_rate, rows[i].within + slack(duels));
        if (rows[i].boards > 0)
            assert_near(means.metric, rows[i].boards, 0.003 + slack(duels));
    }
}

TEST(equal_shots_and_a_random_side_give_an_even_chance) {
    static const char *const names[] = {"c64:side=random", "p90:side=random", "late:side=random",
                                        "random"};
    size_t duels = test_rounds(100000);
    for (size_t i = 0; i < 2 * PF_COUNT(names); i++) {
        const char *options = i % 2 ? "edition=p90,player_droid=516" : "player_droid=516";
        assert_near(
            test_duel_batch("transfer", options, names[i / 2], names[i / 2], duels).win_rate, 0.5,
            slack(duels));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c64_walks_to_a_random_wire_without_wrapping_and_tries_to_fire),
        cmocka_unit_test(p90_prefers_splitters_then_generators_then_wires_then_joiners),
        cmocka_unit_test(p90_takes_the_nearest_the_shorter_way_round_and_rests),
        cmocka_unit_test(p90_never_fires_into_a_dead_end_or_a_changer),
        cmocka_unit_test(p90_starts_a_joiner_only_with_two_shots),
        cmocka_unit_test(late_keeps_five_steps_for_each_shot_and_four_more),
        cmocka_unit_test(the_side_is_taken_as_asked),
        cmocka_unit_test(the_win_rates_are_the_known_ones),
        cmocka_unit_test(equal_shots_and_a_random_side_give_an_even_chance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
