// What the paddle games' tests share.
#include "tests/paddles/views.h"

static pf_buffer written;

const char *state_of(const pf_game *game, const void *view, int seat) {
    written.size = 0;
    game->write_state(view, seat, &(pf_json){.out = &written});
    return pf_buffer_text(&written);
}

const char *text_of(const pf_game *game, const void *view, int seat) {
    written.size = 0;
    game->write_text(view, seat, &written);
    return pf_buffer_text(&written);
}

float vector_entry(const pf_game *game, const void *view, int seat, const char *name) {
    float vector[128];
    assert_in_range(game->vector_size, 1, PF_COUNT(vector));
    game->write_vector(view, seat, vector);
    for (size_t i = 0;; i++) {
        assert_that(i < game->vector_size, "the vector has no entry %s", name);
        char known[PF_NAME_SIZE];
        game->name_vector(i, known);
        if (strcmp(known, name) == 0)
            return vector[i];
    }
}

uint16_t action_named(const pf_game *game, const char *name) {
    uint16_t action = 0;
    assert_ok(pf_game_find_action(game, name, &action, &test_error));
    return action;
}

int play_named(const pf_game *game, void *state, const char *first, const char *second) {
    uint16_t actions[PF_MAX_SEATS] = {action_named(game, first),
                                      second ? action_named(game, second) : 0};
    int32_t rewards[PF_MAX_SEATS] = {0};
    game->step(state, actions, rewards);
    return rewards[0];
}
