// Vectors over a socket: however a step is shared out or encoded, it is the library's step.
#include "sim/vec/vec.h"
#include "proto/base64.h"
#include "tests/server/fixture.h"

enum { MAX_COUNT = 3000, MAX_VECTOR_SIZE = 16 };

// An array's bytes, in either encoding. They are good until the next call.
static pf_span array_of(const cJSON *result, const char *name, size_t size) {
    static pf_buffer decoded;
    const cJSON *array = json_at(json_at(result, "arrays"), name);
    assert_that(array, "there is no array '%s'", name);
    if (json_at(array, "offset")) {
        assert_int_equal((client.line.size + 1) % 16 + int_at(array, "offset") % 16, 0);
        assert_true(int_at(array, "offset") + size <= client.raw.size);
        return (pf_span){client.raw.data + int_at(array, "offset"), size};
    }
    decoded.size = 0;
    assert_ok(pf_base64_read(text_at(array, "data"), name, &decoded, &test_error));
    assert_int_equal(decoded.size, size);
    return (pf_span){decoded.data, size};
}

static void assert_array(const cJSON *result, const char *name, const void *wanted, size_t size) {
    assert_that(memcmp(array_of(result, name, size).data, wanted, size) == 0, "'%s' differs", name);
}

// What the library gives.
static struct {
    float vectors[2][MAX_COUNT * PF_MAX_SEATS * MAX_VECTOR_SIZE], rewards[MAX_COUNT * PF_MAX_SEATS];
    int64_t scores[MAX_COUNT * PF_MAX_SEATS];
    uint8_t acting[MAX_COUNT * PF_MAX_SEATS], terminated[MAX_COUNT], truncated[MAX_COUNT];
} local;

static const pf_vec_arrays out = {
    {.obs[PF_OBSERVE_VECTOR] = local.vectors[0], .score = local.scores},
    {.obs[PF_OBSERVE_VECTOR] = local.vectors[1]},
    local.rewards,
    local.acting,
    local.terminated,
    local.truncated,
};

static void assert_as_local(const cJSON *result, const pf_vec_desc *desc, size_t seats, bool step) {
    size_t count = desc->count,
           vector_bytes = count * seats * desc->setup->game->vector_size * sizeof(float);
    assert_int_equal(int_at(result, "arrays.vector.shape.0"), count);
    assert_int_equal(int_at(result, "arrays.vector.shape.1"), seats);
    assert_array(result, "vector", local.vectors[0], vector_bytes);
    assert_array(result, "score", local.scores, count * seats * sizeof(int64_t));
    assert_array(result, "reward", local.rewards, count * seats * sizeof(float));
    assert_array(result, "acting", local.acting, count * seats);
    assert_array(result, "terminated", local.terminated, count);
    assert_array(result, "truncated", local.truncated, count);
    if (step && desc->autoreset == PF_AUTORESET_SAME_STEP)
        assert_array(result, "final_vector", local.vectors[1], vector_bytes);
    else
        assert_null(json_at(result, "arrays.final_vector"));
}

static const char *in_base64(const void *bytes, size_t size) {
    static char text[MAX_COUNT * 8];
    pf_base64_encode(bytes, size, text);
    text[pf_base64_size(size)] = '\0';
    return text;
}

static void compare_with_library(size_t count, pf_autoreset mode, bool raw, const char *rival) {
    static uint16_t actions[MAX_COUNT * PF_MAX_SEATS];
    static uint8_t mask[MAX_COUNT];
    pf_setup setup = test_setup("pong", "", "me", rival);
    assert_true(setup.game->vector_size <= MAX_VECTOR_SIZE);
    setup.max_steps = 70;
    setup.repeat = 16;
    pf_vec_desc desc = {&setup, count, mode};
    pf_vec_range all = {0, count};
    pf_vec *vec = NULL;
    assert_ok(pf_vec_create(&desc, &vec, &test_error));
    size_t seats = pf_vec_seats(vec), ends = 0;
    pf_vec_reset(vec, &all, &(pf_vec_start){.seed = &(uint64_t){9}}, &out);
    const cJSON *result =
        ask(&client, "vec.create",
            "{'game':'pong','seats':['me','%s'],'count':%zu,'seed':9,'max_steps':70,'repeat':16,"
            "'autoreset':'%s','encoding':'%s','score':true}",
            rival, count, pf_autoreset_name(mode), raw ? "raw" : "base64");
    test_word handle = word_at(result, "vec");
    assert_as_local(result, &desc, seats, false);
    pf_rng rng = pf_rng_seed(count);
    for (int step = 0; step < 8; step++) {
        for (size_t i = 0; i < count * seats; i++)
            actions[i] = (uint16_t)pf_rng_below(&rng, setup.game->minimal_actions);
        memset(local.vectors[1], 0, sizeof local.vectors[1]);
        pf_vec_step(vec, &all, actions, &out);
        result = ask(&client, "vec.step", "{'vec':'%s','actions':'%s'}", handle.text,
                     in_base64(actions, count * seats * sizeof *actions));
        assert_as_local(result, &desc, seats, true);
        for (size_t i = 0; i < count; i++) {
            ends += local.truncated[i];
            mask[i] = mode == PF_AUTORESET_DISABLED ? local.truncated[i] : step == 1 && i % 2;
        }
        pf_vec_reset(vec, &all, &(pf_vec_start){.mask = mask}, &out);
        result = ask(&client, "vec.reset", "{'vec':'%s','mask':'%s'}", handle.text,
                     in_base64(mask, count));
        assert_as_local(result, &desc, seats, false);
    }
    assert_int_equal(ends, count);
    ask(&client, "vec.close", "{'vec':'%s'}", handle.text);
    pf_vec_free(vec);
    pf_setup_release(&setup);
}

TEST(every_mode_and_encoding_gives_the_librarys_arrays) {
    for (pf_autoreset mode = 0; mode < PF_AUTORESET_MODES; mode++)
        for (int raw = 0; raw < 2; raw++) {
            compare_with_library(3, mode, raw, raw ? "me" : "vic");         // on the loop
            compare_with_library(MAX_COUNT, mode, raw, raw ? "vic" : "me"); // on the workers
        }
    assert_int_equal(count_of("instances"), 0);
}

static uint64_t hash_at(const cJSON *result, size_t count, size_t index) {
    uint64_t hash;
    memcpy(&hash, array_of(result, "hash", count * sizeof hash).data + index * sizeof hash,
           sizeof hash);
    return hash;
}

static uint64_t hash_of_view(const cJSON *view) {
    return strtoull(text_at(view, "seats.0.obs.hash"), NULL, 16);
}

TEST(seeds_and_from_give_the_same_games_as_single_instances) {
    const cJSON *view = ask(&client, "env.create",
                            "{'game':'take-it','seed':'18446744073709551615','observe':'hash'}");
    test_word env = word_at(view, "env");
    uint64_t single = hash_of_view(view);
    const cJSON *result =
        ask(&client, "vec.create",
            "{'game':'take-it','seeds':[4,'18446744073709551615'],'observe':'hash'}");
    test_word vec = word_at(result, "vec");
    assert_true(hash_at(result, 2, 1) == single && hash_at(result, 2, 0) != single);

    ask(&client, "env.step", "{'env':'%s','action':0}", env.text);
    uint64_t clone = hash_of_view(ask(&client, "env.clone", "{'env':'%s','seed':6}", env.text));
    result = ask(&client, "vec.create", "{'from':'%s','seeds':[5,6],'observe':'hash'}", env.text);
    assert_true(hash_at(result, 2, 1) == clone && hash_at(result, 2, 0) != clone);
    result = ask(&client, "vec.reset", "{'vec':'%s','from':'%s','seeds':[6,7],'mask':[true,0]}",
                 vec.text, env.text);
    assert_true(hash_at(result, 2, 0) == clone && hash_at(result, 2, 1) == single);
    ask_refused(&client, PF_INVALID, "another game", "vec.create",
                "{'game':'pong','from':'%s','count':1}", env.text);
}

TEST(a_raw_view_is_the_reply_of_a_vector_of_one) {
    static const char *const views[] = {"[\"vector\",\"mask\",\"gray\",\"hash\"]", "\"rgb\""};
    static const char terms[] =
        "\"game\":\"double-dare\",\"seats\":[\"me\",\"me\"],\"max_steps\":4";
    for (size_t i = 0; i < PF_COUNT(views); i++) {
        test_word env = word_at(ask(&client, "env.create",
                                    "{%s,'seed':3,'record':false,'observe':%s}", terms, views[i]),
                                "env");
        test_word vec = word_at(ask(&client, "vec.create",
                                    "{%s,'seeds':[3],'observe':%s,'score':true,'encoding':'raw'}",
                                    terms, views[i]),
                                "vec");
        for (int step = 1; step <= 4; step++) {
            const cJSON *result =
                ask(&client, "vec.step", "{'vec':'%s','actions':[1,0]}", vec.text);
            cJSON *arrays = cJSON_Duplicate(json_at(result, "arrays"), true);
            pf_buffer wanted = {0};
            pf_buffer_add(&wanted, client.raw.data, client.raw.size);
            result =
                ask(&client, "env.step", "{'env':'%s','action':[1,0],'encoding':'raw'}", env.text);
            assert_true(cJSON_Compare(arrays, json_at(result, "arrays"), true));
            cJSON_Delete(arrays);
            assert_int_equal(client.raw.size, wanted.size);
            assert_memory_equal(client.raw.data, wanted.data, wanted.size);
            pf_buffer_free(&wanted);
            assert_int_equal(*array_of(result, "truncated", 1).data, step == 4);
            assert_int_equal(cJSON_GetArraySize(result), step == 4 ? 3 : 2); // the seed comes last
        }
        ask_refused(&client, PF_INVALID, "only arrays", "env.reset",
                    "{'env':'%s','observe':'text','encoding':'raw'}", env.text);
        assert_int_equal(int_at(ask(&client, "env.observe", "{'env':'%s'}", env.text), "step"), 4);
        ask(&client, "env.close", "{'env':'%s'}", env.text);
        ask(&client, "vec.close", "{'vec':'%s'}", vec.text);
    }
}

TEST(pictures_drawn_by_several_workers_are_each_instances_own) {
    enum { COUNT = 16 };
    static uint8_t wanted[COUNT][PF_GRAY_BYTES];
    pf_setup setup = test_setup("transfer", "", "me", NULL);
    pf_renderer *renderer = pf_renderer_create();
    for (size_t i = 0; i < COUNT; i++) {
        pf_episode *episode = test_episode(&setup, pf_seed_derive(2, i));
        pf_observe_array(&setup, episode, 0, PF_OBSERVE_GRAY, renderer, wanted[i]);
        free(episode);
    }
    const cJSON *result = ask(&client, "vec.create",
                              "{'game':'transfer','count':%d,'seed':2,'encoding':'raw'}", COUNT);
    result =
        ask(&client, "vec.observe", "{'vec':'%s','observe':'gray'}", word_at(result, "vec").text);
    assert_array(result, "gray", wanted, sizeof wanted);
    pf_renderer_free(renderer);
    pf_setup_release(&setup);
}

TEST(bad_input_changes_no_instance) {
    ask_refused(&client, PF_LIMIT, "65536", "vec.create", "{'game':'slots','count':65537}");
    ask_refused(&client, PF_INVALID, "'count' is missing", "vec.create", "{'game':'slots'}");
    ask_refused(&client, PF_INVALID, "only arrays", "vec.create",
                "{'game':'slots','count':1,'observe':'state'}");
    ask_refused(&client, PF_INVALID, "its caller plays", "vec.create",
                "{'game':'slots','count':1,'seats':['pull']}");
    ask_refused(&client, PF_INVALID, "which is 2, not 1", "vec.create",
                "{'game':'slots','count':2,'seeds':[1]}");
    ask_refused(&client, PF_LIMIT, "reply_bytes", "vec.create",
                "{'game':'slots','count':2000,'observe':'rgb'}");
    assert_int_equal(count_of("instances"), 0);

    const cJSON *result = ask(&client, "vec.create",
                              "{'game':'slots','count':2,'observe':'hash','autoreset':'disabled'}");
    test_word vec = word_at(result, "vec");
    uint64_t before = hash_at(result, 2, 0);
    static const char *const cases[][2] = {{"[0]", "shape [2,1]"},
                                           {"[0,2]", "instance 1"},
                                           {"[[0],[0,0]]", "each row"},
                                           {"\"AAACAA==\"", "instance 1"},
                                           {"\"AAAA\"", "not 1.5"},
                                           {"\"AA!A\"", "not base64"},
                                           {"0", "a list"}};
    for (size_t i = 0; i < PF_COUNT(cases); i++)
        ask_refused(&client, PF_INVALID, cases[i][1], "vec.step", "{'vec':'%s','actions':%s}",
                    vec.text, cases[i][0]);
    ask_refused(&client, PF_INVALID, "which is 2, not 3", "vec.reset",
                "{'vec':'%s','mask':[1,1,1]}", vec.text);
    ask_refused(&client, PF_NOT_FOUND, "no instance", "env.observe", "{'env':'%s'}", vec.text);
    assert_true(hash_at(ask(&client, "vec.observe", "{'vec':'%s'}", vec.text), 2, 0) == before);

    ask(&client, "vec.step", "{'vec':'%s','actions':[['pull'],['stop']]}", vec.text);
    ask_refused(&client, PF_REFUSED, "instance 1 has ended", "vec.step",
                "{'vec':'%s','actions':[0,0]}", vec.text);
    send_text(&client, "[{'jsonrpc':'2.0','id':1,'method':'vec.create','params':{'game':'slots','"
                       "count':1,'encoding':'raw'}}]\n");
    assert_contains(text_at(next_message(&client), "0.error.message"), "cannot follow a batch");
}

TEST(a_recorded_vector_stores_its_episodes_and_enters_no_table) {
    test_word vec = word_at(
        ask(&client, "vec.create", "{'game':'slots','count':2,'record':true,'player':'ann'}"),
        "vec");
    const cJSON *result =
        ask(&client, "vec.step", "{'vec':'%s','actions':['pull','stop']}", vec.text);
    assert_array(result, "replay", (int64_t[]){0, 1}, 2 * sizeof(int64_t));
    assert_true(bool_at(ask(&client, "replay.verify", "{'id':1}"), "valid"));
    ask(&client, "vec.close", "{'vec':'%s'}", vec.text);
    await_count(&client, "episodes_stored_total", 2);
    assert_null(json_at(ask(&client, "score.top", "{'game':'slots','board':'open'}"), "scores.0"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DAEMON_TEST(every_mode_and_encoding_gives_the_librarys_arrays),
        DAEMON_TEST(seeds_and_from_give_the_same_games_as_single_instances),
        DAEMON_TEST(a_raw_view_is_the_reply_of_a_vector_of_one),
        DAEMON_TEST(pictures_drawn_by_several_workers_are_each_instances_own),
        DAEMON_TEST(bad_input_changes_no_instance),
        DAEMON_TEST(a_recorded_vector_stores_its_episodes_and_enters_no_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
