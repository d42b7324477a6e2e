// Keeps recorded games of one player through a clean restart, under the same handles.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "db/parked.h"
#include "proto/game.h"
#include "server/host/instance.h"
#include "server/records/recorder.h"

enum { RETURN_MS = 60 * 60 * 1000 }; // for a player to come back in

typedef struct {
    pf_parking parking;
    pf_instance *instance;
    pf_buffer facts;
} order;

// A policy's memory means something only to the version that wrote it.
static int64_t versions_of(const pf_setup *setup) {
    int64_t versions = 0;
    for (int seat = 0; seat < setup->terms.seats; seat++)
        versions = versions * 1000 +
                   (setup->policies[seat].kind ? setup->policies[seat].kind->version : 0);
    return versions;
}

// The game and the config are as env.create takes them.
static void write_facts(const pf_instance *instance, pf_json *json) {
    const pf_setup *setup = &instance->setup;
    const pf_env_player *player = instance->players;
    pf_client *owner = instance->hosted.owner;
    pf_json_object(json, NULL);
    pf_instance_describe(instance, json);
    pf_json_array(json, "seats");
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        pf_buffer spec = {0};
        if (setup->policies[seat].kind)
            pf_policy_print(&setup->policies[seat], &spec);
        pf_json_string(json, NULL, spec.size ? pf_buffer_text(&spec) : "me");
        pf_buffer_free(&spec);
    }
    pf_json_array_end(json);
    pf_json_int(json, "idle_ms", instance->hosted.idle_ms);
    pf_json_string(json, "handle", player->handle.text);
    pf_json_string(json, "player", player->name);
    pf_json_int(json, "kinds", player->kinds);
    pf_json_string(json, "token", pf_client_name(owner));
    pf_json_string(json, "address", strchr(pf_client_key(owner), ' ') + 1);
    pf_json_bool(json, "admin", pf_client_is_admin(owner));
    pf_json_bool(json, "rewound", instance->rewound);
    pf_json_bool(json, "paused", instance->paused);
    pf_json_bool(json, "was_paused", instance->was_paused);
    pf_json_int(json, "ranked_left", instance->ranked_left);
    pf_json_int(json, "challenge", instance->challenge);
    pf_json_int(json, "versions", versions_of(setup));
    pf_json_object_end(json);
}

static void on_parked(pf_write *write) {
    order *o = (order *)write;
    pf_server *server = o->instance->hosted.host->server;
    if (write->error.status != PF_OK) {
        pf_log(server, "store", "a game in play is lost: %s", write->error.message);
        pf_server_note_loss(server);
    }
    pf_hosted_release(&o->instance->hosted);
    pf_buffer_free(&o->facts);
    free(o);
    pf_server_release(server);
}

bool pf_instance_park(pf_instance *instance) {
    pf_server *server = instance->hosted.host->server;
    const pf_buffer *tape = &instance->tape.bytes;
    bool worth_it = pf_server_is_stopping(server) && !instance->stored && !instance->shared &&
                    !instance->closing && (instance->ranked || instance->played) &&
                    !pf_episode_over(instance->episode) && !tape->failed &&
                    strcmp(pf_server_config(server)->db, PF_DB_IN_MEMORY) != 0;
    order *o = worth_it ? calloc(1, sizeof *o) : NULL;
    if (!o)
        return false;
    write_facts(instance, &(pf_json){.out = &o->facts});
    o->instance = instance;
    o->parking = (pf_parking){
        {pf_db_park, on_parked},
        {(int64_t)instance->id,
         pf_buffer_text(&o->facts),
         {(char *)instance->episode, instance->setup.episode_size},
         {tape->data, tape->size}},
        instance->ranked ? instance->players->name : NULL,
    };
    instance->stored = true;
    pf_hosted_retain(&instance->hosted);
    pf_server_hold(server);
    pf_db_submit(pf_recorder_db(pf_recorder_of(server)), &o->parking.write);
    return true;
}

void pf_instance_wake(pf_instance *instance) {
    pf_error unread;
    if (!instance->dormant)
        return;
    instance->dormant = false;
    pf_instance_begin_recording(instance, &unread);
    pf_instance_move(instance, (pf_move){0}); // an opponent may have been in mid-turn
}

static pf_status rebuild(pf_instance *instance, const cJSON *facts, const pf_parked_game *parked,
                         pf_error *error) {
    const pf_game *game = NULL;
    pf_options options;
    pf_env_config config;
    PF_TRY(pf_read_game(facts, &game, &options, error));
    PF_TRY(pf_env_config_init(&config, game, &options, error));
    PF_TRY(pf_env_config_read(&config, facts, error));
    pf_setup *setup = &instance->setup;
    *setup = config.setup;
    PF_TRY(pf_setup_prepare(setup, error));
    bool same = parked->episode.size == setup->episode_size &&
                pf_get_int(facts, "versions", 0) == versions_of(setup);
    size_t size = same ? setup->episode_size : sizeof(pf_episode) + game->state_size;
    if (parked->episode.size < size)
        return PF_FAIL(error, PF_INVALID, NULL, "its state is not that of %s", game->name);
    pf_buffer_add(&instance->tape.bytes, parked->tape.data, parked->tape.size);
    if (!(instance->episode = pf_episode_alloc(setup)) || instance->tape.bytes.failed)
        return PF_FAIL_MEMORY(error);
    memcpy(instance->episode, parked->episode.data, size);
    instance->record = instance->played = instance->dormant = true;
    instance->ranked = pf_get_bool(facts, "ranked", false);
    instance->realtime = pf_get_bool(facts, "realtime", false);
    instance->rewound = pf_get_bool(facts, "rewound", false);
    instance->paused = pf_get_bool(facts, "paused", false);
    instance->was_paused = pf_get_bool(facts, "was_paused", false);
    instance->turn_ms = (uint32_t)pf_get_int(facts, "turn_ms", 0);
    instance->ranked_left = (uint32_t)pf_get_int(facts, "ranked_left", 0);
    instance->challenge = (uint32_t)pf_get_int(facts, "challenge", 0);
    instance->attended = (uint8_t)setup->held;
    instance->ticks = instance->episode->ticks;
    return PF_OK;
}

// The host is made to count on from just below the old numbers, which rise from game to game.
static pf_status reopen(pf_instance *instance, const cJSON *facts, pf_call *call) {
    pf_host *host = pf_host_of(call->server);
    const char *handle = pf_get_string(facts, "handle", ""),
               *name = pf_get_string(facts, "player", NULL);
    host->last_instance =
        (uint64_t)pf_max((int64_t)host->last_instance, pf_get_int(facts, "id", 0) - 1);
    host->last_handle = (uint64_t)pf_max((int64_t)host->last_handle, strtoll(handle, NULL, 10) - 1);
    pf_env_player *player = NULL;
    PF_TRY(pf_instance_open(instance, call, (uint32_t)pf_get_int(facts, "idle_ms", 0)));
    PF_TRY(pf_instance_add_player(instance, instance->setup.held, PF_HANDLE_ENV, &player,
                                  &call->error));
    strncpy(player->handle.text, handle, sizeof player->handle.text - 1);
    player->kinds = (uint8_t)pf_get_int(facts, "kinds", 0);
    memcpy(player->seen, instance->episode->returns, sizeof player->seen);
    if (name && !(player->name = strdup(name)))
        return PF_FAIL_MEMORY(&call->error);
    instance->stored = false;
    pf_hosted_await_use(&instance->hosted, RETURN_MS);
    return PF_OK;
}

static pf_status take_up(pf_instance *instance, const cJSON *facts, const pf_parked_game *parked,
                         pf_call *call) {
    const char *token = pf_get_string(facts, "token", NULL);
    PF_TRY(rebuild(instance, facts, parked, &call->error));
    if (!(call->client = pf_client_find(call->server, token, pf_get_string(facts, "address", ""))))
        return PF_FAIL_MEMORY(&call->error);
    if (token) // until it next presents its token
        pf_client_set_admin(call->client, pf_get_bool(facts, "admin", false));
    return reopen(instance, facts, call);
}

static void take(void *server, const pf_parked_game *parked) {
    pf_call call = {.server = server};
    pf_arena arena = {0};
    const cJSON *facts = NULL;
    pf_instance *instance = calloc(1, sizeof *instance);
    if (!instance)
        return;
    pf_status status = pf_parse(parked->facts, strlen(parked->facts), &arena, &facts, &call.error);
    if (status == PF_OK)
        status = take_up(instance, facts, parked, &call);
    if (status != PF_OK)
        pf_log(server, "store", "the game %" PRId64 " cannot go on, and counts for nothing: %s",
               parked->id, call.error.message);
    if (status != PF_OK && instance->hosted.kind)
        pf_hosted_close(&instance->hosted);
    if (instance->hosted.kind)
        pf_hosted_release(&instance->hosted);
    else
        pf_instance_discard(instance);
    pf_client_release(call.client);
    pf_arena_free(&arena);
}

// They are forgotten on disk before any is played, or a kill would bring back an earlier moment.
// This is the last module to start, so that no other's failure can lose them.
static pf_status start(pf_server *server, __attribute__((unused)) void *state, pf_error *error) {
    pf_db *db = pf_recorder_db(pf_recorder_of(server));
    pf_sql *sql = NULL;
    PF_TRY(pf_db_borrow(db, &sql, error));
    pf_status status = pf_db_parked_load(sql, take, server, error);
    pf_db_return(db, sql);
    PF_TRY(status);
    size_t count = pf_host_of(server)->instances.live;
    if (count)
        pf_log(server, "start", "%zu games go on from before", count);
    return pf_db_run(db, &(pf_write){pf_db_parked_clear}, error);
}

const pf_module pf_module_parking = {.start = start};
