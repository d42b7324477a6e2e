// One game in play, with its policies, repeats, sticky actions and step cap.
//
// An episode is `setup->episode_size` flat bytes that hold all that decides its future, so a
// snapshot is a memcpy. Each `tape` is optional, and receives the ticks played.
#pragma once

#include "sim/core/setup.h"
#include "sim/core/tape.h"

typedef struct {
    uint64_t seed;
    int64_t returns[PF_MAX_SEATS]; // the rewards so far; a step's reward is the difference
    uint32_t ticks;
    uint16_t last[PF_MAX_SEATS];  // what each seat did on the last tick at which it acted
    pf_rng streams[PF_MAX_SEATS]; // a policy's own luck, or a held seat's sticky draws
    uint8_t acting;               // a bit for each seat that has a move; 0 at the end
    bool terminated, truncated;
    uint64_t data[]; // the state, which begins with the view; then the memories
} pf_episode;

// What a finished episode adds to a batch. Unused seats and samples are 0.
typedef struct {
    uint32_t ticks;
    bool truncated;
    int64_t returns[PF_MAX_SEATS], scores[PF_MAX_SEATS];
    pf_sample samples[PF_MAX_METRICS];
} pf_outcome;

// The random stream of a seat in the episode with this seed.
static inline pf_rng pf_episode_stream(uint64_t seed, int seat) {
    return pf_rng_seed(pf_seed_derive(seed, UINT64_MAX - (uint64_t)seat));
}

// The seed of the episode that follows when none is given.
static inline uint64_t pf_episode_next_seed(uint64_t seed) {
    return pf_seed_derive(seed, UINT64_MAX - PF_MAX_SEATS);
}

// Whether the episode has ended, either way.
static inline bool pf_episode_over(const pf_episode *episode) {
    return episode->acting == 0;
}

// Allocates an episode for a prepared setup, to be released with free(); NULL without memory.
PF_API pf_episode *pf_episode_alloc(const pf_setup *setup);

// Starts at tick 0, before any seat has moved.
PF_API void pf_episode_start(const pf_setup *setup, pf_episode *episode, uint64_t seed);

// Lets the policies play until a held seat has a move or the episode ends.
PF_API void pf_episode_advance(const pf_setup *setup, pf_episode *episode, pf_tape *tape);

// Starts and advances. With no held seat, that plays the whole episode.
PF_API void pf_episode_reset(const pf_setup *setup, pf_episode *episode, uint64_t seed,
                             pf_tape *tape);

// Plays one tick of an unfinished episode. `actions` is indexed by seat, holds checked actions, and
// is read for held seats that are acting.
PF_API void pf_episode_tick(const pf_setup *setup, pf_episode *episode, const uint16_t *actions,
                            pf_tape *tape);

// Ticks and advances, `repeat` times or until the end. It does nothing to a finished episode.
PF_API void pf_episode_step(const pf_setup *setup, pf_episode *episode, const uint16_t *actions,
                            pf_tape *tape);

// Plays one recorded tick for every seat. Policies see the view, so that their memory follows.
PF_API void pf_episode_force(const pf_setup *setup, pf_episode *episode, const uint16_t *actions,
                             pf_tape *tape);

// Copies an episode into a setup of the same game and options, whose seats may differ. A seat keeps
// its memory if it keeps its policy.
PF_API void pf_episode_copy(const pf_setup *setup, pf_episode *episode, const pf_setup *from_setup,
                            const pf_episode *from);

// Draws all future luck and every secret afresh, and forgets the old seed and whatever the
// policies had in mind. The view stays.
PF_API void pf_episode_redraw(const pf_setup *setup, pf_episode *episode, uint64_t seed);

// A bit for each minimal action that means something to the seat; only action 0 if it has no move.
PF_API uint64_t pf_episode_legal(const pf_setup *setup, const pf_episode *episode, int seat);

// The lives that a seat has left; 0 in a game that has none.
static inline int pf_episode_lives(const pf_setup *setup, const pf_episode *episode, int seat) {
    return setup->game->lives ? setup->game->lives(episode->data, seat) : 0;
}

// The outcome of a finished episode.
PF_API pf_outcome pf_episode_outcome(const pf_setup *setup, const pf_episode *episode);
