// The vector of episodes. A range is worked through in blocks that fit the processor's first cache:
// one tight loop steps a block, and one for each wanted array then observes it.
#include "sim/vec/vec.h"

#include <stdlib.h>

#include "sim/core/text.h"
#include "sim/core/tick.h"

enum { BLOCK_BYTES = 8192 };

// What an instance's episode does not say about itself.
enum {
    SEEDED = 1 << 0,  // it has had an episode
    CLONED = 1 << 1,  // this episode is a clone
    FRESH = 1 << 2,   // it has not been stepped, and `owed` has its rewards so far
    ENDED = 1 << 3,   // its end has been reported
    WAITING = 1 << 4, // only the caller can reset it
};

struct pf_vec {
    const pf_setup *setup;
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

size_t pf_vec_bytes(const pf_vec_desc *desc) {
    size_t each = desc->setup->episode_size + sizeof(uint8_t) + sizeof(int64_t[PF_MAX_SEATS]) +
                  (desc->record ? sizeof(pf_tape) : 0);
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
    return PF_OK;
}

pf_status pf_vec_create(const pf_vec_desc *desc, pf_vec **vec, pf_error *error) {
    *vec = NULL;
    PF_TRY(check_desc(desc, error));
    pf_vec *made = malloc(sizeof *made);
    if (!made)
        return PF_FAIL_MEMORY(error);
    const pf_setup *setup = desc->setup;
    *made = (pf_vec){
        .setup = setup,
        .count = desc->count,
        .block = (size_t)pf_max(1, BLOCK_BYTES / (int64_t)setup->episode_size),
        .autoreset = desc->autoreset,
        .seats = (size_t)__builtin_popcount(setup->held),
        .first_seat = __builtin_ctz(setup->held),
        .episodes = calloc(desc->count, setup->episode_size),
        .flags = malloc(desc->count),
        .owed = calloc(desc->count, sizeof *made->owed),
        .tapes = desc->record ? calloc(desc->count, sizeof(pf_tape)) : NULL,
    };
    if (!made->episodes || !made->flags || !made->owed || (desc->record && !made->tapes)) {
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
    free(vec->tapes);
    free(vec->owed);
    free(vec->flags);
    free(vec->episodes);
    free(vec);
}

size_t pf_vec_seats(const pf_vec *vec) {
    return vec->seats;
}

static pf_episode *episode_at(const pf_vec *vec, size_t index) {
    return (pf_episode *)(vec->episodes + index * vec->setup->episode_size);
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

static pf_tape *tape_at(const pf_vec *vec, size_t index) {
    return vec->tapes && !(vec->flags[index] & CLONED) ? &vec->tapes[index] : NULL;
}

// Lends a recording to the caller, if a held seat has played in it and it has not been lent.
static void keep(const pf_vec *vec, const pf_vec_range *range, size_t index) {
    const pf_tape *tape = tape_at(vec, index);
    if (tape && range->keep && !(vec->flags[index] & (FRESH | ENDED | WAITING)))
        range->keep(range->context, index, episode_at(vec, index), tape);
}

// Starts an episode: a clone, if `start` names one. `start` is optional.
static void begin(pf_vec *vec, size_t index, uint64_t seed, const pf_vec_start *start) {
    pf_episode *episode = episode_at(vec, index);
    const pf_episode *from = start ? start->from : NULL;
    vec->flags[index] = SEEDED | FRESH | (from ? CLONED : 0);
    if (vec->tapes)
        pf_buffer_free(&vec->tapes[index].bytes);
    if (from) {
        pf_episode_copy(vec->setup, episode, start->from_setup, from);
        pf_episode_redraw(vec->setup, episode, seed);
    } else {
        pf_episode_start(vec->setup, episode, seed);
    }
    pf_episode_advance(vec->setup, episode, tape_at(vec, index));
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        vec->owed[index][seat] = episode->returns[seat] - (from ? from->returns[seat] : 0);
}

static void begin_next(pf_vec *vec, size_t index) {
    begin(vec, index, pf_episode_next_seed(episode_at(vec, index)->seed), NULL);
}

// The `vector` view is the one that is cheap enough for its loop to matter.
static void write_vectors(const pf_vec *vec, size_t first, size_t end, float *vectors) {
    void (*write_vector)(const void *, int, float *) = vec->setup->game->write_vector;
    size_t size = vec->setup->game->vector_size, stride = vec->setup->episode_size;
    for (size_t held = 0; held < vec->seats; held++) {
        int seat = vec->first_seat + (int)held;
        const char *view = (const char *)episode_at(vec, first)->data;
        float *out = vectors + (first * vec->seats + held) * size;
        for (size_t n = end - first, row = vec->seats * size; n--; view += stride, out += row)
            write_vector(view, seat, out);
    }
}

static void write_kind(const pf_vec *vec, const pf_vec_range *range, size_t first, size_t end,
                       pf_observation kind, char *array) {
    size_t bytes = pf_observe_layout(vec->setup->game, kind).bytes;
    bool same_for_all = kind != PF_OBSERVE_MASK; // and a picture is worth not drawing twice
    for (size_t i = first; i < end; i++) {
        char *out = array + i * vec->seats * bytes;
        for (size_t held = 0; held < vec->seats; held++) {
            if (held && same_for_all)
                memcpy(out + held * bytes, out, bytes);
            else
                pf_observe_array(vec->setup, episode_at(vec, i), vec->first_seat + (int)held, kind,
                                 range->renderer, out + held * bytes);
        }
    }
}

static void write_views(const pf_vec *vec, const pf_vec_range *range, size_t first, size_t end,
                        const pf_vec_views *views) {
    for (pf_observation kind = 0; kind < PF_OBSERVE_KINDS; kind++) {
        if (views->obs[kind] && kind == PF_OBSERVE_VECTOR)
            write_vectors(vec, first, end, views->obs[kind]);
        else if (views->obs[kind])
            write_kind(vec, range, first, end, kind, views->obs[kind]);
    }
    for (size_t i = first; views->score && i < end; i++)
        for (size_t held = 0; held < vec->seats; held++)
            views->score[i * vec->seats + held] =
                vec->setup->game->score(episode_at(vec, i)->data, vec->first_seat + (int)held);
}

static void write_acting(const pf_vec *vec, size_t index, const pf_vec_arrays *out) {
    for (size_t held = 0; held < vec->seats; held++)
        out->acting[index * vec->seats + held] =
            episode_at(vec, index)->acting >> (vec->first_seat + held) & 1;
}

// Writes the results of an instance that has not played.
static void write_standing(const pf_vec *vec, size_t index, const pf_vec_arrays *out) {
    bool ended = vec->flags[index] & ENDED;
    for (size_t held = 0; held < vec->seats; held++)
        out->reward[index * vec->seats + held] = 0;
    out->terminated[index] = ended && episode_at(vec, index)->terminated;
    out->truncated[index] = ended && episode_at(vec, index)->truncated;
    write_acting(vec, index, out);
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
            keep(vec, range, i);
            begin(vec, i, seed_for(vec, start, i), start);
        }
        write_standing(vec, i, out);
        write_views(vec, range, i, i + 1, &out->now);
    }
}

void pf_vec_abandon(pf_vec *vec, const pf_vec_range *range) {
    for (size_t i = range->first; i < range->first + range->count; i++) {
        keep(vec, range, i);
        vec->flags[i] |= WAITING;
    }
}

// Finds the fault that pf_vec_check has noticed.
static pf_status explain_refusal(const pf_vec *vec, const uint16_t *actions, pf_error *error) {
    for (size_t i = 0; i < vec->count * vec->seats; i++) {
        pf_error fault;
        if (pf_game_check_action(vec->setup->game, actions[i], &fault) != PF_OK)
            return PF_FAIL(error, PF_INVALID, "actions", "instance %zu: %s", i / vec->seats,
                           fault.message);
    }
    size_t index = 0;
    while (!(vec->flags[index] & WAITING))
        index++;
    return PF_FAIL(error, PF_REFUSED, NULL, "instance %zu %s; reset it before the next step", index,
                   vec->flags[index] & ENDED ? "has ended" : "has no episode in play");
}

pf_status pf_vec_check(const pf_vec *vec, const uint16_t *actions, pf_error *error) {
    uint16_t highest = 0;
    uint8_t flags = 0;
    for (size_t i = 0; i < vec->count * vec->seats; i++)
        highest = actions[i] > highest ? actions[i] : highest;
    for (size_t i = 0; i < vec->count; i++)
        flags |= vec->flags[i];
    if (highest < vec->setup->game->action_count && !(flags & WAITING))
        return PF_OK;
    return explain_refusal(vec, actions, error);
}

// Reports the end of an episode that has just been stepped.
static void finish(pf_vec *vec, const pf_vec_range *range, size_t index, const pf_vec_arrays *out) {
    out->terminated[index] = episode_at(vec, index)->terminated;
    out->truncated[index] = episode_at(vec, index)->truncated;
    keep(vec, range, index);
    vec->flags[index] |= ENDED | (vec->autoreset == PF_AUTORESET_DISABLED ? WAITING : 0);
    if (vec->autoreset == PF_AUTORESET_SAME_STEP) {
        write_views(vec, range, index, index + 1, &out->final);
        begin_next(vec, index);
        write_acting(vec, index, out);
    }
}

static void step_instance(pf_vec *vec, const pf_vec_range *range, size_t index,
                          const uint16_t *actions, const pf_vec_arrays *out) {
    if (vec->flags[index] & (ENDED | WAITING)) {
        if (!(vec->flags[index] & WAITING))
            begin_next(vec, index);
        write_standing(vec, index, out);
        return;
    }
    pf_episode *episode = episode_at(vec, index);
    uint16_t by_seat[PF_MAX_SEATS] = {0};
    int64_t paid[PF_MAX_SEATS] = {0};
    for (size_t held = 0; held < vec->seats; held++) {
        size_t seat = vec->first_seat + held;
        by_seat[seat] = actions[index * vec->seats + held];
        paid[held] =
            episode->returns[seat] - (vec->flags[index] & FRESH ? vec->owed[index][seat] : 0);
    }
    vec->flags[index] &= ~FRESH;
    pf_episode_step(vec->setup, episode, by_seat, tape_at(vec, index));
    for (size_t held = 0; held < vec->seats; held++)
        out->reward[index * vec->seats + held] =
            (float)(episode->returns[vec->first_seat + held] - paid[held]);
    write_acting(vec, index, out);
    if (pf_episode_over(episode))
        finish(vec, range, index, out);
}

// step_instance for the usual case, where an episode is under way and is not recorded. `held` is a
// constant, so each seating gets a loop of its own.
static PF_ALWAYS_INLINE void step_block(pf_vec *vec, const pf_vec_range *range, size_t first,
                                        size_t end, const uint16_t *actions,
                                        const pf_vec_arrays *out, unsigned held) {
    const int seats = __builtin_popcount(held), first_seat = __builtin_ctz(held);
    const pf_setup *setup = vec->setup;
    pf_episode *episode = episode_at(vec, first);
    for (size_t i = first; i < end;
         i++, episode = (void *)((char *)episode + setup->episode_size)) {
        if (vec->flags[i] & (FRESH | ENDED | WAITING)) {
            step_instance(vec, range, i, actions, out);
            continue;
        }
        uint16_t by_seat[PF_MAX_SEATS] = {0};
        int64_t paid[PF_MAX_SEATS];
        for (int n = 0; n < seats; n++) {
            by_seat[first_seat + n] = actions[i * seats + n];
            paid[n] = episode->returns[first_seat + n];
        }
        pf_tick_step(setup, episode, by_seat, NULL, held);
        unsigned acting = episode->acting;
        for (int n = 0; n < seats; n++) {
            out->reward[i * seats + n] = (float)(episode->returns[first_seat + n] - paid[n]);
            out->acting[i * seats + n] = acting >> (first_seat + n) & 1;
        }
        if (!acting)
            finish(vec, range, i, out);
    }
}

void pf_vec_step(pf_vec *vec, const pf_vec_range *range, const uint16_t *actions,
                 const pf_vec_arrays *out) {
    memset(out->terminated + range->first, 0, range->count);
    memset(out->truncated + range->first, 0, range->count);
    for (size_t first = range->first, last = first + range->count; first < last;) {
        size_t end = (size_t)pf_min((int64_t)(first + vec->block), (int64_t)last);
        if (vec->tapes)
            for (size_t i = first; i < end; i++)
                step_instance(vec, range, i, actions, out);
        else if (vec->setup->held == 1)
            step_block(vec, range, first, end, actions, out, 1);
        else if (vec->setup->held == 2)
            step_block(vec, range, first, end, actions, out, 2);
        else
            step_block(vec, range, first, end, actions, out, 3);
        write_views(vec, range, first, end, &out->now);
        first = end;
    }
}
