// `playfield asset`, and how every command finds an asset that it is given by its hash.
#include "clients/cli/records/asset.h"

#include <stdio.h>

#include "clients/cli/output_file.h"
#include "clients/cli/records/source.h"
#include "clients/cli/settings.h"
#include "db/assets.h"
#include "proto/base64.h"

static pf_status fetch_from_daemon(const pf_args *args, const char *hash, pf_buffer *content,
                                   pf_error *error) {
    char params[2 * PF_ASSET_HASH_DIGITS];
    snprintf(params, sizeof params, "{\"asset\":\"%s\"}", hash);
    pf_remote remote;
    const cJSON *result = NULL;
    PF_TRY(pf_remote_connect(&remote, args, error));
    pf_status status = pf_remote_call(&remote, "asset.get", params, &result, error);
    if (status == PF_OK && cJSON_IsString(pf_get(result, "text")))
        pf_buffer_puts(content, pf_get_string(result, "text", ""));
    else if (status == PF_OK && cJSON_IsString(pf_get(result, "data")))
        status = pf_base64_read(pf_get_string(result, "data", ""), "data", content, error);
    pf_remote_close(&remote);
    return status;
}

static pf_status fetch(void *args, const char *hash, pf_buffer *content, pf_error *error) {
    if (pf_args_has(args, "connect"))
        return fetch_from_daemon(args, hash, content, error);
    pf_sql *sql;
    PF_TRY(pf_db_open_reader(&sql, pf_source_db(args), error));
    pf_status status = pf_db_asset_fetch(sql, hash, content, error);
    pf_db_close_reader(sql);
    return status;
}

void pf_cli_find_assets(const pf_args *args) {
    pf_asset_use_source(fetch, (void *)args);
}

static const pf_flag flags[] = {
    {"seed", "N", "the seed whose built-in content is written (default: 0)"},
    {"hash", NULL, "give its hash, and not its content"},
    {"output", "FILE", "write to this file", .letter = 'o'},
    PF_DB_FLAG,
    {0},
};

static pf_status load_default(const pf_args *args, const pf_option *option,
                              const pf_options *options, pf_buffer *text, const pf_asset **asset,
                              pf_error *error) {
    uint64_t seed = 0;
    PF_TRY(pf_args_number(args, "seed", 0, UINT64_MAX, &seed, error));
    if (!option->asset->write_default)
        return PF_FAIL(error, PF_INVALID, NULL, "%s has no built-in content; give --set %s=FILE",
                       option->name, option->name);
    option->asset->write_default(options, seed, text);
    return text->failed ? PF_FAIL_MEMORY(error)
                        : pf_asset_load(option->asset, text->data, text->size, asset, error);
}

static pf_status write_asset(const pf_args *args, pf_buffer *text, pf_error *error) {
    const pf_game *game;
    pf_options options;
    size_t index = 0;
    PF_TRY(pf_settings_read(args, args->words[0], &game, &options, error));
    PF_TRY(pf_options_find(game->options, "option", args->words[1], &index, error));
    PF_TRY(pf_setup_init(&(pf_setup){0}, game, &options, error));
    const pf_option *option = &game->options.items[index];
    if (option->type != PF_OPTION_ASSET)
        return PF_FAIL(error, PF_INVALID, NULL, "the option %s takes no file", option->name);
    const pf_asset *asset = pf_asset_hold(options.values[index]);
    if (asset)
        pf_buffer_add(text, asset->content, asset->content_size);
    else
        PF_TRY(load_default(args, option, &options, text, &asset, error));
    if (pf_args_has(args, "hash")) {
        text->size = 0;
        pf_buffer_printf(text, "%s\n", asset->hash);
    }
    pf_asset_release(asset);
    return text->failed
               ? PF_FAIL_MEMORY(error)
               : pf_file_write(pf_args_text(args, "output", "-"), text->data, text->size, error);
}

static pf_status run(const pf_args *args, pf_error *error) {
    pf_buffer text = {0};
    pf_status status = write_asset(args, &text, error);
    pf_buffer_free(&text);
    return status;
}

const pf_command pf_command_asset = {
    .name = "asset",
    .usage = "GAME OPTION",
    .summary = "Write out the file behind an option, such as a map, or check one",
    .details =
        "Without --set OPTION=..., this writes the game's built-in content, as a file to edit.\n"
        "With a file, it checks that file. With a hash, it fetches it from --db or --connect.",
    .example = "playfield asset uridium fleet --set fleets=1 --seed 7 -o fleet.txt",
    .min_words = 2,
    .max_words = 2,
    .flags = {flags, pf_settings_flags, pf_remote_flags},
    .run = run,
};
