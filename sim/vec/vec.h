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

enum { PF_VEC_MAX_COUNT = 65536 };

// What follows the end of an episode. These are Gymnasium's three modes.
typedef enum {
    PF_AUTORESET_NEXT_STEP, // the next step ignores the actions and resets, with no reward
    PF_AUTORESET_SAME_STEP, // the same step resets, having written the `final` arrays
    PF_AUTORESET_DISABLED,  // the caller resets
    PF_AUTORESET_MODES,
} pf_autoreset;

typedef struct {
    const pf_setup *setup; // prepared, with a held seat; it must outlive the vector
    size_t count;
    pf_autoreset autoreset;
    bool record; // keep a tape for each instance
} pf_vec_desc;

// What the held seats see. Each array is aligned for its type, or NULL if it is not wanted.
typedef struct {
    void *obs[PF_OBSERVE_KINDS]; // [N,S,...] by pf_observe_layout; NULL for `state` and `text`
    int64_t *score;              // [N,S]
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
