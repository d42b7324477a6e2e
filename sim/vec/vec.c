// Makes a vector of episodes, and starts and records its episodes.
#include "sim/vec/parts.h"

#include <stdlib.h>

#include "sim/core/text.h"

enum { BLOCK_BYTES = 8192 };

static const char *const mode_names[PF_AUTORESET_MODES] = {"next_step", "same_step", "disabled"};

const char *pf_autoreset_name(pf_autoreset mode) {
    return mode_names[mode];
}

pf_status pf_autoreset_find(const char *name, pf_autoreset *mode, pf_error *error) {
    pf_guess guess = {.given = name};
    for (pf_autoreset known = 0; known < PF_AUTORESET_MODES; known++) {
        if (strcmp(mode_names[known], name) == 0) {
            *mode = known;
            return PF_OK;
        }
        pf_guess_offer(&guess, mode_names[known]);
    }
    return pf_guess_fail(&guess, "autoreset mode", "autoreset", error);
}

// Of one instance's stacked frames.
static size_t kept_bytes(const pf_vec_desc *desc) {
    return (size_t)__builtin_popcount(desc->setup->held) *
           pf_pipeline_kept_bytes(&desc->pipeline, desc->setup->game);
}

size_t pf_vec_bytes(const pf_vec_desc *desc) {
    size_t each = desc->setup->episode_size + sizeof(uint8_t) + sizeof(int64_t[PF_MAX_SEATS]) +
                  (desc->record ? sizeof(pf_tape) : 0) +
                  (pf_pipeline_is_set(&desc->pipeline) ? sizeof(pipeline_row) : 0) +
                  kept_bytes(desc);
    return sizeof(pf_vec) + desc->count * each;
}

static pf_status check_desc(const pf_vec_desc *desc, pf_error *error) {
    if (desc->count == 0)
        return PF_FAIL(error, PF_INVALID, "count", "a vector needs at least one instance");
    if (desc->count > PF_VEC_MAX_COUNT)
        return PF_FAIL(error, PF_LIMIT, "count", "a vector holds at most %d instances, not %zu",
                       PF_VEC_MAX_COUNT, desc->count);
    if ((unsigned)desc->autoreset >= PF_AUTORESET_MODES)
        return PF_FAIL(error, PF_INVALID, "autoreset", "unknown autoreset mode %u",
                       (unsigned)desc->autoreset);
    if (!desc->setup->held)
        return PF_FAIL(error, PF_INVALID, "seats", "a vector needs a seat that its caller plays");
    if (desc->record && desc->setup->max_steps > PF_MAX_RECORDED_TICKS)
        return PF_FAIL(error, PF_LIMIT, "max_steps", "a recorded episode has at most %d ticks",
                       PF_MAX_RECORDED_TICKS);
    return pf_pipeline_check(&desc->pipeline, error);
}

pf_status pf_vec_create(const pf_vec_desc *desc, pf_vec **vec, pf_error *error) {
    *vec = NULL;
    PF_TRY(check_desc(desc, error));
    pf_vec *made = malloc(sizeof *made);
    if (!made)
        return PF_FAIL_MEMORY(error);
    const pf_setup *setup = desc->setup;
    bool piped = pf_pipeline_is_set(&desc->pipeline);
    *made = (pf_vec){
        .setup = setup,
        .count = desc->count,
        .first = {setup, pf_vec_kernels_for(setup)},
        .stride = setup->episode_size,
        .block = (BLOCK_BYTES / PF_VEC_MAX_LANES / setup->episode_size + 1) * PF_VEC_MAX_LANES,
        .autoreset = desc->autoreset,
        .seats = (size_t)__builtin_popcount(setup->held),
        .first_seat = __builtin_ctz(setup->held),
        .episodes = calloc(desc->count, setup->episode_size),
        .flags = malloc(desc->count),
        .owed = calloc(desc->count, sizeof *made->owed),
        .tapes = desc->record ? calloc(desc->count, sizeof(pf_tape)) : NULL,
        .pipeline = desc->pipeline,
        .rows = piped ? calloc(desc->count, sizeof(pipeline_row)) : NULL,
        .frame_bytes = pf_pipeline_frame_bytes(&desc->pipeline, setup->game),
        .frames = kept_bytes(desc) ? calloc(desc->count, kept_bytes(desc)) : NULL,
    };
    if (!made->episodes || !made->flags || !made->owed || (desc->record && !made->tapes) ||
        (piped && !made->rows) || (kept_bytes(desc) && !made->frames)) {
        pf_vec_free(made);
        return PF_FAIL_MEMORY(error);
    }
    memset(made->flags, WAITING, desc->count);
    *vec = made;
    return PF_OK;
}

void pf_vec_free(pf_vec *vec) {
    if (!vec)
        return;
    for (size_t i = 0; vec->tapes && i < vec->count; i++)
        pf_buffer_free(&vec->tapes[i].bytes);
    pf_vec_free_assigned(vec);
    free(vec->frames);
    free(vec->rows);
    free(vec->tapes);
    free(vec->owed);
    free(vec->flags);
    free(vec->episodes);
    free(vec);
}

size_t pf_vec_seats(const pf_vec *vec) {
    return vec->seats;
}

const pf_episode *pf_vec_episode(const pf_vec *vec, size_t index) {
    return episode_at(vec, index);
}

size_t pf_vec_tape_bytes(const pf_vec *vec) {
    size_t bytes = 0;
    for (size_t i = 0; vec->tapes && i < vec->count; i++)
        bytes += vec->tapes[i].bytes.capacity;
    return bytes;
}

void pf_vec_keep(const pf_vec *vec, const pf_vec_range *range, size_t index) {
    const pf_tape *tape = tape_at(vec, index);
    bool unfinished = !(vec->flags[index] & UNUSUAL) || vec->flags[index] & GOES_ON;
    if (tape && range->keep && unfinished)
        range->keep(range->context, index, episode_at(vec, index), tape);
}

// Starts an episode: a clone, if `start` names one. `start` is optional.
static void begin(pf_vec *vec, size_t index, uint64_t seed, const pf_vec_start *start) {
    pf_episode *episode = episode_at(vec, index);
    const pf_episode *from = start ? start->from : NULL;
    vec->flags[index] = SEEDED | FRESH | (from ? CLONED : 0);
    if (vec->tapes)
        pf_buffer_free(&vec->tapes[index].bytes);
    if (vec->now)
        vec->now[index] = from ? 0 : vec->next[index]; // a clone has the vector's own options
    const pf_setup *setup = setup_at(vec, index);
    if (from) {
        pf_episode_copy(setup, episode, start->from_setup, from);
        pf_episode_redraw(setup, episode, seed);
    } else {
        pf_episode_start(setup, episode, seed);
    }
    pf_episode_advance(setup, episode, tape_at(vec, index));
    if (vec->rows) {
        uint32_t noops = from ? 0 : pf_pipeline_noops(vec->pipeline.noop_max, setup->repeat, seed);
        for (; noops && !pf_episode_over(episode); noops--)
            pf_episode_step(setup, episode, (uint16_t[PF_MAX_SEATS]){0}, tape_at(vec, index));
        pf_pipeline_begin(vec, index);
    }
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        vec->owed[index][seat] = episode->returns[seat] - (from ? from->returns[seat] : 0);
}

void pf_vec_begin_next(pf_vec *vec, size_t index) {
    if (vec->flags[index] & GOES_ON) {
        vec->flags[index] &= ~(GOES_ON | ENDED | WAITING);
        pf_pipeline_begin(vec, index);
    } else {
        begin(vec, index, pf_episode_next_seed(episode_at(vec, index)->seed), NULL);
    }
}

// A reset after a lost life goes on with the game, unless it asks for anything new.
static bool only_goes_on(const pf_vec *vec, const pf_vec_start *start, size_t index) {
    return vec->flags[index] & GOES_ON && !start->seeds && !start->seed && !start->from &&
           (!vec->now || vec->now[index] == vec->next[index]);
}

static uint64_t seed_for(const pf_vec *vec, const pf_vec_start *start, size_t index) {
    if (start->seeds)
        return start->seeds[index];
    if (start->seed || !(vec->flags[index] & SEEDED))
        return pf_seed_derive(start->seed ? *start->seed : 0, index);
    return pf_episode_next_seed(episode_at(vec, index)->seed);
}

void pf_vec_reset(pf_vec *vec, const pf_vec_range *range, const pf_vec_start *start,
                  const pf_vec_arrays *out) {
    for (size_t i = range->first; i < range->first + range->count; i++) {
        // One that has had no episode has nothing to observe, so no mask leaves it out.
        if (!start->mask || start->mask[i] || !(vec->flags[i] & SEEDED)) {
            if (only_goes_on(vec, start, i)) {
                pf_vec_begin_next(vec, i);
            } else {
                pf_vec_keep(vec, range, i);
                begin(vec, i, seed_for(vec, start, i), start);
            }
            if (vec->rows)
                pf_pipeline_push(vec, range, i);
        }
        pf_vec_write_standing(vec, i, out);
        pf_vec_write_views(vec, range, i, i + 1, &out->now);
    }
}

void pf_vec_abandon(pf_vec *vec, const pf_vec_range *range) {
    for (size_t i = range->first; i < range->first + range->count; i++) {
        pf_vec_keep(vec, range, i);
        vec->flags[i] = (vec->flags[i] & ~GOES_ON) | WAITING;
    }
}
