// Single instances, for every game: the daemon plays as the library does, and going back is exact.
#include <inttypes.h>
#include <png.h>
#include <stdio.h>

#include "proto/base64.h"
#include "sim/core/observe.h"
#include "sim/core/registry.h"
#include "tests/server/fixture.h"

#define EVERY_KIND "['state','vector','text','rgb','gray','mask','hash']"

static void assert_same_state(const cJSON *view, const pf_setup *setup, const pf_episode *episode) {
    assert_int_equal(int_at(view, "step"), episode->ticks);
    assert_true(strtoull(text_at(view, "seats.0.obs.hash"), NULL, 16) ==
                pf_game_hash(setup->game, episode->data));
    assert_int_equal(bool_at(view, "terminated"), episode->terminated);
    assert_int_equal(bool_at(view, "truncated"), episode->truncated);
}

// A list of random actions, which are played in `episode` too if that is not NULL.
static void list_actions(pf_buffer *list, size_t count, pf_rng *rng, const pf_setup *setup,
                         pf_episode *episode) {
    list->size = 0;
    for (size_t i = 0; i < count; i++) {
        // Mostly action 0, since another may end the episode.
        uint16_t action =
            pf_rng_one_in(rng, 4) ? pf_rng_below(rng, setup->game->minimal_actions) : 0;
        pf_buffer_printf(list, "%s%u", i ? "," : "", action);
        if (episode)
            pf_episode_step(setup, episode, (uint16_t[PF_MAX_SEATS]){action}, NULL);
    }
    pf_buffer_text(list);
}

TEST(steps_and_runs_play_as_the_library_does) {
    pf_rng rng = pf_rng_seed(1);
    pf_buffer list = {0};
    for (size_t i = 0; i < 2 * pf_registry_count(); i++) {
        pf_setup setup = test_setup(pf_registry_at(i / 2)->name, "", "me", NULL);
        setup.repeat = i % 2 ? 3 : 1;
        setup.max_steps = 1000; // inside a repeat
        assert_ok(pf_setup_set_sticky(&setup, i % 2 ? 0.25 : 0, &test_error));
        pf_episode *episode = test_episode(&setup, i);
        const cJSON *view = ask(
            &client, "env.create",
            "{'game':'%s','seed':%zu,'repeat':%u,'sticky':%g,'max_steps':1000,'observe':'hash'}",
            setup.game->name, i, setup.repeat, i % 2 ? 0.25 : 0);
        test_word env = word_at(view, "env");
        int64_t rewards = int_at(view, "seats.0.reward");
        for (size_t step = 0; !pf_episode_over(episode); step++) {
            list_actions(&list, step < 20 ? 1 : 400, &rng, &setup, episode); // for a worker
            view =
                step < 20
                    ? ask(&client, "env.step", "{'env':'%s','action':%s}", env.text, list.data)
                    : ask(&client, "env.run", "{'env':'%s','actions':[%s]}", env.text, list.data);
            assert_same_state(view, &setup, episode);
            rewards += int_at(view, "seats.0.reward");
        }
        assert_int_equal(rewards, episode->returns[0]);
        int64_t replay = int_at(view, "replay");
        assert_true(bool_at(ask(&client, "replay.verify", "{'id':%" PRId64 "}", replay), "valid"));
        ask_refused(&client, PF_REFUSED, "is over", "env.step", "{'env':'%s','action':0}",
                    env.text);
        pf_episode_reset(&setup, episode, pf_episode_next_seed(i), NULL);
        assert_same_state(ask(&client, "env.reset", "{'env':'%s'}", env.text), &setup, episode);
        free(episode);
        pf_setup_release(&setup);
    }
    pf_buffer_free(&list);
}

static void assert_bytes(const char *base64, const void *wanted, size_t size) {
    pf_buffer bytes = {0};
    assert_ok(pf_base64_read(base64, "data", &bytes, &test_error));
    assert_int_equal(bytes.size, size);
    assert_true(memcmp(bytes.data, wanted, size) == 0);
    pf_buffer_free(&bytes);
}

TEST(observations_are_the_librarys_own) {
    static uint8_t picture[PF_RGB_BYTES];
    static float vector[4096];
    pf_renderer *renderer = pf_renderer_create();
    for (size_t i = 0; i < pf_registry_count(); i++) {
        pf_setup setup = test_setup(pf_registry_at(i)->name, "", "me", NULL);
        pf_episode *episode = test_episode(&setup, 5);
        const cJSON *view =
            ask(&client, "env.create", "{'game':'%s','seed':5,'observe':" EVERY_KIND "}",
                setup.game->name);
        const cJSON *obs = json_at(view, "seats.0.obs"), *item;
        assert_int_equal(cJSON_GetArraySize(obs), PF_OBSERVE_KINDS);
        pf_observe_array(&setup, episode, 0, PF_OBSERVE_VECTOR, NULL, vector);
        size_t count = 0, legal = 0;
        cJSON_ArrayForEach (item, json_at(obs, "vector"))
            assert_true((float)item->valuedouble == vector[count++]);
        assert_int_equal(count, setup.game->vector_size);
        cJSON_ArrayForEach (item, json_at(obs, "mask"))
            legal += (size_t)item->valueint;
        assert_int_equal(legal, cJSON_GetArraySize(json_at(view, "seats.0.legal")));
        pf_observe_array(&setup, episode, 0, PF_OBSERVE_GRAY, renderer, picture);
        assert_bytes(text_at(obs, "gray.data"), picture, PF_GRAY_BYTES);
        pf_observe_array(&setup, episode, 0, PF_OBSERVE_RGB, renderer, picture);
        assert_bytes(text_at(obs, "rgb.data"), picture, PF_RGB_BYTES);
        free(episode);
        pf_setup_release(&setup);
    }
    pf_renderer_free(renderer);
}

static void assert_png(const char *base64, const uint8_t *wanted) {
    static uint8_t pixels[PF_RGB_BYTES];
    pf_buffer bytes = {0};
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_ok(pf_base64_read(base64, "data", &bytes, &test_error));
    assert_true(png_image_begin_read_from_memory(&image, bytes.data, bytes.size));
    assert_true(image.width == 320 && image.height == 256);
    image.format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    assert_true(memcmp(pixels, wanted, PF_RGB_BYTES) == 0);
    pf_buffer_free(&bytes);
}

TEST(env_render_gives_the_present_screen_in_either_format_and_changes_nothing) {
    static uint8_t picture[PF_RGB_BYTES];
    pf_renderer *renderer = pf_renderer_create();
    pf_rng rng = pf_rng_seed(3);
    pf_buffer list = {0};
    test_word env = {""};
    for (size_t i = 0; i < pf_registry_count(); i++) {
        pf_setup setup = test_setup(pf_registry_at(i)->name, "", "me", NULL);
        pf_episode *episode = test_episode(&setup, 5);
        env = word_at(
            ask(&client, "env.create", "{'game':'%s','seed':5,'observe':'hash'}", setup.game->name),
            "env");
        list_actions(&list, 200, &rng, &setup, episode);
        ask(&client, "env.run", "{'env':'%s','actions':[%s]}", env.text, list.data);
        pf_observe_array(&setup, episode, 0, PF_OBSERVE_RGB, renderer, picture);

        const cJSON *raw = ask(&client, "env.render", "{'env':'%s','format':'rgb'}", env.text);
        assert_true(int_at(raw, "width") == 320 && int_at(raw, "height") == 256);
        assert_bytes(text_at(raw, "data"), picture, PF_RGB_BYTES);
        assert_png(text_at(ask(&client, "env.render", "{'env':'%s'}", env.text), "data"), picture);
        assert_same_state(ask(&client, "env.observe", "{'env':'%s'}", env.text), &setup, episode);
        free(episode);
        pf_setup_release(&setup);
    }
    ask_refused(&client, PF_INVALID, "png, rgb", "env.render", "{'env':'%s','format':'gif'}",
                env.text);
    ask_refused(&client, PF_NOT_FOUND, "handle", "env.render", "{'env':'1'}");
    pf_buffer_free(&list);
    pf_renderer_free(renderer);
}

// Plays on, unless the episode is over, and gives the state's hash.
static test_word play_on(test_word env, const pf_buffer *list) {
    const cJSON *view = ask(&client, "env.observe", "{'env':'%s','observe':'hash'}", env.text);
    if (!view_is_over(view))
        view = ask(&client, "env.run", "{'env':'%s','actions':[%s],'observe':'hash'}", env.text,
                   list->data);
    return word_at(view, "seats.0.obs.hash");
}

static void look(test_word env, pf_buffer *out) {
    add_json(out,
             json_at(ask(&client, "env.observe", "{'env':'%s','observe':" EVERY_KIND "}", env.text),
                     "seats.0.obs"));
}

static void check_going_back(const pf_setup *setup, double sticky, pf_rng *rng) {
    pf_buffer list = {0}, before = {0}, after = {0}, replay = {0};
    test_word env = word_at(
        ask(&client, "env.create", "{'game':'%s','seed':3,'sticky':%g}", setup->game->name, sticky),
        "env");
    list_actions(&list, 1 + pf_rng_below(rng, 6), rng, setup, NULL);
    play_on(env, &list);
    look(env, &before);
    int snapshot = (int)int_at(ask(&client, "env.snapshot", "{'env':'%s'}", env.text), "snapshot");
    test_word clone = word_at(ask(&client, "env.clone", "{'env':'%s'}", env.text), "env");
    list_actions(&list, 150, rng, setup, NULL);
    test_word later = play_on(env, &list);
    assert_string_equal(play_on(clone, &list).text, later.text);

    ask(&client, "env.reset", "{'env':'%s'}", env.text);
    ask(&client, "env.restore", "{'env':'%s','snapshot':%d}", env.text, snapshot);
    look(env, &after);
    assert_true(strcmp(pf_buffer_text(&before), pf_buffer_text(&after)) == 0);
    assert_string_equal(play_on(env, &list).text, later.text);

    add_json(&replay, json_at(ask(&client, "env.export", "{'env':'%s'}", env.text), "replay"));
    const cJSON *imported =
        ask(&client, "env.import", "{'replay':%s,'observe':'hash'}", pf_buffer_text(&replay));
    assert_string_equal(text_at(imported, "seats.0.obs.hash"), later.text);

    ask_refused(&client, PF_NOT_FOUND, "no snapshot", "env.restore", "{'env':'%s','snapshot':%d}",
                clone.text, snapshot);
    ask(&client, "env.forget", "{'env':'%s','snapshot':%d}", env.text, snapshot);
    assert_int_equal(count_of("snapshots"), 0);
    for (pf_buffer **each = (pf_buffer *[]){&list, &before, &after, &replay, NULL}; *each; each++)
        pf_buffer_free(*each);
}

TEST(restores_clones_and_imports_go_on_as_the_original_did) {
    pf_rng rng = pf_rng_seed(2);
    for (size_t i = 0; i < 2 * pf_registry_count(); i++) {
        pf_setup setup = test_setup(pf_registry_at(i / 2)->name, "", "me", NULL);
        check_going_back(&setup, i % 2 ? 0.25 : 0, &rng);
        pf_setup_release(&setup);
    }
}

TEST(a_seeded_clone_does_not_know_the_future) {
    enum { CLONES = 200 };
    test_word env = word_at(ask(&client, "env.create", "{'game':'slots','seed':7}"), "env");
    int paid = 0;
    test_word clone;
    for (int seed = 0; seed < CLONES; seed++) {
        clone = word_at(ask(&client, "env.clone", "{'env':'%s','seed':%d}", env.text, seed), "env");
        paid += int_at(ask(&client, "env.step", "{'env':'%s','action':'pull'}", clone.text),
                       "seats.0.reward") > 0;
    }
    assert_in_range(paid, CLONES / 10, CLONES / 2);
    assert_null(
        json_at(ask(&client, "env.step", "{'env':'%s','action':'stop'}", clone.text), "replay"));
    ask_refused(&client, PF_REFUSED, "not recorded", "env.export", "{'env':'%s'}", clone.text);
}

TEST(seeds_survive_json_and_the_database) {
    static const char *const seeds[] = {"0", "4294967296", "9007199254740992", "9007199254740993",
                                        "18446744073709551615"};
    test_word hashes[PF_COUNT(seeds)];
    for (size_t i = 0; i < PF_COUNT(seeds); i++) {
        const cJSON *view =
            ask(&client, "env.create", "{'game':'slots','seed':'%s','observe':'hash'}", seeds[i]);
        assert_string_equal(text_at(view, "seed"), seeds[i]);
        hashes[i] = word_at(view, "seats.0.obs.hash");
        for (size_t earlier = 0; earlier < i; earlier++)
            assert_string_not_equal(hashes[earlier].text, hashes[i].text);
        view = ask(&client, "env.step", "{'env':'%s','action':'stop'}", word_at(view, "env").text);
        view = ask(&client, "replay.get", "{'id':%" PRId64 "}", int_at(view, "replay"));
        assert_string_equal(text_at(view, "replay.seed"), seeds[i]);
    }
}

TEST(an_unknown_action_changes_nothing) {
    test_word env =
        word_at(ask(&client, "env.create", "{'game':'pong','seats':['me','me']}"), "env");
    static const char *const cases[][2] = {{"['up','dwon']", "did you mean 'down'"},
                                           {"[0,65536]", "65536"},
                                           {"[0,0.5]", "not 0.5"},
                                           {"'up'", "holds 2 seats"},
                                           {"[0,-1]", "-1"},
                                           {"[0,null]", "not null"}};
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        char line[256];
        snprintf(line, sizeof line,
                 "{'jsonrpc':'2.0','id':0,'method':'env.run','params':{'env':'%s','actions':[[0,0],"
                 "%s]}}\n",
                 env.text, cases[i][0]);
        send_text(&client, line);
        assert_contains(text_at(next_message(&client), "error.message"), cases[i][1]);
    }
    const cJSON *view = ask(&client, "env.step", "{'env':'%s','action':['up',2]}", env.text);
    assert_int_equal(int_at(view, "step"), 1);
    assert_int_equal(int_at(view, "seats.1.seat"), 1);
}

// Its opponent searches, so each of these goes to a worker.
TEST(requests_for_one_handle_answer_in_order) {
    test_word env = word_at(
        ask(&client, "env.create", "{'game':'transfer','seats':['me','planner:simulations=32']}"),
        "env");
    static const char *const requests[][2] = {{"env.step", ",\"action\":0"}, {"env.render", ""},
                                              {"env.observe", ""},           {"env.clone", ""},
                                              {"env.snapshot", ""},          {"env.reset", ""}};
    int64_t first = client.last_id + 1;
    for (size_t i = 0; i < 5 * PF_COUNT(requests); i++)
        ask_later(&client, requests[i % PF_COUNT(requests)][0], "{'env':'%s'%s}", env.text,
                  requests[i % PF_COUNT(requests)][1]);
    int64_t close = ask_later(&client, "env.close", "{'env':'%s'}", env.text);
    ask_later(&client, "env.observe", "{'env':'%s'}", env.text);
    for (int64_t id = first; id <= close; id++) {
        assert_non_null(json_at(next_message(&client), "result"));
        assert_int_equal(int_at(client.message, "id"), id);
    }
    assert_int_equal(int_at(next_message(&client), "error.code"), PF_RPC_NOT_FOUND);
}

TEST(an_instance_outlives_its_connection_and_is_then_stored_as_abandoned) {
    pf_remote first = daemon_connect(&served), second = daemon_connect(&served);
    test_word lasting = word_at(ask(&first, "env.create", "{'game':'slots'}"), "env");
    test_word brief = word_at(ask(&first, "env.create", "{'game':'slots','idle_ms':0}"), "env");
    ask(&first, "env.create", "{'game':'slots','idle_ms':0}");
    ask(&second, "env.step", "{'env':'%s','action':0}", brief.text);
    pf_remote_close(&first);
    await_count(&client, "reaped_total", 1); // the one that `second` never used
    ask(&second, "env.step", "{'env':'%s','action':0}", brief.text);
    pf_remote_close(&second);
    await_count(&client, "episodes_stored_total", 1);
    ask_refused(&client, PF_NOT_FOUND, "idle", "env.observe", "{'env':'%s'}", brief.text);
    const cJSON *stored = ask(&client, "replay.get", "{'id':1}");
    assert_int_equal(int_at(stored, "replay.ticks"), 2);
    assert_int_equal(
        int_at(ask(&client, "env.step", "{'env':'%s','action':0}", lasting.text), "step"), 1);
}

TEST(a_handle_is_refused_with_any_letter_changed_missing_or_added) {
    test_word env = word_at(ask(&client, "env.create", "{'game':'slots'}"), "env");
    for (size_t at = 0; at <= strlen(env.text); at++) {
        test_word wrong = env;
        wrong.text[at] = '!';
        wrong.text[strlen(env.text) + 1] = '\0';
        ask_refused(&client, PF_NOT_FOUND, "handle", "env.observe", "{'env':'%s'}", wrong.text);
        if (env.text[at])
            ask_refused(&client, PF_NOT_FOUND, "handle", "env.observe", "{'env':'%.*s'}", (int)at,
                        env.text);
    }
    ask(&client, "env.close", "{'env':'%s'}", env.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DAEMON_TEST(steps_and_runs_play_as_the_library_does),
        DAEMON_TEST(observations_are_the_librarys_own),
        DAEMON_TEST(env_render_gives_the_present_screen_in_either_format_and_changes_nothing),
        DAEMON_TEST(restores_clones_and_imports_go_on_as_the_original_did),
        DAEMON_TEST(a_seeded_clone_does_not_know_the_future),
        DAEMON_TEST(seeds_survive_json_and_the_database),
        DAEMON_TEST(an_unknown_action_changes_nothing),
        DAEMON_TEST(a_handle_is_refused_with_any_letter_changed_missing_or_added),
        DAEMON_TEST(requests_for_one_handle_answer_in_order),
        DAEMON_TEST(an_instance_outlives_its_connection_and_is_then_stored_as_abandoned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
