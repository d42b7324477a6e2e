// Replays, demos and live games look just as their players saw them.
#include <inttypes.h>

#include "proto/base64.h"
#include "tests/http/visitor.h"

enum { STEPS = 700 }; // past two of a cursor's marks

static char *render(test_word env) {
    return strdup(text_at(ask(&client, "env.render", "{'env':'%s'}", env.text), "data"));
}

static void assert_got_picture(const char *base64) {
    pf_buffer png = {0};
    assert_ok(pf_base64_read(base64, "png", &png, &test_error));
    assert_contains(got.head.data, "image/png");
    assert_int_equal(got.body.size, png.size);
    assert_memory_equal(got.body.data, png.data, png.size);
    pf_buffer_free(&png);
}

TEST(seeking_in_any_order_shows_the_screens_that_were_played) {
    enum { STRIDE = 20, SHOTS = STEPS / STRIDE };
    test_word env =
        word_at(ask(&client, "env.create",
                    "{'game':'defender','seed':3,'repeat':%d,'max_steps':%d}", STRIDE, STEPS),
                "env");
    char *screens[SHOTS + 1] = {render(env)};
    for (int i = 1; i <= SHOTS; i++) {
        ask(&client, "env.step", "{'env':'%s','action':%d}", env.text, i % 7);
        screens[i] = render(env);
    }
    assert_string_not_equal(screens[SHOTS - 1], screens[SHOTS]);
    for (int i = 0, shot = 20; i <= SHOTS; i++, shot = (shot + 23) % (SHOTS + 1)) {
        get("/api/replays/1/frames?from=%d", shot * STRIDE);
        assert_string_equal(text_at(got.json, "frames.0.png"), screens[shot]);
    }
    get("/api/replays/1/frames?from=%d&count=9&stride=%d", STEPS - 3 * STRIDE, 2 * STRIDE);
    assert_int_equal(cJSON_GetArraySize(json_at(got.json, "frames")), 3);
    assert_string_equal(text_at(got.json, "frames.1.png"), screens[SHOTS - 1]);
    assert_int_equal(int_at(got.json, "frames.2.step"), STEPS);
    get("/api/replays/1/picture");
    assert_got_picture(screens[SHOTS]);
    get("/api/replays/1/picture?step=%d", STRIDE);
    assert_got_picture(screens[1]);
    for (int i = 0; i <= SHOTS; i++)
        free(screens[i]);

    get_refused(400, "ends at step 700", "/api/replays/1/frames?from=701");
    get_refused(400, "count", "/api/replays/1/frames?count=65");
    ask(&client, "admin.remove", "{'replay':1}");
    get_refused(404, "no replay 1", "/api/replays/1/frames");
    assert_int_equal(count_of("http_films"), 0);
}

TEST(every_game_has_a_demo_that_stores_nothing) {
    const cJSON *game = NULL;
    cJSON_ArrayForEach (game, json_at(ask(&client, "game.list", "{}"), "games")) {
        const char *name = text_at(game, "game");
        int64_t ticks = int_at(get("/api/demos/%s?seed=5", name), "ticks");
        assert_true(ticks > 0);
        get("/api/demos/%s/frames?seed=5&from=%" PRId64 "&count=2", name, ticks - 1);
        assert_int_equal(int_at(got.json, "frames.1.step"), ticks);
    }
    assert_null(json_at(get("/api/replays"), "replays.0"));
    for (int seed = 0; seed < 40; seed++)
        get("/api/demos/take-it?seed=%d", seed);
    assert_int_equal(count_of("http_films"), 32);
}

TEST(a_stream_follows_a_game_from_its_present_step_to_its_close) {
    test_word env = word_at(
        ask(&client, "env.create", "{'game':'pong','max_steps':2,'player':'<b>x</b>'}"), "env");
    visitor v = visitor_watch("/api/live/1");
    assert_string_equal(visitor_event(&v).text, "game");
    assert_string_equal(text_at(v.json, "players.0.player"), "<b>x</b>");
    for (int step = 0; step <= 2; step++) {
        if (step)
            ask(&client, "env.step", "{'env':'%s','action':'up'}", env.text);
        char *screen = render(env);
        do
            assert_string_equal(visitor_event(&v).text, "frame");
        while (int_at(v.json, "step") < step || (step == 2 && !json_at(v.json, "replay")));
        assert_string_equal(text_at(v.json, "png"), screen);
        get("/api/live/1/picture");
        assert_got_picture(screen);
        free(screen);
    }
    ask(&client, "env.close", "{'env':'%s'}", env.text);
    assert_string_equal(visitor_event(&v).text, "closed");
    assert_string_equal(visitor_event(&v).text, "");
    visitor_close(&v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HTTP_TEST(seeking_in_any_order_shows_the_screens_that_were_played),
        HTTP_TEST(every_game_has_a_demo_that_stores_nothing),
        HTTP_TEST(a_stream_follows_a_game_from_its_present_step_to_its_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
