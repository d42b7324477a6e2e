#include "sim/core/episode.h"

#include <stdlib.h>

static uint8_t acting_seats(const pf_setup *setup, const pf_episode *episode) {
    const pf_game *game = setup->game;
    return (uint8_t)(game->acting ? game->acting(episode->data) : (1U << setup->terms.seats) - 1);
}

static uint16_t ask_policy(const pf_setup *setup, pf_episode *episode, int seat) {
    const pf_policy *policy = &setup->policies[seat];
    return policy->kind->act(&(pf_turn){
        .policy = policy,
        .view = episode->data,
        .seat = seat,
        .rng = &episode->streams[seat],
        .memory = (char *)episode->data + setup->memory_at[seat],
    });
}

// Plays one tick with what the seats really do.
static void play(const pf_setup *setup, pf_episode *episode, const uint16_t *played,
                 pf_tape *tape) {
    int32_t rewards[PF_MAX_SEATS] = {0};
    if (tape)
        pf_tape_add(tape, played, setup->terms.seats);
    episode->terminated = setup->game->step(episode->data, played, rewards);
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        episode->returns[seat] += rewards[seat];
    episode->ticks++;
    episode->truncated = !episode->terminated && episode->ticks >= setup->max_steps;
    episode->acting = episode->terminated || episode->truncated ? 0 : acting_seats(setup, episode);
}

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
    episode->acting = acting_seats(setup, episode);
}

void pf_episode_advance(const pf_setup *setup, pf_episode *episode, pf_tape *tape) {
    static const uint16_t unused[PF_MAX_SEATS];
    while (episode->acting && !(episode->acting & setup->held))
        pf_episode_tick(setup, episode, unused, tape);
}

void pf_episode_reset(const pf_setup *setup, pf_episode *episode, uint64_t seed, pf_tape *tape) {
    pf_episode_start(setup, episode, seed);
    pf_episode_advance(setup, episode, tape);
}

void pf_episode_tick(const pf_setup *setup, pf_episode *episode, const uint16_t *actions,
                     pf_tape *tape) {
    uint16_t played[PF_MAX_SEATS] = {0};
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        if (!(episode->acting >> seat & 1))
            continue;
        if (!(setup->held >> seat & 1))
            episode->last[seat] = ask_policy(setup, episode, seat);
        else if (!setup->sticky || pf_rng_next(&episode->streams[seat]) >= setup->sticky)
            episode->last[seat] = actions[seat];
        played[seat] = episode->last[seat];
    }
    play(setup, episode, played, tape);
}

void pf_episode_step(const pf_setup *setup, pf_episode *episode, const uint16_t *actions,
                     pf_tape *tape) {
    for (uint32_t i = 0; i < setup->repeat && episode->acting; i++) {
        pf_episode_tick(setup, episode, actions, tape);
        pf_episode_advance(setup, episode, tape);
    }
}

void pf_episode_force(const pf_setup *setup, pf_episode *episode, const uint16_t *actions,
                      pf_tape *tape) {
    uint16_t played[PF_MAX_SEATS] = {0};
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        if (!(episode->acting >> seat & 1))
            continue;
        if (!(setup->held >> seat & 1))
            ask_policy(setup, episode, seat);
        played[seat] = episode->last[seat] = actions[seat];
    }
    play(setup, episode, played, tape);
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
