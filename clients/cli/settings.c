#include "clients/cli/settings.h"

#include <stdio.h>

#include "proto/documents/json_file.h"
#include "proto/game.h"
#include "sim/core/registry.h"
#include "sim/core/text_file.h"

const pf_flag pf_settings_flags[] = {
    {"set", "KEY=VALUE", "set one of the game's options; may be repeated", .repeats = true},
    {"options", "FILE", "read options from a JSON object; --set overrides it"},
    {"rules", "N", "the rules version (default: the newest)"},
    {0},
};

static pf_status apply_set(const pf_game *game, pf_options *options, const char *setting,
                           pf_error *error) {
    const char *equals = strchr(setting, '=');
    if (!equals)
        return PF_FAIL(error, PF_INVALID, "set", "--set takes KEY=VALUE, not '%.64s'", setting);
    char key[2 * PF_NAME_SIZE];
    snprintf(key, sizeof key, "%.*s", (int)(equals - setting), setting);
    size_t index = 0;
    PF_TRY(pf_options_find(game->options, "option", key, &index, error));
    return pf_option_parse_local(&game->options.items[index], equals + 1, &options->values[index],
                                 error);
}

static pf_status apply_file(const pf_game *game, pf_options *options, const char *path,
                            pf_error *error) {
    pf_arena arena = {0};
    const cJSON *root = NULL;
    pf_status status = pf_json_file_read(path, &arena, &root, error);
    if (status == PF_OK &&
        pf_read_options_with(pf_option_parse_local, root, game, options, error) != PF_OK)
        status = pf_file_blame(path, error);
    pf_arena_free(&arena);
    return status;
}

pf_status pf_settings_read(const pf_args *args, const char *name, const pf_game **game,
                           pf_options *options, pf_error *error) {
    uint64_t rules = 0;
    PF_TRY(pf_args_number(args, "rules", 1, INT32_MAX, &rules, error));
    PF_TRY(pf_registry_find(name, (int)rules, game, error));
    *options = pf_options_default((*game)->options);
    if (pf_args_has(args, "options"))
        PF_TRY(apply_file(*game, options, pf_args_text(args, "options", ""), error));
    const char *setting = NULL;
    for (size_t i = 0; (setting = pf_args_at(args, "set", i)); i++)
        PF_TRY(apply_set(*game, options, setting, error));
    return PF_OK;
}

pf_status pf_settings_policy(const pf_game *game, const char *spec, pf_buffer *out,
                             pf_error *error) {
    pf_policy policy;
    if (spec[0] == '@' || !strchr(spec, ':')) {
        pf_buffer_puts(out, spec);
    } else {
        PF_TRY(pf_policy_parse_local(&policy, game, spec, error));
        pf_policy_print(&policy, out);
    }
    pf_buffer_text(out);
    return out->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

static const pf_option *asset_named(pf_option_list list, const char *name) {
    size_t index = 0;
    bool found = pf_options_find(list, "option", name, &index, NULL) == PF_OK;
    return found && list.items[index].type == PF_OPTION_ASSET ? &list.items[index] : NULL;
}

const pf_option *pf_settings_asset(const pf_game *game, const char *key) {
    const pf_option *option = asset_named(game->options, key);
    const char *name = strchr(key, '.') ? strrchr(key, '.') + 1 : key;
    for (size_t i = 0; !option && pf_policy_at(game, NULL, i); i++)
        option = asset_named(pf_policy_at(game, NULL, i)->parameters, name);
    return option;
}
