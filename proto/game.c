// Games, options and actions, from JSON.
#include "proto/game.h"

#include <inttypes.h>
#include <stdio.h>

#include "sim/core/describe.h"
#include "sim/core/registry.h"
#include "sim/core/setup.h"

const pf_field pf_game_fields[] = {
    {"game", PF_FIELD_STRING, "The game's name, as game.list gives it.", .required = true},
    {"rules", PF_FIELD_INT, "The rules version; the newest by default.", .min = 1, .max = 9999},
    {"options", PF_FIELD_OBJECT, "Values for the options that game.describe lists."},
    {0},
};

pf_status pf_blame(pf_status status, const char *field, pf_error *error) {
    if (status != PF_OK && error)
        snprintf(error->field, sizeof error->field, "%s", field);
    return status;
}

pf_status pf_read_game(const cJSON *object, const pf_game **game, pf_options *options,
                       pf_error *error) {
    PF_TRY(pf_registry_find(pf_get_string(object, "game", ""), (int)pf_get_int(object, "rules", 0),
                            game, error));
    *options = pf_options_default((*game)->options);
    return pf_read_options(pf_get(object, "options"), *game, options, error);
}

// Checks the JSON type here, and leaves the range to the reader that the command line uses too.
static pf_status read_option(const pf_option *option, const cJSON *value, pf_option_parser *parse,
                             int32_t *result, pf_error *error) {
    char digits[24];
    const char *text = digits;
    if (option->type == PF_OPTION_BOOL) {
        PF_TRY(pf_field_check(&(pf_field){option->name, PF_FIELD_BOOL}, value, error));
        text = cJSON_IsTrue(value) ? "true" : "false";
    } else if (option->type != PF_OPTION_INT) {
        PF_TRY(pf_read_string(value, option->name, &text, error));
    } else {
        int64_t number = 0;
        PF_TRY(pf_read_int(value, option->name, INT64_MIN, INT64_MAX, &number, error));
        snprintf(digits, sizeof digits, "%" PRId64, number);
    }
    return parse(option, text, result, error);
}

static pf_status read_options(const cJSON *object, pf_option_list list, pf_option_parser *parse,
                              pf_options *options, pf_error *error) {
    if (object && !cJSON_IsObject(object))
        return pf_field_fail(object, "options", "an object", error);
    uint64_t seen = 0;
    const cJSON *member;
    cJSON_ArrayForEach (member, object) {
        size_t index = 0;
        PF_TRY(pf_options_find(list, "option", member->string, &index, error));
        if (seen >> index & 1)
            return PF_FAIL(error, PF_INVALID, NULL, "the option '%s' is repeated", member->string);
        seen |= UINT64_C(1) << index;
        PF_TRY(read_option(&list.items[index], member, parse, &options->values[index], error));
    }
    return PF_OK;
}

pf_status pf_read_options(const cJSON *object, const pf_game *game, pf_options *options,
                          pf_error *error) {
    return pf_read_options_with(pf_option_parse, object, game, options, error);
}

pf_status pf_read_options_with(pf_option_parser *parse, const cJSON *object, const pf_game *game,
                               pf_options *options, pf_error *error) {
    pf_options changed = *options;
    PF_TRY(pf_blame(read_options(object, game->options, parse, &changed, error), "options", error));
    *options = changed;
    return PF_OK;
}

pf_status pf_read_action(const cJSON *value, const char *name, const pf_game *game,
                         uint16_t *action, pf_error *error) {
    if (cJSON_IsString(value))
        return pf_blame(pf_game_find_action(game, value->valuestring, action, error), name, error);
    int64_t number = 0;
    if (pf_read_int(value, name, INT64_MIN, INT64_MAX, &number, NULL) != PF_OK)
        return pf_field_fail(value, name, "an action's name or whole number", error);
    PF_TRY(pf_blame(pf_game_check_action(game, number, error), name, error));
    *action = (uint16_t)number;
    return PF_OK;
}

void pf_write_games(pf_json *json, const char *key) {
    pf_json_array(json, key);
    for (size_t i = 0; i < pf_registry_count(); i++) {
        pf_json_object(json, NULL);
        pf_describe_summary(pf_registry_at(i), json);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

pf_status pf_write_game(const cJSON *params, pf_json *json, pf_error *error) {
    const pf_game *game = NULL;
    pf_options options;
    pf_setup setup;
    PF_TRY(pf_read_game(params, &game, &options, error));
    PF_TRY(pf_blame(pf_setup_init(&setup, game, &options, error), "options", error));
    pf_game configured = *game;
    configured.terms = setup.terms;
    pf_describe_game(&configured, NULL, json);
    return PF_OK;
}
