// Hands an instance's episodes to the recorder, and keeps its word for the last timestep.
#include <stdlib.h>

#include "server/access.h"
#include "server/host/instance.h"
#include "server/records/recorder.h"

static pf_recorder *recorder_of(const pf_instance *instance) {
    return pf_recorder_of(instance->hosted.host->server);
}

pf_status pf_instance_begin_recording(pf_instance *instance, pf_error *error) {
    if (!instance->ranked)
        return PF_OK;
    return pf_recorder_begin_ranked(recorder_of(instance), &instance->setup,
                                    instance->players->name, error);
}

void pf_receipt_clear(pf_receipt *receipt) {
    free(receipt->error);
    *receipt = (pf_receipt){0};
}

void pf_receipt_write(const pf_receipt *receipt, pf_json *json) {
    if (receipt->stored.replay) {
        pf_json_int(json, "replay", receipt->stored.replay);
    } else if (receipt->stored.reason) {
        pf_json_null(json, "replay");
        pf_json_string(json, "store_error", receipt->error ? receipt->error : "out of memory");
    } else {
        return;
    }
    pf_stored_write_entry(&receipt->stored, json);
}

static void on_stored(void *context, const pf_stored *stored, const pf_error *error) {
    pf_instance *instance = context;
    pf_server *server = instance->hosted.host->server;
    pf_receipt_clear(&instance->receipt);
    instance->receipt = (pf_receipt){*stored, error ? strdup(error->message) : NULL};
    instance->after_store(instance);
    pf_hosted_release(&instance->hosted);
    pf_server_release(server);
}

// The name that a lone player entered in the game itself, unless it belongs to a token.
static const char *entered_name(const pf_instance *instance, char name[PF_PLAYER_SIZE]) {
    char given[PF_NAME_SIZE];
    const pf_setup *setup = &instance->setup;
    bool entered =
        setup->game->entered_name && __builtin_popcount(setup->held) == 1 &&
        setup->game->entered_name(instance->episode->data, __builtin_ctz(setup->held), given);
    return entered && pf_player_spell(given, name, NULL) == PF_OK &&
                   !pf_access_is_reserved(instance->hosted.host->server, name)
               ? name
               : NULL;
}

static pf_status hand_over(pf_instance *instance, pf_recorded *done, pf_error *error) {
    char room[PF_PLAYER_SIZE];
    const char *name = instance->players->name;
    pf_recording recording = {
        .setup = &instance->setup,
        .episode = instance->episode,
        .tape = &instance->tape,
        .player = name || instance->shared ? name : entered_name(instance, room),
        .client = pf_hosted_account(&instance->hosted),
        .ranked = instance->ranked && !instance->dormant, // which a restart must not make a loss
        .shared = instance->shared,
        .rewound = instance->rewound,
        .realtime = instance->realtime && !instance->was_paused,
        .turn_ms = instance->turn_ms,
        .challenge = instance->challenge,
    };
    for (const pf_env_player *player = instance->players; player; player = player->next)
        for (int seat = 0; instance->shared && seat < PF_MAX_SEATS; seat++)
            if (player->seats >> seat & 1)
                recording.seat_players[seat] = player->name;
    return pf_recorder_store(recorder_of(instance), &recording, done, instance, error);
}

// A ranked episode counts from its first timestep; another is not worth keeping until it is played.
static bool is_owed(const pf_instance *instance) {
    return !instance->stored &&
           (instance->ranked || instance->played || pf_episode_over(instance->episode));
}

void pf_instance_store(pf_instance *instance, void (*next)(pf_instance *instance)) {
    bool owed = is_owed(instance);
    pf_error error;
    instance->stored = true;
    if (!next) {
        if (owed && hand_over(instance, NULL, &error) != PF_OK)
            pf_log(instance->hosted.host->server, "store", "an episode is lost: %s", error.message);
    } else if (!owed) {
        next(instance);
    } else {
        instance->hosted.busy = true;
        instance->after_store = next;
        pf_hosted_retain(&instance->hosted);
        pf_server_hold(instance->hosted.host->server);
        if (hand_over(instance, on_stored, &error) != PF_OK)
            on_stored(instance, &(pf_stored){.reason = "it could not be stored"}, &error);
    }
}
