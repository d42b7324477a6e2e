// Real-time play as a person does it: env.hold and env.pause. They answer at once, and do not wait
// behind the handle's other requests, so that a distant player's keys are never in a queue.
#include "proto/game.h"
#include "server/host/env.h"

static pf_status find_in_real_time(pf_call *call, pf_env_player **player) {
    PF_TRY(pf_env_player_find(call, player));
    if (!pf_env_player_instance(*player)->realtime)
        return PF_FAIL(&call->error, PF_REFUSED, NULL,
                       "this game is not in real time, and waits for env.step");
    if (!(*player)->seats)
        return PF_FAIL(&call->error, PF_REFUSED, "env", "this handle holds no seat");
    return PF_OK;
}

pf_status pf_env_hold(pf_call *call) {
    pf_env_player *player = NULL;
    pf_error *error = &call->error;
    PF_TRY(find_in_real_time(call, &player));
    pf_instance *instance = pf_env_player_instance(player);
    int seat = (int)pf_get_int(call->params, "seat", __builtin_ctz(player->seats));
    if (!(player->seats >> seat & 1))
        return PF_FAIL(error, PF_REFUSED, "seat", "this handle does not hold seat %d", seat);
    const cJSON *tap = pf_get(call->params, "tap");
    uint16_t held = 0, tapped = 0;
    PF_TRY(pf_read_action(pf_get(call->params, "action"), "action", instance->setup.game, &held,
                          error));
    if (tap)
        PF_TRY(pf_read_action(tap, "tap", instance->setup.game, &tapped, error));
    pf_held_stick *stick = &instance->sticks[seat];
    stick->held = held;
    if (tap && stick->tap_count < PF_COUNT(stick->taps))
        stick->taps[stick->tap_count++] = tapped;
    instance->steered |= (uint8_t)(1U << seat);
    instance->played |= !instance->finished;
    return PF_OK;
}

bool pf_instance_read_sticks(pf_instance *instance) {
    bool tapped = false;
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        pf_held_stick *stick = &instance->sticks[seat];
        if (!(instance->steered >> seat & 1))
            continue;
        instance->actions.of[seat] = stick->tap_count ? stick->taps[0] : stick->held;
        if (stick->tap_count) {
            memmove(stick->taps, stick->taps + 1, --stick->tap_count * sizeof *stick->taps);
            tapped = true;
        }
    }
    return tapped;
}

static void set_paused(pf_instance *instance, bool paused) {
    if (instance->paused == paused)
        return;
    instance->paused = paused;
    instance->was_paused |= paused;
    instance->frames = 0;
    pf_alarm_stop(instance->clock);
    if (!instance->hosted.busy)
        pf_instance_settle(instance);
}

pf_status pf_env_pause(pf_call *call) {
    pf_env_player *player = NULL;
    PF_TRY(find_in_real_time(call, &player));
    pf_instance *instance = pf_env_player_instance(player);
    if (instance->ranked)
        return PF_FAIL(&call->error, PF_REFUSED, NULL, "a ranked game cannot be paused");
    set_paused(instance, pf_get_bool(call->params, "paused", true));
    return PF_OK;
}

void pf_env_player_let_go(pf_env_player *player) {
    pf_instance *instance = pf_env_player_instance(player);
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        if (player->seats >> seat & 1)
            instance->sticks[seat] = (pf_held_stick){0};
    if (instance->realtime && player->seats && !pf_instance_keeps_secrets(instance) &&
        !instance->finished)
        set_paused(instance, true);
}
