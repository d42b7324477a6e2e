// `playfield league`: enters a network, or shows a league's table or the list of them.
#include <inttypes.h>
#include <stdio.h>

#include "clients/cli/records/rows.h"
#include "clients/cli/records/source.h"
#include "clients/cli/settings.h"

static const pf_flag flags[] = {
    {"submit", "net:file=FILE", "enter this network at the daemon"},
    {"player", "NAME", "the name to enter it under"},
    {"withdraw", "ENTRY", "take your entry out"},
    PF_DB_FLAG,
    {0},
};

static pf_status write_params(const pf_args *args, pf_inquiry *inquiry, pf_error *error) {
    if (pf_args_has(args, "withdraw"))
        return pf_inquiry_pass_number(inquiry, args, "withdraw", "entry", error);
    if (!args->word_count &&
        (pf_args_has(args, "submit") || pf_args_has(args, "set") || pf_args_has(args, "options")))
        return PF_FAIL(error, PF_INVALID, NULL, "name the game: playfield league GAME ...");
    if (!args->word_count)
        return PF_OK;
    const pf_game *game;
    pf_options options;
    PF_TRY(pf_settings_read(args, args->words[0], &game, &options, error));
    pf_json_string(&inquiry->params, "game", game->name);
    pf_json_int(&inquiry->params, "rules", game->rules);
    pf_options_write(game->options, &options, &inquiry->params, "options");
    if (!pf_args_has(args, "submit"))
        return PF_OK;
    pf_buffer spec = {0};
    pf_status status = pf_settings_policy(game, pf_args_text(args, "submit", ""), &spec, error);
    pf_json_string(&inquiry->params, "policy", pf_buffer_text(&spec));
    pf_inquiry_pass_text(inquiry, args, "player", "player");
    pf_buffer_free(&spec);
    return status;
}

static pf_status show(const pf_args *args, pf_inquiry *inquiry, pf_error *error) {
    static const char *const league_fields[] = {"game", "rules", "options", "entries", NULL};
    static const char *const entry_fields[] = {"rank",     "player",  "mean",  "low",    "high",
                                               "episodes", "settled", "entry", "policy", NULL};
    pf_format format;
    PF_TRY(pf_format_read(args, &format, error));
    bool submits = pf_args_has(args, "submit"), withdraws = pf_args_has(args, "withdraw");
    if ((submits || withdraws) && (!pf_args_has(args, "connect") || submits == withdraws))
        return PF_FAIL(error, PF_INVALID, NULL,
                       "give one of --submit and --withdraw, with --connect HOST:PORT: a daemon "
                       "plays the league");
    PF_TRY(write_params(args, inquiry, error));
    const char *method = submits            ? "league.submit"
                         : withdraws        ? "league.withdraw"
                         : args->word_count ? "league.top"
                                            : "league.list";
    PF_TRY(pf_inquiry_ask(inquiry, args, method,
                          args->word_count ? pf_query_league_top : pf_query_league_list, error));
    const cJSON *result = inquiry->result;
    if (format == PF_FORMAT_JSON)
        return pf_inquiry_print(inquiry, error);
    if (submits || withdraws) {
        printf("Entry %" PRId64 " is %s.\n", pf_get_int(result, "entry", 0),
               submits ? "in, and the daemon is playing it" : "withdrawn");
        return PF_OK;
    }
    const cJSON *rows = pf_get(result, args->word_count ? "entries" : "leagues");
    if (format == PF_FORMAT_TABLE && !cJSON_GetArraySize(rows)) {
        puts("No network has entered yet; see --submit.");
        return PF_OK;
    }
    if (format == PF_FORMAT_TABLE && args->word_count)
        printf("%s, by %s\n\n", args->words[0],
               strcmp(pf_get_string(result, "by", ""), "rating") ? "mean return" : "rating");
    return pf_rows_print(rows, args->word_count ? entry_fields : league_fields, format, error);
}

static pf_status run(const pf_args *args, pf_error *error) {
    return pf_inquiry_run(args, show, error);
}

const pf_command pf_command_league = {
    .name = "league",
    .usage = "[GAME]",
    .summary = "Enter a network in a daemon's league, or show the table",
    .details =
        "The daemon plays each network itself, on hidden seeds. In a contest they meet in a\n"
        "round robin. Each game and set of options has a league; without GAME, this lists them.",
    .example =
        "playfield league pong --submit net:file=pong.safetensors --player Ada --connect :6510",
    .max_words = 1,
    .flags = {flags, pf_settings_flags, pf_remote_flags, pf_format_flags},
    .run = run,
};
