// Every game's playback follows its episode, and its description is enough to play and hear it.
#include <cjson/cJSON.h>

#include "sim/core/cues.h"
#include "sim/core/describe.h"
#include "sim/core/playback.h"
#include "tests/games/each.h"

enum { TICKS = 260 }; // enough for a whole duel

static pf_playback playback;
static pf_picture picture;

// Plays a whole episode, and queues it.
static pf_episode *record(const pf_setup *setup, uint64_t seed, pf_tape *tape) {
    pf_episode *episode = pf_episode_alloc(setup);
    pf_episode_start(setup, episode, seed);
    pf_playback_start(&playback, setup, episode, 0);
    assert_false(pf_playback_busy(&playback));
    pf_episode_advance(setup, episode, tape);
    assert_ok(pf_playback_add(&playback, tape, 0, &test_error));
    return episode;
}

GAME_CHECK(each_tick_ends_in_its_view_and_has_sounded_its_cues) {
    for (uint64_t round = 0; round < 4; round++) {
        pf_setup setup = each_setup(game, round, TICKS, "random");
        pf_tape tape = {0};
        pf_episode *episode = record(&setup, round, &tape), *before = pf_episode_alloc(&setup);
        uint64_t views_ms = 0;
        for (pf_episode_start(&setup, episode, round); !pf_episode_over(episode);) {
            memcpy(before, episode, setup.episode_size);
            pf_episode_tick(&setup, episode, (uint16_t[PF_MAX_SEATS]){0}, NULL);
            pf_cue_set sounded = 0;
            do {
                assert_true(pf_playback_next(&playback, &picture));
                assert_int_equal(picture.ticks, episode->ticks);
                assert_int_equal(picture.movers, before->acting);
                assert_true(picture.hold_ms >= PF_FRAME_MS);
                sounded |= picture.cues;
            } while (picture.pose);
            views_ms += picture.hold_ms;
            assert_memory_equal(picture.view, episode->data, game->view_size);
            assert_int_equal(pf_cues_between(game, before->data, episode->data, 0) & ~sounded, 0);
            assert_int_equal(sounded >> game->cue_count, 0);
        }
        assert_false(pf_playback_next(&playback, &picture));
        if (game->ticks_per_second)
            assert_int_equal(views_ms, episode->ticks * 1000 / (uint32_t)game->ticks_per_second);
        pf_playback_free(&playback);
        pf_buffer_free(&tape.bytes);
        free(episode), free(before);
        pf_setup_release(&setup);
    }
}

GAME_CHECK(skipping_leaves_only_the_last_view) {
    pf_setup setup = each_setup(game, 0, TICKS, game->terms.policy);
    pf_tape tape = {0};
    pf_episode *episode = record(&setup, 5, &tape);
    assert_true(pf_playback_next(&playback, &picture));
    pf_playback_skip(&playback);
    assert_true(pf_playback_next(&playback, &picture));
    assert_false(picture.pose);
    assert_memory_equal(picture.view, episode->data, game->view_size);
    pf_playback_skip(&playback);
    assert_false(pf_playback_busy(&playback));
    pf_playback_free(&playback);
    pf_buffer_free(&tape.bytes);
    free(episode);
    pf_setup_release(&setup);
}

GAME_CHECK(ticks_may_be_queued_while_others_wait) {
    pf_setup setup = each_setup(game, 0, 30, NULL);
    pf_episode *episode = pf_episode_alloc(&setup);
    pf_tape tape = {0};
    pf_episode_start(&setup, episode, 9);
    pf_playback_start(&playback, &setup, episode, 0);
    uint32_t views = 0;
    while (!pf_episode_over(episode)) {
        uint32_t from = episode->ticks;
        pf_episode_step(&setup, episode, (uint16_t[PF_MAX_SEATS]){0}, &tape);
        assert_ok(pf_playback_add(&playback, &tape, from, &test_error));
        for (uint32_t left = from % 3; left && pf_playback_next(&playback, &picture); left--)
            views += !picture.pose;
    }
    while (pf_playback_next(&playback, &picture))
        views += !picture.pose;
    assert_int_equal(views, episode->ticks);
    assert_memory_equal(picture.view, episode->data, game->view_size);
    pf_playback_free(&playback);
    pf_buffer_free(&tape.bytes);
    free(episode);
    pf_setup_release(&setup);
}

static int number(const cJSON *object, const char *name) {
    return cJSON_GetObjectItem(object, name)->valueint;
}

GAME_CHECK(its_description_has_rules_sounds_and_controls_that_fit_together) {
    pf_buffer out = {0};
    pf_json json = {.out = &out};
    pf_json_object(&json, NULL);
    pf_describe_game(game, NULL, &json);
    pf_json_object_end(&json);
    cJSON *read = cJSON_Parse(pf_buffer_text(&out));
    assert_in_range(strlen(cJSON_GetObjectItem(read, "instructions")->valuestring), 100, 420);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(read, "cues")), game->cue_count);

    const cJSON *controls = cJSON_GetObjectItem(read, "controls"), *each, *part;
    uint64_t buttons = 0;
    cJSON_ArrayForEach (each, cJSON_GetObjectItem(controls, "buttons")) {
        assert_true(cJSON_GetArraySize(cJSON_GetObjectItem(each, "keys")) > 0);
        buttons |= UINT64_C(1) << number(each, "action");
    }
    assert_true(buttons != 0);
    cJSON_ArrayForEach (each, cJSON_GetObjectItem(controls, "chords"))
        cJSON_ArrayForEach (part, cJSON_GetObjectItem(each, "parts"))
            assert_true(buttons >> part->valueint & 1);
    cJSON_ArrayForEach (each, cJSON_GetObjectItem(controls, "knobs")) {
        char room[PF_NAME_SIZE];
        int last = number(each, "positions") - 1;
        assert_contains(pf_game_action_name(game, number(each, "action"), room), "knob_96");
        assert_contains(pf_game_action_name(game, number(each, "fire_action") + last, room),
                        "knob_160_fire");
    }
    cJSON_Delete(read);
    pf_buffer_free(&out);
}

int main(void) {
    static const game_check checks[] = {
        CHECK(each_tick_ends_in_its_view_and_has_sounded_its_cues),
        CHECK(skipping_leaves_only_the_last_view),
        CHECK(ticks_may_be_queued_while_others_wait),
        CHECK(its_description_has_rules_sounds_and_controls_that_fit_together),
    };
    return each_game("playback", checks, PF_COUNT(checks));
}
