// `playfield suite`: the protocol, and the comparison of agents.
#include <stdio.h>

#include "ai/suite/tasks.h"
#include "tests/cli/folder.h"

static void assert_anchor(const char *suite, const char *task, const char *anchor) {
    char path[128];
    snprintf(path, sizeof path, "agents.0.tasks.%s.score.mean", task);
    SHELL(0, "playfield suite %s --task %s --policy %s --episodes %d --json", suite, task, anchor,
          PF_ANCHOR_EPISODES);
    assert_near(number_at(path), strcmp(anchor, "trivial") != 0, 1e-9);
}

// These are the quick ones. `playfield suite` with 2,000 episodes checks any other.
TEST(the_anchors_score_0_and_1) {
    if (TEST_SANITIZED)
        skip();
    for (const char *const *task = FLAGS("duel-p90", "ladder", "pong", "breakout"); *task; task++)
        assert_anchor("vector-1", *task, "trivial");
    for (const char *const *task = FLAGS("pong", "breakout", "defender", "take-it"); *task;
         task++) {
        assert_anchor("text-1", *task, "trivial");
        assert_anchor("text-1", *task, "built-in");
    }
}

TEST(no_test_seed_is_a_training_seed) {
    const pf_suite *suite;
    for (size_t i = 0; (suite = pf_suite_at(i)); i++) {
        for (size_t task = 0; task < suite->task_count; task++) {
            const pf_task_protocol *protocol = suite->tasks[task].protocol;
            assert_true(protocol->built_in.mean > protocol->trivial.mean);
            for (uint64_t episode = 0; episode < protocol->episodes; episode++)
                assert_true(pf_seed_derive(PF_SUITE_TEST_SEED, episode) >= PF_SUITE_TRAINING_SEEDS);
        }
    }
}

TEST(a_task_is_odds_under_its_protocol) {
    SHELL(0, "playfield odds breakout --policy track --repeat 2 --sticky 0.25 --max-steps 20000 "
             "--seed 19851990 --episodes 200 --json");
    double mean = number_at("metrics.return.mean");
    SHELL(0, "playfield suite vector-1 --task breakout --policy track --json");
    assert_near(number_at("agents.0.tasks.breakout.return"), mean, 1e-9);
    assert_false(bool_at(shell_json(), "standard"));
}

TEST(earlier_results_are_compared_in_one_report) {
    SHELL(0, "playfield suite text-1 --policy '<b>=trivial' --json >old.json");
    SHELL(0, "playfield suite text-1 --result old.json --policy built-in --report r.html --json");
    assert_true(bool_at(shell_json(), "standard"));
    assert_int_equal(cJSON_GetArraySize(json_at(shell_json(), "agents")), 2);
    assert_contains(SHELL(0, "! grep -F '<b><' r.html && cat r.html").out, "&#60;b&#62;");
    assert_contains(SHELL(2, "playfield suite vector-1 --result old.json").err, "text-1");
    assert_contains(SHELL(2, "echo [] >no.json; playfield suite text-1 --result no.json").err,
                    "no.json");
}

TEST(mistakes_are_refused_with_the_cause) {
    static const char *const cases[][2] = {
        {"vector1", "did you mean 'vector-1'"},
        {"vector-1 --task pnog --policy idle", "did you mean 'pong'"},
        {"vector-1 --policy track", "track"},
        {"vector-1 --policy a/pong=track", "duel-p90"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++)
        assert_contains(SHELL(2, "playfield suite %s", cases[i][0]).err, cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_anchors_score_0_and_1),
        cmocka_unit_test(no_test_seed_is_a_training_seed),
        cmocka_unit_test(a_task_is_odds_under_its_protocol),
        cmocka_unit_test(earlier_results_are_compared_in_one_report),
        cmocka_unit_test(mistakes_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
