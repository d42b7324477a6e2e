// The actions of `playfield replay` that change nothing: list, show, export and verify.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "clients/cli/output_file.h"
#include "clients/cli/records/actions.h"
#include "clients/cli/records/rows.h"
#include "proto/documents/replay.h"
#include "sim/core/text.h"

static const char *const SUMMARY_FIELDS[] = {"id",      "at",     "game",     "options",
                                             "players", "board",  "policies", "ticks",
                                             "ending",  "scores", NULL};

static bool is_id(const char *word) {
    return word[0] && !word[strspn(word, "0123456789")];
}

static pf_status pass_id(const char *word, pf_inquiry *inquiry, pf_error *error) {
    uint64_t id;
    if (!is_id(word) || !pf_text_to_u64(word, &id) || id > PF_MAX_JSON_INT)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "'%.64s' is not a replay's id; `playfield replay list` shows them", word);
    pf_json_int(&inquiry->params, "id", (int64_t)id);
    return PF_OK;
}

static pf_status fetch(const pf_args *args, pf_inquiry *inquiry, pf_error *error) {
    PF_TRY(pass_id(args->words[1], inquiry, error));
    return pf_inquiry_ask(inquiry, args, "replay.get", pf_query_replay_get, error);
}

pf_status pf_action_load(const pf_args *args, pf_inquiry *inquiry, pf_replay *replay,
                         pf_error *error) {
    if (!is_id(args->words[1]))
        return pf_replay_file_read(args->words[1], replay, error);
    PF_TRY(fetch(args, inquiry, error));
    return pf_replay_read(pf_get(inquiry->result, "replay"), replay, error);
}

pf_status pf_action_list(const pf_args *args, pf_format format, pf_inquiry *inquiry,
                         pf_error *error) {
    pf_inquiry_pass_text(inquiry, args, "game", "game");
    pf_inquiry_pass_text(inquiry, args, "player", "player");
    pf_inquiry_pass_text(inquiry, args, "board", "board");
    PF_TRY(pf_inquiry_pass_number(inquiry, args, "limit", "limit", error));
    PF_TRY(pf_inquiry_pass_number(inquiry, args, "cursor", "cursor", error));
    PF_TRY(pf_inquiry_ask(inquiry, args, "replay.list", pf_query_replay_list, error));
    if (format == PF_FORMAT_JSON)
        return pf_inquiry_print(inquiry, error);
    const cJSON *replays = pf_get(inquiry->result, "replays");
    if (format == PF_FORMAT_TABLE && !cJSON_GetArraySize(replays)) {
        puts("No replays.");
        return PF_OK;
    }
    PF_TRY(pf_rows_print(replays, SUMMARY_FIELDS, format, error));
    const cJSON *each, *next = pf_get(inquiry->result, "next");
    cJSON_ArrayForEach (each, replays) {
        if (cJSON_IsString(pf_get(each, "needs")) && fflush(stdout) == 0) {
            pf_error need;
            pf_error_set(&need, PF_OK, NULL, "%s", pf_get_string(each, "needs", ""));
            fprintf(stderr, "Not all can be played: %s.\n", need.message);
            break;
        }
    }
    if (cJSON_IsNumber(next) && fflush(stdout) == 0)
        fprintf(stderr, "There are more: add --cursor %.0f.\n", next->valuedouble);
    return PF_OK;
}

// A file knows less than the database does: its document stands in for replay.get's result.
static pf_status describe_file(const pf_replay *replay, pf_inquiry *inquiry, pf_error *error) {
    PF_TRY(pf_replay_write(replay, &(pf_json){.out = &inquiry->result_text}, NULL, error));
    return pf_inquiry_read_result(inquiry, error);
}

static pf_status add_view(const pf_args *args, const pf_replay *replay, pf_buffer *out,
                          pf_error *error) {
    uint64_t step = replay->ticks, seat = 0;
    PF_TRY(pf_args_number(args, "step", 0, replay->ticks, &step, error));
    PF_TRY(pf_args_number(args, "seat", 0, (uint64_t)replay->seats - 1, &seat, error));
    pf_setup setup;
    PF_TRY(pf_replay_setup(replay, &setup, error));
    pf_episode *episode = pf_episode_alloc(&setup);
    if (!episode)
        return PF_FAIL_MEMORY(error);
    pf_episode_start(&setup, episode, replay->seed);
    pf_status status = pf_replay_play(replay, &setup, episode, (uint32_t)step, NULL, error);
    pf_buffer_printf(out, "\nSeed %" PRIu64 ", step %" PRIu64 ", as seat %" PRIu64 " saw it:\n\n",
                     replay->seed, step, seat);
    replay->game->write_text(episode->data, (int)seat, out);
    free(episode);
    pf_setup_release(&setup);
    return status;
}

static pf_status print_replay(const pf_args *args, const pf_replay *replay, const cJSON *facts,
                              pf_format format, pf_error *error) {
    static const char *const file_fields[] = {"game", "options", "ticks", "ending", "scores", NULL};
    pf_buffer view = {0};
    pf_status status = format == PF_FORMAT_TABLE ? add_view(args, replay, &view, error) : PF_OK;
    if (status == PF_OK)
        status = pf_rows_print_one(facts, pf_get(facts, "id") ? SUMMARY_FIELDS : file_fields,
                                   format, error);
    if (status == PF_OK)
        fputs(pf_buffer_text(&view), stdout);
    pf_buffer_free(&view);
    return status;
}

pf_status pf_action_show(const pf_args *args, pf_format format, pf_inquiry *inquiry,
                         pf_error *error) {
    pf_replay replay;
    PF_TRY(pf_action_load(args, inquiry, &replay, error));
    pf_status status = inquiry->result ? PF_OK : describe_file(&replay, inquiry, error);
    if (status == PF_OK)
        status = format == PF_FORMAT_JSON
                     ? pf_inquiry_print(inquiry, error)
                     : print_replay(args, &replay, inquiry->result, format, error);
    pf_replay_free(&replay);
    return status;
}

pf_status pf_action_export(const pf_args *args, __attribute__((unused)) pf_format format,
                           pf_inquiry *inquiry, pf_error *error) {
    PF_TRY(fetch(args, inquiry, error));
    const cJSON *document = pf_get(inquiry->result, "replay");
    if (!document)
        return PF_FAIL(error, PF_IO, NULL, "the daemon's answer holds no replay");
    pf_buffer line = {0};
    pf_parse_write(document, &(pf_json){.out = &line}, NULL);
    pf_buffer_putc(&line, '\n');
    pf_status status =
        line.failed ? PF_FAIL_MEMORY(error)
                    : pf_file_write(pf_args_text(args, "output", "-"), line.data, line.size, error);
    pf_buffer_free(&line);
    return status;
}

static pf_status ask_verdict(const pf_args *args, pf_inquiry *inquiry, pf_error *error) {
    if (is_id(args->words[1])) {
        PF_TRY(pass_id(args->words[1], inquiry, error));
        return pf_inquiry_ask(inquiry, args, "replay.verify", pf_query_replay_verify, error);
    }
    PF_TRY(pf_inquiry_pass_replay(inquiry, args->words[1], error));
    return pf_inquiry_ask_without_db(inquiry, args, "replay.verify", pf_query_replay_verify, error);
}

pf_status pf_action_verify(const pf_args *args, pf_format format, pf_inquiry *inquiry,
                           pf_error *error) {
    static const char *const fields[] = {"valid", "reason", NULL};
    PF_TRY(ask_verdict(args, inquiry, error));
    const cJSON *result = inquiry->result;
    bool valid = cJSON_IsTrue(pf_get(result, "valid"));
    if (format == PF_FORMAT_JSON)
        PF_TRY(pf_inquiry_print(inquiry, error));
    else if (format == PF_FORMAT_CSV)
        PF_TRY(pf_rows_print_one(result, fields, format, error));
    else if (valid)
        puts("valid: played through, it gives the scores and the hash that it claims");
    const char *reason = cJSON_GetStringValue(pf_get(result, "reason"));
    return valid ? PF_OK
                 : PF_FAIL(error, PF_REFUSED, NULL, "the replay is not valid: %s",
                           reason ? reason : "no reason was given");
}
