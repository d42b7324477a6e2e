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

// Mostly near the default, where games are long enough to be worth playing; sometimes at an end.
static int32_t random_value(const pf_option *option, pf_rng *rng) {
    if (option->type == PF_OPTION_BOOL)
        return pf_rng_between(rng, 0, 1);
    if (option->only)
        return option->only[pf_rng_below(rng, (uint32_t)option->only_count)];
    if (option->type == PF_OPTION_CHOICE) {
        uint32_t count = 1;
        while (option->choices[count])
            count++;
        return (int32_t)pf_rng_below(rng, count);
    }
    if (pf_rng_one_in(rng, 4))
        return pf_rng_one_in(rng, 2) ? option->min : option->max;
    int64_t reach = llabs(option->initial) + 8;
    return pf_rng_between(rng, (int32_t)pf_max(option->min, option->initial - reach),
                          (int32_t)pf_min(option->max, option->initial + reach));
}

pf_options each_options(const pf_game *game, uint64_t round) {
    pf_rng rng = pf_rng_seed(round);
    for (;;) {
        pf_options options = pf_options_default(game->options);
        for (size_t i = 0; round && i < game->options.count; i++)
            if (pf_rng_one_in(&rng, 3))
                options.values[i] = random_value(&game->options.items[i], &rng);
        pf_setup setup;
        if (pf_setup_init(&setup, game, &options, &test_error) == PF_OK)
            return options;
        assert_that(round, "the default options are refused: %s", test_error.message);
    }
}

pf_setup each_setup(const pf_game *game, uint64_t round, uint32_t max_steps, const char *policy) {
    pf_options options = each_options(game, round);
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

void each_step(const pf_setup *setup, pf_episode *episode, pf_rng *rng, pf_tape *tape) {
    const pf_game *game = setup->game;
    uint16_t actions[PF_MAX_SEATS];
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        uint32_t choices = pf_rng_one_in(rng, 8) ? game->action_count : game->minimal_actions;
        // With two actions, the second tends to end the game or the turn; let it be rare.
        bool rest = choices == 2 && !pf_rng_one_in(rng, 6);
        actions[seat] = rest ? 0 : (uint16_t)pf_rng_below(rng, choices);
    }
    pf_episode_step(setup, episode, actions, tape);
}

pf_episode *each_copy(const pf_setup *setup, const pf_episode *episode) {
    pf_episode *copy = pf_episode_alloc(setup);
    assert_that(copy, "out of memory");
    return memcpy(copy, episode, setup->episode_size);
}
