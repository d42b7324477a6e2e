#include "ai/batch/match.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "ai/batch/batch.h"
#include "ai/batch/lockstep.h"
#include "ai/net/net.h"
#include "sim/core/setup.h"

enum { KERNEL_BLOCK = 32 };

pf_status pf_match_player_parse(pf_match_player *player, const pf_game *game, const char *spec,
                                pf_error *error) {
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
    *player = (pf_match_player){0};
    if (spec[0] != '@')
        return pf_policy_parse(&player->policy, game, NULL, spec, error);
    size_t size = strspn(spec + 1, letters);
    if (size == 0 || size >= sizeof player->outsider || spec[1 + size])
        return PF_FAIL(
            error, PF_INVALID, "policy",
            "an outside policy is @ and 1 to %d letters, digits, '_', '-' or '.', not '%.64s'",
            PF_NAME_SIZE - 1, spec);
    memcpy(player->outsider, spec + 1, size);
    return PF_OK;
}

void pf_match_player_print(const pf_match_player *player, pf_buffer *out) {
    if (player->policy.kind)
        pf_policy_print(&player->policy, out);
    else
        pf_buffer_printf(out, "@%s", player->outsider);
}

void pf_match_player_write(const pf_match_player *player, pf_json *json, const char *key) {
    pf_buffer spec = {0};
    pf_match_player_print(player, &spec);
    pf_json_string(json, key, pf_buffer_text(&spec));
    pf_buffer_free(&spec);
}

void pf_match_players_write(const pf_match_player *players, size_t count, pf_json *json) {
    pf_json_array(json, "policies");
    for (size_t i = 0; i < count; i++)
        pf_match_player_write(&players[i], json, NULL);
    pf_json_array_end(json);
}

pf_status pf_match_prepare(pf_match *match, const pf_setup *setup, const pf_match_player *players,
                           const pf_conditions *conditions, pf_agent *agent, pf_error *error) {
    *match = (pf_match){.setup = *setup, .agent = agent, .conditions = conditions};
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        if (!players[seat].policy.kind && !agent)
            return PF_FAIL(error, PF_INVALID, "policy", "no agent is there to play @%s",
                           players[seat].outsider);
        match->players[seat] = players[seat];
        match->setup.policies[seat] = players[seat].policy;
        if (conditions && conditions->repeat > 1 && conditions->seats >> seat & 1)
            pf_net_leave_repeats(&match->setup.policies[seat]);
    }
    PF_TRY(pf_setup_prepare(&match->setup, error));
    match->kernel = pf_lockstep_suits(match) ? NULL : pf_batch_kernel_choose(&match->setup);
    return PF_OK;
}

size_t pf_match_least_block(const pf_match *match) {
    if (!match->kernel)
        return pf_lockstep_least_block(match);
    return match->kernel == &pf_batch_kernel_plain ? 1 : KERNEL_BLOCK;
}

pf_status pf_match_play(const pf_match *match, uint64_t seed, uint64_t first, size_t count,
                        pf_outcome *outcomes, pf_error *error) {
    if (count == 0)
        return PF_OK;
    if (match->kernel) {
        uint64_t seeds[PF_MAX_BLOCK];
        for (size_t i = 0; i < count; i++)
            seeds[i] = pf_seed_derive(seed, first + i);
        match->kernel->play(&match->setup, seeds, count, outcomes);
        return pf_halt_check(error);
    }
    size_t size = match->setup.episode_size;
    char *episodes = calloc(count, size);
    pf_status status = episodes ? pf_lockstep_play(match, seed, first, count, episodes, NULL, error)
                                : PF_FAIL_MEMORY(error);
    for (size_t i = 0; status == PF_OK && i < count; i++)
        outcomes[i] = pf_episode_outcome(&match->setup, (pf_episode *)(episodes + i * size));
    free(episodes);
    return status == PF_OK ? pf_halt_check(error) : status;
}

pf_status pf_match_record(const pf_match *match, uint64_t seed, uint64_t index, pf_replay *replay,
                          pf_error *error) {
    if (pf_conditions_position(match->conditions))
        return PF_FAIL(
            error, PF_INVALID, "replay",
            "an episode from a position has its luck drawn afresh, so no replay can hold it");
    pf_match capped = *match; // one tick past the limit shows that an episode is too long
    capped.setup.max_steps = (uint32_t)pf_min(match->setup.max_steps, PF_MAX_RECORDED_TICKS + 1);
    pf_episode *episode = pf_episode_alloc(&capped.setup);
    if (!episode)
        return PF_FAIL_MEMORY(error);
    pf_tape tape = {0};
    pf_status status = pf_lockstep_play(&capped, seed, index, 1, episode, &tape, error);
    if (status == PF_OK && episode->ticks > PF_MAX_RECORDED_TICKS)
        status = PF_FAIL(error, PF_LIMIT, NULL,
                         "episode %" PRIu64 " is longer than the %d ticks that a replay holds",
                         index, PF_MAX_RECORDED_TICKS);
    if (status == PF_OK)
        status = pf_replay_record(replay, &capped.setup, episode, &tape, error);
    pf_buffer_free(&tape.bytes);
    free(episode);
    return status;
}
