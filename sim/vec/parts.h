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
    UNUSUAL = FRESH | ENDED | WAITING,
};

struct pf_vec {
    const pf_setup *setup;
    pf_vec_kernels kernels;
    size_t count, block;
    pf_autoreset autoreset;
    size_t seats;
    int first_seat; // the held seats are this and those after it
    char *episodes;
    uint8_t *flags;
    int64_t (*owed)[PF_MAX_SEATS];
    pf_tape *tapes; // NULL unless recording
};

_Static_assert(PF_MAX_SEATS == 2, "with more seats, the held ones need not be neighbours");

// An instance's episode.
static inline pf_episode *episode_at(const pf_vec *vec, size_t index) {
    return (pf_episode *)(vec->episodes + index * vec->setup->episode_size);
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

// Lends a recording to the caller, if a held seat has played in it and it has not been lent.
void pf_vec_keep(const pf_vec *vec, const pf_vec_range *range, size_t index);

// Starts the episode that follows an instance's last.
void pf_vec_begin_next(pf_vec *vec, size_t index);

// Writes the wanted observations of instances first..end-1.
void pf_vec_write_views(const pf_vec *vec, const pf_vec_range *range, size_t first, size_t end,
                        const pf_vec_views *views);

// Writes the rewards and flags of an instance that has not played.
void pf_vec_write_standing(const pf_vec *vec, size_t index, const pf_vec_arrays *out);
