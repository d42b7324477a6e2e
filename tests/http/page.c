// The web page, as a visitor uses it in a real browser.
#include <stdio.h>

#include "tests/http/browser.h"
#include "tests/records/shell.h"

enum { DESKTOP = 1200, PHONE = 360 };

#define STEP "$('canvas').dataset.step"
#define TOGGLE "$('.toggle').getAttribute('aria-label')"
#define PAGE_TEST(name) cmocka_unit_test_setup_teardown(name, visitor_start, leave)
#define OWN_PAGE_TEST(name) cmocka_unit_test_teardown(name, leave)

static const char *const names[] = {"<b>x</b>", "=1+1", "Zoë 機械"};

static int leave(void **state) {
    browser_leave();
    return visitor_finish(state);
}

// Waits until the viewer has settled at the slider's step, and checks its screen against replay 1.
static int assert_settles(void) {
    browser_await("true", STEP " === $('.bar input').value");
    int step = (int)strtol(browser_eval(STEP), NULL, 10);
    pf_buffer replay = {0};
    add_json(&replay, json_at(ask(&client, "replay.get", "{'id':1}"), "replay"));
    browser_await_screen(word_at(
        ask(&client, "env.import", "{'replay':%s,'step':%d}", pf_buffer_text(&replay), step),
        "env"));
    pf_buffer_free(&replay);
    return step;
}

TEST(an_empty_daemon_says_how_to_begin_and_shows_a_robot) {
    browser_open(DESKTOP, "");
    char line[128];
    snprintf(line, sizeof line, "playfield play defender --ranked --player Ada --connect %s",
             served.address);
    assert_string_equal(
        browser_eval("(getSelection().selectAllChildren($('.command')), getSelection())"), line);
    browser_await("true", STEP " > 5");
    browser_await("320", "$('.card img').naturalWidth");
    play_out("'game':'transfer','ranked':true,'player':'ann'");
    browser_await("ann", "$$('.leaders .name')");
}

TEST(a_live_game_is_watched_to_its_end_and_then_replayed) {
    test_word env = word_at(
        ask(&client, "env.create", "{'game':'pong','max_steps':4,'player':'%s'}", names[0]), "env");
    browser_open(DESKTOP, "#/live");
    assert_string_equal(browser_eval("$$('.card .name')"), names[0]);
    browser_await_screen(env);
    browser_click(".card", 0.5);
    browser_await("0", STEP);
    assert_string_equal(browser_eval("$$('.scoreboard :is(.name, .robot)')"), "<b>x</b>|vic");
    for (int step = 1; step <= 4; step++) {
        ask(&client, "env.step", "{'env':'%s','action':'up'}", env.text);
        browser_await("true", STEP " === '%d'", step);
        browser_await_screen(env);
    }
    browser_await("over", "$$('.bar .badge')");
    browser_click("a[href='#/replays/1']", 0.5);
    browser_await("4 Play", STEP " + ' ' + " TOGGLE);
    await_count(&client, "http_streams", 0);
}

TEST(a_scores_replay_plays_pauses_and_seeks) {
    play_out("'game':'defender','seed':3,'max_steps':1500,'player':'%s'", names[2]);
    int ticks = (int)int_at(get("/api/replays/1"), "ticks");
    browser_open(DESKTOP, "#/scores");
    browser_click("#all_time .watch", 0.5);
    browser_await("true", STEP " > 5");
    assert_string_equal(browser_eval("$$('.scoreboard .name')"), names[2]);
    browser_click(".toggle", 0.5);
    browser_await("Play", TOGGLE);
    assert_settles();

    browser_click(".bar input", 0.75);
    assert_in_range(assert_settles(), ticks * 70 / 100, ticks * 80 / 100);
    browser_click(".bar input", 0.25);
    int step = assert_settles();
    assert_in_range(step, ticks * 20 / 100, ticks * 30 / 100);
    browser_press(",");
    assert_int_equal(assert_settles(), step - 1);
    browser_press("ArrowRight");
    assert_int_equal(assert_settles(), step - 1 + 5 * 50);

    browser_eval("($('select').value = 16, $('select').dispatchEvent(new Event('change')))");
    browser_press(" ");
    browser_await("true", STEP " === '%d' && " TOGGLE " === 'Play'", ticks);
    assert_settles();
    browser_go("#/replays/1?step=77");
    assert_int_equal(assert_settles(), 77);
}

TEST(names_stay_as_typed_in_every_table) {
    for (size_t i = 0; i < PF_COUNT(names); i++) {
        play_out("'game':'paddle-demo','ranked':true,'repeat':100,'player':'%s'", names[i]);
        play_out("'game':'pong','options':{'points':%zu},'player':'%s'", 1 + i / 2, names[i]);
    }
    browser_open(DESKTOP, "#/scores/paddle-demo");
    for (const char *const *period = FLAGS("today", "all_time"); *period; period++)
        assert_string_equal(browser_eval("$$('#%s .name').split('|').sort()", *period),
                            "<b>x</b>,=1+1,Zoë 機械");
    assert_string_equal(browser_eval("$('main b')"), "null");
    browser_click("a[href*='board=open']", 0.5);
    browser_await("true", "$$('.empty').startsWith('The open board is empty')");

    browser_click("a[href='#/scores/pong']", 0.5);
    browser_await("<b>x</b>,=1+1", "$$('#today .name').split('|').sort()");
    browser_click("[aria-label=Table] a:last-child", 0.5);
    browser_await(names[2], "$$('#today .name')");
    browser_click("#today .name", 0.5);
    browser_await("Zoë 機械|Zoë 機械|Zoë 機械", "$$('.name')"); // the heading, and two replays
    browser_go("#/replays?player=%3D1%2B1");
    assert_string_equal(browser_eval("$$('td .name')"), "=1+1|=1+1");
}

TEST(a_job_appears_and_its_report_opens) {
    browser_open(DESKTOP, "#/jobs");
    assert_contains(browser_eval("$$('.empty')"), "No jobs yet");
    ask(&client, "job.submit",
        "{'kind':'odds','game':'transfer','policies':['c64','c64'],'sweep':{},'episodes':100}");
    browser_await("c64 v c64", "$$('td small')");
    browser_click("a[href$=report]", 0.5);
    browser_await("Odds of transfer: c64 v c64", "$$('h1')");
    assert_string_equal(browser_eval("getComputedStyle($('h1')).borderBottomWidth"), "4px");
    assert_string_equal(browser_eval("origin"), "null");
}

TEST(a_network_takes_its_place_in_a_league) {
    browser_open(DESKTOP, "#/leagues/breakout");
    browser_await("true", "$$('main').includes('No network has entered yet')");
    ask(&client, "league.submit", "{'game':'breakout','player':'%s','policy':'%s'}", names[0],
        put_network("breakout", 0, 1).text);
    browser_await("true", "$$('tbody .name').includes('%s') && !$$('tbody').includes('running')",
                  names[0]);
    assert_contains(browser_eval("$('tbody tr').textContent"), "track");
}

TEST(every_page_fits_a_phone) {
    static const char wide[] = "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW";
    play_out("'game':'double-dare','ranked':true,'player':'%s'", wide);
    ask(&client, "env.create", "{'game':'pong','player':'%s'}", wide);
    ask(&client, "job.submit", "{'kind':'solve','game':'slots'}");
    ask(&client, "league.submit", "{'game':'pong','player':'%s','policy':'%s'}", wide,
        put_network("pong", 0, 1).text);
    browser_open(PHONE, "#/nowhere");
    assert_string_equal(browser_eval("$$('.problem')"), "There is no such page.");
    for (const char *const *address = FLAGS("#/", "#/scores", "#/live", "#/live/2", "#/replays",
                                            "#/replays/1", "#/demos/pong", "#/jobs", "#/leagues");
         *address; address++) {
        browser_go(*address);
        assert_string_equal(browser_eval("$$('.problem')"), "");
        assert_that(strtol(browser_eval("document.documentElement.scrollWidth"), NULL, 10) == PHONE,
                    "'%s' is too wide", *address);
    }
}

TEST(a_page_says_what_went_wrong) {
    browser_open(DESKTOP, "#/replays/9");
    assert_string_equal(browser_eval("$$('.problem')"), "There is no replay 9.");
    browser_go("#/live/9");
    assert_string_equal(browser_eval("$$('.problem')"), "No live game has the id 9.");
    browser_go("#/demos/pong?step=1");
    browser_await("1", STEP);
    daemon_stop(&served);
    browser_press(" ");
    browser_await("The daemon cannot be reached.", "$$('.problem')");

    static const char tokens[] = "ann:0123456789abcdef0123456789abcdef\n";
    serve(FLAGS("--token-file", daemon_write_file(&served, "tokens", tokens, strlen(tokens))));
    browser_open(DESKTOP, "#/jobs");
    assert_contains(browser_eval("$$('.empty')"), "Jobs are private");
}

TEST(a_replay_of_a_plugin_that_is_not_loaded_says_what_it_needs) {
    assert_ok(launch_prepare(&served, &test_error));
    shell_in(served.folder, 0,
             "playfield new game starfall && make -C starfall &&"
             " export PLAYFIELD_PLUGINS=starfall/starfall.so &&"
             " playfield odds starfall --save-episode 0 -o one.json &&"
             " playfield replay import one.json --player Ada --db %s && rm -r starfall",
             served.db);
    serve(FLAGS("--http-port", "0"));
    browser_open(DESKTOP, "#/replays");
    browser_await("true", "$$('tbody tr').includes('starfallnot loaded')");
    browser_go("#/replays/1");
    browser_await("true", "$$('main').includes(\"needs rules 1 of the game 'starfall'\")");
    browser_go("#/scores");
    browser_await("true", "!$$('main').includes('no game') && $$('h1').length > 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(an_empty_daemon_says_how_to_begin_and_shows_a_robot),
        PAGE_TEST(a_live_game_is_watched_to_its_end_and_then_replayed),
        PAGE_TEST(a_scores_replay_plays_pauses_and_seeks),
        PAGE_TEST(names_stay_as_typed_in_every_table),
        PAGE_TEST(a_job_appears_and_its_report_opens),
        PAGE_TEST(a_network_takes_its_place_in_a_league),
        PAGE_TEST(every_page_fits_a_phone),
        PAGE_TEST(a_page_says_what_went_wrong),
        OWN_PAGE_TEST(a_replay_of_a_plugin_that_is_not_loaded_says_what_it_needs),
    };
    return cmocka_run_group_tests(tests, browser_start, browser_finish);
}
