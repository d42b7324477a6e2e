// What people see and hear of particular games between their steps.
#include "sim/core/cues.h"
#include "sim/core/playback.h"
#include "sim/core/registry.h"
#include "sim/machine/roll.h"
#include "sim/paddles/charset.h"
#include "sim/slots/reels.h"
#include "sim/slots/roll.h"
#include "sim/transfer/duel.h"
#include "sim/views/ladder.h"
#include "sim/views/pong.h"
#include "tests/support/test.h"

static pf_playback playback;
static pf_picture picture;

static const pf_game *game_named(const char *name) {
    const pf_game *game = NULL;
    assert_ok(pf_registry_find(name, 0, &game, &test_error));
    return game;
}

// Queues an episode that `policy` plays in seat 0, or the default policy, with `seat` listening.
static void queue(const char *name, const char *policy, uint64_t seed, uint32_t ticks, int seat) {
    pf_setup setup;
    pf_tape tape = {0};
    assert_ok(pf_setup_init(&setup, game_named(name), NULL, &test_error));
    setup.max_steps = ticks;
    for (int each = 0; each < setup.terms.seats; each++)
        assert_ok(pf_setup_seat(&setup, each, each ? NULL : policy, &test_error));
    assert_ok(pf_setup_prepare(&setup, &test_error));
    pf_episode *episode = pf_episode_alloc(&setup);
    pf_episode_start(&setup, episode, seed);
    pf_playback_start(&playback, &setup, episode, seat);
    pf_episode_advance(&setup, episode, &tape);
    assert_ok(pf_playback_add(&playback, &tape, 0, &test_error));
    pf_buffer_free(&tape.bytes);
    free(episode);
    pf_setup_release(&setup);
}

static bool sounds(const char *name) {
    for (size_t i = 0; i < picture.game.cue_count; i++)
        if (strcmp(picture.game.cues[i].name, name) == 0)
            return picture.cues >> i & 1;
    fail_msg("%s has no cue %s", picture.game.name, name);
    return false;
}

// How often a cue sounds in what is queued.
static int count(const char *name) {
    int times = 0;
    while (pf_playback_next(&playback, &picture))
        times += sounds(name);
    return times;
}

static const uint8_t *reels_of(const char *name, const pf_reels_pose *shown) {
    return *name == 's' ? shown->slots.reels : *name == 'd' ? shown->dare.reels : shown->take.reels;
}

TEST(reels_roll_on_from_where_they_stood_and_stop_from_left_to_right) {
    static const char *const names[] = {"slots", "double-dare"};
    const pf_reels_pose *shown = (const void *)picture.view;
    for (size_t i = 0; i < PF_COUNT(names); i++) {
        queue(names[i], NULL, 3, 60, 0);
        pf_roll last = {0};
        int spins = 0, stops = 0;
        while (pf_playback_next(&playback, &picture)) {
            if (!picture.pose) {
                if (spins)
                    assert_memory_equal(last.symbols, reels_of(names[i], shown), PF_REELS);
                assert_int_equal(last.turning, 0);
                continue;
            }
            const pf_roll *roll = &shown->roll;
            if (sounds("pull")) {
                assert_memory_equal(roll->symbols, reels_of(names[i], shown), PF_REELS);
                assert_int_equal(roll->turning, 7);
                spins++;
            } else {
                bool stopped = sounds("reel_stops");
                assert_int_equal(roll->turning, last.turning & (last.turning - stopped));
                stops += stopped;
                for (int reel = 0; reel < PF_REELS; reel++)
                    assert_int_equal(roll->symbols[reel] * PF_ROLL_FRAMES + roll->past[reel],
                                     (last.symbols[reel] * PF_ROLL_FRAMES + last.past[reel] +
                                      (last.turning >> reel & 1)) %
                                         (PF_SYMBOLS * PF_ROLL_FRAMES));
            }
            last = *roll;
        }
        assert_true(spins > 40);
        assert_int_equal(stops, PF_REELS * spins);
    }
}

TEST(a_spin_is_the_same_whatever_the_covered_reel_hides) {
    const pf_game *game = game_named("take-it");
    pf_options options = pf_options_default(game->options);
    uint64_t known[PF_REEL_PLACES * PF_SYMBOLS * PF_SYMBOLS] = {0};
    pf_setup setup;
    assert_ok(pf_setup_init(&setup, game, &options, &test_error));
    assert_ok(pf_setup_prepare(&setup, &test_error));
    pf_episode *episode = pf_episode_alloc(&setup);
    const pf_take_view *view = (const void *)episode->data;
    int repeats = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        pf_tape tape = {0};
        pf_episode_start(&setup, episode, seed);
        pf_playback_start(&playback, &setup, episode, 0);
        pf_episode_tick(&setup, episode, (uint16_t[PF_MAX_SEATS]){0}, &tape);
        assert_ok(pf_playback_add(&playback, &tape, 0, &test_error));
        pf_hasher hasher;
        pf_hasher_start(&hasher);
        while (pf_playback_next(&playback, &picture)) {
            pf_hasher_add_array(&hasher, picture.view, picture.game.view_size, 1);
            PF_HASH(&hasher, picture.cues);
            PF_HASH(&hasher, picture.hold_ms);
        }
        uint64_t *same =
            &known[pf_reels_place(view->before) * 16 + view->reels[0] * 4U + view->reels[2]];
        if (*same)
            assert_int_equal(*same, pf_hasher_finish(&hasher));
        repeats += *same != 0;
        *same = pf_hasher_finish(&hasher);
        pf_buffer_free(&tape.bytes);
    }
    assert_true(repeats > 300);
    free(episode);
    pf_setup_release(&setup);
}

TEST(a_machines_reels_stop_on_the_view_before_any_of_the_win_is_shown) {
    const pf_machine_pose *shown = (const void *)picture.view;
    queue("machine", NULL, 1, 100, 0);
    pf_machine_view spun = {0}, counted = {0};
    int stops = 0, coins = 0;
    while (pf_playback_next(&playback, &picture)) {
        if (picture.pose && shown->spinning) {
            assert_int_equal(shown->view.win, 0);
            stops += sounds("reel_stops");
            counted = spun = shown->view;
            continue;
        }
        assert_memory_equal(shown->view.windows, spun.windows, sizeof spun.windows);
        assert_int_equal(shown->view.pot, spun.pot + shown->view.win);
        assert_true(shown->view.win >= counted.win);
        counted = shown->view;
        coins += sounds("coin");
    }
    assert_int_equal(stops, (int)picture.ticks * pf_machine_design(&spun.rules)->reel_count);
    assert_true(coins > 0);
}

TEST(each_board_of_a_ladder_is_shown_with_its_verdict) {
    const pf_duel *duel = (const void *)picture.view;
    int verdicts[PF_NOBODY + 1] = {0};
    for (uint64_t seed = 0; seed < 12; seed++) {
        queue("ladder", seed % 2 ? "random" : NULL, seed, 100000, 0);
        uint32_t boards = 0;
        while (pf_playback_next(&playback, &picture)) {
            if (!picture.pose || duel->phase != PF_PHASE_OVER)
                continue;
            assert_int_equal(duel->boards, ++boards);
            assert_int_equal(duel->winner, pf_duel_leader(duel));
            assert_true(sounds((const char *[]){"win", "lose", "deadlock"}[duel->winner]));
            verdicts[duel->winner]++;
        }
        assert_int_equal(boards, duel->boards);
    }
    assert_true(verdicts[PF_PLAYER] && verdicts[PF_ROBOT] && verdicts[PF_NOBODY]);
}

TEST(one_seats_win_is_the_others_loss) {
    static const char *const names[] = {"transfer", "double-dare", "take-it", "pong"};
    for (size_t i = 0; i < PF_COUNT(names); i++) {
        int heard[2][2];
        for (int seat = 0; seat < 2; seat++) {
            for (int lost = 0; lost < 2; lost++) {
                queue(names[i], "random", 2, 20000, seat);
                heard[seat][lost] = count(lost ? "lose" : "win");
            }
        }
        assert_int_equal(heard[0][0] + heard[0][1], 1);
        assert_int_equal(heard[0][0], heard[1][1]);
        assert_int_equal(heard[0][1], heard[1][0]);
    }
}

TEST(cues_are_heard_as_often_as_their_causes) {
    queue("pong", "vic", 1, 2000, 0);
    int hits = count("hit");
    const pf_pong_view *pong = (const void *)picture.view;
    assert_true(hits > 10);
    assert_int_equal(hits, pong->hits[0] + pong->hits[1]);

    queue("slots", NULL, 1, 200, 0);
    int pays = count("pay");
    const pf_slots_view *slots = (const void *)picture.view;
    assert_true(slots->jackpots > 0);
    assert_int_equal(pays, slots->hits - slots->jackpots);

    queue("transfer", "c64", 1, 90, 1);
    int shots = count("shot");
    const pf_duel *duel = (const void *)picture.view;
    assert_true(shots > 0);
    assert_int_equal(shots, duel->full_shots[1] - duel->shots[1]);
}

TEST(a_game_that_lists_no_cues_is_heard_by_its_score_and_lives) {
    pf_game plain = *game_named("breakout");
    plain.cue_count = 0;
    queue("breakout", "random", 1, 20000, 0);
    assert_true(pf_playback_next(&playback, &picture));
    int lives_lost = 0, rises = 0;
    for (pf_picture before = picture; pf_playback_next(&playback, &picture); before = picture) {
        const char *names[PF_MAX_CUES];
        for (size_t i = pf_cue_names_between(&plain, before.view, picture.view, 0, names); i--;) {
            lives_lost += strcmp(names[i], "life_lost") == 0;
            rises += strcmp(names[i], "score_rises") == 0;
        }
    }
    assert_int_equal(lives_lost, 5);
    assert_true(rises > 0);
}

TEST(the_knob_keeps_pongs_bat_under_the_pointer) {
    const pf_knob_control *knob = game_named("pong")->knobs;
    for (int y = knob->from_px; y <= knob->to_px; y++) {
        int travel = knob->to_px - knob->from_px;
        int position = ((y - knob->from_px) * (knob->positions - 1) + travel / 2) / travel;
        pf_pong_view pong = {0};
        pf_paddle_act(&pong.paddles[0], PF_PONG_SCALE, (unsigned)(knob->action + position));
        int top = PF_PAPER_TOP + pf_pong_bat_row(&pong, 0) * PF_CHARACTER_HEIGHT;
        assert_in_range(y, top - 2, top + PF_CHARACTER_HEIGHT + 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reels_roll_on_from_where_they_stood_and_stop_from_left_to_right),
        cmocka_unit_test(a_spin_is_the_same_whatever_the_covered_reel_hides),
        cmocka_unit_test(a_machines_reels_stop_on_the_view_before_any_of_the_win_is_shown),
        cmocka_unit_test(each_board_of_a_ladder_is_shown_with_its_verdict),
        cmocka_unit_test(one_seats_win_is_the_others_loss),
        cmocka_unit_test(cues_are_heard_as_often_as_their_causes),
        cmocka_unit_test(a_game_that_lists_no_cues_is_heard_by_its_score_and_lives),
        cmocka_unit_test(the_knob_keeps_pongs_bat_under_the_pointer),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    pf_playback_free(&playback);
    return failed;
}
