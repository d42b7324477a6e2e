// Going back and taking copies: env.snapshot, env.restore, env.forget and env.export.
#include <inttypes.h>
#include <stdlib.h>

#include "proto/documents/replay.h"
#include "server/host/env.h"

enum {
    SNAPSHOT_OVERHEAD_BYTES = 48,
    LOOP_TAPE_BYTES = 4096, // a longer tape is compressed on a worker
};

typedef struct {
    size_t tape_size;
    bool played, redrawn;
    uint64_t bytes[]; // the episode, and then the tape
} snapshot;

static size_t size_of(const pf_instance *instance, size_t tape_size) {
    return sizeof(snapshot) + instance->setup.episode_size + tape_size + SNAPSHOT_OVERHEAD_BYTES;
}

static void recount(pf_instance *instance) {
    pf_client_settle(instance->hosted.owner, &instance->hosted.charged_bytes,
                     pf_instance_bytes(instance));
}

pf_status pf_env_snapshot(pf_call *call) {
    pf_instance *instance = pf_env_player_instance(pf_env_player_of(call));
    pf_host *host = instance->hosted.host;
    const pf_buffer *tape = &instance->tape.bytes;
    size_t size = size_of(instance, tape->size), episode_size = instance->setup.episode_size;
    PF_TRY(pf_instance_check_open(instance, "snapshots", NULL, &call->error));
    PF_TRY(pf_client_charge(instance->hosted.owner, &instance->hosted.charged_bytes,
                            pf_instance_bytes(instance) + size, &call->error));
    snapshot *kept = tape->failed ? NULL : malloc(size - SNAPSHOT_OVERHEAD_BYTES);
    if (!kept || !pf_index_add(&instance->snapshots, ++host->last_snapshot, kept)) {
        free(kept);
        recount(instance);
        return PF_FAIL_MEMORY(&call->error);
    }
    *kept = (snapshot){tape->size, instance->played, instance->redrawn};
    memcpy(kept->bytes, instance->episode, episode_size);
    if (tape->size)
        memcpy((char *)kept->bytes + episode_size, tape->data, tape->size);
    instance->snapshot_bytes += size;
    host->snapshots++;
    pf_json_int(&call->result, "snapshot", (int64_t)host->last_snapshot);
    return PF_OK;
}

static pf_status find_snapshot(pf_call *call, const pf_instance *instance, snapshot **found) {
    int64_t id = pf_get_int(call->params, "snapshot", 0);
    PF_TRY(pf_instance_check_open(instance, "snapshots", NULL, &call->error));
    *found = pf_index_find(&instance->snapshots, (uint64_t)id);
    if (!*found)
        return PF_FAIL(&call->error, PF_NOT_FOUND, "snapshot",
                       "this instance has no snapshot %" PRId64, id);
    return PF_OK;
}

pf_status pf_env_restore(pf_call *call) {
    pf_env_player *player = pf_env_player_of(call);
    pf_instance *instance = pf_env_player_instance(player);
    pf_buffer *tape = &instance->tape.bytes;
    snapshot *kept = NULL;
    PF_TRY(find_snapshot(call, instance, &kept));
    PF_TRY(pf_instance_admit_timestep(instance, call, player->seats, player->kinds));
    if (kept->tape_size > tape->size && !pf_buffer_reserve(tape, kept->tape_size - tape->size))
        return PF_FAIL_MEMORY(&call->error);
    memcpy(instance->episode, kept->bytes, instance->setup.episode_size);
    tape->size = 0;
    if (kept->tape_size)
        pf_buffer_add(tape, (char *)kept->bytes + instance->setup.episode_size, kept->tape_size);

    // No seed and actions lead to a redrawn episode, so it has no replay.
    instance->redrawn = kept->redrawn || pf_get(call->params, "seed");
    if (pf_get(call->params, "seed"))
        pf_episode_redraw(&instance->setup, instance->episode,
                          pf_get_seed(call->params, "seed", 0));
    pf_receipt_clear(&instance->receipt);
    instance->rewound = true;
    instance->played = kept->played;
    instance->stored = !instance->record || instance->redrawn || pf_episode_over(instance->episode);
    instance->ticks = instance->episode->ticks;
    instance->frames = 0;
    instance->chosen = 0;
    memcpy(player->seen, instance->episode->returns, sizeof player->seen);
    player->show_seed = true;
    pf_env_player_park(player, call, player->kinds);
    pf_instance_move(instance, (pf_move){0});
    return PF_OK;
}

pf_status pf_env_forget(pf_call *call) {
    pf_instance *instance = pf_env_player_instance(pf_env_player_of(call));
    snapshot *kept = NULL;
    PF_TRY(find_snapshot(call, instance, &kept));
    pf_index_remove(&instance->snapshots, (uint64_t)pf_get_int(call->params, "snapshot", 0));
    instance->snapshot_bytes -= size_of(instance, kept->tape_size);
    instance->hosted.host->snapshots--;
    free(kept);
    recount(instance);
    return PF_OK;
}

static pf_status write_replay(pf_call *call, __attribute__((unused)) pf_renderer *renderer) {
    return pf_replay_write(call->context, &call->result, "replay", &call->error);
}

static pf_status free_replay(pf_call *call, pf_status status) {
    pf_replay_free(call->context);
    return status;
}

pf_status pf_env_export(pf_call *call) {
    pf_instance *instance = pf_env_player_instance(pf_env_player_of(call));
    size_t size = instance->tape.bytes.size;
    PF_TRY(pf_instance_check_open(instance, "exports", NULL, &call->error));
    if (!instance->record)
        return PF_FAIL(&call->error, PF_REFUSED, NULL,
                       "this instance is not recorded, so it has no actions to export");
    if (instance->redrawn)
        return PF_FAIL(&call->error, PF_REFUSED, NULL,
                       "this episode's luck was redrawn, so no replay can repeat it");
    if (size > LOOP_TAPE_BYTES)
        PF_TRY(pf_call_reserve(call, size));
    call->context = pf_call_alloc(call, sizeof(pf_replay));
    if (!call->context)
        return PF_FAIL_MEMORY(&call->error);
    PF_TRY(pf_replay_record(call->context, &instance->setup, instance->episode, &instance->tape,
                            &call->error));
    if (size > LOOP_TAPE_BYTES)
        return pf_call_work(call, PF_POOL_QUICK, write_replay, free_replay);
    return free_replay(call, write_replay(call, NULL));
}
