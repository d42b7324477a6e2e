// A descriptor is complete and agrees with itself.
#include <cjson/cJSON.h>
#include <ctype.h>

#include "sim/core/describe.h"
#include "sim/core/setup.h"
#include "sim/core/validate.h"
#include "tests/games/each.h"

// Help shares tables with other games' help, so it has one style.
static void assert_phrase(const char *help) {
    assert_that(help && *help, "some help is missing");
    assert_that(!isupper((uint8_t)*help) && help[strlen(help) - 1] != '.',
                "'%s' should have no capital and no full stop", help);
}

static void assert_sentence(const char *help) {
    assert_that(help && *help, "some help is missing");
    assert_that(isupper((uint8_t)*help) && help[strlen(help) - 1] == '.',
                "'%s' should have a capital and a full stop", help);
}

static void assert_sound_options(pf_option_list list) {
    for (size_t i = 0; i < list.count; i++) {
        const pf_option *option = &list.items[i];
        assert_phrase(option->help);
        size_t found = 0;
        assert_ok(pf_options_find(list, "option", option->name, &found, &test_error));
        assert_int_equal(found, i);

        pf_buffer text = {0};
        int32_t value = option->initial + 1;
        pf_option_print(option, option->initial, &text);
        assert_ok(pf_option_parse(option, pf_buffer_text(&text), &value, &test_error));
        assert_int_equal(value, option->initial);
        pf_buffer_free(&text);
    }
}

GAME_CHECK(it_is_complete) {
    assert_ok(pf_game_validate(game, NULL, &test_error));
    assert_sentence(game->summary);
    for (size_t i = 0; i < game->minimal_actions; i++)
        assert_phrase(game->actions[i].help);
    for (size_t i = 0; i < game->metric_count; i++)
        assert_phrase(game->metrics[i].help);
    assert_int_equal(game->rules, game->previous ? game->previous->rules + 1 : 1);
    assert_sound_options(game->options);
}

GAME_CHECK(actions_are_found_by_name) {
    for (uint16_t action = 0; action < game->action_count; action++) {
        char room[PF_NAME_SIZE];
        const char *name = pf_game_action_name(game, action, room);
        uint16_t found = 0;
        assert_ok(pf_game_find_action(game, name, &found, &test_error));
        assert_int_equal(found, action);
    }
    assert_fails(pf_game_check_action(game, game->action_count, &test_error), PF_INVALID,
                 "unknown action");
}

GAME_CHECK(policies_are_found_by_name) {
    const pf_policy_kind *kind = NULL;
    pf_policy policy;
    for (size_t i = 0; (kind = pf_policy_at(game, NULL, i)); i++) {
        assert_ok(pf_policy_validate(kind, &test_error));
        assert_sentence(kind->help);
        assert_sound_options(kind->parameters);
        assert_ok(pf_policy_parse(&policy, game, NULL, kind->name, &test_error));
        assert_ptr_equal(policy.kind, kind);
    }
    assert_ok(pf_policy_parse(&policy, game, NULL, game->terms.policy, &test_error));
}

GAME_CHECK(it_describes_itself_in_json) {
    pf_buffer out = {0};
    pf_json json = {.out = &out};
    pf_json_object(&json, NULL);
    pf_describe_game(game, NULL, &json);
    pf_json_object_end(&json);
    cJSON *read = cJSON_ParseWithOpts(pf_buffer_text(&out), NULL, true);
    assert_non_null(read);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(read, "actions")), game->action_count);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(read, "options")), game->options.count);
    cJSON_Delete(read);
    pf_buffer_free(&out);
}

int main(void) {
    static const game_check checks[] = {
        CHECK(it_is_complete),
        CHECK(actions_are_found_by_name),
        CHECK(policies_are_found_by_name),
        CHECK(it_describes_itself_in_json),
    };
    return each_game("descriptor", checks, PF_COUNT(checks));
}
