// Numbers, names, options and policies as people type them.
#include "sim/core/registry.h"
#include "sim/core/setup.h"
#include "sim/core/text.h"
#include "tests/support/setup.h"
#include "tests/support/test.h"

TEST(whole_numbers_are_read_exactly_in_each_spelling) {
    static const struct {
        const char *text;
        uint64_t value;
    } good[] = {{"1000000", 1000000},
                {"1_000_000", 1000000},
                {"1e6", 1000000},
                {"2.5E+3", 2500},
                {"001", 1},
                {"9007199254740993", 9007199254740993U},
                {"18446744073709551615", UINT64_MAX}};
    static const char *const bad[] = {"",
                                      "1.5",
                                      "1.000",
                                      "1,000",
                                      "1.25e1",
                                      "-1",
                                      "_1",
                                      "1_",
                                      "1e",
                                      "1e-3",
                                      "0x10",
                                      "1 ",
                                      "18446744073709551616",
                                      "2e19"};
    uint64_t value = 0;
    for (size_t i = 0; i < PF_COUNT(good); i++) {
        assert_true(pf_text_to_u64(good[i].text, &value));
        assert_int_equal(value, good[i].value);
    }
    for (size_t i = 0; i < PF_COUNT(bad); i++)
        assert_that(!pf_text_to_u64(bad[i], &value), "'%s' was read", bad[i]);
}

static void assert_refused(const char *game, const char *options, const char *policy,
                           const char *words) {
    pf_setup setup;
    assert_fails(setup_from_words(&setup, game, options, policy, NULL, &test_error), PF_INVALID,
                 words);
}

TEST(a_misspelt_name_gets_its_nearest_match) {
    assert_refused("tranfser", "", NULL, "did you mean 'transfer'?");
    assert_refused("slots", "stak=2", NULL, "did you mean 'stake'?");
    assert_refused("transfer", "", "P90", "did you mean 'p90'?");
    assert_refused("double-dare", "", "hold:ta=3", "did you mean 'at'?");
    assert_refused("slots", "", "c64",
                   "unknown slots policy 'c64' (known: random, idle, pull, quit, tap, net)");
}

TEST(a_bad_value_names_what_is_allowed) {
    assert_refused("slots", "odds=3", NULL, "from 1 to 2, not '3'");
    assert_refused("slots", "pot=1.5", NULL, "whole number");
    assert_refused("slots", "memory=maybe", NULL, "true or false");
    assert_refused("transfer", "edition=st", NULL, "c64 or p90");
    assert_refused("transfer", "player_droid=475", NULL, "420, 476, 493");
    assert_refused("double-dare", "", "hold:at", "key=value");
    assert_refused("double-dare", "", "hold:at=3,at=4", "twice");
    const pf_game *game = NULL;
    assert_fails(pf_registry_find("slots", 99, &game, &test_error), PF_INVALID,
                 "no rules version 99");
}

TEST(a_policy_has_one_spelling) {
    static const char *const spellings[][2] = {{"hold:at=28", "hold"},
                                               {"hold:at=1e1", "hold:at=10"}};
    for (size_t i = 0; i < PF_COUNT(spellings); i++) {
        pf_setup setup = test_setup("double-dare", "", spellings[i][0], NULL);
        pf_buffer text = {0};
        pf_policy_print(&setup.policies[0], &text);
        assert_string_equal(pf_buffer_text(&text), spellings[i][1]);
        pf_buffer_free(&text);
    }
}

TEST(an_error_is_safe_to_show_whatever_it_quotes) {
    pf_error_set(&test_error, PF_INVALID, "a\nb", "'%s'", "\033[2J\xFF\xC2\x9B\xED\xA0\x80機械");
    assert_string_equal(test_error.message, "'?[2J?????機械'");
    assert_string_equal(test_error.field, "a?b");

    char wide[3 * sizeof test_error.message + 1] = "";
    for (size_t i = 0; i < sizeof test_error.message; i++)
        memcpy(wide + 3 * i, "機", 4);
    pf_error_set(&test_error, PF_INVALID, NULL, "%s", wide);
    assert_int_equal(strlen(test_error.message), (sizeof test_error.message - 1) / 3 * 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_numbers_are_read_exactly_in_each_spelling),
        cmocka_unit_test(a_misspelt_name_gets_its_nearest_match),
        cmocka_unit_test(a_bad_value_names_what_is_allowed),
        cmocka_unit_test(a_policy_has_one_spelling),
        cmocka_unit_test(an_error_is_safe_to_show_whatever_it_quotes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
