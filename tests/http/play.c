// Playing in the page, with a real browser's keys, mouse and fingers.
#include <stdio.h>
#include <unistd.h>

#include "tests/http/browser.h"
#include "tests/records/shell.h"

enum { DESKTOP = 1200, PHONE = 360, PATIENCE_MS = 30000, POLL_MS = 10 };

#define STEP "$('.cabinet canvas').dataset.step"
#define STATUS "$$('.status')"
#define PLAY_TEST(name) cmocka_unit_test_setup_teardown(name, start_public, leave)

static test_word env; // of the game on the page

static int start_public(__attribute__((unused)) void **state) {
    serve(FLAGS("--public"));
    return 0;
}

static int leave(void **state) {
    browser_leave();
    return visitor_finish(state);
}

static void claim(const char *name) {
    browser_click("#name", 0.5);
    browser_type(name);
    browser_press("Enter");
    browser_await(name, "$$('.identity .name')");
}

static void await_game(void) {
    browser_await("true", STEP " >= 0 && document.activeElement === $('.cabinet canvas')");
    snprintf(env.text, sizeof env.text, "%s",
             browser_eval("JSON.parse(sessionStorage['playfield match ' +"
                          " location.hash.match(/play.([^?]*)/)[1]]).env"));
}

static void begin(const char *game, const char *way) {
    char address[160];
    snprintf(address, sizeof address, "#/play/%s", game);
    browser_go(address);
    browser_click(way, 0.5);
    await_game();
}

// A part of the game's state as the daemon has it, in JSON.
static test_word state_at(const char *path) {
    pf_buffer text = {0};
    test_word value;
    const cJSON *view = ask(&client, "env.observe", "{'env':'%s','observe':'state'}", env.text);
    const cJSON *found = json_at(json_at(view, "seats.0.obs.state"), path);
    if (found)
        add_json(&text, found);
    snprintf(value.text, sizeof value.text, "%s", pf_buffer_text(&text));
    pf_buffer_free(&text);
    return value;
}

static void await_state(const char *path, const char *wanted) {
    for (int waited_ms = 0; strcmp(state_at(path).text, wanted) != 0; waited_ms += POLL_MS) {
        assert_that(waited_ms < PATIENCE_MS, "%s stays %s, not %s", path, state_at(path).text,
                    wanted);
        usleep(POLL_MS * 1000);
    }
}

// Plays a move in a game of turns, and skips its animation.
static void move(const char *key) {
    browser_await("true", "/move$/.test(" STATUS ") && !/friend/.test(" STATUS ")");
    test_word before;
    snprintf(before.text, sizeof before.text, "%s", browser_eval(STEP));
    browser_press(key);
    browser_await("true", STEP " > %s", before.text);
    browser_press("Escape");
}

TEST(a_visitor_claims_a_name_and_enters_the_table_with_the_keyboard_alone) {
    browser_open(DESKTOP, "#/play");
    browser_shoot("games");
    for (int i = 0; i < 3; i++)
        browser_press("Tab");
    browser_press("Enter");
    browser_await("Vegas Slots", "$$('h1')");
    browser_await("true", "$('.about img').naturalWidth > 0");
    browser_shoot("lobby");
    browser_press("Tab");
    browser_press("Tab");
    browser_press("Tab");
    browser_type("<b>Zoë</b>");
    browser_press("Enter");
    browser_await("ranked", "document.activeElement.id");
    browser_press("Enter");
    await_game();
    browser_await("Your move", STATUS);
    browser_press(" ");
    browser_await("…", STATUS);
    browser_shoot("spinning");
    browser_await("Your move", STATUS);
    browser_await_screen(env);
    browser_press("s");
    browser_await("<b>Zoë</b>", "$$('.result .own .name')");
    assert_contains(browser_eval("$$('.place')"), "number 1 on the ranked table");
    assert_contains(browser_eval("$('.result input').value"), "/#/replays/1");
    browser_shoot("result");
    assert_true(bool_at(ask(&client, "replay.verify", "{'id':1}"), "valid"));
    browser_click(".place a", 0.5);
    browser_await("<b>Zoë</b>", "$$('#all_time .own .name')");
    browser_shoot("scores");
    assert_string_equal(browser_eval("performance.getEntriesByType('resource')"
                                     ".filter(({name}) => !name.startsWith(location.origin))"),
                        "");
}

TEST(every_game_and_a_plugin_answer_their_keys) {
    static const struct {
        const char *game, *keys[3], *path, *wanted;
    } plays[] = {
        {"transfer", {"ArrowRight"}, "you.side", "\"right\""},
        {"ladder", {"s"}, "cursor", NULL},
        {"slots", {" "}, "pulls", "1"},
        {"double-dare", {" "}, "last", NULL},
        {"take-it", {"p"}, "pulled", "true"},
        {"machine", {"3"}, "bet", "3"},
        {"pong", {"ArrowUp"}, "bats.0", NULL},
        {"breakout", {"a"}, "bat.column", NULL},
        {"paddle-demo", {" "}, "ball.colour", NULL},
        {"defender", {"ArrowUp", "d", " "}, "ship.held", "[\"up\",\"thrust\",\"fire\"]"},
        {"uridium", {" "}, "phase", NULL},
        {"catch", {"ArrowLeft"}, "basket", "0"},
    };
    assert_ok(launch_prepare(&served, &test_error));
    shell_in(served.folder, 0, "playfield new game catch && make -C catch");
    char plugin[128];
    snprintf(plugin, sizeof plugin, "%s/catch/catch.so", served.folder);
    serve(FLAGS("--plugin", plugin));
    browser_open(DESKTOP, "#/play");
    assert_int_equal(
        strtol(browser_eval("document.querySelectorAll('.card .main').length"), NULL, 10),
        PF_COUNT(plays));
    for (size_t i = 0; i < PF_COUNT(plays); i++) {
        begin(plays[i].game, "#practice");
        test_word before = state_at(plays[i].path);
        for (size_t k = 0; k < 3 && plays[i].keys[k]; k++)
            browser_key(plays[i].keys[k], true);
        for (int waited_ms = 0; strcmp(state_at(plays[i].path).text, before.text) == 0;
             waited_ms += POLL_MS) {
            assert_that(waited_ms < PATIENCE_MS, "%s ignores its keys", plays[i].game);
            usleep(POLL_MS * 1000);
        }
        if (plays[i].wanted)
            await_state(plays[i].path, plays[i].wanted);
        for (size_t k = 0; k < 3 && plays[i].keys[k]; k++)
            browser_key(plays[i].keys[k], false);
        browser_press("Escape"); // which pauses, or skips
        browser_await("true", "/Paused|Your move/.test(" STATUS ")");
        browser_await_screen(env);
        browser_shoot(plays[i].game);
    }
}

TEST(the_mouse_is_the_paddle_and_a_real_time_game_has_its_own_table) {
    browser_open(DESKTOP, "#/play/pong");
    claim("ann");
    browser_click(".lobby > :last-child summary", 0.1);
    browser_eval("$('.options input').value = 1");
    browser_shoot("options");
    browser_eval("window.former = $('.lobby')");
    browser_click(".options button", 0.5);
    browser_await("true", "/options/.test(location.hash) && !former.isConnected");
    browser_click("#ranked", 0.5);
    await_game();
    assert_string_equal(browser_eval("$('.tools button').hidden"), "true");
    browser_point((browser_place){"canvas", 0.5, 1});
    await_state("paddles.0.knob", "160");
    browser_point((browser_place){"canvas", 0.5, (53 + 45) / 256.0});
    await_state("paddles.0.knob", "112");
    browser_point((browser_place){"canvas", 0.5, 0});
    await_state("paddles.0.knob", "96");
    browser_click("canvas", 0.5);
    browser_point((browser_place){"canvas", 0.5, 0});
    browser_await("ann", "$$('.result .own .name')");
    assert_true(bool_at(ask(&client, "score.tables", "{}"), "tables.0.realtime"));
    assert_true(bool_at(ask(&client, "replay.verify", "{'id':1}"), "valid"));
    browser_click(".place a", 0.5);
    browser_await("ann", "$$('#all_time .own .name')");
}

TEST(fingers_work_the_paddle_the_cross_and_the_buttons) {
    browser_open(PHONE, "#/play");
    browser_shoot("games");
    browser_go("#/play/defender");
    browser_shoot("lobby");
    browser_click("#practice", 0.5);
    await_game();
    browser_touch((browser_place[]){{".cross", 0.9, 0.1}, {".rounds span", 0.5, 0.5}}, 2);
    await_state("ship.held", "[\"up\",\"thrust\",\"fire\"]");
    browser_shoot("defender");
    browser_touch(NULL, 0);
    await_state("ship.held", "[]");
    assert_string_equal(browser_eval("document.documentElement.scrollWidth"), "360");
    begin("breakout", "#practice");
    browser_touch(&(browser_place){"canvas", 0.99, 0.5}, 1);
    await_state("paddles.0.knob", "160");
    await_state("serving", "false");
    browser_touch(NULL, 0);
    browser_shoot("breakout");
    browser_go("#/play/slots");
    claim("ann");
    browser_click("#daily", 0.5);
    await_game();
    browser_await("Your move", STATUS);
    browser_shoot("slots");
    browser_touch(&(browser_place){".moves button:last-child", 0.5, 0.5}, 1);
    browser_touch(NULL, 0);
    browser_await("true", "/number 1 on the daily table/.test($$('.place'))");
    assert_string_equal(browser_eval("$('.result .watch')"), "null");
    browser_shoot("result");
    browser_click("aside > .actions button:last-child", 0.5);
    browser_click("#daily", 0.5);
    browser_await("true", "/one try|has had/.test($$('.problem'))");
}

TEST(two_pages_duel_by_invite_and_play_again) {
    browser_open(DESKTOP, "#/play/double-dare?options={%22target%22:1}");
    claim("ann");
    browser_click("#invite", 0.5);
    browser_await("Waiting for your friend", STATUS);
    browser_shoot("invite");
    test_word link;
    snprintf(link.text, sizeof link.text, "%s",
             browser_eval("new URL($('.invite input').value).hash"));
    browser_turn_to(1);
    browser_open(PHONE, link.text);
    claim("<i>bob</i>");
    browser_shoot("join");
    browser_click("#join", 0.5);
    browser_await("Your friend's move", STATUS);
    for (int window = 0, ended = 0, turns = 0; ended < 2; window = !window, turns++) {
        assert_true(turns < 2000);
        browser_turn_to(window);
        browser_press("Escape");
        browser_await("true", STATUS " !== '…'");
        ended = strcmp(browser_eval("/You (win|lose)|draw/.test(" STATUS ")"), "true") == 0
                    ? ended + 1
                    : 0;
        if (strcmp(browser_eval(STATUS), "Your move") == 0)
            move(strcmp(browser_eval("/points: 0/.test($$('details pre'))"), "true") == 0 ? "p"
                                                                                          : "t");
    }
    const cJSON *replay = ask(&client, "replay.get", "{'id':1}");
    assert_string_equal(text_at(replay, "players.1"), "<i>bob</i>");
    for (int window = 0; window < 2; window++) {
        browser_turn_to(window);
        assert_string_equal(browser_eval("$$('.scoreboard .name')"), "ann|<i>bob</i>");
        browser_shoot("duel");
        browser_click("aside .main", 0.5);
    }
    browser_await("Your friend's move", STATUS);
    browser_click("aside > .actions button:last-child", 0.5);
    browser_turn_to(0);
    browser_await("true", "/left/.test(" STATUS ")");
}

TEST(two_people_share_a_keyboard_whose_keys_they_change) {
    browser_open(DESKTOP, "");
    begin("pong", "#together");
    browser_click("#key-0-1", 0.1);
    browser_press("q");
    assert_string_equal(browser_eval("$$('#key-0-1 kbd')"), "q");
    browser_eval("$('canvas').focus()");
    browser_press("w");
    browser_press("q");
    browser_press("ArrowDown");
    await_state("bats", "[12,14]");
    browser_shoot("together");
}

TEST(a_gamepad_sound_and_the_full_screen) {
    browser_open(DESKTOP, "");
    browser_eval("(window.pad = {axes: [0, 0], buttons: Array.from({length: 16}, () => ({}))},"
                 " navigator.getGamepads = () => [null, pad], window.notes = 0,"
                 " ((start) => OscillatorNode.prototype.start = function (when) {"
                 "   notes++; start.call(this, when); })(OscillatorNode.prototype.start))");
    begin("defender", "#practice");
    browser_eval("(pad.axes[1] = 1, pad.buttons[0].pressed = true)");
    await_state("ship.held", "[\"down\",\"fire\"]");
    browser_await("true", "notes > 0");
    browser_click(".tools button:nth-child(2)", 0.5);
    browser_await("Pause|Unmute|Full screen", "$$('.tools button')");
    browser_eval(
        "(await new Promise((done) => setTimeout(done, 100)), notes = 0, window.from = +" STEP ")");
    browser_await("true", STEP " > from + 25");
    assert_string_equal(browser_eval("notes"), "0");
    browser_eval("pad.buttons[9].pressed = true");
    browser_await("Paused", STATUS);
    browser_click(".tools button:last-child", 0.5);
    browser_await("960x768", "`${$('canvas').offsetWidth}x${$('canvas').offsetHeight}`");
    browser_shoot("full-screen");
}

TEST(a_ranked_game_outlives_a_dropped_line_a_reload_and_a_restart) {
    assert_ok(launch_prepare(&served, &test_error));
    serve(FLAGS("--db", served.db));
    browser_open(DESKTOP, "#/play/slots");
    claim("ann");
    browser_click("#ranked", 0.5);
    await_game();
    move(" ");
    ask(&client, "admin.disconnect", "{'client':'token ann'}");
    await_count(&client, "connections", 2);
    browser_await("", "$$('.problem')");
    move(" ");
    browser_eval("($('canvas').remove(), location.reload())");
    await_game();
    move(" ");
    char port[16];
    snprintf(port, sizeof port, "%d", served.http_port);
    pf_remote_close(&client);
    daemon_stop(&served);
    browser_await("true", "/connection is lost/.test($$('.problem'))");
    browser_shoot("lost");
    browser_press(" ");
    browser_press("Escape");
    assert_contains(browser_eval("$$('.problem')"), "connection is lost");
    serve(FLAGS("--db", served.db, "--http-port", port));
    browser_await("", "$$('.problem')");
    browser_await_screen(env);
    browser_press("s");
    browser_await("ann", "$$('.result .own .name')");
    assert_int_equal(int_at(ask(&client, "replay.get", "{'id':1}"), "ticks"), 4);
}

TEST(a_leagues_network_can_be_challenged) {
    serve(NULL);
    test_word policy = put_network("take-it", 1, 1);
    ask(&client, "league.submit", "{'game':'take-it','policy':'%s','player':'<i>net</i>'}",
        policy.text);
    browser_open(DESKTOP, "#/play/take-it");
    assert_contains(browser_eval("$$('#opponent option')"), "<i>net</i>'s network");
    browser_go("#/leagues/take-it");
    browser_click("td.end a[href*=net]", 0.5);
    browser_click("#practice", 0.5);
    await_game();
    assert_contains(text_at(ask(&client, "env.list", "{}"), "envs.0.players.1.policy"),
                    policy.text);
}

TEST(the_page_gives_programmers_an_agent_that_runs) {
    browser_open(DESKTOP, "#/connect");
    browser_shoot("connect");
    const char *listing = browser_eval("$$('.listing')");
    daemon_write_file(&served, "agent.py", listing, strlen(listing));
    assert_contains(shell_in(served.folder, 0, "python3 agent.py").out, "replay 1");
}

TEST(a_read_only_page_offers_no_play_and_gives_the_public_address) {
    serve(FLAGS("--no-http-play", "--public-address", "tls://games.example.org:7"));
    browser_open(PHONE, "");
    assert_string_equal(browser_eval("$('main [href^=\"#/play\"]')"), "null");
    browser_go("#/connect");
    assert_contains(browser_eval("$$('.listing')"), "(\"games.example.org\", 7)");
    assert_contains(browser_eval("$$('.listing')"), "wrap_socket");
    browser_shoot("connect");
    browser_go("#/play/pong");
    assert_contains(browser_eval("$$('.problem')"), "read-only");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_visitor_claims_a_name_and_enters_the_table_with_the_keyboard_alone),
        cmocka_unit_test_teardown(every_game_and_a_plugin_answer_their_keys, leave),
        PLAY_TEST(the_mouse_is_the_paddle_and_a_real_time_game_has_its_own_table),
        PLAY_TEST(fingers_work_the_paddle_the_cross_and_the_buttons),
        PLAY_TEST(two_pages_duel_by_invite_and_play_again),
        PLAY_TEST(two_people_share_a_keyboard_whose_keys_they_change),
        PLAY_TEST(a_gamepad_sound_and_the_full_screen),
        cmocka_unit_test_teardown(a_ranked_game_outlives_a_dropped_line_a_reload_and_a_restart,
                                  leave),
        cmocka_unit_test_teardown(a_leagues_network_can_be_challenged, leave),
        PLAY_TEST(the_page_gives_programmers_an_agent_that_runs),
        cmocka_unit_test_teardown(a_read_only_page_offers_no_play_and_gives_the_public_address,
                                  leave),
    };
    return cmocka_run_group_tests(tests, browser_start, browser_finish);
}
