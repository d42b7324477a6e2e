// The requests that a person's game makes, and what it keeps of their replies.
#include "clients/cli/play/remote_episode.h"

#include <stdio.h>

#include "clients/cli/play/terminal.h"

// Closes the parameters' object, and releases it after the call.
static pf_status call(pf_remote_episode *episode, const char *method, pf_json *params,
                      const cJSON **result, pf_error *error) {
    pf_json_object_end(params);
    const char *text = pf_buffer_text(params->out);
    pf_status status = params->out->failed
                           ? PF_FAIL_MEMORY(error)
                           : pf_remote_call(episode->remote, method, text, result, error);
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

static void read_record(pf_remote_episode *episode, const cJSON *result) {
    if (pf_get(result, "replay"))
        episode->replay = whole(result, "replay");
    keep_text(pf_get(result, "seed"), &episode->seed);
    keep_text(pf_get(result, "board"), &episode->board);
    keep_text(pf_get(result, "reason"), &episode->reason);
    keep_text(pf_get(result, "store_error"), &episode->reason);
}

// The text shown is that of the first seat that has a move, or else of the first seat.
static pf_status read_view(pf_remote_episode *episode, const cJSON *view, pf_error *error) {
    episode->terminated = cJSON_IsTrue(pf_get(view, "terminated"));
    episode->truncated = cJSON_IsTrue(pf_get(view, "truncated"));
    episode->acting = 0;
    const cJSON *entry, *text = NULL;
    cJSON_ArrayForEach (entry, pf_get(view, "seats")) {
        int64_t seat = whole(entry, "seat");
        if (seat < 0 || seat >= episode->desc.seats)
            continue;
        bool acting = cJSON_IsTrue(pf_get(entry, "acting"));
        if (!text || (acting && !episode->acting))
            text = pf_get(pf_get(entry, "obs"), "text");
        episode->acting |= (unsigned)acting << seat;
        episode->legal[seat] = read_legal(episode->desc.game, pf_get(entry, "legal"));
        episode->scores[seat] = whole(entry, "score");
        episode->returns[seat] += whole(entry, "reward");
    }
    if (!cJSON_IsString(text))
        return PF_FAIL(error, PF_IO, NULL, "the daemon's reply has no text view");
    keep_text(text, &episode->text);
    read_record(episode, view);
    return PF_OK;
}

static void write_game(const pf_remote_episode_desc *desc, pf_json *params) {
    pf_json_object(params, NULL);
    pf_json_string(params, "game", desc->game->name);
    pf_json_int(params, "rules", desc->game->rules);
    pf_options_write(desc->game->options, &desc->options, params, "options");
}

pf_status pf_remote_episode_open(pf_remote_episode *episode, const pf_remote_episode_desc *desc,
                                 pf_remote *remote, pf_error *error) {
    *episode = (pf_remote_episode){.desc = *desc, .remote = remote};
    pf_json params = {.out = &(pf_buffer){0}};
    write_game(desc, &params);
    pf_json_array(&params, "seats");
    for (int seat = 0; seat < desc->seats; seat++)
        pf_json_string(&params, NULL, desc->shared || seat == desc->seat ? "me" : desc->opponent);
    pf_json_array_end(&params);
    if (desc->daily)
        pf_json_bool(&params, "daily", true);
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
    PF_TRY(call(episode, "env.create", &params, &result, error));
    const char *env = cJSON_GetStringValue(pf_get(result, "env"));
    snprintf(episode->env, sizeof episode->env, "%s", env ? env : "");
    return read_view(episode, result, error);
}

static void write_handle(const pf_remote_episode *episode, pf_json *params) {
    pf_json_object(params, NULL);
    pf_json_string(params, "env", episode->env);
}

pf_status pf_remote_episode_play(pf_remote_episode *episode, const pf_step *steps, size_t count,
                                 pf_error *error) {
    pf_json params = {.out = &(pf_buffer){0}};
    write_handle(episode, &params);
    pf_json_array(&params, "actions");
    for (size_t i = 0; i < count; i++) {
        if (episode->desc.shared) {
            pf_json_array(&params, NULL);
            for (int seat = 0; seat < episode->desc.seats; seat++)
                pf_json_int(&params, NULL, steps[i].actions[seat]);
            pf_json_array_end(&params);
        } else {
            pf_json_int(&params, NULL, steps[i].actions[episode->desc.seat]);
        }
    }
    pf_json_array_end(&params);
    const cJSON *view = NULL;
    PF_TRY(call(episode, "env.run", &params, &view, error));
    return read_view(episode, view, error);
}

pf_status pf_remote_episode_close(pf_remote_episode *episode, pf_error *error) {
    pf_json params = {.out = &(pf_buffer){0}};
    write_handle(episode, &params);
    const cJSON *result = NULL;
    pf_status status = call(episode, "env.close", &params, &result, error);
    if (pf_remote_episode_over(
            episode)) // it is stored already, whatever has become of the daemon since
        return PF_OK;
    if (status == PF_OK)
        read_record(episode, result);
    return status;
}

pf_status pf_remote_episode_table(pf_remote_episode *episode, const cJSON **rows, pf_error *error) {
    pf_json params = {.out = &(pf_buffer){0}};
    write_game(&episode->desc, &params);
    pf_json_string(&params, "board", pf_buffer_text(&episode->board));
    pf_json_int(&params, "seat", episode->desc.seat);
    if (episode->desc.seats > 1)
        pf_json_string(&params, "opponent", episode->desc.opponent);
    const cJSON *result = NULL;
    PF_TRY(call(episode, "score.top", &params, &result, error));
    *rows = pf_get(result, "scores");
    return PF_OK;
}

void pf_remote_episode_free(pf_remote_episode *episode) {
    pf_buffer_free(&episode->text);
    pf_buffer_free(&episode->seed);
    pf_buffer_free(&episode->board);
    pf_buffer_free(&episode->reason);
}
