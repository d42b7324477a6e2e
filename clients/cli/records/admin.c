// `playfield admin` and `playfield claim`: players and clients, at a daemon.
#include <stdio.h>

#include "clients/cli/records/rows.h"
#include "clients/cli/records/source.h"
#include "sim/core/text.h"

static const struct action {
    const char *name, *method;
    const char *parameters[3]; // that its words become
    const char *fields[10];    // of its result, or of the rows of `clients`
} actions[] =
    {
        {"clients",
         "admin.clients",
         {NULL},
         {"client", "admin", "connections", "instances", "memory_bytes", "waiting", "jobs",
          "work_ms"}},
        {"disconnect", "admin.disconnect", {"client"}, {"connections"}},
        {"ban", "admin.ban", {"player"}, {"player", "banned"}},
        {"unban", "admin.ban", {"player"}, {"player", "banned"}},
        {"remove", "admin.remove_player", {"player"}, {"player", "tables", "replays"}},
        {"rename", "admin.rename", {"player", "to"}, {"player", "tables", "replays"}},
        {"prune", "admin.prune", {"before"}, {"removed", "jobs", "assets", "bytes"}},
},
  claiming = {"claim", "player.claim", {"player"}, {"player", "token"}};

static pf_status call_daemon(const pf_args *args, const char *method, pf_inquiry *inquiry,
                             pf_error *error) {
    pf_remote remote;
    const cJSON *result = NULL;
    pf_json_object_end(&inquiry->params);
    pf_status status = pf_remote_connect(&remote, args, error);
    if (status == PF_OK)
        status =
            pf_remote_call(&remote, method, pf_buffer_text(&inquiry->params_text), &result, error);
    if (status == PF_OK)
        pf_parse_write(result, &(pf_json){.out = &inquiry->result_text}, NULL);
    pf_remote_close(&remote);
    return status == PF_OK ? pf_inquiry_read_result(inquiry, error) : status;
}

static pf_status ask(const pf_args *args, const struct action *action, size_t first_word,
                     pf_inquiry *inquiry, pf_error *error) {
    pf_format format;
    PF_TRY(pf_format_read(args, &format, error));
    size_t wanted = (action->parameters[0] != NULL) + (action->parameters[1] != NULL);
    if (args->word_count - first_word != wanted)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "%s takes %zu more word%s; quote any that has spaces", action->name, wanted,
                       wanted == 1 ? "" : "s");
    for (size_t i = 0; i < wanted; i++)
        pf_json_string(&inquiry->params, action->parameters[i], args->words[first_word + i]);
    if (strcmp(action->name, "unban") == 0)
        pf_json_bool(&inquiry->params, "banned", false);
    PF_TRY(call_daemon(args, action->method, inquiry, error));
    if (format == PF_FORMAT_JSON)
        return pf_inquiry_print(inquiry, error);
    const cJSON *rows = pf_get(inquiry->result, "clients");
    return rows ? pf_rows_print(rows, action->fields, format, error)
                : pf_rows_print_one(inquiry->result, action->fields, format, error);
}

static pf_status act(const pf_args *args, const struct action *action, size_t first_word,
                     pf_error *error) {
    pf_inquiry inquiry;
    pf_inquiry_start(&inquiry);
    pf_status status = ask(args, action, first_word, &inquiry, error);
    pf_inquiry_free(&inquiry);
    return status;
}

static pf_status run_admin(const pf_args *args, pf_error *error) {
    pf_guess guess = {.given = args->words[0]};
    for (size_t i = 0; i < PF_COUNT(actions); i++) {
        if (strcmp(actions[i].name, args->words[0]) == 0)
            return act(args, &actions[i], 1, error);
        pf_guess_offer(&guess, actions[i].name);
    }
    return pf_guess_fail(&guess, "action", NULL, error);
}

static pf_status run_claim(const pf_args *args, pf_error *error) {
    return act(args, &claiming, 0, error);
}

const pf_command pf_command_admin = {
    .name = "admin",
    .usage = "ACTION [WORD]...",
    .summary = "Look after a daemon's clients and players",
    .details = "  clients             list the clients, with what each is using\n"
               "  disconnect CLIENT   close a client's connections\n"
               "  ban NAME            keep a name from playing; unban NAME lifts that\n"
               "  remove NAME         remove a player's results, replays and claim\n"
               "  rename NAME NEW     move those to an unused name\n"
               "  prune DATE          remove older jobs and replays, but for players' bests",
    .example = "playfield admin disconnect 'address 203.0.113.7'",
    .min_words = 1,
    .max_words = 3,
    .flags = {pf_remote_flags, pf_format_flags},
    .run = run_admin,
};

const pf_command pf_command_claim = {
    .name = "claim",
    .usage = "NAME",
    .summary = "Make a name your own at a daemon, and get its token",
    .details = "Keep the token, which is shown only once, and put it in PLAYFIELD_TOKEN to play.",
    .example = "playfield claim Ada --connect games.example.org:6510",
    .min_words = 1,
    .max_words = 1,
    .flags = {pf_remote_flags, pf_format_flags},
    .run = run_claim,
};
