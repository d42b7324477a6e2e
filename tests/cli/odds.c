// `odds`, `solve` and `arena`, as a researcher runs them.
#include <stdio.h>

#include "tests/cli/folder.h"
#include "tests/support/levels.h"

static void assert_digest(test_word wanted, const char *start, const char *end) {
    char command[512];
    snprintf(command, sizeof command, "%s %s", start, end);
    assert_string_equal(digest_of(command).text, wanted.text);
}

TEST(there_is_one_digest_for_any_threads_and_simd_level) {
    static const char *const runs[] = {
        "playfield odds transfer --episodes 2e4", "playfield odds slots --episodes 2_000",
        "playfield arena take-it --policy take --policy best --episodes 200"};
    for (size_t i = 0; i < PF_COUNT(runs); i++) {
        test_word wanted = digest_of(runs[i]);
        assert_digest(wanted, runs[i], "--threads 1");
        assert_digest(wanted, runs[i], "--threads 2");
        assert_digest(wanted, runs[i], "--threads 7");
        assert_digest(wanted, "PLAYFIELD_SIMD=off", runs[i]);
        FOR_EACH_LEVEL (level)
            assert_digest(wanted, runs[i], "");
    }
}

TEST(seeds_of_64_bits_survive_and_differ) {
    test_word even = digest_of("playfield odds slots --episodes 9 --seed 9007199254740992");
    assert_string_not_equal(
        digest_of("playfield odds slots --episodes 9 --seed 9007199254740993").text, even.text);
    assert_string_equal(text_at(shell_json(), "seed"), "9007199254740993");
}

TEST(an_estimate_stands_beside_its_exact_value) {
    SHELL(0, "playfield odds slots --set pulls=100 --episodes 2000 --json");
    assert_near(number_at("metrics.net_per_pull.exact"), 2.951795919, 1e-8);
    assert_near(number_at("metrics.net_per_pull.mean"), 2.951795919,
                4 * number_at("metrics.net_per_pull.stderr"));
    assert_null(json_at(shell_json(), "metrics.bust_rate"));
    assert_contains(SHELL(0, "playfield odds slots --set bank=200 --episodes 10").out,
                    "set pulls=N");
}

TEST(an_options_file_reads_as_editors_save_it) {
    test_word wanted =
        digest_of("playfield odds slots --set odds=2 --set memory=false --set pot=5");
    SHELL(0,
          "printf '\\357\\273\\277{\\r\\n\\t\"odds\": 2, \"memory\": false,\\r\\n\"pot\": "
          "7}\\r\\n' > a.json && "
          "iconv -f utf-8 -t utf-16le a.json > b.json && printf '{\\n\"odds\": 2,\\n}' > c.json");
    assert_digest(wanted, "playfield odds slots --set pot=5", "--options a.json");
    assert_digest(wanted, "playfield odds slots --set pot=5", "--options b.json");
    assert_contains(SHELL(2, "playfield odds slots --options c.json").err, "line 3");
}

TEST(each_row_of_a_sweep_is_the_run_that_it_stands_for) {
    test_word wanted =
        digest_of("playfield odds double-dare --set target=30 --policy hold --policy hold:at=8");
    SHELL(0, "playfield odds double-dare --policy hold --policy hold --sweep target=20,30 --sweep "
             "1.at=4..12..4 --json");
    assert_int_equal(cJSON_GetArraySize(json_at(shell_json(), "rows")), 6);
    assert_int_equal(int_at(shell_json(), "rows.4.swept.target"), 30);
    assert_string_equal(text_at(shell_json(), "rows.4.digest"), wanted.text);

    char command[512];
    snprintf(command, sizeof command, "%s", text_at(shell_json(), "command"));
    const char *csv = SHELL(0, "%s --csv", command).out;
    assert_contains(csv, "game,target,1.at,policies,return,return_stderr,return_low,return_high");
    assert_contains(csv, wanted.text);
    assert_contains(SHELL(0, "playfield solve slots --sweep odds=1,2 --set bank=200 --csv").out,
                    ",1.14693207");
}

TEST(a_precision_stops_at_the_same_count_on_any_threads) {
    test_word wanted = digest_of("playfield odds transfer --precision 0.01 --threads 1");
    assert_true(number_at("metrics.win_rate.high") - number_at("metrics.win_rate.low") <= 0.02);
    assert_int_equal(int_at(shell_json(), "episodes"),
                     10240); // the first check past 1.96^2 * 0.242 / 0.01^2
    assert_digest(wanted, "playfield odds transfer", "--precision 0.01 --threads 7");
    assert_digest(wanted, "playfield odds transfer", "--episodes 10240");
    assert_contains(SHELL(0, "playfield odds transfer --precision 1e-9 --episodes 2000").out,
                    "NOT yet");
}

TEST(an_interrupted_run_prints_a_complete_prefix_marked_as_partial) {
    // The signal waits until the run has a second thread, and so has begun.
    SHELL(1, "playfield odds transfer --episodes 1e12 --threads 2 --json & "
             "until [ $(ls /proc/$!/task | wc -l) -gt 1 ] && grep -q 'SigCgt:.*[2367abef]$' "
             "/proc/$!/status; "
             "do sleep 0.02; done; kill -INT $!; wait $!");
    assert_true(bool_at(shell_json(), "partial"));
    char episodes[64];
    snprintf(episodes, sizeof episodes, "--episodes %.0f", number_at("episodes"));
    assert_digest(word_at(shell_json(), "digest"), "playfield odds transfer", episodes);
}

TEST(any_episode_can_be_saved_as_a_replay) {
    SHELL(0, "playfield odds slots --seed 5 --episodes 4 --shard 4/4");
    double score = 99 + number_at("metrics.return.mean");
    SHELL(0, "playfield odds slots --seed 5 --save-episode 3 -o e.json && playfield replay verify "
             "e.json >&2 && cat e.json");
    assert_near(number_at("scores.0"), score, 0);
}

TEST(one_of_anything_is_singular) {
    const char *out = SHELL(0, "playfield odds pong --episodes 1 --max-steps 1").out;
    assert_contains(out, "1 episode from seed 1");
    assert_contains(out, "The cap of 1 step cut off 1 episode;");
    assert_contains(SHELL(0, "playfield odds pong --episodes 1000 --max-steps 2").out,
                    "The cap of 2 steps cut off 1,000 episodes;");
}

TEST(an_arena_says_which_differences_could_be_luck) {
    const char *out =
        SHELL(0, "playfield arena double-dare --policy hold:at=2 --policy hold:at=27 --policy hold")
            .out;
    assert_contains(out, "   3  hold:at=2 ");
    assert_contains(
        out, "could be luck: hold:at=27 and hold.\n"); // points come in twos, so they play alike
}

TEST(a_short_run_s_convergence_has_enough_ticks_to_read) {
    const char *chart = SHELL(0, "playfield odds transfer --episodes 2000 --report r.html >&2 && "
                                 "sed -n '/interval settled/,$p' r.html")
                            .out;
    assert_contains(chart, ">500</text>");
    assert_contains(chart, ">2000</text>");
}

TEST(a_report_opens_in_a_browser_with_its_charts_and_command) {
    SHELL(0, "playfield odds transfer --sweep player_droid=1,476 --sweep robot_droid=123,999 "
             "--report r.html");
    const char *page =
        SHELL(0, "chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
                 "--user-data-dir=profile --dump-dom \"file://$PWD/r.html\" && rm -r profile")
            .out;
    assert_contains(page, "<h1>Odds of transfer: c64 v c64</h1>");
    assert_contains(page, "<figcaption>win_rate</figcaption>");
    assert_contains(page, "</title></rect>");
    assert_contains(page, "interval settled");
    assert_contains(page, "<pre>playfield odds transfer --rules 1 --sweep player_droid=1,476");
    assert_null(strstr(page, "http"));
    assert_null(strstr(page, "nan"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_is_one_digest_for_any_threads_and_simd_level),
        cmocka_unit_test(seeds_of_64_bits_survive_and_differ),
        cmocka_unit_test(an_estimate_stands_beside_its_exact_value),
        cmocka_unit_test(an_options_file_reads_as_editors_save_it),
        cmocka_unit_test(each_row_of_a_sweep_is_the_run_that_it_stands_for),
        cmocka_unit_test(a_precision_stops_at_the_same_count_on_any_threads),
        cmocka_unit_test(an_interrupted_run_prints_a_complete_prefix_marked_as_partial),
        cmocka_unit_test(any_episode_can_be_saved_as_a_replay),
        cmocka_unit_test(one_of_anything_is_singular),
        cmocka_unit_test(an_arena_says_which_differences_could_be_luck),
        cmocka_unit_test(a_short_run_s_convergence_has_enough_ticks_to_read),
        cmocka_unit_test(a_report_opens_in_a_browser_with_its_charts_and_command),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
