// The requests that a person's game makes, and what it keeps of their replies.
#include "clients/cli/play/bout.h"

#include <stdio.h>

#include "clients/cli/play/terminal.h"

// Closes the parameters' object, and releases it after the call.
static pf_status call(pf_bout *bout, const char *method, pf_json *params, const cJSON **result,
                      pf_error *error) {
    pf_json_object_end(params);
    const char *text = pf_buffer_text(params->out);
    pf_status status = params->out->failed
                           ? PF_FAIL_MEMORY(error)
                           : pf_remote_call(bout->remote, method, text, result, error);
    pf_buffer_free(params->out);
    return status;
}

// Keeps a value if it is a string.
static void keep_text(const cJSON *value, pf_buffer *kept) {
    if (!value || !cJSON_IsString(value))
        return;
    kept->size = 0;
    pf_terminal_quote(value->valuestring, kept);
}

// A daemon's reply is not checked against a list of fields, so anything else reads as 0.
static int64_t whole(const cJSON *object, const char *name) {
    int64_t number = 0;
    const cJSON *value = pf_get(object, name);
    if (!value || pf_read_int(value, name, -PF_MAX_JSON_INT, PF_MAX_JSON_INT, &number, NULL))
        return 0;
    return number;
}

static uint64_t read_legal(const pf_game *game, const cJSON *names) {
    uint64_t legal = 0;
    const cJSON *name;
    cJSON_ArrayForEach (name, names)
        for (int i = 0; cJSON_IsString(name) && i < game->minimal_actions; i++)
            legal |= (uint64_t)(strcmp(name->valuestring, game->actions[i].name) == 0) << i;
    return legal;
}

static void read_record(pf_bout *bout, const cJSON *result) {
    if (pf_get(result, "replay"))
        bout->replay = whole(result, "replay");
    keep_text(pf_get(result, "seed"), &bout->seed);
    keep_text(pf_get(result, "board"), &bout->board);
    keep_text(pf_get(result, "reason"), &bout->reason);
    keep_text(pf_get(result, "store_error"), &bout->reason);
}

// The text shown is that of the first seat that has a move, or else of the first seat.
static pf_status read_view(pf_bout *bout, const cJSON *view, pf_error *error) {
    bout->terminated = cJSON_IsTrue(pf_get(view, "terminated"));
    bout->truncated = cJSON_IsTrue(pf_get(view, "truncated"));
    bout->acting = 0;
    const cJSON *entry, *text = NULL;
    cJSON_ArrayForEach (entry, pf_get(view, "seats")) {
        int64_t seat = whole(entry, "seat");
        if (seat < 0 || seat >= bout->desc.seats)
            continue;
        bool acting = cJSON_IsTrue(pf_get(entry, "acting"));
        if (!text || (acting && !bout->acting))
            text = pf_get(pf_get(entry, "obs"), "text");
        bout->acting |= (unsigned)acting << seat;
        bout->legal[seat] = read_legal(bout->desc.game, pf_get(entry, "legal"));
        bout->scores[seat] = whole(entry, "score");
        bout->returns[seat] += whole(entry, "reward");
    }
    if (!cJSON_IsString(text))
        return PF_FAIL(error, PF_IO, NULL, "the daemon's reply has no text view");
    keep_text(text, &bout->text);
    read_record(bout, view);
    return PF_OK;
}

static void write_game(const pf_bout_desc *desc, pf_json *params) {
    pf_json_object(params, NULL);
    pf_json_string(params, "game", desc->game->name);
    pf_json_int(params, "rules", desc->game->rules);
    pf_options_write(desc->game->options, &desc->options, params, "options");
}

pf_status pf_bout_open(pf_bout *bout, const pf_bout_desc *desc, pf_remote *remote,
                       pf_error *error) {
    *bout = (pf_bout){.desc = *desc, .remote = remote};
    pf_json params = {.out = &(pf_buffer){0}};
    write_game(desc, &params);
    pf_json_array(&params, "seats");
    for (int seat = 0; seat < desc->seats; seat++)
        pf_json_string(&params, NULL, desc->shared || seat == desc->seat ? "me" : desc->opponent);
    pf_json_array_end(&params);
    pf_json_array(&params, "observe");
    pf_json_string(&params, NULL, "text");
    pf_json_array_end(&params);
    if (desc->seeded)
        pf_json_seed(&params, "seed", desc->seed);
    if (desc->player)
        pf_json_string(&params, "player", desc->player);
    if (desc->ranked)
        pf_json_bool(&params, "ranked", true);
    const cJSON *result = NULL;
    PF_TRY(call(bout, "env.create", &params, &result, error));
    const char *env = cJSON_GetStringValue(pf_get(result, "env"));
    snprintf(bout->env, sizeof bout->env, "%s", env ? env : "");
    return read_view(bout, result, error);
}

static void write_handle(const pf_bout *bout, pf_json *params) {
    pf_json_object(params, NULL);
    pf_json_string(params, "env", bout->env);
}

pf_status pf_bout_play(pf_bout *bout, const pf_step *steps, size_t count, pf_error *error) {
    pf_json params = {.out = &(pf_buffer){0}};
    write_handle(bout, &params);
    pf_json_array(&params, "actions");
    for (size_t i = 0; i < count; i++) {
        if (bout->desc.shared) {
            pf_json_array(&params, NULL);
            for (int seat = 0; seat < bout->desc.seats; seat++)
                pf_json_int(&params, NULL, steps[i].actions[seat]);
            pf_json_array_end(&params);
        } else {
            pf_json_int(&params, NULL, steps[i].actions[bout->desc.seat]);
        }
    }
    pf_json_array_end(&params);
    const cJSON *view = NULL;
    PF_TRY(call(bout, "env.run", &params, &view, error));
    return read_view(bout, view, error);
}

pf_status pf_bout_close(pf_bout *bout, pf_error *error) {
    pf_json params = {.out = &(pf_buffer){0}};
    write_handle(bout, &params);
    const cJSON *result = NULL;
    pf_status status = call(bout, "env.close", &params, &result, error);
    if (pf_bout_over(bout)) // it is stored already, whatever has become of the daemon since
        return PF_OK;
    if (status == PF_OK)
        read_record(bout, result);
    return status;
}

pf_status pf_bout_table(pf_bout *bout, const cJSON **rows, pf_error *error) {
    pf_json params = {.out = &(pf_buffer){0}};
    write_game(&bout->desc, &params);
    pf_json_string(&params, "board", pf_buffer_text(&bout->board));
    pf_json_int(&params, "seat", bout->desc.seat);
    if (bout->desc.seats > 1)
        pf_json_string(&params, "opponent", bout->desc.opponent);
    const cJSON *result = NULL;
    PF_TRY(call(bout, "score.top", &params, &result, error));
    *rows = pf_get(result, "scores");
    return PF_OK;
}

void pf_bout_free(pf_bout *bout) {
    pf_buffer_free(&bout->text);
    pf_buffer_free(&bout->seed);
    pf_buffer_free(&bout->board);
    pf_buffer_free(&bout->reason);
}
