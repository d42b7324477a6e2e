// What `playfield solve` prints.
#include "tests/cli/folder.h"

TEST(a_rare_event_is_not_shown_as_an_impossible_one) {
    assert_contains(SHELL(0, "playfield solve slots | grep bust_rate").out, " 4.333e-16 ");
}

// Reel 1 turns a whole lap from a bar, and always stops there.
TEST(a_line_that_the_reels_leave_for_good_never_comes) {
    const char *solve = "playfield solve slots --set odds=2 --set stop_bar=100 --set spin_max=3";
    assert_contains(SHELL(0, "%s | grep three_slashes", solve).out, " 0.000000000   never ");
    SHELL(0, "%s --json", solve);
    assert_true(number_at("values.jackpot") == 0);
}

TEST(a_search_lists_its_machines_as_csv) {
    assert_string_equal(SHELL(0, "playfield solve slots --target rtp=1 --vary stake=5..7 --csv | "
                                 "cut -d, -f2,8 | cut -c-9")
                            .out,
                        "stake,rtp\n6,0.94602\n5,1.06625\n7,0.86014\n");
}

TEST(each_row_of_a_swept_search_names_its_own_machine) {
    const char *out =
        SHELL(0, "playfield solve slots --target rtp=1.5 --vary stake=1..9 --sweep odds=1,2").out;
    assert_contains(out, "   1  stake=3 ");
    assert_contains(out, "   2  stake=2 ");
    assert_null(strstr(out, "Options:"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rare_event_is_not_shown_as_an_impossible_one),
        cmocka_unit_test(a_line_that_the_reels_leave_for_good_never_comes),
        cmocka_unit_test(a_search_lists_its_machines_as_csv),
        cmocka_unit_test(each_row_of_a_swept_search_names_its_own_machine),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
