// Every game passes `playfield check`, and the built-in ones promise a little more.
#include "tests/games/each.h"

GAME_CHECK(it_passes_every_check) {
    pf_check_desc desc = {game, pf_options_default(game->options),
                          .rounds = test_rounds(PF_CHECK_ROUNDS) + 1};
    const pf_check *check = NULL;
    for (size_t i = 0; (check = pf_check_at(i)); i++) {
        pf_check_place place;
        assert_that(pf_check_run(check, &desc, &place, &test_error) == PF_OK,
                    "%s, at seed %d, tick %u: %s", check->name, (int)place.seed, place.tick,
                    test_error.message);
    }
}

GAME_CHECK(no_seed_is_dropped_or_special) {
    static const uint64_t seeds[] = {0, 1, 1ULL << 32, 1ULL << 53, (1ULL << 53) + 1, UINT64_MAX};
    if (game->view_size == game->state_size)
        return; // a game without a generator has no luck to seed
    pf_setup setup = each_setup(game, 0, UINT32_MAX, NULL);
    uint64_t hashes[2 * PF_COUNT(seeds)];
    for (size_t i = 0; i < PF_COUNT(hashes); i++) {
        pf_episode *episode = test_episode(&setup, seeds[i / 2]);
        if (i % 2)
            pf_episode_redraw(&setup, episode, seeds[i / 2]);
        hashes[i] = pf_game_hash(game, episode->data);
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(hashes[i], hashes[j]);
        free(episode);
    }
    pf_setup_release(&setup);
}

GAME_CHECK(no_contest_ends_in_a_draw) {
    for (uint64_t round = 0; game->contest && round < test_rounds(PF_CHECK_ROUNDS); round++) {
        pf_setup setup = each_setup(game, round, 4000, round % 2 ? "random" : game->terms.policy);
        pf_episode *episode = test_episode(&setup, round);
        assert_true(episode->truncated || episode->returns[0] != 0);
        free(episode);
        pf_setup_release(&setup);
    }
}

int main(void) {
    static const game_check checks[] = {
        CHECK(it_passes_every_check),
        CHECK(no_seed_is_dropped_or_special),
        CHECK(no_contest_ends_in_a_draw),
    };
    return each_game("check", checks, PF_COUNT(checks));
}
