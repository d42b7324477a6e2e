// `playfield scores`: one high-score table, or the list of them.
#include <stdio.h>

#include "clients/cli/records/rows.h"
#include "clients/cli/records/source.h"
#include "clients/cli/settings.h"
#include "db/scores.h"

static const pf_flag flags[] = {
    {"today", NULL, "only the UTC day, and not all time"},
    {"period", "PERIOD", "day, week, month or all_time"},
    {"date", "DATE", "a day in that period, as in 2026-03-01 (default: today)"},
    {"around", "PLAYER", "the rows around this player's"},
    {"skip", "N", "begin after so many rows"},
    {"max-steps", "N", "the table of episodes that were cut off at this step"},
    {"realtime", NULL, "the table of episodes that were played in real time"},
    {"board", "BOARD", "ranked (the default), open or daily"},
    {"by", "ORDER", "best score (the default), or mean return over 30 or more ranked episodes"},
    {"opponent", "SPEC", "the other seat's policy, or unverified for imported replays"},
    {"opponent-version", "N", "an earlier version of that policy"},
    {"seat", "N", "the players' seat (default: 0)"},
    {"limit", "N", "the most rows to show (default: 10)"},
    {"tables", NULL, "list the game's tables"},
    PF_DB_FLAG,
    {0},
};

static pf_status write_params(const pf_args *args, bool listing, pf_inquiry *inquiry,
                              pf_error *error) {
    pf_json *params = &inquiry->params;
    bool has_options = pf_args_has(args, "set") || pf_args_has(args, "options");
    if (args->word_count) {
        const pf_game *game;
        pf_options options;
        PF_TRY(pf_settings_read(args, args->words[0], &game, &options, error));
        pf_json_string(params, "game", game->name);
        if (has_options)
            pf_options_write(game->options, &options, params, "options");
    } else if (has_options) {
        return PF_FAIL(error, PF_INVALID, NULL, "options need a game: playfield scores GAME ...");
    }
    if (listing && (pf_args_has(args, "by") || pf_args_has(args, "opponent-version")))
        return PF_FAIL(error, PF_INVALID, NULL,
                       "--by and --opponent-version are for one game's scores, not for a list");
    if (pf_args_has(args, "today"))
        pf_json_string(params, "period", "today");
    if (pf_args_has(args, "realtime"))
        pf_json_bool(params, "realtime", true);
    pf_inquiry_pass_text(inquiry, args, "period", "period");
    pf_inquiry_pass_text(inquiry, args, "date", "date");
    pf_inquiry_pass_text(inquiry, args, "around", "around");
    PF_TRY(pf_inquiry_pass_number(inquiry, args, "skip", "cursor", error));
    PF_TRY(pf_inquiry_pass_number(inquiry, args, "max-steps", "max_steps", error));
    pf_inquiry_pass_text(inquiry, args, "board", "board");
    pf_inquiry_pass_text(inquiry, args, "by", "by");
    pf_inquiry_pass_text(inquiry, args, "opponent", "opponent");
    PF_TRY(pf_inquiry_pass_number(inquiry, args, "opponent-version", "opponent_version", error));
    PF_TRY(pf_inquiry_pass_number(inquiry, args, "rules", "rules", error));
    PF_TRY(pf_inquiry_pass_number(inquiry, args, "seat", "seat", error));
    return pf_inquiry_pass_number(inquiry, args, "limit", "limit", error);
}

static pf_status print_tables(const cJSON *result, pf_format format, pf_error *error) {
    static const char *const fields[] = {
        "game",  "rules",   "options",  "seat",      "opponent", "opponent_version",
        "board", "players", "episodes", "max_steps", "realtime", NULL};
    if (format == PF_FORMAT_TABLE && !cJSON_GetArraySize(pf_get(result, "tables"))) {
        puts("No tables yet. An episode with a player's name begins one.");
        return PF_OK;
    }
    if (pf_get(result, "next"))
        fputs("There are more tables; name a game or a board to see them.\n", stderr);
    return pf_rows_print(pf_get(result, "tables"), fields, format, error);
}

// The heading repeats only what the user asked for, and nothing that a daemon could have sent.
static void print_heading(const pf_args *args) {
    const char *board = pf_args_text(args, "board", "ranked"),
               *date = pf_args_text(args, "date", NULL);
    bool today = pf_args_has(args, "today") || strcmp(board, "daily") == 0;
    printf("%s, %s board, %s%s%s, by %s\n\n", args->words[0], board,
           pf_args_text(args, "period",
                        date    ? "day"
                        : today ? "today"
                                : "all time"),
           date ? " of " : "", date ? date : "", pf_args_text(args, "by", "best"));
}

static pf_status print_scores(const pf_args *args, const cJSON *result, pf_format format,
                              pf_error *error) {
    static const char *const fields[] = {"rank",   "player", "score",   "episodes", "mean", "low",
                                         "replay", "at",     "claimed", "played",   NULL};
    const cJSON *scores = pf_get(result, "scores");
    if (format == PF_FORMAT_TABLE)
        print_heading(args);
    if (format != PF_FORMAT_TABLE || cJSON_GetArraySize(scores))
        return pf_rows_print(scores, fields, format, error);
    if (strcmp(pf_args_text(args, "by", ""), "mean") == 0)
        printf("Nobody has played %d episodes here yet.", PF_MIN_MEAN_EPISODES);
    else
        printf("No scores yet.");
    printf(" `playfield scores %s --tables` lists the game's tables.\n", args->words[0]);
    return PF_OK;
}

static pf_status show(const pf_args *args, pf_inquiry *inquiry, pf_error *error) {
    pf_format format;
    PF_TRY(pf_format_read(args, &format, error));
    bool listing = !args->word_count || pf_args_has(args, "tables");
    PF_TRY(write_params(args, listing, inquiry, error));
    PF_TRY(listing ? pf_inquiry_ask(inquiry, args, "score.tables", pf_query_score_tables, error)
                   : pf_inquiry_ask(inquiry, args, "score.top", pf_query_score_top, error));
    if (format == PF_FORMAT_JSON)
        return pf_inquiry_print(inquiry, error);
    return listing ? print_tables(inquiry->result, format, error)
                   : print_scores(args, inquiry->result, format, error);
}

static pf_status run(const pf_args *args, pf_error *error) {
    return pf_inquiry_run(args, show, error);
}

const pf_command pf_command_scores = {
    .name = "scores",
    .usage = "[GAME]",
    .summary = "Show a high-score table, or list the tables",
    .details =
        "Each game, set of options, seat and opponent has its own table. Without GAME, this\n"
        "lists them. --db can be read while a daemon is serving it.",
    .example = "playfield scores transfer --today --by mean",
    .max_words = 1,
    .flags = {flags, pf_settings_flags, pf_remote_flags, pf_format_flags},
    .run = run,
};
