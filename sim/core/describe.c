#include "sim/core/describe.h"

#include "sim/core/controls.h"
#include "sim/core/cues.h"
#include "sim/core/observe.h"

static void write_option(const pf_option *option, pf_json *json) {
    static const char *const types[] = {[PF_OPTION_INT] = "integer",
                                        [PF_OPTION_BOOL] = "boolean",
                                        [PF_OPTION_CHOICE] = "string",
                                        [PF_OPTION_ASSET] = "asset"};
    pf_json_object(json, NULL);
    pf_json_string(json, "name", option->name);
    pf_json_string(json, "type", types[option->type]);
    pf_option_write(option, option->initial, json, "default");
    if (option->type == PF_OPTION_INT) {
        pf_json_int(json, "min", option->min);
        pf_json_int(json, "max", option->max);
    }
    if (option->type == PF_OPTION_ASSET) {
        pf_json_object(json, "asset");
        pf_json_string(json, "type", option->asset->name);
        pf_json_string(json, "help", option->asset->help);
        pf_json_bool(json, "binary", option->asset->binary);
        pf_json_int(json, "max_bytes", (int64_t)option->asset->max_bytes);
        pf_json_object_end(json);
    }
    if (option->only || option->choices) {
        pf_json_array(json, "choices");
        for (size_t i = 0; option->only && i < option->only_count; i++)
            pf_json_int(json, NULL, option->only[i]);
        for (size_t i = 0; option->choices && option->choices[i]; i++)
            pf_json_string(json, NULL, option->choices[i]);
        pf_json_array_end(json);
    }
    pf_json_string(json, "help", option->help);
    pf_json_object_end(json);
}

static void write_options(pf_option_list list, pf_json *json, const char *key) {
    pf_json_array(json, key);
    for (size_t i = 0; i < list.count; i++)
        write_option(&list.items[i], json);
    pf_json_array_end(json);
}

static void write_actions(const pf_game *game, pf_json *json) {
    char room[PF_NAME_SIZE];
    pf_json_array(json, "actions");
    for (uint16_t i = 0; i < game->action_count; i++)
        pf_json_string(json, NULL, pf_game_action_name(game, i, room));
    pf_json_array_end(json);
    pf_json_int(json, "minimal_actions", game->minimal_actions);
    pf_json_object(json, "action_help");
    for (uint16_t i = 0; i < game->minimal_actions; i++)
        pf_json_string(json, game->actions[i].name, game->actions[i].help);
    pf_json_object_end(json);
}

static void write_cues(const pf_game *game, pf_json *json) {
    pf_json_array(json, "cues");
    const pf_cue *cue;
    for (size_t i = 0; (cue = pf_cue_at(game, i)); i++) {
        pf_json_object(json, NULL);
        pf_json_string(json, "name", cue->name);
        pf_json_string(json, "sound", pf_cue_kind_name(cue->kind));
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

static void write_observation(const pf_game *game, pf_observation kind, pf_json *json) {
    pf_layout layout = pf_observe_layout(game, kind);
    pf_json_object(json, pf_observe_name(kind));
    pf_json_string(json, "help", pf_observe_help(kind));
    if (layout.bytes) {
        pf_json_string(json, "dtype", layout.dtype);
        pf_json_array(json, "shape");
        for (size_t i = 0; i < layout.dimensions; i++)
            pf_json_int(json, NULL, (int64_t)layout.shape[i]);
        pf_json_array_end(json);
    }
    if (kind == PF_OBSERVE_VECTOR) {
        pf_json_array(json, "names");
        for (size_t i = 0; i < game->vector_size; i++) {
            char name[PF_NAME_SIZE];
            game->name_vector(i, name);
            pf_json_string(json, NULL, name);
        }
        pf_json_array_end(json);
    }
    pf_json_object_end(json);
}

static void write_policy(const pf_policy_kind *kind, pf_json *json) {
    pf_json_object(json, NULL);
    pf_json_string(json, "name", kind->name);
    pf_json_int(json, "version", kind->version);
    pf_json_string(json, "help", kind->help);
    write_options(kind->parameters, json, "parameters");
    pf_json_object_end(json);
}

void pf_describe_summary(const pf_game *game, pf_json *json) {
    pf_json_string(json, "game", game->name);
    pf_json_string(json, "title", game->title);
    pf_json_int(json, "rules", game->rules);
    pf_json_array(json, "versions");
    for (const pf_game *version = game; version; version = version->previous)
        pf_json_int(json, NULL, version->rules);
    pf_json_array_end(json);
    pf_json_int(json, "seats", game->terms.seats);
    pf_json_bool(json, "contest", game->contest);
    pf_json_int(json, "ticks_per_second", game->ticks_per_second);
    pf_json_string(json, "summary", game->summary);
}

void pf_describe_game(const pf_game *game, const pf_policy_kind *const *more, pf_json *json) {
    pf_describe_summary(game, json);
    pf_json_string(json, "description", game->description);
    pf_json_string(json, "instructions",
                   game->instructions ? game->instructions : game->description);
    pf_json_int(json, "max_steps", game->terms.max_steps);
    pf_json_int(json, "worst_return", game->terms.worst_return);
    pf_json_bool(json, "lives", game->lives);
    pf_json_string(json, "default_policy", game->terms.policy);
    write_options(game->options, json, "options");
    write_actions(game, json);
    pf_controls_write(game, json);
    write_cues(game, json);

    pf_json_object(json, "observations");
    for (pf_observation kind = 0; kind < PF_OBSERVE_KINDS; kind++)
        write_observation(game, kind, json);
    pf_json_object_end(json);

    pf_json_object(json, "metrics");
    for (size_t i = 0; i < game->metric_count; i++)
        pf_json_string(json, game->metrics[i].name, game->metrics[i].help);
    pf_json_object_end(json);

    pf_json_array(json, "policies");
    const pf_policy_kind *kind = NULL;
    for (size_t i = 0; (kind = pf_policy_at(game, more, i)); i++)
        write_policy(kind, json);
    pf_json_array_end(json);
}
