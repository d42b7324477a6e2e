// Steps a vector. A range is worked through in blocks that fit the processor's first cache: one
// tight loop steps a block, and one for each wanted array then observes it.
#include "sim/core/tick.h"
#include "sim/vec/parts.h"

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

// Reports the end of an episode, or of a life, in an instance that has just been stepped.
static void report_end(pf_vec *vec, const pf_vec_range *range, size_t index, bool terminated,
                       bool truncated, const pf_vec_arrays *out) {
    bool goes_on = terminated && !pf_episode_over(episode_at(vec, index));
    out->terminated[index] = terminated;
    out->truncated[index] = truncated;
    if (!goes_on)
        pf_vec_keep(vec, range, index);
    vec->flags[index] |=
        ENDED | (goes_on ? GOES_ON : 0) | (vec->autoreset == PF_AUTORESET_DISABLED ? WAITING : 0);
    if (vec->autoreset == PF_AUTORESET_SAME_STEP) {
        pf_vec_write_views(vec, range, index, index + 1, &out->final);
        pf_vec_begin_next(vec, index);
        write_acting(vec, index, out);
    }
}

// With a pipeline, an episode's end waits for `review`.
static void finish(pf_vec *vec, const pf_vec_range *range, size_t index, const pf_vec_arrays *out) {
    const pf_episode *episode = episode_at(vec, index);
    if (!vec->rows)
        report_end(vec, range, index, episode->terminated, episode->truncated, out);
}

// Takes an instance that has just been stepped, or reset in place of that, through the pipeline.
static void review(pf_vec *vec, const pf_vec_range *range, size_t index, const pf_vec_arrays *out) {
    if (vec->flags[index] & WAITING)
        return;
    bool ends = !(vec->flags[index] & BEGUN) && pf_pipeline_review(vec, index, out);
    pf_pipeline_push(vec, range, index);
    if (ends)
        report_end(vec, range, index, vec->rows[index].terminated, vec->rows[index].truncated, out);
    if (vec->flags[index] & BEGUN)
        pf_pipeline_push(vec, range, index);
}

static void step_instance(pf_vec *vec, const pf_vec_range *range, size_t index,
                          const uint16_t *actions, const pf_vec_arrays *out) {
    if (vec->flags[index] & (ENDED | WAITING)) {
        if (!(vec->flags[index] & WAITING))
            pf_vec_begin_next(vec, index);
        pf_vec_write_standing(vec, index, out);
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
    pf_episode_step(setup_at(vec, index), episode, by_seat, tape_at(vec, index));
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
    const pf_setup *setup = setup_at(vec, first);
    pf_episode *episode = episode_at(vec, first);
    for (size_t i = first; i < end; i++, episode = (void *)((char *)episode + vec->stride)) {
        if (vec->flags[i] & UNUSUAL) {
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

// Whether any of a kernel's worth of instances needs step_instance.
static bool any_unusual(const uint8_t *flags, size_t lanes) {
    uint32_t all = 0;
    for (size_t at = 0; at < lanes; at += sizeof all) {
        uint32_t four;
        memcpy(&four, flags + at, sizeof four);
        all |= four;
    }
    return all & UNUSUAL * (UINT32_MAX / 0xFF);
}

// Steps as many whole sets of lanes as there are with the kernel, and gives the next instance.
static size_t step_lanes(pf_vec *vec, const pf_setup *setup, const pf_vec_kernel *kernel,
                         const pf_vec_range *range, size_t first, size_t end,
                         const uint16_t *actions, const pf_vec_arrays *out) {
    size_t seats = vec->seats, lanes = kernel->lanes, count = (end - first) & -lanes;
    if (!count)
        return first;
    memset(out->reward + first * seats, 0, count * seats * sizeof(float));
    memset(out->acting + first * seats, 1, count * seats);
    for (end = first + count; first < end; first += lanes) {
        unsigned usual = (unsigned)((UINT64_C(1) << lanes) - 1);
        for (size_t lane = any_unusual(vec->flags + first, lanes) ? 0 : lanes; lane < lanes;
             lane++) {
            if (vec->flags[first + lane] & UNUSUAL) {
                usual ^= 1U << lane;
                step_instance(vec, range, first + lane, actions, out);
            }
        }
        unsigned playing = usual;
        for (uint32_t left = vec->setup->repeat; left && playing; left--)
            playing = kernel->tick(setup, (char *)episode_at(vec, first), vec->stride, playing,
                                   actions + first * seats, out->reward + first * seats);
        for (unsigned ended = usual & ~playing; ended; ended &= ended - 1) {
            write_acting(vec, first + __builtin_ctz(ended), out);
            finish(vec, range, first + __builtin_ctz(ended), out);
        }
    }
    return first;
}

// Steps the instances from `first` that share its setup, and gives the next.
static size_t step_run(pf_vec *vec, const pf_vec_range *range, size_t first, size_t end,
                       const uint16_t *actions, const pf_vec_arrays *out) {
    const seating *shared = seating_of(vec, vec->now ? vec->now[first] : 0);
    for (size_t i = first + 1; vec->now && i < end; i++)
        end = vec->now[i] == vec->now[first] ? end : i;
    if (vec->tapes) {
        for (; first < end; first++)
            step_instance(vec, range, first, actions, out);
        return end;
    }
    for (const pf_vec_kernel *const *kernel = shared->kernels.builds;
         *kernel && shared->kernels.tick; kernel++)
        first = step_lanes(vec, shared->setup, *kernel, range, first, end, actions, out);
    if (first == end)
        return end;
    if (vec->setup->held == 1)
        step_block(vec, range, first, end, actions, out, 1);
    else if (vec->setup->held == 2)
        step_block(vec, range, first, end, actions, out, 2);
    else
        step_block(vec, range, first, end, actions, out, 3);
    return end;
}

void pf_vec_step(pf_vec *vec, const pf_vec_range *range, const uint16_t *actions,
                 const pf_vec_arrays *out) {
    memset(out->terminated + range->first, 0, range->count);
    memset(out->truncated + range->first, 0, range->count);
    // Stacked pictures fill the cache by themselves.
    size_t block = vec->frames && vec->pipeline.kind != PF_OBSERVE_VECTOR ? 1 : vec->block;
    for (size_t first = range->first, last = first + range->count; first < last;) {
        size_t end = (size_t)pf_min((int64_t)(first + block), (int64_t)last);
        for (size_t next = first; next < end;)
            next = step_run(vec, range, next, end, actions, out);
        for (size_t i = first; vec->rows && i < end; i++)
            review(vec, range, i, out);
        pf_vec_write_views(vec, range, first, end, &out->now);
        first = end;
    }
}
