// The clock of a shared or timed game: turns that run out, frames in real time, and the end of
// patience with a player who does not come.
#include "server/host/feed.h"

enum {
    MAX_LATE_FRAMES = 4,         // a game that falls further behind slows down instead
    MIN_PATIENCE_MS = 60 * 1000, // or `idle_ms`, if that is longer
};

static uint64_t now_ms(const pf_instance *instance) {
    return uv_now(pf_server_loop(instance->hosted.host->server));
}

// A game that runs by itself must not outgrow the memory that a request would be refused.
static bool must_pause(const pf_instance *instance) {
    const pf_buffer *tape = &instance->tape.bytes;
    return instance->record && tape->capacity - tape->size <= sizeof(pf_actions[MAX_LATE_FRAMES]) &&
           pf_client_is_short_of_memory(instance->hosted.owner);
}

static void end_turn(void *context) {
    pf_instance *instance = context;
    pf_hosted_retain(&instance->hosted);
    if (must_pause(instance))
        pf_instance_wind_clock(instance, true);
    else
        pf_instance_play_chosen(instance);
    pf_hosted_release(&instance->hosted);
}

static bool anyone_watches_a_pose(const pf_instance *instance) {
    for (const pf_env_player *player = instance->players; player; player = player->next)
        if (pf_feed_is_posing(player->feed))
            return true;
    return false;
}

// Keys that are pressed meanwhile were meant for what has gone.
static void rest(pf_instance *instance) {
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        instance->sticks[seat].tap_count = 0;
    instance->frames = 0;
    pf_instance_wind_clock(instance, true);
}

static void play_frames(void *context) {
    pf_instance *instance = context;
    if (anyone_watches_a_pose(instance)) {
        rest(instance);
        return;
    }
    uint64_t rate = (uint64_t)instance->setup.game->ticks_per_second;
    int64_t due = (int64_t)((now_ms(instance) - instance->frames_since_ms) * rate / 1000 + 1);
    int64_t late = pf_clamp(due - (int64_t)instance->frames, 1, MAX_LATE_FRAMES);
    int64_t count = pf_instance_read_sticks(instance) ? 1 : late; // the rest follow at once
    instance->frames = (uint64_t)(pf_max(due, (int64_t)instance->frames + 1) - (late - count));
    instance->chosen = 0;
    pf_hosted_retain(&instance->hosted);
    if (must_pause(instance))
        pf_instance_wind_clock(instance, true);
    else
        pf_instance_move(instance, (pf_move){&instance->actions, (size_t)count});
    pf_hosted_release(&instance->hosted);
}

// Frame 0 is the first timestep. Each is due at a fixed time after it, so that errors do not add
// up.
static uint64_t wait_for_frame_ms(pf_instance *instance) {
    uint64_t rate = (uint64_t)instance->setup.game->ticks_per_second, now = now_ms(instance);
    if (instance->frames == 0) {
        instance->frames = 1;
        instance->frames_since_ms = now;
    }
    uint64_t due_ms = instance->frames_since_ms + (instance->frames * 1000 + rate - 1) / rate;
    return due_ms > now ? due_ms - now : 0;
}

static void lose_patience(void *context) {
    pf_instance *instance = context;
    pf_instance_fail_parked(instance, PF_REFUSED,
                            instance->unjoined
                                ? "the game has not started, because a seat is still open"
                                : "the other player has not asked for another episode");
}

static bool anyone_waits(const pf_instance *instance) {
    for (const pf_env_player *player = instance->players; player; player = player->next)
        if (player->parked)
            return true;
    return false;
}

void pf_instance_wind_clock(pf_instance *instance, bool moved) {
    pf_server *server = instance->hosted.host->server;
    if (!moved && pf_alarm_is_set(instance->clock))
        return;
    if (instance->unjoined || instance->finished) {
        if (anyone_waits(instance))
            pf_alarm_set(&instance->clock, server,
                         (uint64_t)pf_max(instance->hosted.idle_ms, MIN_PATIENCE_MS), lose_patience,
                         instance);
    } else if (instance->realtime) {
        if (!instance->paused)
            pf_alarm_set(&instance->clock, server, wait_for_frame_ms(instance), play_frames,
                         instance);
    } else {
        pf_alarm_set(&instance->clock, server, instance->turn_ms, end_turn, instance);
    }
}
