// What the files of the vector share. It is no part of the public interface.
#pragma once

#include "sim/vec/kernel.h"
#include "sim/vec/vec.h"

// What an instance's episode does not say about itself.
enum {
    SEEDED = 1 << 0,  // it has had an episode
    CLONED = 1 << 1,  // this episode is a clone
    FRESH = 1 << 2,   // it has not been stepped, and `owed` has its rewards so far
    ENDED = 1 << 3,   // its end has been reported
    WAITING = 1 << 4, // only the caller can reset it
    BEGUN = 1 << 5,   // it has started, or gone on after a lost life, since `frames` was written
    GOES_ON = 1 << 6, // the end that was reported was only that of a life
    UNUSUAL = FRESH | ENDED | WAITING,
};

// A setup that some instances play, with the kernels that fit it.
typedef struct {
    const pf_setup *setup;
    pf_vec_kernels kernels;
    pf_setup own;   // of one that was assigned
    size_t vectors; // that list it
} seating;

// What the pipeline keeps for an instance.
typedef struct {
    uint32_t steps;
    int32_t lives[PF_MAX_SEATS]; // by held seat
    uint8_t newest;              // of its stacked frames
    bool terminated, truncated;  // as its end was reported
} pipeline_row;

struct pf_vec {
    const pf_setup *setup;
    seating first;
    size_t count, block;
    pf_autoreset autoreset;
    size_t seats;
    int first_seat; // the held seats are this and those after it
    size_t stride;  // from one episode to the next
    char *episodes;
    uint8_t *flags;
    int64_t (*owed)[PF_MAX_SEATS];
    pf_tape *tapes; // NULL unless recording

    // Once any were assigned, each instance's seating and that of its next episode, as 1 + a place
    // in `assigned`; or 0 for `first`.
    uint32_t *now, *next;
    seating **assigned;
    size_t assigned_count;

    pf_pipeline pipeline;
    pipeline_row *rows; // NULL without a pipeline
    size_t frame_bytes; // of one seat's one frame
    char *frames; // [N,S,stack], each stack a ring; NULL unless frames are stacked or rearranged
};

_Static_assert(PF_MAX_SEATS == 2, "with more seats, the held ones need not be neighbours");

// An instance's episode.
static inline pf_episode *episode_at(const pf_vec *vec, size_t index) {
    return (pf_episode *)(vec->episodes + index * vec->stride);
}

// The seating with a number from `now` or `next`.
static inline const seating *seating_of(const pf_vec *vec, uint32_t number) {
    return number ? vec->assigned[number - 1] : &vec->first;
}

// The setup of an instance's episode.
static inline const pf_setup *setup_at(const pf_vec *vec, size_t index) {
    return vec->now ? seating_of(vec, vec->now[index])->setup : vec->setup;
}

// An instance's tape, or NULL if its episode is not recorded.
static inline pf_tape *tape_at(const pf_vec *vec, size_t index) {
    return vec->tapes && !(vec->flags[index] & CLONED) ? &vec->tapes[index] : NULL;
}

// Writes which of an instance's held seats have a move.
static inline void write_acting(const pf_vec *vec, size_t index, const pf_vec_arrays *out) {
    for (size_t held = 0; held < vec->seats; held++)
        out->acting[index * vec->seats + held] =
            episode_at(vec, index)->acting >> (vec->first_seat + held) & 1;
}

// The frames in a stack.
static inline size_t stack_of(const pf_pipeline *pipeline) {
    return pipeline->frame_stack ? (size_t)pipeline->frame_stack : 1;
}

// Whether a pipeline does anything.
bool pf_pipeline_is_set(const pf_pipeline *pipeline);

// The bytes of one seat's one frame, and of the frames that are kept for a seat.
size_t pf_pipeline_frame_bytes(const pf_pipeline *pipeline, const pf_game *game);
size_t pf_pipeline_kept_bytes(const pf_pipeline *pipeline, const pf_game *game);

// Notes that an instance has started, or goes on after a lost life.
void pf_pipeline_begin(pf_vec *vec, size_t index);

// Counts an instance's step, clips its rewards, and says whether its episode or its life is over.
bool pf_pipeline_review(pf_vec *vec, size_t index, const pf_vec_arrays *out);

// Adds the present observation to an instance's stacks, or fills them with it if it has BEGUN.
void pf_pipeline_push(pf_vec *vec, const pf_vec_range *range, size_t index);

// Writes an instance's `frames`.
void pf_pipeline_write(const pf_vec *vec, const pf_vec_range *range, size_t index, char *frames);

// Gives up the vector's share of its assigned setups.
void pf_vec_free_assigned(pf_vec *vec);

// Lends a recording to the caller, if a held seat has played in it and it has not been lent.
void pf_vec_keep(const pf_vec *vec, const pf_vec_range *range, size_t index);

// Starts the episode that follows an instance's last, or goes on after a lost life.
void pf_vec_begin_next(pf_vec *vec, size_t index);

// Writes the wanted observations of instances first..end-1.
void pf_vec_write_views(const pf_vec *vec, const pf_vec_range *range, size_t first, size_t end,
                        const pf_vec_views *views);

// Writes the rewards and flags of an instance that has not played.
void pf_vec_write_standing(const pf_vec *vec, size_t index, const pf_vec_arrays *out);
