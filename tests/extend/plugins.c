// Plugins: what is refused, what a loaded one gets, and what stays when it is not loaded.
#include <stdio.h>

#include "sim/core/registry.h"
#include "tests/extend/plugin.h"

#define PLUGIN " --plugin starfall/starfall.so"

TEST(a_faulty_plugin_is_refused_with_the_cause) {
    static const struct {
        const char *change, *cause;
    } rows[] = {
        {"s/^PF_PLUGIN(/#undef PF_INTERFACE_VERSION\\n#define PF_INTERFACE_VERSION 99\\n&/",
         "built for interface version 99"},
        {"/^PF_PLUGIN(/d", "playfield_plugin"},
        {"s/pf_rng_seed(seed)/(pf_rng){{pf_no_such_function()}}/", "pf_no_such_function"},
        {"/[.]step = step/d", "the callback step is missing"},
        {"/[.]draw = draw/d", "the callback draw is missing"},
        {"/[.]hear = hear/d", "the callback hear is missing"},
        {"s/PF_CUE_MISS/99/", "the cue miss is of no known kind"},
        {"/[.]act = chase/d", "the callback act is missing"},
        {"s/sizeof(game_state),/100000,/", "state_size is 100000, but must be from 1 to 8192"},
        {"s/sizeof(game_view),/999,/", "view_size is 999"},
        {"s/[.]act = chase/.memory_size = 5000, &/", "memory_size is 5000"},
        {"s/\"starfall\"/\"pong\"/", "the name 'pong' is taken by another game"},
        {"s/\"chaser\"/\"random\"/", "the name 'random' is taken by another policy"},
        {"s/[.]name = \"starfall\"/.name = \"<b>\"/", "cannot name this game"},
        {"/[.]rules = PF_RULES/d", "must say which rules versions"},
        {"s/PF_OPTION_INT, 3, 1, 9/PF_OPTION_INT, 0, 1, 9/", "option lives: initial is 0"},
        {"s/PF_OPTION_INT, 3, 1, 9/PF_OPTION_ASSET/", "its `asset` is missing"},
        {"s/[.]policy = \"chaser\"/.policy = \"nobody\"/", "nobody"},
    };
    for (size_t i = 0; i < PF_COUNT(rows); i++) {
        change_game(rows[i].change);
        const char *said = SHELL(2, "playfield games --plugin changed.so").err;
        assert_contains(said, "changed.so");
        assert_contains(said, rows[i].cause);
    }
    assert_contains(SHELL(2, "playfield games --plugin gone.so").err, "No such file");
    assert_contains(
        SHELL(2, "cp starfall/starfall.so twin.so; playfield games" PLUGIN " --plugin twin.so").err,
        "is taken");
}

TEST(the_flag_and_the_variable_load_it_and_twice_is_harmless) {
    test_word by_flag = digest_of("playfield odds starfall --episodes 100" PLUGIN);
    test_word by_both = digest_of("PLAYFIELD_PLUGINS=:starfall/starfall.so: playfield odds "
                                  "starfall --episodes 100 --threads 1" PLUGIN);
    assert_string_equal(by_flag.text, by_both.text);
    assert_contains(SHELL(2, "playfield odds starfall").err, "unknown game 'starfall'");
}

TEST(a_new_policy_builds_and_plays_in_every_game) {
    for (size_t i = 0; i < pf_registry_count(); i++) {
        const char *game = pf_registry_at(i)->name;
        SHELL(0,
              "playfield new policy %s mine%zu && make -C mine%zu CFLAGS='-Wall -Wextra -Werror'",
              game, i, i);
        SHELL(0,
              "playfield odds %s --plugin mine%zu/mine%zu.so --policy mine%zu:hold=3"
              " --episodes 3 --max-steps 500 --json",
              game, i, i, i);
        assert_contains(text_at(shell_json(), "policies.0"), ":hold=3");
    }
    assert_contains(SHELL(2, "playfield new policy pong track").err, "is taken");
    assert_contains(SHELL(2, "playfield new game starfall").err, "File exists");
}

TEST(a_replay_of_a_game_that_is_not_loaded_is_listed_and_kept_and_says_what_it_needs) {
    SHELL(0, "playfield odds starfall --save-episode 0 -o one.json" PLUGIN
             " && playfield replay import one.json --player Ada" PLUGIN);
    static const char need[] = "needs rules 1 of the game 'starfall', which is not loaded";
    test_output listed = SHELL(0, "playfield replay list --game starfall");
    assert_contains(listed.out, "Ada");
    assert_contains(listed.err, need);
    assert_contains(SHELL(1, "playfield replay verify 1").err, need);
    assert_contains(SHELL(2, "playfield replay verify one.json").err, "--plugin");
    assert_contains(SHELL(0, "playfield scores").out, "starfall");

    SHELL(0, "playfield backup copy.db && playfield replay export 1 --db copy.db | cmp - one.json");
    SHELL(0, "playfield replay verify 1 --db copy.db" PLUGIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_faulty_plugin_is_refused_with_the_cause),
        cmocka_unit_test(the_flag_and_the_variable_load_it_and_twice_is_harmless),
        cmocka_unit_test(a_new_policy_builds_and_plays_in_every_game),
        cmocka_unit_test(
            a_replay_of_a_game_that_is_not_loaded_is_listed_and_kept_and_says_what_it_needs),
    };
    return cmocka_run_group_tests(tests, make_game, remove_folder);
}
