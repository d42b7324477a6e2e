// A spin's few draws give the chances of reels that roll symbol by symbol, as the rules tell it.
#include "ai/slots/solve/chain.h"
#include "sim/slots/slots.h"
#include "sim/slots/take_it.h"
#include "tests/slots/machines.h"

// Advances a reel and all those to its right.
static void roll(uint8_t reels[PF_REELS], int first) {
    for (int reel = first; reel < PF_REELS; reel++)
        reels[reel] = (reels[reel] + 1) % PF_SYMBOLS;
}

// Takes the chance of each place on through one reel's going on, until next to nothing still rolls.
static void go_on(const pf_reel_rules *rules, int reel, double places[PF_REEL_PLACES]) {
    double stopped[PF_REEL_PLACES] = {0};
    for (unsigned place = 0; place < PF_REEL_PLACES; place++) {
        uint8_t reels[PF_REELS];
        pf_reels_stand(reels, place);
        while (places[place] > 1e-16) {
            roll(reels, reel);
            int percent =
                rules->matching ? rules->stop[reels[reel] != reels[0]] : rules->stop[reels[reel]];
            stopped[pf_reels_place(reels)] += places[place] * percent / 100;
            places[place] *= 1 - percent / 100.0;
        }
    }
    memcpy(places, stopped, sizeof stopped);
}

static void roll_by_the_rules(const pf_reel_rules *rules, unsigned from,
                              double places[PF_REEL_PLACES]) {
    uint8_t reels[PF_REELS];
    pf_reels_stand(reels, from);
    for (int place = 0; place < PF_REEL_PLACES; place++)
        places[place] = rules->memory ? 0 : 1.0 / PF_REEL_PLACES;
    for (int steps = 0; rules->memory && steps <= rules->spin_max; steps++, roll(reels, 0))
        if (steps >= rules->spin_min)
            places[pf_reels_place(reels)] += 1.0 / (rules->spin_max - rules->spin_min + 1);
    for (int reel = !rules->first_goes_on; reel < PF_REELS; reel++)
        go_on(rules, reel, places);
}

static pf_reel_rules random_reels(pf_rng *rng) {
    bool slots = !pf_rng_one_in(rng, 4);
    pf_setup setup = test_random_machine(slots ? "slots" : "take-it", rng);
    return slots ? pf_slots_rules_make(&setup.options).reels
                 : pf_take_rules_make(&setup.options).reels;
}

TEST(spins_and_their_chain_follow_the_rolling_reels) {
    enum { SPINS = 20000 };
    pf_rng rng = pf_rng_seed(1);
    for (uint64_t round = 0; round < test_rounds(200); round++) {
        pf_reel_rules rules = random_reels(&rng);
        pf_spinner spinner = pf_spinner_make(&rules);
        unsigned from = pf_rng_below(&rng, PF_REEL_PLACES);
        double chances[PF_REEL_PLACES], counts[PF_REEL_PLACES] = {0};
        roll_by_the_rules(&rules, from, chances);
        for (int i = 0; i < SPINS; i++) {
            uint8_t reels[PF_REELS];
            pf_reels_stand(reels, from);
            pf_reels_spin(&spinner, reels, &rng);
            counts[pf_reels_place(reels)]++;
        }
        pf_matrix spin;
        pf_chain_spin(&rules, &spin);
        for (int to = 0; to < PF_REEL_PLACES; to++) {
            double expected = SPINS * chances[to];
            assert_near(counts[to], expected, expected > 0 ? 5 * sqrt(expected) + 3 : 0);
            assert_near(spin.at[from][to], chances[to], 1e-12);
        }
    }
}

static double chance_of(const pf_choice *choice, int way) {
    double above = way ? choice->limits[way - 1] : INT32_MIN - 1.0;
    return ((way < PF_SYMBOLS - 1 ? choice->limits[way] : INT32_MAX) - above) / 0x1p32;
}

TEST(a_choice_is_within_one_draw_in_2_to_the_32_of_its_weights) {
    pf_rng rng = pf_rng_seed(2);
    for (int round = 0; round < 2000; round++) {
        pf_reel_rules rules = random_reels(&rng);
        uint32_t weights[PF_SYMBOLS];
        double chances[PF_SYMBOLS];
        if (round % 2)
            pf_reels_spin_weights(&rules, weights);
        else
            pf_reels_go_on_weights(&rules, round / 2 % PF_SYMBOLS, weights);
        pf_chain_chances(weights, chances);
        pf_choice choice = pf_choice_make(weights);
        for (int way = 0; way < PF_SYMBOLS; way++)
            assert_near(chance_of(&choice, way), chances[way], weights[way] ? 0x1p-32 : 0);
    }
}

TEST(the_default_reels_favour_some_steps) {
    static const double spun[] = {0.4, 0.2, 0.2, 0.2}, gone_on[] = {0.366, 0.274, 0.206, 0.154};
    pf_setup setup = test_setup("take-it", "", NULL, NULL);
    pf_take_rules rules = pf_take_rules_make(&setup.options);
    pf_spinner spinner = pf_spinner_make(&rules.reels);
    assert_int_equal(spinner.spin_min, 3); // one place back
    for (int way = 0; way < PF_SYMBOLS; way++) {
        assert_near(chance_of(&spinner.spin, way), spun[way], 1e-9);
        assert_near(chance_of(&spinner.go_on[0], way), gone_on[way], 0.0005);
    }
}

TEST(options_reach_the_reels_that_they_name) {
    const char *stops =
        "stop_match=1,stop_other=2,stop_bar=3,stop_slash=4,stop_checker=5,stop_circle=6";
    pf_setup setup = test_setup("slots", stops, NULL, NULL);
    pf_reel_rules rules = pf_slots_rules_make(&setup.options).reels;
    assert_memory_equal(rules.stop, ((int32_t[]){1, 2, 2, 2}), sizeof rules.stop);
    assert_true(rules.matching && !rules.first_goes_on);
    assert_ok(pf_options_set(setup.game->options, &setup.options, "odds", "2", &test_error));
    rules = pf_slots_rules_make(&setup.options).reels;
    assert_memory_equal(rules.stop, ((int32_t[]){3, 4, 5, 6}), sizeof rules.stop);
    assert_true(!rules.matching && rules.first_goes_on);
}

// If redrawing follows the true distribution given the view, then the real middle reel and a
// redrawn one are alike in how they go with anything in the view.
static void check_redrawn_middle(const char *options, int turns) {
    static double real[PF_REEL_PLACES][PF_SYMBOLS], redrawn[PF_REEL_PLACES][PF_SYMBOLS];
    memset(real, 0, sizeof real);
    memset(redrawn, 0, sizeof redrawn);
    pf_setup setup = test_setup("take-it", options, "take", "take");
    pf_episode *episode = pf_episode_alloc(&setup);
    pf_take *game = (pf_take *)episode->data;
    for (uint64_t seed = 0; seed < test_rounds(100000); seed++) {
        pf_episode_start(&setup, episode, seed);
        uint8_t first[PF_REELS], moved[PF_REELS];
        memcpy(first, game->view.reels, sizeof first);
        for (int tick = 0; tick < 2 * turns - 1; tick++)
            pf_episode_tick(&setup, episode, NULL, NULL);
        assert_int_equal(game->view.reels[PF_MIDDLE], PF_COVERED);
        moved[0] = (game->view.reels[0] - first[0]) & 3;
        moved[1] = (game->view.before[2] - game->view.before[0] - first[2] + first[0]) & 3;
        moved[2] = (game->view.reels[2] - first[2]) & 3;
        real[pf_reels_place(moved)][(game->middle - first[PF_MIDDLE]) & 3]++;
        pf_episode_redraw(&setup, episode, seed);
        redrawn[pf_reels_place(moved)][(game->middle - first[PF_MIDDLE]) & 3]++;
    }
    for (int seen = 0; seen < PF_REEL_PLACES; seen++)
        for (int steps = 0; steps < PF_SYMBOLS; steps++)
            assert_near(redrawn[seen][steps], real[seen][steps],
                        4.5 * sqrt(redrawn[seen][steps] + real[seen][steps]));
    free(episode);
}

TEST(a_redrawn_middle_reel_has_its_true_chances) {
    check_redrawn_middle("", 1);
    check_redrawn_middle("stop_other=70", 1);
    check_redrawn_middle("stop_other=70", 2);
    check_redrawn_middle("stop_other=70,reveal=false", 2);
    check_redrawn_middle("stop_other=90,reveal=false", 5);
    check_redrawn_middle("stop_other=70,memory=false", 1);
}

TEST(a_redrawn_middle_reel_is_not_the_real_one) {
    pf_setup setup = test_setup("take-it", "", "take", "take");
    pf_episode *episode = pf_episode_alloc(&setup);
    pf_episode_start(&setup, episode, 1);
    pf_episode_tick(&setup, episode, NULL, NULL);
    const pf_take *game = (const pf_take *)episode->data;
    unsigned symbols = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        pf_episode_redraw(&setup, episode, seed);
        symbols |= 1U << game->middle;
    }
    assert_int_equal(symbols, 15);
    free(episode);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spins_and_their_chain_follow_the_rolling_reels),
        cmocka_unit_test(a_choice_is_within_one_draw_in_2_to_the_32_of_its_weights),
        cmocka_unit_test(the_default_reels_favour_some_steps),
        cmocka_unit_test(options_reach_the_reels_that_they_name),
        cmocka_unit_test(a_redrawn_middle_reel_has_its_true_chances),
        cmocka_unit_test(a_redrawn_middle_reel_is_not_the_real_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
