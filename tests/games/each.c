#include "tests/games/each.h"

#include <stdio.h>

#include "sim/core/registry.h"
#include "sim/core/setup.h"

enum { MAX_TESTS = 1024, TEST_NAME_SIZE = 128 };

int each_game(const char *suite, const game_check *checks, size_t count) {
    static struct CMUnitTest tests[MAX_TESTS];
    static char names[MAX_TESTS][TEST_NAME_SIZE];
    const char *only = getenv("PLAYFIELD_GAME");
    size_t made = 0;
    for (size_t i = 0; i < pf_registry_count(); i++) {
        for (const pf_game *game = pf_registry_at(i); game; game = game->previous) {
            for (size_t j = 0; j < count && (!only || strcmp(only, game->name) == 0); j++, made++) {
                assert_that(made < MAX_TESTS, "raise MAX_TESTS");
                snprintf(names[made], TEST_NAME_SIZE, "%s v%d: %s", game->name, game->rules,
                         checks[j].name);
                tests[made] = (struct CMUnitTest){
                    .name = names[made], .test_func = checks[j].run, .initial_state = (void *)game};
            }
        }
    }
    return made ? _cmocka_run_group_tests(suite, tests, made, NULL, NULL) : 1;
}

pf_setup each_setup(const pf_game *game, uint64_t round, uint32_t max_steps, const char *policy) {
    pf_options defaults = pf_options_default(game->options);
    pf_options options = pf_check_options(game, &defaults, round);
    pf_setup setup;
    assert_ok(pf_setup_init(&setup, game, &options, &test_error));
    setup.max_steps = (uint32_t)pf_min(setup.max_steps, max_steps);
    if (policy)
        assert_ok(pf_setup_seat(&setup, 0, policy, &test_error));
    for (int seat = 1; seat < setup.terms.seats; seat++)
        assert_ok(pf_setup_seat(&setup, seat, NULL, &test_error));
    assert_ok(pf_setup_prepare(&setup, &test_error));
    return setup;
}
