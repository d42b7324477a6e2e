// What people play by: env.show, env.hold and env.pause.
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "proto/base64.h"
#include "sim/amiga/renderer.h"
#include "sim/core/registry.h"
#include "tests/server/fixture.h"

static uint8_t screen[PF_RGB_BYTES];

static test_word start_showing(pf_remote *remote, const cJSON *created) {
    test_word env = word_at(created, "env");
    ask(remote, "env.show", "{'env':'%s','text':true}", env.text);
    memset(screen, 0, sizeof screen);
    return env;
}

// Reads a picture as docs/protocol.md says.
static void redraw(const uint8_t *next, const uint8_t *end) {
    static uint8_t before[PF_RGB_BYTES];
    memcpy(before, screen, sizeof screen);
    const int offsets[] = {0, (int16_t)(next[0] << 8 | next[1]), (int16_t)(next[2] << 8 | next[3]),
                           -320, -1};
    int colours[80] = {0}, count = 0, at = 0;
    for (next += 4; next < end;) {
        int code = *next++, source = code / 32, length = code % 32;
        if (code < 160 && length == 0) {
            length = next[0] << 8 | next[1];
            next += 2;
        }
        for (int i = 0; code < 160 && i < 3 * length; i++, at++)
            screen[at] = (source < 3 ? before : screen)[at + 3 * offsets[source]];
        if (code < 160)
            continue;
        int colour = code < 240 ? colours[code - 160] : (code - 240) << 8 | *next++;
        if (code >= 240 && count < 80)
            colours[count++] = colour;
        for (int shift = 8; shift >= 0; shift -= 4)
            screen[at++] = (uint8_t)((colour >> shift & 15) * 17);
    }
    assert_int_equal(at, sizeof screen);
}

// Waits for a picture, and draws it on `screen`. No other call may pass over one meanwhile.
static const cJSON *next_picture(pf_remote *remote) {
    const cJSON *picture = next_notification(remote, "env.picture");
    redraw((uint8_t *)remote->raw.data, (uint8_t *)remote->raw.data + remote->raw.size);
    return picture;
}

static const cJSON *next_present(pf_remote *remote) {
    for (;;) {
        const cJSON *now = json_at(next_picture(remote), "now");
        if (now)
            return now;
    }
}

static void assert_screen_is_rendered(test_word env) {
    pf_remote other = daemon_connect(&served);
    pf_buffer rgb = {0};
    const cJSON *drawn = ask(&other, "env.render", "{'env':'%s','format':'rgb'}", env.text);
    assert_ok(pf_base64_read(text_at(drawn, "data"), "data", &rgb, &test_error));
    assert_memory_equal(rgb.data, screen, sizeof screen);
    pf_buffer_free(&rgb);
    pf_remote_close(&other);
}

TEST(every_games_pictures_add_up_to_its_screen) {
    for (size_t i = 0; i < pf_registry_count(); i++) {
        const pf_game *game = pf_registry_at(i);
        test_word env =
            start_showing(&client, ask(&client, "env.create",
                                       "{'game':'%s','seed':1,'record':false}", game->name));
        next_present(&client);
        for (int step = 0; step < 40; step++) {
            int action = game->ticks_per_second ? step / 4 % game->minimal_actions : 0;
            ask_later(&client, "env.step", "{'env':'%s','action':%d}", env.text, action);
            if (view_is_over(next_present(&client)))
                break;
        }
        assert_screen_is_rendered(env);
        ask_later(&client, "env.close", "{'env':'%s'}", env.text);
        next_notification(&client, "env.closed");
    }
}

TEST(reels_spin_and_sound_before_the_present_is_told) {
    test_word env = start_showing(
        &client, ask(&client, "env.create", "{'game':'slots','ranked':true,'player':'ann'}"));
    next_present(&client);
    ask_later(&client, "env.step", "{'env':'%s','action':'pull'}", env.text);
    int pictures = 1, cues = 0;
    for (const cJSON *picture; !json_at(picture = next_picture(&client), "now"); pictures++)
        cues += cJSON_GetArraySize(json_at(picture, "cues"));
    assert_true(pictures > 10 && cues >= 3);
    assert_screen_is_rendered(env);

    ask_later(&client, "env.step", "{'env':'%s','action':'pull'}", env.text);
    ask_later(&client, "env.step", "{'env':'%s','action':'stop'}", env.text);
    ask_later(&client, "env.show", "{'env':'%s'}", env.text); // which skips
    const cJSON *now;
    while (!view_is_over(now = next_present(&client)))
        continue;
    assert_string_equal(text_at(now, "board"), "ranked");
    assert_screen_is_rendered(env);
}

static int64_t bat_of(test_word env, int seat) {
    char path[48];
    snprintf(path, sizeof path, "seats.0.obs.state.bats.%d", seat);
    return int_at(ask(&client, "env.observe", "{'env':'%s'}", env.text), path);
}

static void await_step(test_word env, int64_t step) {
    while (int_at(ask(&client, "env.observe", "{'env':'%s'}", env.text), "step") < step)
        usleep(5000);
}

TEST(a_tap_plays_for_one_tick_and_a_held_action_for_all) {
    test_word env = word_at(
        ask(&client, "env.create", "{'game':'pong','realtime':true,'seats':['me','me']}"), "env");
    ask(&client, "env.pause", "{'env':'%s'}", env.text);
    int64_t step = int_at(ask(&client, "env.observe", "{'env':'%s'}", env.text), "step");
    int64_t left = bat_of(env, 0), right = bat_of(env, 1);
    for (int i = 0; i < 2; i++)
        ask(&client, "env.hold", "{'env':'%s','action':'noop','tap':'up'}", env.text);
    ask(&client, "env.hold", "{'env':'%s','action':'down','seat':1}", env.text);
    ask(&client, "env.pause", "{'env':'%s','paused':false}", env.text);
    await_step(env, step + 4);
    assert_int_equal(bat_of(env, 0), left - 2);
    assert_true(bat_of(env, 1) >= right + 4);
}

TEST(a_paused_game_leaves_the_real_time_table) {
    for (int paused = 0; paused < 2; paused++) {
        test_word env = start_showing(
            &client, ask(&client, "env.create",
                         "{'game':'defender','realtime':true,'player':'ann','max_steps':20}"));
        if (paused) {
            ask_later(&client, "env.pause", "{'env':'%s'}", env.text);
            while (!bool_at(next_present(&client), "paused"))
                continue;
            ask_later(&client, "env.pause", "{'env':'%s','paused':false}", env.text);
        }
        while (!view_is_over(next_present(&client)))
            continue;
    }
    const cJSON *tables = ask(&client, "score.tables", "{}");
    assert_true(bool_at(tables, "tables.0.realtime"));
    assert_false(bool_at(tables, "tables.1.realtime"));
}

TEST(a_lost_connection_pauses_a_game_unless_it_is_ranked) {
    for (int ranked = 0; ranked < 2; ranked++) {
        pf_remote lost = daemon_connect(&served);
        test_word env = start_showing(
            &lost, ask(&lost, "env.create",
                       "{'game':'uridium','realtime':true,'ranked':%s,'player':'ann'}",
                       ranked ? "true" : "false"));
        pf_remote_close(&lost);
        await_count(&client, "connections", 1);
        ask(&client, "env.show", "{'env':'%s'}", env.text);
        memset(screen, 0, sizeof screen);
        assert_int_equal(bool_at(next_present(&client), "paused"), !ranked);
        if (ranked)
            ask_refused(&client, PF_REFUSED, "cannot be paused", "env.pause", "{'env':'%s'}",
                        env.text);
        else
            assert_screen_is_rendered(env);
    }
}

TEST(two_people_meet_in_real_time_and_one_leaves) {
    const cJSON *made =
        ask(&client, "env.create", "{'game':'pong','realtime':true,'seats':['me','open']}");
    test_word invite = word_at(made, "invites.1");
    start_showing(&client, made);
    assert_true(bool_at(next_present(&client), "players.1.open"));
    pf_remote guest = daemon_connect(&served);
    test_word env =
        word_at(ask(&guest, "env.join", "{'invite':'%s','player':'bob'}", invite.text), "env");
    assert_string_equal(text_at(next_present(&client), "players.1.player"), "bob");
    ask(&guest, "env.hold", "{'env':'%s','action':'knob_96'}", env.text);
    while (int_at(ask(&guest, "env.observe", "{'env':'%s'}", env.text),
                  "seats.0.obs.state.paddles.1.knob") != 96)
        usleep(5000);
    ask(&guest, "env.close", "{'env':'%s'}", env.text);
    while (!bool_at(next_present(&client), "deserted"))
        continue;
    pf_remote_close(&guest);
}

// The stall outlasts the verdict, so that a tick is overdue before the next picture is.
TEST(no_tick_is_played_during_a_verdict_though_the_daemon_stalls) {
    start_showing(&client, ask(&client, "env.create",
                               "{'game':'transfer','seats':['me','me'],'realtime':true,"
                               "'options':{'choice_steps':24,'play_steps':1}}"));
    const cJSON *picture;
    while (!strstr(text_at(picture = next_picture(&client), "text"), "You drew"))
        continue;
    int64_t verdict_step = int_at(picture, "step");
    kill(served.pid, SIGSTOP);
    usleep(1500 * 1000);
    kill(served.pid, SIGCONT);
    assert_int_equal(int_at(next_present(&client), "step"), verdict_step);
}

TEST(only_its_own_seats_in_real_time_can_be_held) {
    test_word env = word_at(ask(&client, "env.create", "{'game':'pong'}"), "env");
    ask_refused(&client, PF_REFUSED, "env.step", "env.hold", "{'env':'%s','action':0}", env.text);
    env = word_at(ask(&client, "env.create", "{'game':'pong','realtime':true}"), "env");
    ask_refused(&client, PF_REFUSED, "seat 1", "env.hold", "{'env':'%s','action':0,'seat':1}",
                env.text);
    ask_refused(&client, PF_INVALID, "jump", "env.hold", "{'env':'%s','action':0,'tap':'jump'}",
                env.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DAEMON_TEST(every_games_pictures_add_up_to_its_screen),
        DAEMON_TEST(reels_spin_and_sound_before_the_present_is_told),
        DAEMON_TEST(a_tap_plays_for_one_tick_and_a_held_action_for_all),
        DAEMON_TEST(a_paused_game_leaves_the_real_time_table),
        DAEMON_TEST(a_lost_connection_pauses_a_game_unless_it_is_ranked),
        DAEMON_TEST(two_people_meet_in_real_time_and_one_leaves),
        DAEMON_TEST(no_tick_is_played_during_a_verdict_though_the_daemon_stalls),
        DAEMON_TEST(only_its_own_seats_in_real_time_can_be_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
