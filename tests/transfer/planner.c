// The planner: its rehearsals are true, and it wins as often as it should.
#include "ai/transfer/search.h"
#include "tests/support/levels.h"
#include "tests/transfer/support.h"

// Plays a board on under the real rules: a schedule against `p90`. Returns the seat's lead.
static int perform(pf_duel duel, int seat, const pf_schedule *schedule, pf_robot foe, int rest) {
    const pf_duel_rules *rules = &duel.rules;
    int next = 0, first = rules->play_steps - duel.steps_left;
    duel.steps_left++; // so that the last step leaves the board in place
    for (int step = first; step < rules->play_steps; step++) {
        uint16_t moves[2] = {0};
        moves[!seat] = pf_robot_p90(&foe, &duel, !seat, rest);
        if (next < schedule->count) {
            pf_shot shot = schedule->shots[next];
            int way = pf_robot_way(duel.cursors[seat], shot.wire, rules->wires);
            moves[seat] = way > 0 ? PF_DUEL_DOWN : way < 0 ? PF_DUEL_UP : PF_DUEL_NOOP;
            if (shot.step == step) {
                assert_true(way == 0 && pf_duel_can_fire(&duel, seat));
                moves[seat] = PF_DUEL_FIRE;
                next++;
            }
        }
        test_duel_step(&duel, moves[0], moves[1]);
    }
    assert_int_equal(next, schedule->count);
    pf_duel_run(&duel, rules->run_out_frames);
    return 2 * pf_rows_count(pf_duel_cells(&duel, pf_duel_side(&duel, seat))) - rules->wires;
}

static void check_search(const pf_duel *position, pf_rng *rng) {
    if (!pf_rng_one_in(rng, 20) || position->steps_left < 4)
        return;
    int seat = (int)pf_rng_below(rng, 2);
    pf_duel_habit model = {PF_HABIT_P90, .rest = pf_rng_between(rng, 0, 5),
                           .margin = PF_MAX_PLAY_STEPS};

    // The foe turns into p90, and has a few steps in which to aim, fire or rest.
    pf_duel duel = *position;
    pf_robot foe = {0};
    duel.cursors[!seat] = PF_PARKED;
    for (int steps = pf_rng_between(rng, 0, 3); steps; steps--) {
        uint16_t move = pf_robot_p90(&foe, &duel, !seat, model.rest);
        test_duel_step(&duel, seat ? move : PF_DUEL_NOOP, seat ? PF_DUEL_NOOP : move);
    }
    use_level(pf_rng_below(rng, PF_SIMD_LEVELS));
    pf_schedule schedule = {0};
    pf_search_improve(&(pf_search){&duel, seat, &model, &foe}, &schedule, 96, rng);
    assert_int_equal(schedule.lead, perform(duel, seat, &schedule, foe, model.rest));
    assert_true(schedule.lead >= perform(duel, seat, &(pf_schedule){0}, foe, model.rest));
}

TEST(a_schedule_can_be_played_and_ends_as_the_search_expects) {
    for (uint64_t round = 0; round < test_rounds(600); round++)
        test_along_a_duel(round, check_search);
    unsetenv("PLAYFIELD_SIMD");
}

static double win_rate(const char *options, const char *player, const char *robot, size_t duels) {
    return test_duel_batch("transfer", options, player, robot, test_rounds(duels)).win_rate;
}

TEST(it_beats_the_1990_robot) {
    assert_true(win_rate("edition=p90", "planner", "p90", 200) >= 0.9);
    assert_true(win_rate("edition=p90,player_droid=001", "planner", "p90", 400) >= 0.35);
}

TEST(it_beats_every_other_policy_from_either_seat_at_equal_shots) {
    static const char *const others[] = {"c64", "p90", "late", "random", "idle"};
    for (size_t i = 0; i < PF_COUNT(others); i++) {
        assert_true(win_rate("edition=p90,player_droid=516", "planner", others[i], 40) > 0.5);
        assert_true(win_rate("edition=p90,player_droid=516", others[i], "planner", 100) < 0.5);
    }
}

TEST(it_plays_alike_at_every_simd_level) {
    pf_setup setup =
        test_setup("transfer", "", "planner:simulations=256", "planner:simulations=128");
    uint64_t hashes[PF_SIMD_LEVELS];
    FOR_EACH_LEVEL (level) {
        pf_episode *episode = test_episode(&setup, 1);
        assert_true(episode->terminated);
        hashes[level] = pf_game_hash(setup.game, episode->data);
        assert_int_equal(hashes[level], hashes[PF_SIMD_PORTABLE]);
        free(episode);
    }
}

TEST(it_recovers_when_other_moves_were_played_for_it) {
    enum { DUELS = 60 };
    pf_setup setup =
        test_setup("transfer", "edition=p90,player_droid=999", "planner:simulations=512", "p90");
    pf_setup real = test_setup("transfer", "edition=p90,player_droid=999", "random", "p90");
    pf_episode *episode = test_episode(&setup, 0), *source = test_episode(&real, 0);
    int wins = 0;
    for (uint64_t seed = 0; seed < DUELS; seed++) {
        pf_episode_start(&setup, episode, seed);
        for (pf_episode_start(&real, source, seed); source->ticks < 12;) {
            pf_episode_tick(&real, source, (const uint16_t[PF_MAX_SEATS]){0}, NULL);
            pf_episode_force(&setup, episode, source->last, NULL);
        }
        pf_episode_advance(&setup, episode, NULL);
        wins += episode->returns[PF_PLAYER] > 0;
    }
    assert_true(wins > DUELS / 2); // from a side taken at random, it wins about seven in ten
    free(episode);
    free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_schedule_can_be_played_and_ends_as_the_search_expects),
        cmocka_unit_test(it_beats_the_1990_robot),
        cmocka_unit_test(it_beats_every_other_policy_from_either_seat_at_equal_shots),
        cmocka_unit_test(it_plays_alike_at_every_simd_level),
        cmocka_unit_test(it_recovers_when_other_moves_were_played_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
