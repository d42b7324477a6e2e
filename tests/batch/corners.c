// No figure claims more than it can: with rare events, with no variance, or with few episodes.
#include <stdio.h>

#include "ai/studies.h"
#include "ai/study/report/figures.h"
#include "sim/core/registry.h"
#include "tests/cli/folder.h"

#define JACKPOT "odds=2,memory=false,pay_three_slashes=10000,stop_slash=3"
#define ONLY_JACKPOT                                                                               \
    "pulls=1,odds=2,memory=false,stop_slash=4,pay_three_slashes=10000,pay_bar=0,pay_two_bars=0,"   \
    "pay_three_bars=0,pay_three_circles=0,pay_three_checkers=0"

typedef pf_status study(const pf_study_desc *desc, pf_findings **findings, pf_error *error);

static double number_in(const pf_findings *findings, const char *path, const char *part) {
    char whole[96];
    snprintf(whole, sizeof whole, "%s.%s", path, part);
    return pf_findings_number(findings, whole);
}

// The share of seeds whose interval misses the truth. To give none is no miss.
static double misses(study *run, const char *options, pf_study_desc desc, const char *path,
                     double truth) {
    pf_setup setup = test_setup(desc.game, options, NULL, NULL);
    uint64_t seeds = test_rounds(300), missed = 0;
    desc.size = sizeof desc;
    desc.options = &setup.options;
    desc.threads = 1;
    for (desc.seed = 1; desc.seed <= seeds; desc.seed++) {
        pf_findings *findings = NULL;
        assert_ok(run(&desc, &findings, &test_error));
        double exact = isnan(truth) ? number_in(findings, path, "exact") : truth;
        assert_false(
            isnan(exact) ||
            isnan(number_in(findings, path, strstr(path, "quantiles") ? "value" : "mean")));
        missed +=
            exact < number_in(findings, path, "low") || exact > number_in(findings, path, "high");
        pf_findings_free(findings);
    }
    pf_setup_release(&setup);
    return (double)missed / (double)seeds - 2 * sqrt(0.05 * 0.95 / (double)seeds);
}

TEST(a_rare_jackpot_is_allowed_for) {
    for (uint64_t episodes = 2; episodes < 50000; episodes *= 25)
        assert_true(misses(pf_run_odds, JACKPOT ",pulls=10",
                           (pf_study_desc){.game = "slots", .episodes = episodes}, "metrics.rtp",
                           NAN) < 0.05);
    assert_true(misses(pf_run_odds, JACKPOT ",pulls=10",
                       (pf_study_desc){.game = "slots", .precision = 0.5, .metric = "rtp"},
                       "metrics.rtp", NAN) < 0.05);
    assert_true(misses(pf_run_odds, ONLY_JACKPOT,
                       (pf_study_desc){.game = "slots", .episodes = 2000}, "metrics.return",
                       NAN) < 0.05);
    assert_true(misses(pf_run_odds, ONLY_JACKPOT,
                       (pf_study_desc){.game = "slots", .episodes = 2000}, "metrics.jackpot",
                       NAN) < 0.05);
}

TEST(a_mean_without_an_interval_has_no_more_digits_than_its_error_allows) {
    pf_estimate few = {92.6221081, 30, NAN, NAN};
    assert_string_equal(pf_words_figure(few.mean, few).text, "93");
}

TEST(a_rare_loss_is_allowed_for) {
    const char *const policies[] = {"stop-loss:loss=90,gain=1", NULL};
    for (uint64_t episodes = 3; episodes < 100; episodes *= 5)
        assert_true(
            misses(pf_run_odds, "design=liberty,bank=101",
                   (pf_study_desc){.game = "machine", .policies = policies, .episodes = episodes},
                   "metrics.return", NAN) < 0.05);
}

TEST(a_skewed_length_is_allowed_for_with_few_episodes) {
    for (uint64_t episodes = 4; episodes < 100; episodes *= 3)
        assert_true(misses(pf_run_odds, "design=liberty,pot=10,bank=60",
                           (pf_study_desc){.game = "machine", .episodes = episodes},
                           "metrics.pulls", NAN) < 0.05);
}

TEST(an_arena_allows_for_a_rare_jackpot) {
    const char *const policies[] = {"pull", "quit", NULL};
    assert_true(misses(pf_run_arena, JACKPOT ",pulls=10",
                       (pf_study_desc){.game = "slots", .policies = policies, .episodes = 200},
                       "standings.0.return", 18.7762537) < 0.05);
}

TEST(a_few_seeds_show_no_difference) {
    for (int seeds = 4; seeds <= 6; seeds++) {
        SHELL(
            0,
            "playfield arena pong --policy track --policy idle --set points=3 --episodes %d --json",
            seeds);
        assert_near(number_at("pairs.0.p_value"), pow(0.5, seeds - 1), 1e-12);
        assert_int_equal(cJSON_IsTrue(json_at(shell_json(), "pairs.0.significant")), seeds == 6);
        assert_true(isnan(number_at("standings.0.rating.low")));
    }
}

TEST(episodes_that_are_all_alike_give_no_interval_and_no_precision) {
    SHELL(0, "playfield odds paddle-demo --policy idle --max-steps 1 --precision 0.1 --metric "
             "return --json");
    assert_true(isnan(number_at("metrics.return.low")) &&
                cJSON_IsFalse(json_at(shell_json(), "precision_reached")));
    assert_near(number_at("episodes"), 1 << 20, 0);
}

TEST(a_quantile_has_no_end_that_the_sample_cannot_give) {
    SHELL(0, "playfield odds slots --set pulls=1 --episodes 20 --json");
    assert_true(isnan(number_at("quantiles.p99.high")) && isnan(number_at("quantiles.p5.low")));
    assert_near(number_at("quantiles.p25.value"), 98, 0);
    assert_true(misses(pf_run_odds, "pulls=1", (pf_study_desc){.game = "slots", .episodes = 8},
                       "quantiles.p50", 98) < 0.05);
}

TEST(a_band_is_the_true_range) {
    const char *solve = "playfield solve slots --set odds=2 --set memory=false --set "
                        "pay_three_slashes=10000 --set pulls=1 --json";
    SHELL(0, "%s --set stop_slash=3 --set stake=2", solve);
    assert_near(number_at("bands.0.low"), 1.364, 1e-9);
    assert_near(number_at("bands.0.high"), 1.672, 1e-9);
    SHELL(0, "%s --set stop_slash=4", solve);
    for (const cJSON *band = json_at(shell_json(), "bands")->child; band; band = band->next)
        assert_true(json_at(band, "low")->valuedouble > 1);
}

TEST(no_bar_hides_the_busts_and_a_constant_has_one_colour) {
    SHELL(0, "playfield odds slots --set stake=6 --json");
    double busts = 0, all = 0;
    for (const cJSON *bar = json_at(shell_json(), "histogram")->child; bar; bar = bar->next) {
        busts += int_at(bar, "to") <= 0 ? (double)int_at(bar, "episodes") : 0;
        all += (double)int_at(bar, "episodes");
        assert_true(!bar->next || int_at(bar, "to") < int_at(bar->next, "from"));
    }
    assert_near(busts / 10000, number_at("metrics.bust_rate.mean"), 1e-12);
    assert_near(all, 10000, 0);
    SHELL(0, "playfield solve slots --set pulls=1 --horizon 1 --sweep stake=1,2 --sweep "
             "pay_bar=1,2 --report heat.html");
    assert_string_equal(SHELL(0, "sed -n '/<figcaption>hit_rate/,/<.figure>/p' heat.html | grep -o "
                                 "'fill=\"#[0-9a-f]*' | sort -u | wc -l")
                            .out,
                        "1\n");
}

TEST(each_episode_is_streamed_in_order_whatever_the_threads) {
    const char *odds = "playfield odds slots --set pulls=9 --sweep stake=1,2 --episodes 5000";
    SHELL(
        0,
        "%s --rows one.csv --threads 1 && %s --rows three.csv --threads 3 && cmp one.csv three.csv",
        odds, odds);
    SHELL(0, "%s --json", odds);
    double mean = number_at("rows.1.metrics.return.mean");
    assert_near(strtod(SHELL(0, "awk -F, '$1 == 2 {sum += $6} END {print sum}' one.csv").out, NULL),
                mean * 5000, 1e-6);
    assert_contains(SHELL(0, "head -n 1 one.csv").out,
                    "swept_stake,episode,seed,ticks,truncated,return,score,hit_rate_sum,");
    assert_contains(SHELL(1, "%s --rows /dev/full", odds).err, "No space");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rare_jackpot_is_allowed_for),
        cmocka_unit_test(a_mean_without_an_interval_has_no_more_digits_than_its_error_allows),
        cmocka_unit_test(a_rare_loss_is_allowed_for),
        cmocka_unit_test(a_skewed_length_is_allowed_for_with_few_episodes),
        cmocka_unit_test(an_arena_allows_for_a_rare_jackpot),
        cmocka_unit_test(a_few_seeds_show_no_difference),
        cmocka_unit_test(episodes_that_are_all_alike_give_no_interval_and_no_precision),
        cmocka_unit_test(a_quantile_has_no_end_that_the_sample_cannot_give),
        cmocka_unit_test(a_band_is_the_true_range),
        cmocka_unit_test(no_bar_hides_the_busts_and_a_constant_has_one_colour),
        cmocka_unit_test(each_episode_is_streamed_in_order_whatever_the_threads),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
