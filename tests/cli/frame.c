// What every command shares: help, errors and exit statuses.
#include "sim/core/registry.h"
#include "tests/cli/folder.h"

TEST(every_command_has_help_with_an_example) {
    const char *out =
        SHELL(0, "for c in $(playfield --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p'); do "
                 "playfield $c --help | grep -A1 '^example:' | grep -q \"playfield $c\" || exit 1; "
                 "echo $c; done")
            .out;
    assert_contains(out, "odds\n");
    assert_contains(out, "serve\n");
}

TEST(bad_usage_exits_with_2_and_names_the_cause) {
    static const char *const cases[][2] = {
        {"", "usage: playfield COMMAND"},
        {"ods slots", "did you mean 'odds'?"},
        {"odds", "usage: playfield odds GAME"},
        {"odds slots extra", "unexpected 'extra'"},
        {"odds slot", "did you mean 'slots'?"},
        {"odds slots --episode 5", "did you mean '--episodes'?"},
        {"odds slots --episodes", "needs a value"},
        {"odds slots --episodes 1.5", "whole number"},
        {"odds slots --episodes 0", "from 1 to"},
        {"odds slots --seed -1", "whole number from 0"},
        {"odds slots --seed 1 --seed 2", "twice"},
        {"odds slots --json --csv", "not both"},
        {"odds slots --json=yes", "takes no value"},
        {"odds slots --set pot", "KEY=VALUE"},
        {"odds slots --policy pull --policy pull", "1 seat"},
        {"odds slots --policy \"$(printf '\\377')\"", "UTF-8"},
        {"odds slots --policy @mine", "no agent"},
        {"odds slots --options missing.json", "missing.json"},
        {"odds slots --sweep pots=1,2", "did you mean 'pot'?"},
        {"odds slots --sweep odds=1,3", "not '3'"},
        {"odds slots --sweep pot=9..1", "rising"},
        {"odds slots --sweep pot=1 --sweep pot=2", "twice"},
        {"odds slots --sweep pot=1..99 --sweep stake=1..99", "at most 4096 rows"},
        {"odds slots --precision 0.1 --shard 1/2", "cannot go with a shard"},
        {"odds slots --precision 0.1 --metric net_per_pull", "set pulls=N"},
        {"odds slots --save-episode 1 --report r.html", "takes no --report"},
        {"odds slots --save-episode 1 --shard 2/2", "takes no --shard"},
        {"arena slots --policy pull", "at least two"},
        {"arena double-dare --policy hold --policy hold:at=28", "are the same"},
        {"solve transfer", "only a small duel"},
        {"solve pong", "pong has no exact solver"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        test_output output = SHELL(2, "playfield %s", cases[i][0]);
        assert_contains(output.err, cases[i][1]);
        assert_string_equal(output.out, "");
    }
}

TEST(output_that_cannot_be_written_is_a_failure) {
    assert_contains(SHELL(1, "playfield games > /dev/full").err, "cannot write");
    assert_contains(SHELL(1, "playfield odds slots --episodes 1e15 --report no/such.html").err,
                    "no/such.html");
    assert_contains(SHELL(1, "playfield odds slots --episodes 1e15 --report new/").err,
                    "Is a directory");
    assert_contains(SHELL(2, "playfield odds slots --episodes 1e15 --report ''").err, "empty");
}

TEST(games_shows_each_game_s_options_actions_and_policies) {
    for (size_t i = 0; i < pf_registry_count(); i++) {
        const pf_game *game = pf_registry_at(i);
        assert_contains(SHELL(0, "playfield games").out, game->summary);
        const char *page = SHELL(0, "playfield games %s", game->name).out;
        assert_contains(page, game->actions[game->minimal_actions - 1].name);
        assert_contains(page, "random");
        for (size_t j = 0; j < game->options.count; j++)
            assert_contains(page, game->options.items[j].help);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_with_an_example),
        cmocka_unit_test(bad_usage_exits_with_2_and_names_the_cause),
        cmocka_unit_test(output_that_cannot_be_written_is_a_failure),
        cmocka_unit_test(games_shows_each_game_s_options_actions_and_policies),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
