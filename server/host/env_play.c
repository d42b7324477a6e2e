// Playing an instance: env.step, env.run, env.observe, env.render, env.reset and env.close.
#include "proto/game.h"
#include "server/call.h"
#include "server/host/env.h"
#include "server/host/feed.h"

// The kinds of observation that a call is to be answered with.
static pf_status admit_timestep(pf_call *call, const pf_env_player *player, unsigned *kinds) {
    *kinds = player->kinds;
    PF_TRY(pf_read_kinds(call->params, kinds, &call->error));
    return pf_instance_admit_timestep(pf_env_player_instance(player), call, player->seats, *kinds);
}

// Reads one action, or a list with one for each held seat.
static pf_status read_actions(const pf_env_player *player, const cJSON *value, const char *name,
                              pf_actions *actions, pf_error *error) {
    const pf_game *game = pf_env_player_instance(player)->setup.game;
    bool listed = value->type == cJSON_Array;
    int held = __builtin_popcount(player->seats), given = listed ? cJSON_GetArraySize(value) : 1;
    if (held == 0)
        return PF_FAIL(error, PF_REFUSED, "env", "this handle holds no seat");
    if (given != held)
        return PF_FAIL(error, PF_INVALID, name,
                       "this handle holds %d seat%s, so a step takes a list of that many actions, "
                       "not %d",
                       held, held == 1 ? "" : "s", given);
    const cJSON *item = listed ? value->child : value;
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        if (player->seats >> seat & 1) {
            PF_TRY(pf_read_action(item, name, game, &actions->of[seat], error));
            item = item->next;
        }
    return PF_OK;
}

// A player who missed the end, because a clock brought it about, is given the last timestep
// instead.
static pf_status admit_steps(const pf_env_player *player, size_t steps, pf_error *error) {
    const pf_instance *instance = pf_env_player_instance(player);
    if (instance->finished && player->saw_end)
        return PF_FAIL(error, PF_REFUSED, NULL, "the episode is over; env.reset starts another");
    const pf_buffer *tape = &instance->tape.bytes;
    if (!instance->record ||
        tape->size + steps * instance->setup.repeat * sizeof(pf_actions) < tape->capacity)
        return PF_OK;
    return pf_client_take(instance->hosted.owner, PF_LIMIT_CLIENT_MEMORY_BYTES, 0, error);
}

pf_status pf_env_step(pf_call *call) {
    pf_env_player *player = pf_env_player_of(call);
    pf_instance *instance = pf_env_player_instance(player);
    pf_actions actions = instance->actions;
    unsigned kinds = 0;
    PF_TRY(read_actions(player, pf_get(call->params, "action"), "action", &actions, &call->error));
    PF_TRY(admit_steps(player, 1, &call->error));
    PF_TRY(admit_timestep(call, player, &kinds));
    if (instance->finished)
        return pf_env_player_reply(player, call, kinds);
    instance->actions = actions;
    instance->steered &= (uint8_t)~player->seats;
    instance->played = true;
    if (instance->realtime || instance->episode->acting & player->seats)
        instance->chosen |= player->seats;
    pf_env_player_park(player, call, kinds);
    pf_instance_proceed(instance);
    return PF_OK;
}

pf_status pf_env_run(pf_call *call) {
    pf_env_player *player = pf_env_player_of(call);
    pf_instance *instance = pf_env_player_instance(player);
    pf_error *error = &call->error;
    if (instance->shared || instance->realtime)
        return PF_FAIL(error, PF_REFUSED, NULL, "a %s game is played with env.step",
                       instance->shared ? "shared" : "real-time");
    const cJSON *list = pf_get(call->params, "actions"), *item;
    pf_actions *actions = pf_call_alloc(call, (size_t)cJSON_GetArraySize(list) * sizeof *actions);
    if (!actions)
        return PF_FAIL_MEMORY(error);
    size_t count = 0;
    cJSON_ArrayForEach (item, list) {
        pf_status status = read_actions(player, item, "actions", &actions[count], error);
        if (status != PF_OK)
            return PF_FAIL(error, status, "actions", "item %zu: %s", count, error->message);
        count++;
    }
    unsigned kinds = 0;
    PF_TRY(admit_steps(player, count, error));
    PF_TRY(admit_timestep(call, player, &kinds));
    instance->played |= count > 0;
    pf_env_player_park(player, call, kinds);
    pf_instance_move(instance, (pf_move){actions, count, .seats = player->seats});
    return PF_OK;
}

pf_status pf_env_observe(pf_call *call) {
    pf_env_player *player = pf_env_player_of(call);
    unsigned kinds = 0;
    PF_TRY(admit_timestep(call, player, &kinds));
    if (!pf_get_bool(call->params, "wait", false))
        return pf_env_player_reply(player, call, kinds);
    pf_env_player_park(player, call, kinds);
    pf_instance_settle(pf_env_player_instance(player));
    return PF_OK;
}

static pf_status draw(pf_call *call, pf_renderer *renderer) {
    const char *format = pf_get_string(call->params, "format", "png");
    pf_json_int(&call->result, "width", PF_SCREEN_WIDTH);
    pf_json_int(&call->result, "height", PF_SCREEN_HEIGHT);
    pf_json_string(&call->result, "format", format);
    return pf_timestep_write_screen(call->context, strcmp(format, "png") == 0, renderer,
                                    &call->result, "data", &call->error);
}

pf_status pf_env_render(pf_call *call) {
    pf_timestep timestep = pf_instance_timestep(pf_env_player_instance(pf_env_player_of(call)), 1,
                                                1U << PF_OBSERVE_RGB);
    PF_TRY(pf_call_reserve(call, pf_timestep_picture_bytes(&timestep)));
    call->context = pf_timestep_copy(&timestep, &pf_call_exchange(call)->arena);
    if (!call->context)
        return PF_FAIL_MEMORY(&call->error);
    return pf_call_work(call, PF_POOL_QUICK, draw, NULL);
}

// Nobody may wipe out a shared game, nor start one that the others have not asked for.
static pf_status check_rematch(const pf_env_player *player, pf_error *error) {
    const pf_instance *instance = pf_env_player_instance(player);
    if (!player->seats)
        return PF_FAIL(error, PF_REFUSED, "env", "this handle holds no seat");
    if (!instance->finished)
        return PF_FAIL(error, PF_REFUSED, NULL, "a shared game cannot be reset before it ends");
    if (instance->attended != instance->setup.held)
        return PF_FAIL(error, PF_REFUSED, NULL, "the other player has left");
    return PF_OK;
}

pf_status pf_env_reset(pf_call *call) {
    pf_env_player *player = pf_env_player_of(call);
    pf_instance *instance = pf_env_player_instance(player);
    unsigned kinds = 0;
    if (pf_get(call->params, "seed"))
        PF_TRY(pf_instance_check_open(instance, "a given 'seed'", "seed", &call->error));
    if (instance->shared)
        PF_TRY(check_rematch(player, &call->error));
    PF_TRY(admit_timestep(call, player, &kinds));
    if (instance->challenge)
        return PF_FAIL(&call->error, PF_REFUSED, NULL,
                       "the daily challenge has one try, and no reset");
    if (instance->ranked_left)
        PF_TRY(pf_instance_begin_recording(instance, &call->error));
    player->show_seed = true;
    pf_env_player_park(player, call, kinds);
    if (instance->shared) {
        instance->rematch |= player->seats;
        pf_instance_proceed(instance);
    } else if (instance->ranked) {
        pf_instance_reset(instance, pf_host_draw_seed(instance->hosted.host));
    } else {
        uint64_t next = pf_episode_next_seed(instance->episode->seed);
        pf_instance_reset(instance, pf_get_seed(call->params, "seed", next));
    }
    return PF_OK;
}

static void finish_closing(pf_instance *instance) {
    pf_call *call = instance->closing;
    pf_receipt_write(&instance->receipt, &call->result);
    pf_instance_settle(instance);
    pf_call_finish(call, PF_OK);
}

static bool anyone_else_stays(const pf_instance *instance, const pf_env_player *leaver) {
    for (const pf_env_player *player = instance->players; player; player = player->next)
        if (player != leaver && player->handle.id)
            return true;
    return false;
}

// The seats of a player who leaves a game in play take action 0 from then on.
static void leave(pf_instance *instance, pf_env_player *player) {
    pf_handle_revoke(&player->handle);
    pf_feed_close(player->feed);
    instance->attended &= (uint8_t)~player->seats;
    instance->steered &= (uint8_t)~player->seats;
    instance->chosen &= (uint8_t)~player->seats;
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        if (player->seats >> seat & 1)
            instance->actions.of[seat] = 0;
    if (instance->rematch && player->seats)
        pf_instance_fail_parked(instance, PF_REFUSED, "the other player has left");
    else
        pf_instance_proceed(instance);
}

pf_status pf_env_close(pf_call *call) {
    pf_env_player *player = pf_env_player_of(call);
    pf_instance *instance = pf_env_player_instance(player);
    if (anyone_else_stays(instance, player) && !(instance->unjoined && player->seats)) {
        leave(instance, player);
        return PF_OK;
    }
    pf_call_defer(call);
    pf_receipt_clear(&instance->receipt);
    instance->closing = call;
    instance->hosted.busy = true;
    pf_hosted_close(&instance->hosted);
    pf_instance_store(instance, finish_closing);
    return PF_OK;
}
