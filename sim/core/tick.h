// How an episode plays a tick, inline. episode.c is built on it, and so are loops that step many
// episodes: they give `held`, which must equal `setup->held`, as a constant, and the compiler then
// drops the work for seats of the other kind.
#pragma once

#include "sim/core/episode.h"
#include "sim/core/halt.h"

#define PF_ALWAYS_INLINE inline __attribute__((always_inline))

// A bit for each seat that has a move in an unfinished episode.
static inline uint8_t pf_tick_acting(const pf_setup *setup, const pf_episode *episode) {
    const pf_game *game = setup->game;
    return (uint8_t)(game->acting ? game->acting(episode->data) : (1U << setup->terms.seats) - 1);
}

// The action that a seat's policy chooses.
static inline uint16_t pf_tick_ask(const pf_setup *setup, pf_episode *episode, int seat) {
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
static PF_ALWAYS_INLINE void pf_tick_play(const pf_setup *setup, pf_episode *episode,
                                          const uint16_t *played, pf_tape *tape) {
    int32_t rewards[PF_MAX_SEATS] = {0};
    if (tape)
        pf_tape_add(tape, played, setup->terms.seats);
    bool terminated = setup->game->step(episode->data, played, rewards);
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        episode->returns[seat] += rewards[seat];
    if (++episode->ticks >= setup->max_steps || terminated) {
        episode->terminated = terminated;
        episode->truncated = !terminated;
        episode->acting = 0;
    } else if (setup->game->acting) { // otherwise every seat acts until the end
        episode->acting = pf_tick_acting(setup, episode);
    }
}

// Cuts an episode off if its work has been halted.
static inline void pf_tick_heed(pf_episode *episode, const pf_halt *halt) {
    if (episode->acting && pf_halt_is_raised(halt)) {
        episode->truncated = true;
        episode->acting = 0;
    }
}

// pf_episode_tick.
static PF_ALWAYS_INLINE void pf_tick(const pf_setup *setup, pf_episode *episode,
                                     const uint16_t *actions, pf_tape *tape, unsigned held) {
    uint16_t played[PF_MAX_SEATS] = {0};
    unsigned acting = episode->acting;
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        if (!(acting >> seat & 1))
            continue;
        if (!(held >> seat & 1))
            played[seat] = pf_tick_ask(setup, episode, seat);
        else if (setup->sticky && pf_rng_next(&episode->streams[seat]) < setup->sticky)
            played[seat] = episode->last[seat];
        else
            played[seat] = actions[seat];
        episode->last[seat] = played[seat];
    }
    pf_tick_play(setup, episode, played, tape);
}

// pf_episode_step.
static PF_ALWAYS_INLINE void pf_tick_step(const pf_setup *setup, pf_episode *episode,
                                          const uint16_t *actions, pf_tape *tape, unsigned held) {
    for (uint32_t left = setup->repeat; left && episode->acting; left--) {
        pf_tick(setup, episode, actions, tape, held);
        if (!(episode->acting & held))
            pf_episode_advance(setup, episode, tape);
        else if (left % 8 == 0) // the usual short repeats are spared the look
            pf_tick_heed(episode, pf_thread_halt);
    }
}
