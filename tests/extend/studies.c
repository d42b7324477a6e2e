// The library's odds, arenas and solving.
#include "ai/studies.h"
#include "tests/support/test.h"

#define DESC(...) (&(pf_study_desc){sizeof(pf_study_desc), __VA_ARGS__})
#define POLICIES(...) .policies = ((const char *const[]){__VA_ARGS__, NULL})

TEST(odds_agree_with_the_exact_value_on_any_threads) {
    pf_findings *exact, *one, *two;
    assert_ok(
        pf_run_solve(DESC("double-dare", POLICIES("optimal", "random")), &exact, &test_error));
    assert_ok(pf_run_odds(
        DESC("double-dare", POLICIES("optimal", "random"), .episodes = 20000, .threads = 1), &one,
        &test_error));
    assert_ok(pf_run_odds(
        DESC("double-dare", POLICIES("optimal", "random"), .episodes = 20000, .threads = 2), &two,
        &test_error));
    assert_string_equal(pf_findings_text(one, "digest"), pf_findings_text(two, "digest"));
    assert_near(pf_findings_number(one, "metrics.win_rate.mean"),
                pf_findings_number(exact, "values.win_rate"), 0.015);
    assert_true(isnan(pf_findings_number(one, "metrics.nothing.mean")));
    assert_null(pf_findings_text(one, "episodes"));
    assert_contains(pf_findings_json(one), "\"kind\":\"odds\"");
    pf_findings_free(exact);
    pf_findings_free(one);
    pf_findings_free(two);
}

TEST(an_arena_has_the_policies_of_the_commands) {
    pf_findings *found;
    assert_ok(
        pf_run_arena(DESC("defender", POLICIES("idle", "pilot"), .episodes = 4, .max_steps = 2000),
                     &found, &test_error));
    assert_string_equal(pf_findings_text(found, "standings.0.policy"), "pilot");
    pf_findings_free(found);
}

static bool stop_soon(void *calls, double done) {
    (void)done;
    return ++*(int *)calls < 3;
}

TEST(a_study_can_be_stopped_and_a_wrong_one_says_why) {
    pf_findings *found;
    assert_int_equal(pf_run_odds(DESC("slots", .episodes = 1000000000000, .progress = stop_soon,
                                      .context = &(int){0}),
                                 &found, &test_error),
                     PF_STOPPED);
    assert_near(pf_findings_number(found, "partial"), 1, 0);
    pf_findings_free(found);
    assert_fails(pf_run_odds(DESC("pnog"), &found, &test_error), PF_INVALID, "did you mean 'pong'");
    assert_null(found);
    assert_fails(pf_run_odds(&(pf_study_desc){.game = "pong"}, &found, &test_error), PF_INVALID,
                 "size must be");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odds_agree_with_the_exact_value_on_any_threads),
        cmocka_unit_test(an_arena_has_the_policies_of_the_commands),
        cmocka_unit_test(a_study_can_be_stopped_and_a_wrong_one_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
