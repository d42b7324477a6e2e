// The `take-it` solver beside plain value iteration, which shares none of its factoring, ordering,
// treatment of ties or pay table.

#include "ai/slots/solve/chain.h"
#include "sim/slots/take_it.h"
#include "tests/solve/solving.h"

enum { PLACES = PF_REEL_PLACES, BEYOND = 32 }; // pots are cut off this far above the target

typedef struct {
    pf_take_rules rules;
    pf_matrix from; // by the place after the spin, and then the one before
    int side;
    double (*values)[PLACES]; // seat 0's chance, by seat and both pots
} race;

static double *values_of(const race *game, int seat, int first, int second) {
    return game->values[(seat * game->side + first) * game->side + second];
}

static bool is_over(const race *game, int first, int second) {
    return first != second && pf_max(first, second) > game->rules.target;
}

static double after_turn(const race *game, int seat, int pot, int other, unsigned place) {
    int first = seat ? other : pot, second = seat ? pot : other;
    if (seat == 1 && is_over(game, first, second))
        return first > second;
    int excess = (int)pf_max(0, pf_max(first, second) - (game->side - 1));
    return values_of(game, !seat, first - excess, second - excess)[place];
}

static double weigh(const race *game, int seat, int first, int second) {
    int pot = seat ? second : first, other = seat ? first : second;
    int spun = (int)pf_max(pot - 1, 0), shown = (int)pf_max(pot - 2, 0);
    double total[PLACES] = {0}, change = 0;
    for (int outer = 0; outer < PF_SYMBOLS * PF_SYMBOLS; outer++) {
        double take[PLACES] = {0}, uncover[PLACES] = {0};
        for (int middle = 0, left = outer / 4, right = outer % 4; middle < PF_SYMBOLS; middle++) {
            unsigned place = pf_reels_place((uint8_t[]){left, middle, right});
            int pay = middle == PF_BAR                                     ? 0
                      : left == middle && middle == right                  ? game->rules.pay_triple
                      : left == middle || middle == right || left == right ? game->rules.pay_pair
                                                                           : 0;
            double taken =
                after_turn(game, seat, spun + (left == right) * game->rules.pay_pair, other, place);
            double uncovered = after_turn(game, seat, shown + pay, other, place);
            for (int before = 0; before < PLACES; before++) {
                take[before] += game->from.at[place][before] * taken;
                uncover[before] += game->from.at[place][before] * uncovered;
            }
        }
        for (int before = 0; before < PLACES; before++)
            total[before] +=
                (take[before] > uncover[before]) != seat ? take[before] : uncover[before];
    }
    double *values = values_of(game, seat, first, second);
    for (int place = 0; place < PLACES; place++) {
        change += fabs(total[place] - values[place]);
        values[place] = total[place];
    }
    return change;
}

static double sweep(const race *game) {
    int target = game->rules.target,
        climb = (int)pf_max(game->rules.pay_pair, game->rules.pay_triple);
    double change = 0;
    for (int second = game->side - 1; second >= 0; second--)
        for (int seat = 1; seat >= 0; seat--)
            for (int first = game->side - 1; first >= 0; first--)
                if (seat ? second <= target || abs(first - second) <= climb + 2
                         : !is_over(game, first, second))
                    change = fmax(change, weigh(game, seat, first, second));
    return change;
}

static double iterate_plainly(const char *options) {
    pf_setup setup = test_unprepared("take-it", options, NULL, NULL);
    race game = {.rules = pf_take_rules_make(&setup.options)};
    pf_matrix spin;
    pf_chain_spin(&game.rules.reels, &spin);
    for (int i = 0; i < PLACES * PLACES; i++)
        game.from.at[i % PLACES][i / PLACES] = spin.at[i / PLACES][i % PLACES];
    game.side = game.rules.target + BEYOND;
    game.values = calloc(2 * (size_t)game.side * (size_t)game.side, sizeof *game.values);
    assert_that(game.values, "no memory");
    while (sweep(&game) > 1e-10)
        continue;
    double mean = 0;
    for (int place = 0; place < PLACES; place++)
        mean += values_of(&game, 0, game.rules.pot, game.rules.pot)[place] / PLACES;
    free(game.values);
    return mean;
}

static void compare(const char *options) {
    double plain = iterate_plainly(options);
    print_message("take-it %s: %.10f\n", options, plain);
    assert_near(test_win_rate("take-it", options, NULL, NULL), plain, 1e-9);
}

// PLAYFIELD_TAKE_IT=target=200 compares the full race instead, which takes minutes.
TEST(optimal_play_has_the_same_value) {
    const char *asked = getenv("PLAYFIELD_TAKE_IT");
    compare(asked ? asked : "pot=2,target=5");
    if (!asked && test_rounds(10) == 10) {
        compare("pot=6,target=16");
        compare("pot=0,target=7,pay_pair=6,pay_triple=4,stop_other=60,spin_min=0,spin_max=1");
        compare("pot=4,target=6,memory=false,reveal=false");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(optimal_play_has_the_same_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
