#include "clients/cli/settings.h"

#include <stdio.h>

#include "proto/documents/json_file.h"
#include "proto/documents/text_file.h"
#include "proto/game.h"
#include "sim/core/registry.h"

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
    return pf_options_set(game->options, options, key, equals + 1, error);
}

static pf_status apply_file(const pf_game *game, pf_options *options, const char *path,
                            pf_error *error) {
    pf_arena arena = {0};
    const cJSON *root = NULL;
    pf_status status = pf_json_file_read(path, &arena, &root, error);
    if (status == PF_OK && pf_read_options(root, game, options, error) != PF_OK)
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
