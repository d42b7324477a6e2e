#include "ai/batch/match.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "ai/batch/batch.h"
#include "sim/core/setup.h"

enum { KERNEL_BLOCK = 32, OUTSIDER_BLOCK_BYTES = 16 << 20 };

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
                           const pf_agent *agent, pf_error *error) {
    *match = (pf_match){.setup = *setup, .agent = agent};
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        if (!players[seat].policy.kind && !agent)
            return PF_FAIL(error, PF_INVALID, "policy", "no agent is there to play @%s",
                           players[seat].outsider);
        match->players[seat] = players[seat];
        match->setup.policies[seat] = players[seat].policy;
    }
    PF_TRY(pf_setup_prepare(&match->setup, error));
    match->kernel = match->setup.held ? NULL : pf_batch_kernel_choose(&match->setup);
    return PF_OK;
}

static size_t observation_bytes(const pf_match *match) {
    return pf_observe_layout(match->setup.game, match->agent->observation).bytes;
}

size_t pf_match_least_block(const pf_match *match) {
    if (!match->kernel)
        return (size_t)pf_min(OUTSIDER_BLOCK_BYTES / (int64_t)observation_bytes(match),
                              PF_MAX_BLOCK);
    return match->kernel == &pf_batch_kernel_plain ? 1 : KERNEL_BLOCK;
}

// Episodes that go on side by side, so that the agent is asked about all of them at once.
typedef struct {
    const pf_match *match;
    size_t count;
    char *episodes, *observations;
    uint8_t *masks;
    pf_renderer *renderer;
    uint16_t actions[PF_MAX_BLOCK][PF_MAX_SEATS];
} lockstep;

static pf_episode *episode_at(const lockstep *group, size_t index) {
    return (pf_episode *)(group->episodes + index * group->match->setup.episode_size);
}

static pf_status ask_seat(lockstep *group, int seat, pf_error *error) {
    const pf_match *match = group->match;
    const pf_setup *setup = &match->setup;
    pf_question question = {match->players[seat].outsider, setup->game, seat, 0,
                            group->observations,           group->masks};
    for (size_t i = 0; i < group->count; i++) {
        const pf_episode *episode = episode_at(group, i);
        if (!(episode->acting & setup->held & 1U << seat))
            continue;
        pf_observe_array(setup, episode, seat, match->agent->observation, group->renderer,
                         group->observations + question.count * observation_bytes(match));
        pf_observe_array(setup, episode, seat, PF_OBSERVE_MASK, NULL,
                         group->masks + question.count++ * setup->game->minimal_actions);
    }
    if (question.count == 0)
        return PF_OK;
    uint16_t answers[PF_MAX_BLOCK] = {0};
    PF_TRY(match->agent->ask(match->agent->context, &question, answers, error));
    for (size_t i = 0, next = 0; i < group->count; i++) {
        if (episode_at(group, i)->acting >> seat & 1) {
            PF_TRY(pf_game_check_action(setup->game, answers[next], error));
            group->actions[i][seat] = answers[next++];
        }
    }
    return PF_OK;
}

static pf_status play_to_the_end(lockstep *group, pf_tape *tape, pf_error *error) {
    const pf_setup *setup = &group->match->setup;
    for (bool going = true; going;) {
        for (int seat = 0; seat < setup->terms.seats; seat++)
            PF_TRY(ask_seat(group, seat, error));
        going = false;
        for (size_t i = 0; i < group->count; i++) {
            pf_episode_step(setup, episode_at(group, i), group->actions[i], tape);
            going = going || !pf_episode_over(episode_at(group, i));
        }
    }
    return PF_OK;
}

// Plays an episode for each seed into `episodes`. A tape makes sense only for one.
static pf_status play_by_ticks(const pf_match *match, const uint64_t *seeds, size_t count,
                               void *episodes, pf_tape *tape, pf_error *error) {
    lockstep group = {.match = match, .count = count, .episodes = episodes};
    for (size_t i = 0; i < count; i++)
        pf_episode_reset(&match->setup, episode_at(&group, i), seeds[i], tape);
    if (match->kernel)
        return PF_OK;
    bool pictures =
        match->agent->observation == PF_OBSERVE_RGB || match->agent->observation == PF_OBSERVE_GRAY;
    group.observations = calloc(count, observation_bytes(match));
    group.masks = calloc(count, match->setup.game->minimal_actions);
    group.renderer = pictures ? pf_renderer_create() : NULL;
    pf_status status = group.observations && group.masks && (group.renderer || !pictures)
                           ? play_to_the_end(&group, tape, error)
                           : PF_FAIL_MEMORY(error);
    pf_renderer_free(group.renderer);
    free(group.masks);
    free(group.observations);
    return status;
}

pf_status pf_match_play(const pf_match *match, uint64_t seed, uint64_t first, size_t count,
                        pf_outcome *outcomes, pf_error *error) {
    if (count == 0)
        return PF_OK;
    uint64_t seeds[PF_MAX_BLOCK];
    for (size_t i = 0; i < count; i++)
        seeds[i] = pf_seed_derive(seed, first + i);
    if (match->kernel) {
        match->kernel->play(&match->setup, seeds, count, outcomes);
        return PF_OK;
    }
    size_t size = match->setup.episode_size;
    char *episodes = calloc(count, size);
    pf_status status = episodes ? play_by_ticks(match, seeds, count, episodes, NULL, error)
                                : PF_FAIL_MEMORY(error);
    for (size_t i = 0; status == PF_OK && i < count; i++)
        outcomes[i] = pf_episode_outcome(&match->setup, (pf_episode *)(episodes + i * size));
    free(episodes);
    return status;
}

pf_status pf_match_record(const pf_match *match, uint64_t seed, uint64_t index, pf_replay *replay,
                          pf_error *error) {
    pf_match capped = *match; // one tick past the limit shows that an episode is too long
    capped.setup.max_steps = (uint32_t)pf_min(match->setup.max_steps, PF_MAX_RECORDED_TICKS + 1);
    pf_episode *episode = pf_episode_alloc(&capped.setup);
    if (!episode)
        return PF_FAIL_MEMORY(error);
    pf_tape tape = {0};
    pf_status status =
        play_by_ticks(&capped, (uint64_t[]){pf_seed_derive(seed, index)}, 1, episode, &tape, error);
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
