// `playfield replay`: finds the action, and checks its arguments.
#include "clients/cli/display/render.h"
#include "clients/cli/records/actions.h"
#include "sim/core/text.h"

static const pf_flag flags[] = {
    {"game", "GAME", "list: only this game's replays"},
    {"player", "NAME", "list: only this player's; import: enter it under this name"},
    {"board", "BOARD", "list: only those that entered this board, ranked or open"},
    {"limit", "N", "list: the most to show (default: 50)"},
    {"cursor", "ID", "list: begin below this id"},
    {"seat", "N", "show, import: whose view, or whose score (default: 0)"},
    {"step", "N", "show, render: the step (default: the last)"},
    {"output", "FILE", "export, render: where to write", 'o'},
    PF_DB_FLAG,
    {0},
};

typedef struct {
    const char *name;
    const char *object; // what its second word is, or NULL
    const char *flags;  // those that it takes beside --db and --connect, each between spaces
    pf_replay_action *run;
} action;

static pf_status render(const pf_args *args, __attribute__((unused)) pf_format format,
                        pf_inquiry *inquiry, pf_error *error) {
    pf_replay replay;
    PF_TRY(pf_action_load(args, inquiry, &replay, error));
    pf_status status = pf_replay_render(&replay, args, error);
    pf_replay_free(&replay);
    return status;
}

static const action actions[] = {
    {"list", NULL, " game player board limit cursor json csv ", pf_action_list},
    {"show", "ID-or-FILE", " seat step json csv ", pf_action_show},
    {"export", "ID", " output json ", pf_action_export},
    {"import", "FILE", " player seat json csv ", pf_action_import},
    {"verify", "ID-or-FILE", " json csv ", pf_action_verify},
    {"render", "ID-or-FILE", " output step from to every format fps scale ", render},
};

static bool takes_flag(const action *chosen, const char *name) {
    size_t size = strlen(name);
    for (const char *at = chosen->flags; (at = strstr(at, name)); at++)
        if (at[-1] == ' ' && at[size] == ' ')
            return true;
    return strcmp(name, "db") == 0 || strcmp(name, "connect") == 0 || strcmp(name, "plugin") == 0;
}

static pf_status perform(const action *chosen, const pf_args *args, pf_error *error) {
    if (args->word_count != (chosen->object ? 2 : 1))
        return PF_FAIL(error, PF_INVALID, NULL, "usage: playfield replay %s %s", chosen->name,
                       chosen->object ? chosen->object : "[--game GAME] [--player NAME]");
    for (size_t i = 0; i < args->flag_count; i++)
        if (!takes_flag(chosen, args->flags[i].name))
            return PF_FAIL(error, PF_INVALID, NULL, "`replay %s` does not take --%s", chosen->name,
                           args->flags[i].name);
    pf_format format;
    PF_TRY(pf_format_read(args, &format, error));
    pf_inquiry inquiry;
    pf_inquiry_start(&inquiry);
    pf_status status = chosen->run(args, format, &inquiry, error);
    pf_inquiry_free(&inquiry);
    return status;
}

static pf_status run(const pf_args *args, pf_error *error) {
    pf_guess guess = {.given = args->words[0]};
    for (size_t i = 0; i < PF_COUNT(actions); i++) {
        if (strcmp(actions[i].name, args->words[0]) == 0)
            return perform(&actions[i], args, error);
        pf_guess_offer(&guess, actions[i].name);
    }
    return pf_guess_fail(&guess, "action", NULL, error);
}

const pf_command pf_command_replay = {
    .name = "replay",
    .usage = "ACTION [ID-or-FILE]",
    .summary = "List, show, export, import, verify and draw recorded episodes",
    .details = "  list               the stored replays, the newest first\n"
               "  show ID-or-FILE    who played, how it ended, and the game's text view\n"
               "  export ID          the replay as a JSON document\n"
               "  import FILE        play it through, store it, and enter it on the open board\n"
               "  verify ID-or-FILE  play it through; exits with 1 if it is not true\n"
               "  render ID-or-FILE  one step as a PNG or scene, or a range as a .gif, PNGs or a "
               ".y4m video\n\n"
               "While a daemon is serving --db, all but import work on the file.",
    .example = "playfield replay export 12 -o duel.json && playfield replay verify duel.json",
    .min_words = 1,
    .max_words = 2,
    .flags = {flags, pf_render_flags, pf_remote_flags, pf_format_flags},
    .run = run,
};
