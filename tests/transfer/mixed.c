// The policy `mixed`, and the model of plans that it thinks in.
#include "ai/transfer/mixed/mixed.h"

#include "sim/transfer/transfer.h"
#include "tests/support/levels.h"
#include "tests/transfer/support.h"

// The player's cells, if both seats follow their plans.
static int cells_foreseen(const pf_outlook sides[2], const pf_plan plans[2]) {
    pf_rivals rivals;
    pf_rivals_set(&rivals, 0, &sides[0], &sides[1], pf_plan_course(&sides[1], plans[1]).marks);
    pf_column marks = pf_plan_course(&sides[0], plans[0]).marks;
    int cells = (int)rivals.cells[0];
    for (int cell = 0; cell < sides[0].wires; cell++)
        cells += (marks[cell] - 128 > rivals.marks[cell][0]) * rivals.gains[cell][0];
    return cells;
}

static int cells_played(pf_duel duel, pf_plan plans[2], pf_rng *rng) {
    for (bool last = false; !last;) {
        pf_outlook sides[2];
        uint16_t moves[2];
        pf_outlooks_make(sides, &duel);
        for (int seat = 0; seat < 2; seat++) {
            plans[seat] = pf_plan_course(&sides[seat], plans[seat]).plan;
            moves[seat] = pf_plan_move(&sides[seat], plans[seat]);
        }
        last = duel.steps_left == 1;
        duel.steps_left += last; // a draw would lay a new board
        pf_duel_step(&duel, moves, rng);
    }
    pf_duel_run(&duel, duel.rules.run_out_frames);
    return pf_rows_count(pf_duel_cells(&duel, duel.player_side));
}

TEST(plans_come_to_what_the_model_says) {
    pf_rng rng = pf_rng_seed(1);
    for (uint64_t seed = 0; seed < test_rounds(600); seed++) {
        pf_transfer game = {0};
        pf_options options = pf_options_default(pf_game_transfer.options);
        assert_ok(pf_options_set(pf_game_transfer.options, &options, "edition",
                                 pf_duel_editions[seed / 2 % 2], &test_error));
        pf_game_transfer.reset(&game, &options, seed);
        pf_duel *duel = &game.duel;
        pf_duel_choose(duel, (int)(seed % 2));
        for (int step = pf_rng_between(&rng, 0, duel->steps_left - 5); step > 0; step--) {
            uint16_t moves[2] = {0};
            for (int seat = 0; seat < 2 && step % 3 == 0; seat++)
                moves[seat] = (uint16_t)pf_rng_below(&rng, PF_DUEL_FIRE + 1);
            pf_duel_step(duel, moves, &rng);
        }
        pf_outlook sides[2];
        pf_mixture mixtures[2] = {0};
        pf_outlooks_make(sides, duel);
        PF_SIMD_CHOOSE(pf_oracle, pf_simd_chosen())
            ->balance(&(pf_plan_game){sides, 0.5}, mixtures, 2, &rng);
        pf_plan plans[] = {pf_mixture_draw(&mixtures[0], &rng),
                           pf_mixture_draw(&mixtures[1], &rng)};
        int foreseen = cells_foreseen(sides, plans);
        assert_int_equal(cells_played(*duel, plans, &rng), foreseen);
    }
}

TEST(it_plays_alike_at_every_simd_level) {
    uint64_t first = 0;
    FOR_EACH_LEVEL (level) {
        pf_setup setup = test_setup("transfer", "edition=p90", "mixed", "mixed");
        pf_episode *episode = test_episode(&setup, 3);
        assert_true(pf_episode_over(episode));
        uint64_t hash = pf_game_hash(setup.game, episode->data);
        first = level == PF_SIMD_PORTABLE ? hash : first;
        assert_int_equal(hash, first);
        free(episode);
        pf_setup_release(&setup);
    }
}

TEST(it_beats_the_planner_over_both_seats) {
    size_t count = test_rounds(60);
    double first =
        test_duel_batch("transfer", "player_droid=516", "mixed", "planner", count).win_rate;
    double second =
        test_duel_batch("transfer", "player_droid=516", "planner", "mixed", count).win_rate;
    assert_true(first - second >= (TEST_SANITIZED ? 0 : 0.1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plans_come_to_what_the_model_says),
        cmocka_unit_test(it_plays_alike_at_every_simd_level),
        cmocka_unit_test(it_beats_the_planner_over_both_seats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
