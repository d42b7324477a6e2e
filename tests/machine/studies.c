// Machines at the command line: bankrolls, shards, the search for a design, and the PAR sheet.
#include "tests/cli/folder.h"

// It pays even money 18 times in 38.
#define RED                                                                                        \
    "echo '{\"cost\":1,\"reels\":[{\"red\":18,\"other\":20}],\"pays\":{\"red\":[2]}}' > red.json"
#define SOLVE_RED "playfield solve machine --set file=red.json --json"

static const double p = 18.0 / 38, q = 20.0 / 38;

// Dubins and Savage's recursion.
static double bold_chance(int pot, int goal) {
    double chance = 0, weight = 1;
    for (int step = 0; step < 200 && pot > 0 && pot < goal; step++) {
        chance += 2 * pot >= goal ? weight * p : 0;
        weight *= 2 * pot >= goal ? q : p;
        pot = 2 * pot >= goal ? 2 * pot - goal : 2 * pot;
    }
    return chance;
}

TEST(in_a_subfair_even_money_game_optimal_is_bold_play) {
    SHELL(0, RED);
    for (int pot = 7; pot < 100; pot += 23) {
        for (int bold = 0; bold < 2; bold++) {
            SHELL(0, SOLVE_RED " --set pot=%d --set bank=999 --policy %s:goal=100", pot,
                  bold ? "bold" : "optimal");
            assert_near(number_at("values.ahead_rate"), bold_chance(pot, 100), 1e-12);
        }
    }
}

TEST(a_flat_bet_is_the_gamblers_ruin) {
    SHELL(0, RED);
    SHELL(0, SOLVE_RED " --set pot=3 --set bank=9 --horizon 3 --horizon 5");
    double wins = (1 - pow(q / p, 3)) / (1 - pow(q / p, 10));
    assert_near(number_at("values.bust_rate"), 1 - wins, 1e-13);
    assert_near(number_at("values.pulls"), (3 - 10 * wins) / (q - p), 1e-11);
    assert_near(number_at("bankroll.0.bust_rate.mean"), pow(q, 3), 1e-15);
    assert_near(number_at("bankroll.1.bust_rate.mean"), pow(q, 3) + 3 * p * pow(q, 4), 1e-15);
    assert_near(number_at("bankroll.0.returns.p50"), -1, 0);
    assert_near(number_at("bands.1.high"), 8.0 / 5, 0);
    assert_string_equal(word_at(shell_json(), "bankroll.1.method").text, "exact");
}

TEST(odds_and_solve_agree_for_every_policy) {
    static const char *const policies[] = {"flat:bet=3", "proportional:percent=20",
                                           "stop-loss:loss=9,gain=30", "bold:goal=70",
                                           "optimal:goal=70"};
    static const char *const metrics[] = {"return", "rtp", "bust_rate", "ahead_rate", "pulls"};
    const char *machine =
        "machine --set design=liberty --set pot=20 --set bank=120 --json --policy";
    double best = 0;
    for (size_t i = 0; i < PF_COUNT(policies); i++) {
        SHELL(0, "playfield odds %s %s --episodes 40000", machine, policies[i]);
        for (size_t j = 0; j < PF_COUNT(metrics); j++) {
            const cJSON *metric = json_at(json_at(shell_json(), "metrics"), metrics[j]);
            assert_near(json_at(metric, "mean")->valuedouble, json_at(metric, "exact")->valuedouble,
                        4.5 * json_at(metric, "stderr")->valuedouble);
        }
        assert_true(i + 1 < PF_COUNT(policies) || number_at("metrics.ahead_rate.exact") > best);
        best = number_at("metrics.ahead_rate.exact");
        SHELL(0, "playfield odds %s %s --episodes 40000 --max-steps 10", machine, policies[i]);
        double bust = number_at("metrics.bust_rate.mean"),
               ended = 1 - number_at("truncated") / 40000;
        SHELL(0, "playfield solve %s %s --horizon 10", machine, policies[i]);
        assert_near(number_at("bankroll.0.bust_rate.mean"), bust, 0.011);
        assert_near(number_at("bankroll.0.ended_rate.mean"), ended, 0.011);
    }
    SHELL(0, "playfield solve %s martingale", machine);
    assert_null(json_at(shell_json(), "values.bust_rate"));
    assert_string_equal(word_at(shell_json(), "bankroll.3.method").text, "simulated");
}

TEST(shards_add_up_to_the_same_document) {
    const char *solve =
        "playfield solve machine --set pulls=1 --horizon 50 --sweep design=orchard,liberty";
    SHELL(0, "for i in 1 2 3; do %s --shard $i/3 > part$i.json; done", solve);
    SHELL(0,
          "%s --json | sed 's/\"elapsed_s.*//' > whole && playfield merge part?.json --json | sed "
          "'s/\"elapsed_s.*//' | cmp - whole",
          solve);
    assert_contains(SHELL(2, "playfield merge part1.json part3.json").err,
                    "shard 2 of 3 is missing");
    assert_contains(SHELL(2, "sed -i 's/\"sums\":\\[\"\\([0-9]*\\)\",\"0/&1/' part2.json && "
                             "playfield merge part?.json")
                        .err,
                    "shard 2 is damaged");
    assert_contains(SHELL(2, "playfield solve slots --shard 1/2").err, "no 'shard' for slots");
}

TEST(a_search_writes_a_design_that_meets_its_targets_within_its_bounds) {
    SHELL(0, "playfield solve machine --set design=liberty --set pulls=1 --horizon 1 --target "
             "rtp=0.9+-0.0005 --target hit_rate=0.25+-0.005 --vary counts=1..12 --vary "
             "pays=50%%..150%% --vary pays.1=1000..1000 -o new.json --json");
    assert_true(cJSON_IsTrue(json_at(shell_json(), "met")));
    for (const cJSON *change = json_at(shell_json(), "changes")->child; change;
         change = change->next) {
        bool pay = text_at(change, "key")[0] == 'p';
        assert_in_range(int_at(change, "to"), pay ? (int_at(change, "from") + 1) / 2 : 1,
                        pay ? int_at(change, "from") * 3 / 2 : 12);
        assert_string_not_equal(text_at(change, "key"), "pays.1");
    }
    SHELL(0, "playfield solve machine --set file=new.json --set pulls=1 --horizon 1 --json");
    assert_near(number_at("values.rtp"), 0.9, 0.0005);
    assert_near(number_at("values.hit_rate"), 0.25, 0.005);
    assert_contains(SHELL(2, "playfield solve machine --target rtp=1 --vary counts.bel=1..2").err,
                    "'counts.bel' names nothing");
    assert_contains(SHELL(2, "playfield solve machine --target rtp=1 --vary pays=2..1").err,
                    "LOW..HIGH");
    assert_contains(
        SHELL(2, "playfield solve machine --target rtp=1 --target rtp=2 --vary pays=1..2").err,
        "rtp has two targets");
}

TEST(options_can_be_searched_for_several_targets) {
    SHELL(0, "playfield solve slots --set pulls=1 --target rtp=1+-0.02 --target hit_rate=0.2+-0.1 "
             "--vary stake=1..9 --vary pay_bar=0..3 --json");
    assert_true(cJSON_IsTrue(json_at(shell_json(), "met")) ==
                (fabs(number_at("values.rtp") - 1) <= 0.02));
    assert_near(number_at("nearest.0.varied.pay_bar"), 0, 0); // the only way to lower the hit rate
    assert_near(number_at("targets.1.tolerance"), 0.1, 0);
}

TEST(a_par_sheet_keeps_names_as_text_and_its_shares_add_up) {
    SHELL(0, "echo "
             "'{\"name\":\"=<b>\",\"cost\":1,\"reels\":[[\"=1,<i>\",\"x\"]],\"pays\":{\"=1,<i>\":["
             "3]}}' > odd.json");
    SHELL(0, "playfield solve machine --set file=odd.json --set pulls=1 --report par.html "
             "--report-csv par.csv");
    SHELL(1, "grep -E '<(b|i)>' par.html || grep -E '(^|,)\"?=' par.csv");
    assert_contains(SHELL(0, "cat par.csv").out, "max_bet,100,");
    assert_contains(SHELL(0, "cat par.html").out, "Symbol counts");
    SHELL(0, "playfield solve machine --set pulls=1 --horizon 1 --json");
    double sum = 0;
    for (const cJSON *pay = json_at(shell_json(), "pays")->child; pay; pay = pay->next)
        sum += json_at(pay, "share")->valuedouble;
    assert_near(sum, number_at("values.rtp"), 1e-13);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_subfair_even_money_game_optimal_is_bold_play),
        cmocka_unit_test(a_flat_bet_is_the_gamblers_ruin),
        cmocka_unit_test(odds_and_solve_agree_for_every_policy),
        cmocka_unit_test(shards_add_up_to_the_same_document),
        cmocka_unit_test(a_search_writes_a_design_that_meets_its_targets_within_its_bounds),
        cmocka_unit_test(options_can_be_searched_for_several_targets),
        cmocka_unit_test(a_par_sheet_keeps_names_as_text_and_its_shares_add_up),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
