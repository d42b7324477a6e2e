// Many episodes of one setup, stepped together straight into the caller's arrays.
//
// Resets and steps work on a *range* of the N instances, so that threads can share them: calls on
// ranges that do not overlap may run at once, and the results do not depend on the split. Every
// array, in or out, covers the whole vector whatever the range. S is the number of held seats, in
// seat order.
//
// A step pays all the reward that the episode has not yet paid, so rewards sum to the return. An
// episode that its policies finish before a held seat can move shows as not acting after its reset,
// and ends on its first step, whose actions are ignored.
#pragma once

#include "sim/core/observe.h"

enum { PF_VEC_MAX_COUNT = 65536, PF_VEC_MAX_STACK = 64, PF_VEC_MAX_NOOPS = 10000 };

// What follows the end of an episode. These are Gymnasium's three modes.
typedef enum {
    PF_AUTORESET_NEXT_STEP, // the next step ignores the actions and resets, with no reward
    PF_AUTORESET_SAME_STEP, // the same step resets, having written the `final` arrays
    PF_AUTORESET_DISABLED,  // the caller resets
    PF_AUTORESET_MODES,
} pf_autoreset;

// Where a picture's channels go. A stack's frames count as further channels, the oldest first.
typedef enum {
    PF_CHANNELS_APART, // as the observation has them; a stack is an axis of its own, in front
    PF_CHANNELS_FIRST,
    PF_CHANNELS_LAST,
} pf_channels;

// What is usually done between a game and a learner. Zeros do nothing.
typedef struct {
    // These shape the observation `kind`, which is `vector`, `gray` or `rgb`, into `frames`.
    pf_observation kind;
    int frame_stack;   // the last few observations; an episode's first is repeated
    int height, width; // of a picture, up to the screen's
    pf_channels channels;

    bool episodic_life; // a lost life is `terminated`, and the reset after it goes on with the game
    bool clip_reward;   // to its sign
    uint32_t noop_max;  // an episode opens with action 0, for pf_pipeline_noops steps
    uint32_t max_episode_steps; // `truncated` after this many steps, however many ticks they were
} pf_pipeline;

typedef struct {
    const pf_setup *setup; // prepared, with a held seat; it must outlive the vector
    size_t count;
    pf_autoreset autoreset;
    bool record; // keep a tape for each instance
    pf_pipeline pipeline;
} pf_vec_desc;

// What the held seats see. Each array is aligned for its type, or NULL if it is not wanted.
typedef struct {
    void *obs[PF_OBSERVE_KINDS]; // [N,S,...] by pf_vec_layout; NULL for `state`
    int64_t *score, *lives;      // [N,S]
    void *frames;                // [N,S,...] by pf_pipeline_layout, if the pipeline has a `kind`
} pf_vec_views;

// Where results go. Only the members of `now` and `final` may be NULL.
typedef struct {
    pf_vec_views now;
    pf_vec_views final;              // written by `same_step`, only for the instances that end
    float *reward;                   // [N,S]
    uint8_t *acting;                 // [N,S]
    uint8_t *terminated, *truncated; // [N]
} pf_vec_arrays;

// One thread's share of the work.
typedef struct {
    size_t first, count;
    pf_renderer *renderer; // for `rgb` and `gray`
    // Optional. Is lent each recorded episode when its end is reported, or when it is left
    // unfinished after a held seat has played. Clones are not recorded.
    void (*keep)(void *context, size_t index, const pf_episode *episode, const pf_tape *tape);
    void *context;
} pf_vec_range;

// How to reset. Instance i takes `seeds[i]`; or else pf_seed_derive(*seed, i), as episode i of a
// batch does; or else pf_episode_next_seed of its last seed, as it does on every autoreset.
typedef struct {
    const uint64_t *seeds; // [N], optional
    const uint64_t *seed;  // optional; taken as 0 for an instance that has no last seed
    const uint8_t *mask;   // [N], optional: those with 0 are only observed
    // Optional. Instances start as clones of this episode, of the same game and options, with its
    // secrets and future luck redrawn from their seeds. Later episodes start at the beginning.
    const pf_setup *from_setup;
    const pf_episode *from;
} pf_vec_start;

typedef struct pf_vec pf_vec;

// pf_observe_layout, but with `text` as a row of UTF-8 that is filled out with zeros.
PF_API pf_layout pf_vec_layout(const pf_game *game, pf_observation kind);

// Refuses a pipeline that is out of range, or that does not suit its `kind`.
PF_API pf_status pf_pipeline_check(const pf_pipeline *pipeline, pf_error *error);

// One seat's `frames`. It has 0 bytes if the pipeline has no `kind`.
PF_API pf_layout pf_pipeline_layout(const pf_pipeline *pipeline, const pf_game *game);

// The steps of action 0 that open the episode with this seed: enough for 1 to `noop_max` ticks.
PF_API uint32_t pf_pipeline_noops(uint32_t noop_max, uint32_t repeat, uint64_t seed);

// A mode's name, as in "next_step".
PF_API const char *pf_autoreset_name(pf_autoreset mode);

// Finds a mode by name.
PF_API pf_status pf_autoreset_find(const char *name, pf_autoreset *mode, pf_error *error);

// The memory that pf_vec_create takes. Tapes then grow by 2 bytes a seat on each tick.
PF_API size_t pf_vec_bytes(const pf_vec_desc *desc);

// Makes a vector, whose instances must all be reset before the first step.
PF_API pf_status pf_vec_create(const pf_vec_desc *desc, pf_vec **vec, pf_error *error);

// Releases a vector. NULL is harmless.
PF_API void pf_vec_free(pf_vec *vec);

// S, the number of held seats.
PF_API size_t pf_vec_seats(const pf_vec *vec);

// Starts new episodes and writes the arrays, with no reward. An instance that the mask leaves out
// keeps its flags.
PF_API void pf_vec_reset(pf_vec *vec, const pf_vec_range *range, const pf_vec_start *start,
                         const pf_vec_arrays *out);

// Refuses a step of the whole vector with an unknown action among `actions` [N,S], or with an
// instance that waits to be reset by the caller. It changes nothing.
PF_API pf_status pf_vec_check(const pf_vec *vec, const uint16_t *actions, pf_error *error);

// Steps with actions that pf_vec_check has passed, and writes the arrays.
PF_API void pf_vec_step(pf_vec *vec, const pf_vec_range *range, const uint16_t *actions,
                        const pf_vec_arrays *out);

// Gives the range's unfinished recordings to `keep`, as before pf_vec_free. Its instances then wait
// to be reset.
PF_API void pf_vec_abandon(pf_vec *vec, const pf_vec_range *range);

// An instance's episode, good until its next step or reset.
PF_API const pf_episode *pf_vec_episode(const pf_vec *vec, size_t index);

// The memory that the tapes hold now.
PF_API size_t pf_vec_tape_bytes(const pf_vec *vec);

// Gives instances other options, policies or caps, from their next episodes on. Instance i gets
// `setups[choices[i]]`, or keeps what it has if that is negative. The setups are prepared, and have
// the game, held seats and `repeat` of the vector's own. It takes them over, whatever the status.
PF_API pf_status pf_vec_assign(pf_vec *vec, pf_setup *setups, size_t setup_count,
                               const int32_t *choices, pf_error *error);

// The setup of an instance's episode, or with `next` of its next. It lasts until pf_vec_assign.
PF_API const pf_setup *pf_vec_setup(const pf_vec *vec, size_t index, bool next);

// Whether any of the vector's policies may take long to act.
PF_API bool pf_vec_is_slow(const pf_vec *vec);

// The memory that a vector holds now, with its tapes and assigned setups.
PF_API size_t pf_vec_held_bytes(const pf_vec *vec);

// Makes a vector that goes on just as this one would, but does not record the episodes in play.
// With a `seed`, their secrets and luck are redrawn, as are those of clones. The two share their
// setups, so only one thread at a time may copy, assign to or free either.
PF_API pf_status pf_vec_copy(const pf_vec *vec, const uint64_t *seed, pf_vec **copy,
                             pf_error *error);
