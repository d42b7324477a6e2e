// A real database in a temporary folder, and episodes to put in it.
#include "tests/db/store.h"

#include <sqlite3.h>
#include <stdio.h>
#include <unistd.h>

void store_open(test_store *store, const pf_db_desc *desc) {
    assert_ok(launch_prepare(&store->home, &test_error));
    pf_db_desc whole = desc ? *desc : (pf_db_desc){0};
    whole.path = whole.path ? whole.path : store->home.db;
    assert_ok(pf_db_open(&store->db, &whole, &test_error));
}

void store_close(test_store *store) {
    pf_db_close(store->db);
    store->db = NULL;
}

void store_finish(test_store *store) {
    if (store->db)
        store_close(store);
    daemon_finish(&store->home);
    pf_buffer_free(&store->answer);
    pf_arena_free(&store->arena);
}

test_play play_at_random(const pf_setup *setup, uint64_t seed, uint32_t steps) {
    test_play play = {pf_episode_alloc(setup)};
    assert_that(play.episode, "out of memory");
    pf_episode_reset(setup, play.episode, seed, &play.tape);
    pf_rng rng = pf_rng_seed(seed);
    for (uint32_t step = 0; step < steps && !pf_episode_over(play.episode); step++) {
        uint16_t actions[PF_MAX_SEATS];
        for (int seat = 0; seat < PF_MAX_SEATS; seat++)
            actions[seat] = (uint16_t)pf_rng_below(&rng, setup->game->minimal_actions);
        pf_episode_step(setup, play.episode, actions, &play.tape);
    }
    return play;
}

void play_free(test_play *play) {
    free(play->episode);
    pf_buffer_free(&play->tape.bytes);
}

pf_entry entry_of(const pf_setup *setup, uint64_t seed, uint32_t steps, pf_recording how) {
    test_play play = play_at_random(setup, seed, steps);
    how.setup = setup;
    how.episode = play.episode;
    how.tape = &play.tape;
    pf_entry entry;
    assert_ok(pf_entry_record(&entry, &how, &test_error));
    play_free(&play);
    return entry;
}

pf_stored store_entry(test_store *store, pf_entry entry) {
    assert_ok(pf_db_run(store->db, &entry.write, &test_error));
    pf_entry_free(&entry);
    return entry.stored;
}

pf_status store_try(test_store *store, pf_query *query, const char *params, const cJSON **result) {
    pf_buffer *text = &store->answer;
    text->size = 0;
    for (; *params; params++)
        pf_buffer_putc(text, *params == '\'' ? '"' : *params);
    const cJSON *parsed;
    assert_ok(pf_parse(text->data, text->size, &store->arena, &parsed, &test_error));
    text->size = 0;
    pf_json json = {.out = text};
    pf_json_object(&json, NULL);
    PF_TRY(pf_query_run(store->db, query, parsed, &json, &test_error));
    pf_json_object_end(&json);
    assert_ok(
        pf_parse(text->data, text->size, &store->arena, result ? result : &parsed, &test_error));
    return PF_OK;
}

const cJSON *store_ask(test_store *store, pf_query *query, const char *params, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, params);
    vsnprintf(text, sizeof text, params, arguments);
    va_end(arguments);
    const cJSON *result = NULL;
    assert_that(store_try(store, query, text, &result) == PF_OK, "%s: %s", text,
                test_error.message);
    return result;
}

static int keep_first(void *word, __attribute__((unused)) int count, char **values,
                      __attribute__((unused)) char **names) {
    snprintf(((test_word *)word)->text, sizeof(test_word), "%s", values[0] ? values[0] : "NULL");
    return 0;
}

test_word sqlite_on(const char *path, const char *script) {
    test_word word = {""};
    sqlite3 *handle;
    assert_int_equal(sqlite3_open(path, &handle), SQLITE_OK);
    assert_that(sqlite3_exec(handle, script, keep_first, &word, NULL) == SQLITE_OK, "%.200s: %s",
                script, sqlite3_errmsg(handle));
    sqlite3_close(handle);
    return word;
}

int count_at(const cJSON *value, const char *path) {
    assert_that(cJSON_IsArray(json_at(value, path)), "'%s' is not an array", path);
    return cJSON_GetArraySize(json_at(value, path));
}

void wait_out_midnight(void) {
    enum { MARGIN_MS = 30000 };
    while (pf_time_now_ms() % PF_DAY_MS > PF_DAY_MS - MARGIN_MS)
        sleep(1);
}
