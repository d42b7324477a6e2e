// What an episode adds to a game: repeats, sticky actions, policies and recordings.
#include "sim/core/replay.h"
#include "tests/support/test.h"

static const uint16_t rest[PF_MAX_SEATS] = {0};

TEST(a_repeat_is_that_many_single_steps) {
    pf_setup single = test_setup("double-dare", "", "me", "hold");
    pf_setup triple = single;
    triple.repeat = 3;
    pf_episode *a = test_episode(&single, 5);
    pf_episode *b = test_episode(&triple, 5);
    while (!pf_episode_over(b)) {
        for (int i = 0; i < 3; i++)
            pf_episode_step(&single, a, rest, NULL);
        pf_episode_step(&triple, b, rest, NULL);
        assert_memory_equal(a, b, single.episode_size);
    }
    free(a);
    free(b);
}

TEST(a_sticky_seat_repeats_itself_at_the_given_rate_and_the_tape_has_what_was_played) {
    enum { STEPS = 20000 };
    pf_setup setup = test_setup("paddle-demo", "", "me", NULL);
    setup.max_steps = STEPS;
    assert_ok(pf_setup_set_sticky(&setup, 0.25, &test_error));
    pf_episode *episode = test_episode(&setup, 1);
    pf_tape tape = {0};
    uint16_t played[PF_MAX_SEATS] = {0};
    int stuck = 0;
    for (size_t i = 0; i < STEPS; i++) {
        uint16_t before = played[0];
        uint16_t asked[PF_MAX_SEATS] = {before == 1 ? 2 : 1};
        pf_episode_step(&setup, episode, asked, &tape);
        pf_tape_get(&tape, i, played, 1);
        assert_true(played[0] == asked[0] || played[0] == before);
        stuck += played[0] == before;
    }
    assert_near((double)stuck / STEPS, 0.25, 0.01);
    assert_fails(pf_setup_set_sticky(&setup, NAN, &test_error), PF_INVALID, "0 to 1");
    pf_buffer_free(&tape.bytes);
    free(episode);
}

TEST(a_held_second_seat_starts_on_its_own_turn) {
    pf_setup setup = test_setup("double-dare", "", "hold", "me");
    pf_episode *episode = test_episode(&setup, 1);
    assert_true(episode->ticks > 0);
    assert_int_equal(episode->acting, 2);
    assert_int_equal(pf_episode_legal(&setup, episode, 0), 1);
    free(episode);
}

TEST(forcing_a_tape_rebuilds_the_policy_s_memory) {
    pf_setup setup = test_setup("transfer", "", "me", "c64");
    pf_episode *played = test_episode(&setup, 3);
    pf_episode *rebuilt = test_episode(&setup, 3);
    pf_tape tape = {0};
    for (uint16_t i = 0; i < 30; i++)
        pf_episode_step(&setup, played, (uint16_t[PF_MAX_SEATS]){5 - i % 4}, &tape);
    pf_replay replay;
    assert_ok(pf_replay_record(&replay, &setup, played, &tape, &test_error));
    assert_ok(pf_replay_play(&replay, &setup, rebuilt, replay.ticks, NULL, &test_error));
    assert_memory_equal(played, rebuilt, setup.episode_size);
    pf_replay_free(&replay);
    pf_buffer_free(&tape.bytes);
    free(played);
    free(rebuilt);
}

TEST(packed_actions_must_be_just_what_the_replay_claims) {
    pf_setup setup = test_setup("slots", "", "pull", NULL);
    pf_episode *episode = test_episode(&setup, 1);
    pf_tape tape = {0};
    pf_replay replay;
    pf_buffer packed = {0};
    assert_fails(pf_replay_record(&replay, &setup, episode, &tape, &test_error), PF_REFUSED,
                 "not recorded");
    pf_episode_reset(&setup, episode, 1, &tape);
    assert_ok(pf_replay_record(&replay, &setup, episode, &tape, &test_error));
    assert_ok(pf_replay_pack(&replay, &packed, &test_error));
    const uint32_t claims[] = {replay.ticks - 1, replay.ticks + 1, PF_MAX_RECORDED_TICKS + 1};
    for (size_t i = 0; i < PF_COUNT(claims); i++) {
        replay.ticks = claims[i];
        assert_fails(pf_replay_unpack(&replay, packed.data, packed.size, &test_error), PF_INVALID,
                     "ticks");
    }
    replay.ticks = episode->ticks;
    replay.tape.bytes.data[0] = 9;
    assert_fails(pf_replay_verify(&replay, NULL, &test_error), PF_INVALID,
                 "unknown action 9 at tick 0");
    pf_replay_free(&replay);
    pf_buffer_free(&packed);
    pf_buffer_free(&tape.bytes);
    free(episode);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repeat_is_that_many_single_steps),
        cmocka_unit_test(
            a_sticky_seat_repeats_itself_at_the_given_rate_and_the_tape_has_what_was_played),
        cmocka_unit_test(a_held_second_seat_starts_on_its_own_turn),
        cmocka_unit_test(forcing_a_tape_rebuilds_the_policy_s_memory),
        cmocka_unit_test(packed_actions_must_be_just_what_the_replay_claims),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
