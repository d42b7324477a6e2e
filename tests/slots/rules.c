// Each rule of the three games, on reels that the test stands where it wants them.
#include "sim/slots/double_dare.h"
#include "sim/slots/slots.h"
#include "sim/slots/take_it.h"
#include "tests/support/setup.h"
#include "tests/support/test.h"

enum { PULL = 0, STOP = 1, TAKE = 1 };

// The game in hand. The tests hold every seat.
static pf_setup setup;
static pf_episode *episode;
static const void *state;
static const pf_slots_view *slots;
static const pf_dare_view *dare;
static const pf_take_view *take;

static void start(const char *game, const char *options) {
    setup = test_setup(game, options, "me", strcmp(game, "slots") == 0 ? NULL : "me");
    free(episode);
    episode = test_episode(&setup, 1);
    state = episode->data;
    slots = state;
    dare = state;
    take = state;
}

static void play(uint16_t action) {
    assert_false(pf_episode_over(episode));
    pf_episode_tick(&setup, episode, (uint16_t[]){action, action}, NULL);
}

// Plays an action with whatever luck makes the reels show these symbols: - bar, / slash, # checker
// and o circle.
static void spin_with(uint16_t action, const char *symbols) {
    char before[PF_MAX_STATE_SIZE];
    memcpy(before, episode, setup.episode_size);
    for (uint64_t luck = 0; luck < 100000; luck++) {
        pf_episode_redraw(&setup, episode, luck);
        play(action);
        const uint8_t *shown = setup.game == &pf_game_slots         ? slots->reels
                               : setup.game == &pf_game_double_dare ? dare->reels
                                                                    : take->reels;
        uint8_t middle = shown[1] == PF_COVERED ? ((const pf_take *)state)->middle : shown[1];
        char found[] = {"-/#o"[shown[0]], "-/#o"[middle], "-/#o"[shown[2]], 0};
        if (strcmp(found, symbols) == 0)
            return;
        memcpy(episode, before, setup.episode_size);
    }
    fail_msg("the reels never showed %s", symbols);
}

static void spin(const char *symbols) {
    spin_with(PULL, symbols);
}

static void assert_pots(int32_t first, int32_t second, unsigned acting) {
    assert_int_equal(setup.game->score(episode->data, 0), first);
    assert_int_equal(setup.game->score(episode->data, 1), second);
    assert_int_equal(episode->acting, acting);
}

static void assert_winner(int seat) {
    assert_true(episode->terminated);
    assert_int_equal(episode->returns[seat], 1);
    assert_int_equal(episode->returns[!seat], -1);
}

TEST(slots_pays_only_the_most_specific_line) {
    static const struct {
        const char *reels;
        int net, custom;
    } pulls[] = {{"-/#", 2, 1},   {"-/-", 2, 1},   {"-oo", 2, 1},  {"--o", 5, -7},
                 {"---", 10, 3},  {"ooo", 10, 4},  {"###", 25, 5}, {"///", 50, 6},
                 {"/--", -1, -7}, {"//o", -1, -7}, {"#o#", -1, -7}};
    for (size_t i = 0; i < PF_COUNT(pulls); i++) {
        start("slots", "");
        spin(pulls[i].reels);
        assert_int_equal(slots->pot, 99 + pulls[i].net);
        assert_int_equal(episode->returns[0], pulls[i].net);
        start("slots", "stake=7,pay_bar=1,pay_two_bars=0,pay_three_bars=3,pay_three_circles=4,"
                       "pay_three_checkers=5,pay_three_slashes=6");
        spin(pulls[i].reels);
        assert_int_equal(slots->pot, 99 + pulls[i].custom);
    }
}

TEST(slots_ends_at_bust_above_the_bank_or_on_stop) {
    start("slots", "pot=2");
    spin("/#o");
    spin("/#o");
    assert_true(episode->terminated && slots->status == PF_SLOTS_BUST);
    start("slots", "pot=2,stake=5");
    spin("/#o");
    assert_true(episode->terminated && slots->pot == -3);
    start("slots", "pot=997");
    spin("-#o");
    assert_false(episode->terminated);
    spin("/#o");
    spin("-#o");
    assert_true(episode->terminated && slots->pot == 1000 && slots->status == PF_SLOTS_BANK_BROKEN);
    start("slots", "");
    play(STOP);
    assert_true(episode->terminated && slots->pot == 99 && slots->pulls == 0);
}

TEST(a_fixed_number_of_pulls_ignores_the_pot_and_stop) {
    start("slots", "pot=1,bank=20,pulls=4");
    assert_int_equal(pf_episode_legal(&setup, episode, 0), 1);
    spin("/#o");
    spin_with(STOP, "/#o");
    spin("///");
    spin("/#o");
    assert_true(episode->terminated && !episode->truncated);
    assert_int_equal(slots->pot, 48);
}

TEST(a_fixed_number_of_pulls_follows_32_unpaid_ones) {
    start("slots", "");
    for (int pull = 0; pull < 32; pull++)
        play(PULL);
    pf_slots played = *(const pf_slots *)state;
    start("slots", "pulls=1");
    assert_memory_equal(slots->reels, played.view.reels, PF_REELS);
    assert_memory_equal(&((const pf_slots *)state)->rng, &played.rng, sizeof played.rng);
    assert_true(slots->pot == 99 && slots->pulls == 0);
}

TEST(quit_stops_at_its_gain_or_loss) {
    pf_setup quitting = test_setup("slots",
                                   "pay_bar=1,pay_two_bars=1,pay_three_bars=1,pay_three_slashes=1,"
                                   "pay_three_checkers=1,pay_three_circles=1",
                                   "quit:up=2,down=3", NULL);
    int ups = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        pf_episode *played = test_episode(&quitting, seed);
        assert_true(played->returns[0] == 2 || played->returns[0] == -3);
        ups += played->returns[0] > 0;
        free(played);
    }
    assert_in_range(ups, 5, 50);
}

TEST(double_dare_gathers_banks_and_loses_points) {
    start("double-dare", "");
    assert_int_equal(pf_episode_legal(&setup, episode, 0), 1);
    spin_with(TAKE, "//o"); // a turn starts with a pull, whatever the action
    assert_int_equal(pf_episode_legal(&setup, episode, 0), 3);
    spin("#o#");
    spin("/oo");
    spin("/#o");
    spin("###");
    assert_int_equal(dare->points, 16);
    assert_pots(0, 0, 1);
    play(TAKE);
    assert_pots(16, 0, 2);
    spin("ooo");
    spin("/-/"); // a pair beside a bar adds nothing
    assert_pots(16, 10, 1);
    spin("ooo");
    spin("-o-");
    assert_pots(16, 10, 2);
    spin("ooo");
    spin("---");
    assert_pots(16, 10, 1);
    assert_int_equal(dare->points, 0);
}

TEST(double_dare_is_judged_after_seat_1_and_plays_on_from_a_tie) {
    start("double-dare", "target=10");
    spin("ooo");
    play(TAKE);
    assert_pots(10, 0, 2);
    spin("ooo");
    play(TAKE);
    assert_pots(10, 10, 1);
    spin("-//");
    spin("//o");
    play(TAKE);
    assert_winner(1);
    start("double-dare", "target=10");
    spin("ooo");
    play(TAKE);
    spin("--o");
    assert_winner(0);
    start("double-dare", "target=11");
    spin("ooo");
    play(TAKE);
    spin("--o");
    assert_pots(10, 0, 1);
}

TEST(take_it_pays_for_the_outer_pair_or_the_uncovered_reels) {
    static const struct {
        const char *reels;
        int taken, uncovered;
    } turns[] = {{"/#o", 0, 0}, {"/#/", 5, 5}, {"//o", 0, 5}, {"#oo", 0, 5}, {"ooo", 5, 10},
                 {"/-/", 5, 0}, {"---", 5, 0}, {"--o", 0, 0}, {"-o-", 5, 5}, {"-//", 0, 5}};
    for (size_t i = 0; i < PF_COUNT(turns); i++) {
        start("take-it", "");
        spin_with(TAKE, turns[i].reels);
        assert_pots(99, 100, 1);
        play(TAKE);
        spin(turns[i].reels);
        play(PULL);
        assert_pots(99 + turns[i].taken, 98 + turns[i].uncovered, 1);
    }
}

TEST(take_it_charges_nothing_from_an_empty_pot) {
    start("take-it", "pot=1");
    spin("//o");
    play(PULL);
    spin("/#o");
    play(TAKE);
    assert_pots(5, 0, 1);
    spin("/#o");
    play(PULL);
    spin("ooo");
    play(PULL);
    assert_pots(3, 10, 1);
}

TEST(the_middle_reel_is_settled_by_the_spin_and_shown_as_reveal_says) {
    start("take-it", "");
    spin("/#o");
    assert_int_equal(take->reels[PF_MIDDLE], PF_COVERED);
    play(TAKE);
    assert_int_equal(take->reels[PF_MIDDLE], PF_CHECKER);
    start("take-it", "reveal=false");
    spin("/#o");
    play(TAKE);
    assert_int_equal(take->reels[PF_MIDDLE], PF_COVERED);
    spin("-o/");
    assert_memory_equal(take->before, ((uint8_t[]){PF_SLASH, PF_COVERED, PF_CIRCLE}), PF_REELS);
    play(PULL);
    assert_int_equal(take->reels[PF_MIDDLE], PF_CIRCLE);
}

static void take_round(const char *first, const char *second) {
    spin(first);
    play(TAKE);
    spin(second);
    play(TAKE);
}

TEST(take_it_needs_a_pot_above_the_target_after_seat_1) {
    start("take-it", "pot=196");
    take_round("/#/", "/#o");
    assert_pots(200, 195, 1);
    take_round("/#/", "/#/");
    assert_winner(0);
    start("take-it", "pot=197");
    take_round("/#/", "/#/");
    assert_pots(201, 201, 1);
    take_round("/#o", "/#o");
    assert_pots(200, 200, 1);
    take_round("/#o", "/#/");
    assert_winner(1);
}

static const char *state_text(int seat) {
    static pf_buffer text;
    text.size = 0;
    setup.game->write_state(episode->data, seat, &(pf_json){.out = &text});
    return pf_buffer_text(&text);
}

TEST(the_state_names_what_happened) {
    start("slots", "");
    spin("--o");
    assert_string_equal(state_text(0),
                        "\"reels\":[\"bar\",\"bar\",\"circle\"],\"pot\":104,\"payoff\":5,"
                        "\"pulls\":1,\"status\":\"playing\"");
    start("double-dare", "");
    spin("ooo");
    spin("-//");
    assert_contains(state_text(1), "\"points\":0,\"last\":\"one_bar\",\"pots\":[10,0],\"pot\":0,"
                                   "\"opponent_pot\":10,\"turn\":1,\"round\":1,\"pulled\":false");
    start("take-it", "");
    spin("/#o");
    assert_contains(state_text(0), "\"reels\":[\"slash\",\"covered\",\"circle\"]");
}

TEST(contradictory_options_are_refused) {
    static const char *const cases[][3] = {
        {"slots", "spin_min=8", "spin_min (8) is above spin_max (7)"},
        {"slots", "pot=1000", "pot (1000) is above bank (999)"},
        {"double-dare", "pay_pair=0,pay_triple=0", "nobody could score"},
        {"take-it", "spin_max=2", "spin_min (3) is above spin_max (2)"},
        {"take-it", "target=99", "pot (100) is above target (99)"},
        {"take-it", "pay_pair=0,pay_triple=0", "nobody could score"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++)
        assert_fails(setup_from_words(&setup, cases[i][0], cases[i][1], NULL, NULL, &test_error),
                     PF_INVALID, cases[i][2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_pays_only_the_most_specific_line),
        cmocka_unit_test(slots_ends_at_bust_above_the_bank_or_on_stop),
        cmocka_unit_test(a_fixed_number_of_pulls_ignores_the_pot_and_stop),
        cmocka_unit_test(a_fixed_number_of_pulls_follows_32_unpaid_ones),
        cmocka_unit_test(quit_stops_at_its_gain_or_loss),
        cmocka_unit_test(double_dare_gathers_banks_and_loses_points),
        cmocka_unit_test(double_dare_is_judged_after_seat_1_and_plays_on_from_a_tie),
        cmocka_unit_test(take_it_pays_for_the_outer_pair_or_the_uncovered_reels),
        cmocka_unit_test(take_it_charges_nothing_from_an_empty_pot),
        cmocka_unit_test(the_middle_reel_is_settled_by_the_spin_and_shown_as_reveal_says),
        cmocka_unit_test(take_it_needs_a_pot_above_the_target_after_seat_1),
        cmocka_unit_test(the_state_names_what_happened),
        cmocka_unit_test(contradictory_options_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
