#include "sim/core/episode.h"

#include <stdlib.h>

#include "sim/core/tick.h"

pf_episode *pf_episode_alloc(const pf_setup *setup) {
    return calloc(1, setup->episode_size);
}

static void seed_streams(pf_episode *episode, uint64_t seed) {
    episode->seed = seed;
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        episode->streams[seat] = pf_episode_stream(seed, seat);
}

void pf_episode_start(const pf_setup *setup, pf_episode *episode, uint64_t seed) {
    memset(episode, 0, setup->episode_size);
    seed_streams(episode, seed);
    setup->game->reset(episode->data, &setup->options, seed);
    episode->acting = pf_tick_acting(setup, episode);
}

void pf_episode_advance(const pf_setup *setup, pf_episode *episode, pf_tape *tape) {
    static const uint16_t unused[PF_MAX_SEATS];
    const pf_halt *halt = pf_thread_halt;
    while (episode->acting && !(episode->acting & setup->held)) {
        pf_tick(setup, episode, unused, tape, setup->held);
        pf_tick_heed(episode, halt);
    }
}

void pf_episode_reset(const pf_setup *setup, pf_episode *episode, uint64_t seed, pf_tape *tape) {
    pf_episode_start(setup, episode, seed);
    pf_episode_advance(setup, episode, tape);
}

void pf_episode_tick(const pf_setup *setup, pf_episode *episode, const uint16_t *actions,
                     pf_tape *tape) {
    pf_tick(setup, episode, actions, tape, setup->held);
}

void pf_episode_step(const pf_setup *setup, pf_episode *episode, const uint16_t *actions,
                     pf_tape *tape) {
    pf_tick_step(setup, episode, actions, tape, setup->held);
}

void pf_episode_force(const pf_setup *setup, pf_episode *episode, const uint16_t *actions,
                      pf_tape *tape) {
    uint16_t played[PF_MAX_SEATS] = {0};
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        if (!(episode->acting >> seat & 1))
            continue;
        if (!(setup->held >> seat & 1))
            pf_tick_ask(setup, episode, seat);
        played[seat] = episode->last[seat] = actions[seat];
    }
    pf_tick_play(setup, episode, played, tape);
}

void pf_episode_copy(const pf_setup *setup, pf_episode *episode, const pf_setup *from_setup,
                     const pf_episode *from) {
    memset(episode, 0, setup->episode_size);
    memcpy(episode, from, sizeof *from + setup->game->state_size);
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        const pf_policy *policy = &setup->policies[seat];
        const pf_policy *before = &from_setup->policies[seat];
        if (policy->kind && policy->kind == before->kind &&
            memcmp(&policy->parameters, &before->parameters, sizeof policy->parameters) == 0)
            memcpy((char *)episode->data + setup->memory_at[seat],
                   (const char *)from->data + from_setup->memory_at[seat],
                   policy->kind->memory_size);
    }
}

void pf_episode_redraw(const pf_setup *setup, pf_episode *episode, uint64_t seed) {
    // A child seed, lest a clone that is given the episode's own seed meet its opening luck again.
    setup->game->redraw_secrets(episode->data, pf_seed_derive(seed, episode->ticks));
    seed_streams(episode, pf_seed_derive(seed, episode->ticks));
    episode->seed = seed;
    // What a policy has privately decided is a secret too; it decides again from the view.
    memset((char *)episode->data + setup->memory_at[0], 0,
           setup->episode_size - sizeof *episode - setup->memory_at[0]);
}

uint64_t pf_episode_legal(const pf_setup *setup, const pf_episode *episode, int seat) {
    const pf_game *game = setup->game;
    if (!(episode->acting >> seat & 1))
        return 1;
    return game->legal ? game->legal(episode->data, seat)
                       : UINT64_MAX >> (PF_MAX_MINIMAL_ACTIONS - game->minimal_actions);
}

pf_outcome pf_episode_outcome(const pf_setup *setup, const pf_episode *episode) {
    pf_outcome outcome = {.ticks = episode->ticks, .truncated = episode->truncated};
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        outcome.returns[seat] = episode->returns[seat];
        outcome.scores[seat] = setup->game->score(episode->data, seat);
    }
    if (setup->game->measure)
        setup->game->measure(episode->data, outcome.samples);
    return outcome;
}
