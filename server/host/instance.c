// An instance's players and timesteps, how it settles, and how it closes.
#include "server/host/instance.h"

#include <stdlib.h>

#include "server/call.h"
#include "server/host/feed.h"

// What the allocator, the indexes, a connection's claim and an alarm add to each instance.
enum { OVERHEAD_BYTES = 384 };

size_t pf_instance_bytes(const pf_instance *instance) {
    size_t players = 1 + (instance->shared ? PF_MAX_SEATS : 0);
    return sizeof *instance + instance->setup.episode_size + instance->tape.bytes.capacity +
           instance->snapshot_bytes + players * sizeof(pf_env_player) + OVERHEAD_BYTES;
}

pf_status pf_instance_add_player(pf_instance *instance, unsigned seats, pf_handle_kind kind,
                                 pf_env_player **player, pf_error *error) {
    pf_env_player **last = &instance->players;
    while (*last)
        last = &(*last)->next;
    *player = *last = calloc(1, sizeof **player);
    if (!*player)
        return PF_FAIL_MEMORY(error);
    (*player)->seats = (uint8_t)seats;
    return pf_handle_issue(&(*player)->handle, &instance->hosted, kind, error);
}

pf_status pf_instance_check_open(const pf_instance *instance, const char *what, const char *field,
                                 pf_error *error) {
    if (!pf_instance_keeps_secrets(instance))
        return PF_OK;
    return PF_FAIL(error, PF_REFUSED, field, "a %s game refuses %s",
                   instance->ranked ? "ranked" : "shared", what);
}

// Whoever starts a game between policies sees every seat, and so its result.
static unsigned shown_seats(const pf_instance *instance, const pf_call *call, unsigned seats) {
    bool watches = !instance->setup.held && !pf_timestep_is_raw(call);
    return watches ? (1U << instance->setup.terms.seats) - 1 : seats;
}

pf_status pf_instance_admit_timestep(const pf_instance *instance, pf_call *call, unsigned seats,
                                     unsigned kinds) {
    if (kinds >> PF_OBSERVE_HASH & 1)
        PF_TRY(pf_instance_check_open(instance, "the observation 'hash', which covers its secrets",
                                      "observe", &call->error));
    if (pf_timestep_is_raw(call))
        PF_TRY(pf_timestep_check_raw(call, kinds));
    pf_timestep timestep = {.seats = shown_seats(instance, call, seats), .kinds = kinds};
    return pf_timestep_is_heavy(&timestep)
               ? pf_call_reserve(call, pf_timestep_picture_bytes(&timestep))
               : PF_OK;
}

pf_timestep pf_instance_timestep(const pf_instance *instance, unsigned seats, unsigned kinds) {
    return (pf_timestep){&instance->setup, instance->episode, seats, instance->episode->acting,
                         kinds};
}

static void describe_seat(const pf_instance *instance, int seat, pf_json *json) {
    const pf_env_player *player = instance->players;
    while (player && !(player->seats >> seat & 1))
        player = player->next;
    pf_json_object(json, NULL);
    pf_json_int(json, "seat", seat);
    if (player) {
        pf_json_string(json, "player", player->name);
        pf_json_bool(json, "open", instance->unjoined >> seat & 1);
    } else {
        pf_buffer spec = {0};
        pf_policy_print(&instance->setup.policies[seat], &spec);
        pf_json_string(json, "policy", pf_buffer_text(&spec));
        pf_buffer_free(&spec);
    }
    pf_json_object_end(json);
}

void pf_instance_describe_seats(const pf_instance *instance, pf_json *json) {
    pf_json_array(json, "players");
    for (int seat = 0; seat < instance->setup.terms.seats; seat++)
        describe_seat(instance, seat, json);
    pf_json_array_end(json);
}

void pf_instance_describe(const pf_instance *instance, pf_json *json) {
    const pf_setup *setup = &instance->setup;
    pf_json_int(json, "id", (int64_t)instance->id);
    pf_json_string(json, "game", setup->game->name);
    pf_json_int(json, "rules", setup->game->rules);
    pf_options_write(setup->game->options, &setup->options, json, "options");
    pf_json_int(json, "repeat", setup->repeat);
    pf_json_double(json, "sticky", (double)setup->sticky / 0x1p32);
    pf_json_int(json, "max_steps", setup->max_steps);
    pf_json_int(json, "turn_ms", instance->turn_ms);
    pf_json_bool(json, "ranked", instance->ranked);
    pf_json_bool(json, "daily", instance->challenge);
    pf_json_bool(json, "shared", instance->shared);
    pf_json_bool(json, "realtime", instance->realtime);
    pf_instance_describe_seats(instance, json);
}

pf_status pf_env_player_find(pf_call *call, pf_env_player **player) {
    pf_handle *handle = NULL;
    PF_TRY(pf_handle_find(call, "env", PF_HANDLE_ENV, &handle));
    pf_hosted_use(handle->hosted, pf_call_exchange(call)->session);
    *player = PF_OWNER(handle, pf_env_player, handle);
    return PF_OK;
}

pf_status pf_env_player_reply(pf_env_player *player, pf_call *call, unsigned kinds) {
    pf_instance *instance = pf_env_player_instance(player);
    bool over = pf_episode_over(instance->episode);
    if (pf_instance_keeps_secrets(instance) ? over && !instance->challenge
                                            : over || player->show_seed)
        pf_json_seed(&call->result, "seed", instance->episode->seed);
    if (over)
        pf_receipt_write(&instance->receipt, &call->result);
    if (instance->shared)
        pf_json_bool(&call->result, "started", !instance->unjoined);
    player->show_seed = false;
    player->saw_end = over;
    pf_timestep timestep =
        pf_instance_timestep(instance, shown_seats(instance, call, player->seats), kinds);
    if (!instance->realtime)
        timestep.acting &= ~(unsigned)instance->chosen;
    pf_timestep_pay(&timestep, player->seen);
    pf_renderer *renderer = instance->hosted.host->renderer;
    return pf_timestep_is_raw(call) ? pf_timestep_reply_raw(call, &timestep, renderer)
                                    : pf_timestep_reply(call, &timestep, renderer);
}

void pf_env_player_park(pf_env_player *player, pf_call *call, unsigned kinds) {
    player->parked = call;
    player->parked_kinds = (uint8_t)kinds;
    pf_call_defer(call);
}

static pf_status reply_to_parked(pf_call *call, __attribute__((unused)) pf_status status) {
    pf_env_player *player = pf_env_player_of(call);
    return pf_env_player_reply(player, call, player->parked_kinds);
}

static pf_call *unpark(pf_env_player *player) {
    pf_call *call = player->parked;
    player->parked = NULL;
    return call;
}

static void fail_parked(pf_env_player *player, pf_status status, const char *message) {
    pf_call *call = unpark(player);
    pf_call_finish(call, PF_FAIL(&call->error, status, NULL, "%s", message));
}

void pf_instance_fail_parked(pf_instance *instance, pf_status status, const char *message) {
    bool was_busy = instance->hosted.busy;
    pf_hosted_retain(&instance->hosted);
    instance->hosted.busy = true;
    instance->chosen = instance->rematch = 0;
    for (pf_env_player *player = instance->players; player; player = player->next)
        if (player->parked)
            fail_parked(player, status, message);
    instance->hosted.busy = was_busy;
    for (pf_env_player *player = instance->players; player; player = player->next)
        pf_handle_pump(&player->handle);
    pf_hosted_release(&instance->hosted);
}

// A call that waits for a connection that has gone would hold up the player's next connection.
// Its action stands.
static void drop_orphaned_calls(pf_hosted *hosted) {
    pf_instance *instance = PF_OWNER(hosted, pf_instance, hosted);
    for (pf_env_player *player = instance->players; player && !hosted->busy; player = player->next)
        if (player->parked && !pf_call_exchange(player->parked)->session->transport)
            fail_parked(player, PF_STOPPED, "the connection has closed");
}

static bool can_answer(const pf_instance *instance, const pf_env_player *player) {
    unsigned acting = instance->episode->acting;
    if (instance->unjoined || instance->rematch & player->seats)
        return false;
    return !acting || !player->seats ||
           (acting & player->seats && !(instance->chosen & player->seats));
}

static void wind_up(pf_instance *instance) {
    bool stopping = pf_server_is_stopping(instance->hosted.host->server);
    pf_instance_fail_parked(instance, stopping ? PF_STOPPED : PF_NOT_FOUND,
                            stopping ? "the daemon is stopping" : "the game has been closed");
    pf_instance_show(instance);
    for (pf_env_player *player = instance->players; player; player = player->next)
        pf_feed_close(player->feed);
    if (!pf_instance_park(instance))
        pf_instance_store(instance, NULL);
}

void pf_instance_settle(pf_instance *instance) {
    pf_hosted *hosted = &instance->hosted;
    bool moved = hosted->busy;
    hosted->host->ticks +=
        instance->episode->ticks - pf_min(instance->ticks, instance->episode->ticks);
    instance->ticks = instance->episode->ticks;
    instance->finished = pf_episode_over(instance->episode);
    pf_client_settle(hosted->owner, &hosted->charged_bytes, pf_instance_bytes(instance));

    // It stays busy, so that nothing changes before every player has this timestep.
    pf_hosted_retain(hosted);
    hosted->busy = true;
    for (pf_env_player *player = instance->players; player; player = player->next)
        if (player->parked && can_answer(instance, player) &&
            (instance->finished || !hosted->closed))
            pf_call_resume(unpark(player), reply_to_parked, PF_OK);
    hosted->busy = false;

    if (hosted->closed) {
        wind_up(instance);
    } else {
        if (moved && instance->watchers.first)
            pf_instance_show(instance);
        for (pf_env_player *player = instance->players; player; player = player->next)
            if (player->feed)
                pf_feed_update(player->feed);
        if (instance->timed)
            pf_instance_wind_clock(instance, moved);
        for (pf_env_player *player = instance->players; player; player = player->next)
            pf_handle_pump(&player->handle);
    }
    pf_hosted_release(hosted);
}

// An instance that is busy winds up when it next settles.
static void close_instance(pf_hosted *hosted) {
    pf_instance *instance = PF_OWNER(hosted, pf_instance, hosted);
    pf_index_remove(&hosted->host->instances, instance->id);
    pf_alarm_clear(&instance->clock);
    for (pf_env_player *player = instance->players; player; player = player->next)
        pf_handle_revoke(&player->handle);
    if (!hosted->busy)
        wind_up(instance);
}

void pf_instance_discard(pf_instance *instance) {
    if (!instance)
        return;
    pf_setup_release(&instance->setup);
    pf_buffer_free(&instance->tape.bytes);
    free(instance->episode);
    free(instance);
}

static void destroy_instance(pf_hosted *hosted) {
    pf_instance *instance = PF_OWNER(hosted, pf_instance, hosted);
    pf_client_give(hosted->owner, PF_LIMIT_CLIENT_TIMED_GAMES, instance->timed);
    for (pf_env_player *player = instance->players, *next; player; player = next) {
        next = player->next;
        free(player->name);
        free(player);
    }
    hosted->host->snapshots -= instance->snapshots.live;
    for (size_t i = 0; i < instance->snapshots.size; i++)
        free(instance->snapshots.entries[i].item);
    free(instance->snapshots.entries);
    pf_receipt_clear(&instance->receipt);
    pf_instance_discard(instance);
}

void pf_instances_close_for(pf_server *server, const char *name) {
    pf_index *instances = &pf_host_of(server)->instances;
    for (size_t at = instances->size; at > 0;) {
        pf_index_entry entry = instances->entries[--at];
        pf_instance *instance = entry.item;
        const pf_env_player *player = instance ? instance->players : NULL;
        while (player && !(player->name && strcmp(player->name, name) == 0))
            player = player->next;
        if (player) {
            pf_hosted_close(&instance->hosted);
            at = pf_index_position(instances, entry.id);
        }
    }
}

static void welcome(pf_hosted *hosted) {
    pf_instance_wake(PF_OWNER(hosted, pf_instance, hosted));
}

pf_status pf_instance_open(pf_instance *instance, pf_call *call, uint32_t idle_ms) {
    static const pf_hosted_kind kind = {close_instance, destroy_instance, drop_orphaned_calls,
                                        welcome};
    instance->stored = true; // nothing is owed before an episode begins
    PF_TRY(pf_hosted_open(&instance->hosted, &kind, call, 1, idle_ms));
    if (instance->shared || instance->realtime || instance->turn_ms) {
        PF_TRY(pf_client_take(call->client, PF_LIMIT_CLIENT_TIMED_GAMES, 1, &call->error));
        instance->timed = true;
    }
    PF_TRY(pf_client_charge(call->client, &instance->hosted.charged_bytes,
                            pf_instance_bytes(instance), &call->error));
    pf_host *host = instance->hosted.host;
    instance->id = ++host->last_instance;
    return pf_index_add(&host->instances, instance->id, instance) ? PF_OK
                                                                  : PF_FAIL_MEMORY(&call->error);
}
