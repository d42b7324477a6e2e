// A game is a pure function of its rules, options, seed and actions.
#include "sim/core/replay.h"
#include "sim/core/setup.h"
#include "tests/games/each.h"

enum { ROUNDS = 12, SHORT_TICKS = 600, LONG_TICKS = 4000 };

static uint64_t hash_of(const pf_setup *setup, const pf_episode *episode) {
    return pf_game_hash(setup->game, episode->data);
}

// Plays on to the end, and returns a hash of every state and reward on the way.
static uint64_t play_out(const pf_setup *setup, pf_episode *episode, uint64_t luck, pf_tape *tape) {
    pf_rng rng = pf_rng_seed(luck);
    uint64_t trail = hash_of(setup, episode);
    while (!pf_episode_over(episode)) {
        each_step(setup, episode, &rng, tape);
        trail = pf_seed_derive(trail, hash_of(setup, episode) + (uint64_t)episode->returns[0]);
    }
    return trail;
}

static void play_some(const pf_setup *setup, pf_episode *episode, uint64_t luck, pf_tape *tape) {
    pf_rng rng = pf_rng_seed(luck);
    for (uint32_t steps = pf_rng_below(&rng, 1U << pf_rng_below(&rng, 9)); steps > 0; steps--)
        each_step(setup, episode, &rng, tape);
}

GAME_CHECK(the_same_seed_and_actions_give_the_same_game) {
    for (uint64_t round = 0; round < test_rounds(ROUNDS); round++) {
        pf_setup setup = each_setup(game, round, SHORT_TICKS, NULL);
        pf_episode *episode = test_episode(&setup, round);
        uint64_t trail = play_out(&setup, episode, round, NULL);
        pf_episode_reset(&setup, episode, round + 1, NULL);
        play_some(&setup, episode, round, NULL);
        pf_episode_reset(&setup, episode, round, NULL);
        assert_int_equal(play_out(&setup, episode, round, NULL), trail);
        free(episode);
        pf_setup_release(&setup);
    }
}

GAME_CHECK(no_seed_is_dropped_or_special) {
    static const uint64_t seeds[] = {0, 1, 1ULL << 32, 1ULL << 53, (1ULL << 53) + 1, UINT64_MAX};
    if (game->view_size == game->state_size)
        return; // a game without a generator has no luck to seed
    pf_setup setup = each_setup(game, 0, SHORT_TICKS, NULL);
    uint64_t hashes[PF_COUNT(seeds)];
    for (size_t i = 0; i < PF_COUNT(seeds); i++) {
        pf_episode *episode = test_episode(&setup, seeds[i]);
        hashes[i] = hash_of(&setup, episode);
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(hashes[i], hashes[j]);
        free(episode);
    }
    pf_setup_release(&setup);
}

GAME_CHECK(a_snapshot_goes_on_identically_and_independently) {
    for (uint64_t round = 0; round < 2 * test_rounds(ROUNDS); round++) {
        pf_setup setup = each_setup(game, round / 2, SHORT_TICKS, NULL);
        assert_ok(pf_setup_set_sticky(&setup, round % 2 ? 0.25 : 0, &test_error));
        pf_episode *episode = test_episode(&setup, round);
        play_some(&setup, episode, round, NULL);
        pf_episode *snapshot = each_copy(&setup, episode);
        uint64_t trail = play_out(&setup, episode, round, NULL);
        assert_int_equal(play_out(&setup, snapshot, round, NULL), trail);
        free(snapshot);
        free(episode);
        pf_setup_release(&setup);
    }
}

GAME_CHECK(a_replay_verifies_and_an_altered_one_does_not) {
    for (uint64_t round = 0; round < test_rounds(ROUNDS); round++) {
        pf_setup setup = each_setup(game, round, SHORT_TICKS, NULL);
        setup.repeat = 1 + round % 3;
        assert_ok(pf_setup_set_sticky(&setup, round % 2 ? 0.25 : 0, &test_error));
        pf_tape tape = {0};
        pf_episode *episode = test_episode(&setup, round);
        pf_episode_reset(&setup, episode, round, &tape);
        play_out(&setup, episode, round, &tape);

        pf_replay replay;
        pf_buffer packed = {0};
        assert_ok(pf_replay_record(&replay, &setup, episode, &tape, &test_error));
        assert_ok(pf_replay_pack(&replay, &packed, &test_error));
        assert_ok(pf_replay_unpack(&replay, packed.data, packed.size, &test_error));
        assert_ok(pf_replay_verify(&replay, NULL, &test_error));

        replay.scores[0]++;
        assert_fails(pf_replay_verify(&replay, NULL, &test_error), PF_INVALID, "score");
        replay.scores[0]--;
        replay.seed ^= 1;
        assert_fails(pf_replay_verify(&replay, NULL, &test_error), PF_INVALID, "seed");
        replay.seed ^= 1;
        replay.tape.bytes.data[0] = (char)!replay.tape.bytes.data[0];
        assert_int_equal(pf_replay_verify(&replay, NULL, &test_error), PF_INVALID);

        pf_replay_free(&replay);
        pf_buffer_free(&packed);
        pf_buffer_free(&tape.bytes);
        free(episode);
        pf_setup_release(&setup);
    }
}

GAME_CHECK(rewards_sum_to_the_return) {
    for (uint64_t round = 0; round < test_rounds(ROUNDS); round++) {
        pf_setup setup =
            each_setup(game, round, LONG_TICKS, round % 2 ? "random" : game->terms.policy);
        pf_episode *episode = test_episode(&setup, round);
        pf_outcome outcome = pf_episode_outcome(&setup, episode);
        pf_episode_start(&setup, episode, round);
        for (int seat = 0; seat < setup.terms.seats; seat++) {
            if (!game->contest)
                assert_int_equal(outcome.returns[seat],
                                 outcome.scores[seat] - game->score(episode->data, seat));
            assert_true(outcome.returns[seat] >= setup.terms.worst_return);
        }
        if (game->contest) {
            assert_int_equal(outcome.returns[0], -outcome.returns[1]);
            assert_true(outcome.truncated || outcome.returns[0] != 0);
        }
        free(episode);
        pf_setup_release(&setup);
    }
}

GAME_CHECK(an_action_without_meaning_plays_as_action_0) {
    for (uint64_t round = 0; round < test_rounds(ROUNDS); round++) {
        pf_setup setup = each_setup(game, round, SHORT_TICKS, NULL);
        pf_episode *episode = test_episode(&setup, round);
        for (pf_rng rng = pf_rng_seed(round); !pf_episode_over(episode);) {
            uint64_t legal = pf_episode_legal(&setup, episode, 0);
            uint16_t action = (uint16_t)pf_rng_below(&rng, game->minimal_actions);
            assert_true(legal & 1 && legal >> (game->minimal_actions - 1) <= 1);
            pf_episode *twin = each_copy(&setup, episode);
            pf_episode_step(&setup, episode, (uint16_t[PF_MAX_SEATS]){action}, NULL);
            if (!(legal >> action & 1)) {
                pf_episode_step(&setup, twin, (uint16_t[PF_MAX_SEATS]){0}, NULL);
                assert_that(hash_of(&setup, twin) == hash_of(&setup, episode),
                            "%s is not legal at tick %u of round %d, yet does something",
                            game->actions[action].name, episode->ticks - 1, (int)round);
            }
            free(twin);
        }
        free(episode);
        pf_setup_release(&setup);
    }
}

GAME_CHECK(every_policy_finishes_an_episode_in_every_seat) {
    const pf_policy_kind *kind = NULL;
    for (size_t i = 0; (kind = pf_policy_at(game, NULL, i)); i++) {
        // A slow policy's own suite tries it, on options under which it is quick.
        for (uint64_t round = 0; !kind->slow && round < 3; round++) {
            pf_setup setup = each_setup(game, round, LONG_TICKS, kind->name);
            pf_setup_release(&setup);
            setup.policies[1] = setup.terms.seats > 1 ? setup.policies[0] : (pf_policy){0};
            assert_ok(pf_setup_prepare(&setup, &test_error));
            pf_episode *episode = test_episode(&setup, round);
            assert_true(episode->terminated != episode->truncated);
            assert_in_range(episode->last[0], 0, game->action_count - 1);
            free(episode);
            pf_setup_release(&setup);
        }
    }
}

GAME_CHECK(idle_seats_come_to_an_end) {
    pf_setup setup = each_setup(game, 0, UINT32_MAX, "idle");
    pf_episode *episode = test_episode(&setup, 1);
    assert_true(episode->terminated || episode->ticks == game->terms.max_steps);
    free(episode);
    pf_setup_release(&setup);
}

GAME_CHECK(the_cap_falls_on_the_exact_tick_inside_a_repeat) {
    pf_setup setup = each_setup(game, 0, 6, NULL);
    setup.repeat = 4;
    pf_episode *episode = test_episode(&setup, 1);
    for (int step = 0; step < 3; step++)
        pf_episode_step(&setup, episode, (uint16_t[PF_MAX_SEATS]){0}, NULL);
    assert_int_equal(episode->ticks, 6);
    assert_true(episode->truncated && !episode->terminated);
    free(episode);
    pf_setup_release(&setup);
}

// A byte that the hash leaves out must be padding, which stays as reset found it: zero.
GAME_CHECK(the_hash_covers_the_whole_state) {
    uint8_t used[PF_MAX_STATE_SIZE] = {0};
    for (uint64_t round = 0; round < test_rounds(ROUNDS); round++) {
        pf_setup setup = each_setup(game, round, SHORT_TICKS, NULL);
        pf_episode *episode = test_episode(&setup, round);
        pf_rng rng = pf_rng_seed(round);
        uint8_t *bytes = (uint8_t *)episode->data;
        for (; !pf_episode_over(episode); each_step(&setup, episode, &rng, NULL)) {
            for (size_t i = 0; i < game->state_size; i++) {
                if (used[i] || !bytes[i])
                    continue;
                uint64_t before = hash_of(&setup, episode);
                used[i] = bytes[i];
                bytes[i] = 0;
                assert_that(hash_of(&setup, episode) != before, "byte %zu is not hashed", i);
                bytes[i] = used[i];
            }
        }
        free(episode);
        pf_setup_release(&setup);
    }
}

int main(void) {
    static const game_check checks[] = {
        CHECK(the_same_seed_and_actions_give_the_same_game),
        CHECK(no_seed_is_dropped_or_special),
        CHECK(a_snapshot_goes_on_identically_and_independently),
        CHECK(a_replay_verifies_and_an_altered_one_does_not),
        CHECK(rewards_sum_to_the_return),
        CHECK(an_action_without_meaning_plays_as_action_0),
        CHECK(every_policy_finishes_an_episode_in_every_seat),
        CHECK(idle_seats_come_to_an_end),
        CHECK(the_cap_falls_on_the_exact_tick_inside_a_repeat),
        CHECK(the_hash_covers_the_whole_state),
    };
    return each_game("play", checks, PF_COUNT(checks));
}
