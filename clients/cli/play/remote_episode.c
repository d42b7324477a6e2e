// The requests that a person's game makes, and what it keeps of their replies.
#include "clients/cli/play/remote_episode.h"

#include <stdio.h>
#include <sys/socket.h>

#include "clients/cli/play/terminal.h"
#include "sim/core/registry.h"

enum {
    TURN_MS = 2 * 60 * 1000, // for a person who has been invited, or has invited
    PARTING_MS = 500,
};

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

// The same, without waiting for the reply.
static pf_status post(pf_remote_episode *episode, const char *method, pf_json *params,
                      pf_error *error) {
    pf_json_object_end(params);
    const char *text = pf_buffer_text(params->out);
    pf_status status = params->out->failed
                           ? PF_FAIL_MEMORY(error)
                           : pf_remote_request(episode->remote, method, text, error);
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

// Reads a timestep, or the `now` of a picture, which may have been overtaken by a reply.
static void read_timestep(pf_remote_episode *episode, const cJSON *timestep) {
    const pf_remote_episode_desc *desc = &episode->desc;
    if (whole(timestep, "step") < episode->ticks)
        return;
    episode->ticks = whole(timestep, "step");
    episode->terminated = cJSON_IsTrue(pf_get(timestep, "terminated"));
    episode->truncated = cJSON_IsTrue(pf_get(timestep, "truncated"));
    episode->acting = 0;
    const cJSON *entry;
    cJSON_ArrayForEach (entry, pf_get(timestep, "seats")) {
        int64_t seat = whole(entry, "seat");
        if (seat < 0 || seat >= PF_MAX_SEATS || (!desc->shared && seat != desc->seat))
            continue;
        episode->acting |= (unsigned)cJSON_IsTrue(pf_get(entry, "acting")) << seat;
        episode->legal[seat] = read_legal(desc->game, pf_get(entry, "legal"));
        episode->scores[seat] = whole(entry, "score");
        episode->returns[seat] = whole(entry, "return");
    }
    read_record(episode, timestep);
}

static void read_picture(pf_remote_episode *episode, const cJSON *picture) {
    const cJSON *now = pf_get(picture, "now"), *player;
    keep_text(pf_get(picture, "text"), &episode->text);
    episode->shown_ticks = whole(picture, "step");
    episode->interlude = !now;
    episode->behind = !now || whole(now, "step") < episode->ticks;
    if (!now)
        return;
    read_timestep(episode, now);
    episode->deserted = cJSON_IsTrue(pf_get(now, "deserted"));
    episode->waiting = false;
    cJSON_ArrayForEach (player, pf_get(now, "players"))
        episode->waiting |= cJSON_IsTrue(pf_get(player, "open"));
}

static void take_notice(void *context, const char *method, const cJSON *params) {
    pf_remote_episode *episode = context;
    if (strcmp(method, "env.picture") == 0)
        read_picture(episode, params);
    episode->closed |= strcmp(method, "env.closed") == 0;
}

static void write_game(const pf_remote_episode_desc *desc, pf_json *params) {
    pf_json_object(params, NULL);
    pf_json_string(params, "game", desc->game->name);
    pf_json_int(params, "rules", desc->game->rules);
    pf_options_write(desc->game->options, &desc->options, params, "options");
}

static void write_player(const pf_remote_episode_desc *desc, pf_json *params) {
    if (desc->player)
        pf_json_string(params, "player", desc->player);
    pf_json_array(params, "observe");
    pf_json_array_end(params);
}

static pf_status create(pf_remote_episode *episode, const cJSON **result, pf_error *error) {
    const pf_remote_episode_desc *desc = &episode->desc;
    pf_json params = {.out = &(pf_buffer){0}};
    write_game(desc, &params);
    write_player(desc, &params);
    pf_json_array(&params, "seats");
    for (int seat = 0; seat < desc->seats; seat++)
        pf_json_string(&params, NULL, desc->shared || seat == desc->seat ? "me" : desc->opponent);
    pf_json_array_end(&params);
    if (desc->daily)
        pf_json_bool(&params, "daily", true);
    if (desc->seeded)
        pf_json_seed(&params, "seed", desc->seed);
    if (desc->ranked)
        pf_json_bool(&params, "ranked", true);
    episode->realtime = desc->by_invite && desc->game->ticks_per_second;
    if (episode->realtime)
        pf_json_bool(&params, "realtime", true);
    else if (desc->by_invite)
        pf_json_int(&params, "turn_ms", TURN_MS);
    PF_TRY(call(episode, "env.create", &params, result, error));
    keep_text(cJSON_GetArrayItem(pf_get(*result, "invites"), 0), &episode->invite);
    return PF_OK;
}

// The invite is spent by now, so it is the game that was joined that counts.
static pf_status join(pf_remote_episode *episode, const cJSON **result, pf_error *error) {
    pf_remote_episode_desc *desc = &episode->desc;
    pf_json params = {.out = &(pf_buffer){0}};
    pf_json_object(&params, NULL);
    pf_json_string(&params, "invite", desc->invite);
    write_player(desc, &params);
    PF_TRY(call(episode, "env.join", &params, result, error));
    const char *name = cJSON_GetStringValue(pf_get(*result, "game"));
    desc->seat = whole(cJSON_GetArrayItem(pf_get(*result, "seats"), 0), "seat") == 1;
    episode->realtime = cJSON_IsTrue(pf_get(*result, "realtime"));
    return pf_registry_find(name ? name : "", (int)whole(*result, "rules"), &desc->game, error);
}

pf_status pf_remote_episode_open(pf_remote_episode *episode, const pf_remote_episode_desc *desc,
                                 pf_remote *remote, pf_error *error) {
    *episode = (pf_remote_episode){.desc = *desc, .remote = remote, .turn_passed = true};
    const cJSON *result = NULL;
    PF_TRY((desc->invite ? join : create)(episode, &result, error));
    const char *env = cJSON_GetStringValue(pf_get(result, "env"));
    snprintf(episode->env, sizeof episode->env, "%s", env ? env : "");
    read_timestep(episode, result);
    remote->on_notice = take_notice;
    remote->context = episode;
    PF_TRY(pf_remote_episode_skip(episode, error));
    while (!episode->text.size)
        PF_TRY(pf_remote_episode_listen(episode, error));
    return PF_OK;
}

// Only a game by invite has replies that nobody waits for, and its pictures say all that they do.
pf_status pf_remote_episode_listen(pf_remote_episode *episode, pf_error *error) {
    PF_TRY(pf_remote_receive(episode->remote, error));
    if (episode->closed && !pf_remote_episode_over(episode))
        return PF_FAIL(error, PF_IO, NULL, "the daemon has closed the game");
    return pf_remote_status(episode->remote, error);
}

static void write_handle(const pf_remote_episode *episode, pf_json *params) {
    pf_json_object(params, NULL);
    pf_json_string(params, "env", episode->env);
}

static void write_step(const pf_remote_episode_desc *desc, const pf_step *step, pf_json *params,
                       const char *key) {
    pf_json_array(params, key);
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        if (desc->shared || seat == desc->seat)
            pf_json_int(params, NULL, step->actions[seat]);
    pf_json_array_end(params);
}

pf_status pf_remote_episode_play(pf_remote_episode *episode, const pf_step *steps, size_t count,
                                 pf_error *error) {
    pf_json params = {.out = &(pf_buffer){0}};
    write_handle(episode, &params);
    episode->own_ticks = episode->ticks + (int64_t)count;
    unsigned acting = episode->acting;
    if (episode->desc.by_invite) {
        write_step(&episode->desc, steps, &params, "action");
        episode->acting = 0;
        return post(episode, "env.step", &params, error);
    }
    pf_json_array(&params, "actions");
    for (size_t i = 0; i < count; i++)
        write_step(&episode->desc, &steps[i], &params, NULL);
    pf_json_array_end(&params);
    const cJSON *timestep = NULL;
    PF_TRY(call(episode, "env.run", &params, &timestep, error));
    episode->behind |= whole(timestep, "step") > episode->ticks; // its pictures are yet to come
    read_timestep(episode, timestep);
    episode->turn_passed = episode->ticks > episode->own_ticks || episode->acting != acting;
    return PF_OK;
}

pf_status pf_remote_episode_hold(pf_remote_episode *episode, uint16_t tap, uint16_t held,
                                 pf_error *error) {
    pf_json params = {.out = &(pf_buffer){0}};
    write_handle(episode, &params);
    pf_json_int(&params, "action", held);
    if (tap)
        pf_json_int(&params, "tap", tap);
    return post(episode, "env.hold", &params, error);
}

pf_status pf_remote_episode_skip(pf_remote_episode *episode, pf_error *error) {
    pf_json params = {.out = &(pf_buffer){0}};
    write_handle(episode, &params);
    pf_json_bool(&params, "text", true);
    pf_json_bool(&params, "screen", false);
    return call(episode, "env.show", &params, NULL, error);
}

static pf_status call_handle(pf_remote_episode *episode, const char *method, pf_error *error) {
    pf_json params = {.out = &(pf_buffer){0}};
    write_handle(episode, &params);
    const cJSON *result = NULL;
    PF_TRY(call(episode, method, &params, &result, error));
    if (!pf_remote_episode_over(episode) || pf_get(result, "seed"))
        read_record(episode, result);
    return PF_OK;
}

// An episode that is over is stored already, whatever has become of the daemon since. By invite,
// the request may wait behind a move, and is carried out when the connection has closed.
pf_status pf_remote_episode_close(pf_remote_episode *episode, pf_error *error) {
    bool over = pf_remote_episode_over(episode), by_invite = episode->desc.by_invite;
    if (over && by_invite)
        call_handle(episode, "env.observe", NULL); // for its seed
    else if (by_invite)
        episode->remote->timeout_ms = PARTING_MS;
    pf_status status = call_handle(episode, "env.close", error);
    if (by_invite && status != PF_OK) // a gentle close would look like a wait for that move
        setsockopt(episode->remote->socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
                   sizeof(struct linger));
    return over || by_invite ? PF_OK : status;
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
    pf_buffer_free(&episode->invite);
    pf_buffer_free(&episode->text);
    pf_buffer_free(&episode->seed);
    pf_buffer_free(&episode->board);
    pf_buffer_free(&episode->reason);
}
