// Observations are well formed, depend on the view alone, and change nothing.
#include <cjson/cJSON.h>

#include "sim/core/observe.h"
#include "sim/core/text.h"
#include "tests/games/each.h"

enum { ROUNDS = 10, TICKS = 1500, MAX_COLUMNS = 80, MAX_ROWS = 40, MAX_VECTOR = 2048 };

typedef void view_check(const pf_setup *setup, pf_episode *episode);

// Applies a check at the start and end of seeded episodes, and about once in `one_in` steps.
static void along_episodes(const pf_game *game, uint32_t one_in, view_check *check) {
    for (uint64_t round = 0; round <= test_rounds(ROUNDS); round++) {
        pf_setup setup = each_setup(game, round, TICKS, NULL);
        pf_episode *episode = test_episode(&setup, round);
        check(&setup, episode);
        for (pf_rng rng = pf_rng_seed(round); !pf_episode_over(episode);) {
            each_step(&setup, episode, &rng, NULL);
            if (pf_rng_one_in(&rng, episode->ticks < 20 ? 4 : one_in) || pf_episode_over(episode))
                check(&setup, episode);
        }
        free(episode);
        pf_setup_release(&setup);
    }
}

static void write_state(const pf_game *game, const void *view, int seat, pf_buffer *out) {
    pf_json json = {.out = out};
    pf_json_object(&json, NULL);
    game->write_state(view, seat, &json);
    pf_json_object_end(&json);
}

static void assert_fits_a_terminal(const pf_buffer *text) {
    int rows = 0;
    int columns = 0;
    assert_true(text->size > 0);
    for (size_t at = 0, size = 0; at < text->size; at += size) {
        uint32_t character = 0;
        size = pf_utf8_decode(text->data + at, text->size - at, &character);
        assert_that(size && (character == '\n' || !pf_utf8_is_control(character)),
                    "the text has a control character or is not UTF-8");
        rows += character == '\n';
        columns = character == '\n' ? 0 : columns + 1;
        assert_that(columns <= MAX_COLUMNS && rows <= MAX_ROWS, "the text is too large:\n%.*s",
                    (int)text->size, text->data);
    }
}

static void check_forms(const pf_setup *setup, pf_episode *episode) {
    const pf_game *game = setup->game;
    assert_in_range(game->vector_size, 1, MAX_VECTOR - 1);
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        pf_buffer out = {0};
        write_state(game, episode->data, seat, &out);
        cJSON *state = cJSON_ParseWithOpts(pf_buffer_text(&out), NULL, true);
        assert_that(state && state->child, "the state is not JSON: %s", out.data);
        for (const cJSON *field = state->child; field; field = field->next)
            assert_ptr_equal(cJSON_GetObjectItemCaseSensitive(state, field->string), field);
        cJSON_Delete(state);

        out.size = 0;
        game->write_text(episode->data, seat, &out);
        assert_fits_a_terminal(&out);
        pf_buffer_free(&out);

        float vector[MAX_VECTOR];
        for (size_t i = 0; i <= game->vector_size; i++)
            vector[i] = NAN;
        game->write_vector(episode->data, seat, vector);
        for (size_t i = 0; i < game->vector_size; i++)
            assert_that(fabsf(vector[i]) <= 1, "vector entry %zu is %g", i, vector[i]);
        assert_true(isnan(vector[game->vector_size]));
    }
}

GAME_CHECK(state_text_and_vector_are_well_formed) {
    along_episodes(game, 20, check_forms);
}

// Everything that the seats can observe, but for the hash.
static pf_buffer observe_all(const pf_setup *setup, const pf_episode *episode,
                             pf_renderer *renderer) {
    static const pf_observation arrays[] = {PF_OBSERVE_VECTOR, PF_OBSERVE_MASK, PF_OBSERVE_RGB,
                                            PF_OBSERVE_GRAY};
    static float array[PF_RGB_BYTES / sizeof(float)];
    const pf_game *game = setup->game;
    pf_buffer out = {0};
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        write_state(game, episode->data, seat, &out);
        game->write_text(episode->data, seat, &out);
        pf_buffer_printf(&out, "%lld", (long long)game->score(episode->data, seat));
        for (size_t i = 0; i < (game->draw && seat == 0 ? PF_COUNT(arrays) : 2); i++) {
            pf_observe_array(setup, episode, seat, arrays[i], renderer, array);
            pf_buffer_add(&out, array, pf_observe_layout(game, arrays[i]).bytes);
        }
    }
    assert_that(!pf_renderer_fault(renderer), "%s", pf_renderer_fault(renderer));
    return out;
}

static void assert_same(pf_buffer a, pf_buffer b) {
    assert_that(a.data && b.data && a.size == b.size && memcmp(a.data, b.data, a.size) == 0,
                "the observations differ");
    pf_buffer_free(&a);
    pf_buffer_free(&b);
}

// It has drawn every earlier state of every earlier game.
static pf_renderer *used_renderer;

static void check_secrets(const pf_setup *setup, pf_episode *episode) {
    const pf_game *game = setup->game;
    pf_episode *twin = each_copy(setup, episode);
    pf_episode_redraw(setup, twin, 99);
    assert_memory_equal(twin->data, episode->data, game->view_size);
    if (game->view_size < game->state_size)
        assert_int_not_equal(pf_game_hash(game, twin->data), pf_game_hash(game, episode->data));
    memset((char *)twin->data + game->view_size, 0xA5, game->state_size - game->view_size);
    assert_same(observe_all(setup, episode, used_renderer),
                observe_all(setup, twin, used_renderer));
    free(twin);
}

GAME_CHECK(states_that_differ_only_in_secrets_look_the_same) {
    along_episodes(game, 200, check_secrets);
}

static void check_history(const pf_setup *setup, pf_episode *episode) {
    pf_renderer *fresh = pf_renderer_create();
    pf_episode *before = each_copy(setup, episode);
    assert_same(observe_all(setup, episode, used_renderer), observe_all(setup, before, fresh));
    assert_memory_equal(episode, before, setup->episode_size);
    free(before);
    pf_renderer_free(fresh);
}

GAME_CHECK(observing_changes_nothing_and_owes_nothing_to_earlier_frames) {
    along_episodes(game, 200, check_history);
}

int main(void) {
    static const game_check checks[] = {
        CHECK(state_text_and_vector_are_well_formed),
        CHECK(states_that_differ_only_in_secrets_look_the_same),
        CHECK(observing_changes_nothing_and_owes_nothing_to_earlier_frames),
    };
    used_renderer = pf_renderer_create();
    int failed = each_game("views", checks, PF_COUNT(checks));
    pf_renderer_free(used_renderer);
    return failed;
}
