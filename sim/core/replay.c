#include "sim/core/replay.h"
#include "sim/core/halt.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { PACKING_LEVEL = 3 };

// An action that changes nothing leaves no mark on the last state, but it does on this.
static uint64_t checksum(const pf_replay *replay) {
    pf_option_list list = replay->game->options;
    pf_hasher hasher;
    pf_hasher_start(&hasher);
    pf_hasher_add_text(&hasher, replay->game->name);
    for (size_t i = 0; i < list.count; i++) {
        if (replay->options.values[i] != list.items[i].initial) {
            pf_hasher_add_text(&hasher, list.items[i].name);
            if (list.items[i].type == PF_OPTION_ASSET)
                pf_asset_add_hash(&hasher, replay->options.values[i]);
            else
                PF_HASH(&hasher, replay->options.values[i]);
        }
    }
    PF_HASH(&hasher, replay->seed);
    pf_hasher_add_array(&hasher, replay->tape.bytes.data, replay->tape.bytes.size, 1);
    return pf_hasher_finish(&hasher);
}

static size_t tape_size(const pf_replay *replay) {
    return (size_t)replay->ticks * (size_t)replay->seats * sizeof(uint16_t);
}

pf_status pf_replay_record(pf_replay *replay, const pf_setup *setup, const pf_episode *episode,
                           const pf_tape *tape, pf_error *error) {
    *replay = (pf_replay){
        .game = setup->game,
        .options = setup->options,
        .seats = setup->terms.seats,
        .seed = episode->seed,
        .ticks = episode->ticks,
        .terminated = episode->terminated,
        .truncated = episode->truncated,
        .hash = pf_game_hash(setup->game, episode->data),
    };
    for (int seat = 0; seat < replay->seats; seat++)
        replay->scores[seat] = setup->game->score(episode->data, seat);
    if (tape->bytes.failed)
        return PF_FAIL_MEMORY(error);
    if (tape->bytes.size != tape_size(replay))
        return PF_FAIL(error, PF_REFUSED, NULL, "the episode was not recorded from its start");
    pf_buffer_add(&replay->tape.bytes, tape->bytes.data, tape->bytes.size);
    if (replay->tape.bytes.failed)
        return PF_FAIL_MEMORY(error);
    replay->checksum = checksum(replay);
    return PF_OK;
}

void pf_replay_free(pf_replay *replay) {
    pf_buffer_free(&replay->tape.bytes);
}

// A new context asks the processor what it is, and in a virtual machine that takes longer than
// packing most episodes. So one is kept for whichever thread comes next.
static _Atomic(ZSTD_CCtx *) spare_packer;

pf_status pf_replay_pack(const pf_replay *replay, pf_buffer *out, pf_error *error) {
    const pf_buffer *bytes = &replay->tape.bytes;
    size_t room = ZSTD_compressBound(bytes->size);
    char *packed = pf_buffer_reserve(out, room);
    if (!packed)
        return PF_FAIL_MEMORY(error);
    ZSTD_CCtx *packer = atomic_exchange(&spare_packer, NULL);
    packer = packer ? packer : ZSTD_createCCtx();
    if (!packer)
        return PF_FAIL_MEMORY(error);
    size_t size = ZSTD_compressCCtx(packer, packed, room, bytes->data, bytes->size, PACKING_LEVEL);
    ZSTD_freeCCtx(atomic_exchange(&spare_packer, packer));
    if (ZSTD_isError(size))
        return PF_FAIL(error, PF_NO_MEMORY, NULL, "cannot pack the actions: %s",
                       ZSTD_getErrorName(size));
    out->size += size;
    return PF_OK;
}

pf_status pf_replay_unpack(pf_replay *replay, const void *packed, size_t size, pf_error *error) {
    if (replay->ticks > PF_MAX_RECORDED_TICKS)
        return PF_FAIL(error, PF_INVALID, "ticks", "a replay has at most %d ticks, not %" PRIu32,
                       PF_MAX_RECORDED_TICKS, replay->ticks);
    pf_buffer bytes = {0};
    size_t wanted = tape_size(replay);
    if (!pf_buffer_reserve(&bytes, wanted))
        return PF_FAIL_MEMORY(error);
    bytes.size = ZSTD_decompress(bytes.data, wanted, packed, size);
    if (bytes.size != wanted) {
        pf_error_set(error, PF_INVALID, "actions",
                     "the actions do not unpack to the %" PRIu32
                     " ticks that the replay claims: %s",
                     replay->ticks,
                     !ZSTD_isError(bytes.size) ? "there are fewer"
                     : ZSTD_getErrorCode(bytes.size) == ZSTD_error_dstSize_tooSmall
                         ? "there are more"
                         : "they are damaged, or not zstd");
        pf_buffer_free(&bytes);
        return PF_INVALID;
    }
    pf_replay_free(replay);
    replay->tape.bytes = bytes;
    return PF_OK;
}

pf_status pf_replay_setup(const pf_replay *replay, pf_setup *setup, pf_error *error) {
    PF_TRY(pf_setup_init(setup, replay->game, &replay->options, error));
    setup->max_steps = replay->truncated && replay->ticks ? replay->ticks : UINT32_MAX;
    return pf_setup_prepare(setup, error);
}

pf_status pf_replay_play(const pf_replay *replay, const pf_setup *setup, pf_episode *episode,
                         uint32_t until, pf_tape *tape, pf_error *error) {
    if (replay->seats != setup->terms.seats || replay->tape.bytes.size != tape_size(replay))
        return PF_FAIL(error, PF_INVALID, "actions",
                       "the actions are not those of %d seats for %" PRIu32 " ticks",
                       setup->terms.seats, replay->ticks);
    if (until > replay->ticks)
        return PF_FAIL(error, PF_INVALID, "step",
                       "the replay ends at step %" PRIu32 ", before step %" PRIu32, replay->ticks,
                       until);
    while (episode->ticks < until) {
        if (pf_episode_over(episode))
            return PF_FAIL(error, PF_INVALID, "actions",
                           "with this seed and these actions the game ends at tick %" PRIu32
                           ", but the replay claims %" PRIu32,
                           episode->ticks, replay->ticks);
        PF_TRY(pf_halt_check(error));
        uint16_t actions[PF_MAX_SEATS] = {0};
        pf_tape_get(&replay->tape, episode->ticks, actions, replay->seats);
        for (int seat = 0; seat < replay->seats; seat++)
            if (actions[seat] >= replay->game->action_count)
                return PF_FAIL(error, PF_INVALID, "actions",
                               "seat %d has the unknown action %d at tick %" PRIu32, seat,
                               actions[seat], episode->ticks);
        pf_episode_force(setup, episode, actions, tape);
    }
    return PF_OK;
}

// Compares what a replay claims with the episode that its seed and actions gave.
static pf_status compare(const pf_replay *replay, const pf_episode *episode, pf_error *error) {
    uint64_t hash = pf_game_hash(replay->game, episode->data);
    if (hash != replay->hash)
        return PF_FAIL(error, PF_INVALID, "hash",
                       "its seed, options and actions lead to a state with the hash %016" PRIx64
                       ", but the replay claims %016" PRIx64,
                       hash, replay->hash);
    for (int seat = 0; seat < replay->seats; seat++) {
        int64_t score = replay->game->score(episode->data, seat);
        if (score != replay->scores[seat])
            return PF_FAIL(error, PF_INVALID, "scores",
                           "seat %d's score is %" PRId64 " when played through, but the replay "
                           "claims %" PRId64,
                           seat, score, replay->scores[seat]);
    }
    if (episode->terminated != replay->terminated || episode->truncated != replay->truncated)
        return PF_FAIL(error, PF_INVALID, "terminated",
                       "the game %s at tick %" PRIu32 ", but the replay claims otherwise",
                       episode->terminated ? "ends" : "does not end", episode->ticks);
    if (replay->checksum && replay->checksum != checksum(replay))
        return PF_FAIL(error, PF_INVALID, "checksum",
                       "its actions, seed or options were altered: they do not match its checksum");
    return PF_OK;
}

pf_status pf_replay_verify(const pf_replay *replay, pf_episode **last, pf_error *error) {
    pf_setup setup;
    PF_TRY(pf_replay_setup(replay, &setup, error));
    pf_episode *episode = pf_episode_alloc(&setup);
    pf_status status = episode ? PF_OK : PF_FAIL_MEMORY(error);
    if (status == PF_OK) {
        pf_episode_start(&setup, episode, replay->seed);
        status = pf_replay_play(replay, &setup, episode, replay->ticks, NULL, error);
    }
    if (status == PF_OK)
        status = compare(replay, episode, error);
    pf_setup_release(&setup);
    if (status == PF_OK && last)
        *last = episode;
    else
        free(episode);
    return status;
}
