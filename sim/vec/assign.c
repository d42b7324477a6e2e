// Instances with setups of their own.
#include <stdlib.h>

#include "sim/vec/parts.h"

static void let_go(seating *one) {
    if (--one->vectors == 0) {
        pf_setup_release(&one->own);
        free(one);
    }
}

void pf_vec_free_assigned(pf_vec *vec) {
    for (size_t i = 0; i < vec->assigned_count; i++)
        let_go(vec->assigned[i]);
    free((void *)vec->assigned);
    free(vec->now);
    free(vec->next);
}

static pf_status check_setup(const pf_vec *vec, const pf_setup *setup, pf_error *error) {
    if (setup->game != vec->setup->game || setup->repeat != vec->setup->repeat)
        return PF_FAIL(error, PF_INVALID, "rows", "a vector has one game, and one `repeat`");
    if (setup->held != vec->setup->held)
        return PF_FAIL(error, PF_INVALID, "rows", "every instance must hold the same seats");
    if (vec->tapes && setup->max_steps > PF_MAX_RECORDED_TICKS)
        return PF_FAIL(error, PF_LIMIT, "max_steps", "a recorded episode has at most %d ticks",
                       PF_MAX_RECORDED_TICKS);
    return PF_OK;
}

// Spreads the episodes out, for policies with more memory.
static bool widen(pf_vec *vec, size_t stride) {
    char *episodes = calloc(vec->count, stride);
    if (!episodes)
        return false;
    for (size_t i = 0; i < vec->count; i++)
        memcpy(episodes + i * stride, episode_at(vec, i), vec->stride);
    free(vec->episodes);
    vec->episodes = episodes;
    vec->stride = stride;
    return true;
}

static bool make_room(pf_vec *vec, size_t more, size_t stride) {
    if (!vec->now) {
        uint32_t *now = calloc(vec->count, sizeof *now), *next = calloc(vec->count, sizeof *next);
        if (!now || !next) {
            free(now);
            free(next);
            return false;
        }
        vec->now = now;
        vec->next = next;
    }
    void *list = realloc((void *)vec->assigned, (vec->assigned_count + more + 1) * sizeof(void *));
    if (list)
        vec->assigned = (seating **)list;
    return list && (stride == vec->stride || widen(vec, stride));
}

// Drops the seatings that no instance has, and numbers the rest anew.
static void drop_unused(pf_vec *vec) {
    uint32_t *numbers = calloc(vec->assigned_count + 1, sizeof *numbers), kept = 0;
    if (!numbers)
        return;
    for (size_t i = 0; i < vec->count; i++)
        numbers[vec->now[i]] = numbers[vec->next[i]] = 1;
    numbers[0] = 0;
    for (size_t i = 0; i < vec->assigned_count; i++) {
        if (numbers[i + 1]) {
            vec->assigned[kept++] = vec->assigned[i];
            numbers[i + 1] = kept;
        } else {
            let_go(vec->assigned[i]);
        }
    }
    vec->assigned_count = kept;
    for (size_t i = 0; i < vec->count; i++) {
        vec->now[i] = numbers[vec->now[i]];
        vec->next[i] = numbers[vec->next[i]];
    }
    free(numbers);
}

// Lists the setups, and leaves those that it has taken over with nothing to release.
static pf_status add_setups(pf_vec *vec, pf_setup *setups, size_t count, pf_error *error) {
    size_t stride = vec->stride;
    for (size_t i = 0; i < count; i++) {
        PF_TRY(check_setup(vec, &setups[i], error));
        stride = (size_t)pf_max(stride, setups[i].episode_size);
    }
    if (!make_room(vec, count, stride))
        return PF_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        seating *made = malloc(sizeof *made);
        if (!made)
            return PF_FAIL_MEMORY(error);
        *made = (seating){&made->own, pf_vec_kernels_for(&setups[i]), setups[i], .vectors = 1};
        vec->assigned[vec->assigned_count++] = made;
        setups[i].prepared = 0;
    }
    return PF_OK;
}

pf_status pf_vec_assign(pf_vec *vec, pf_setup *setups, size_t setup_count, const int32_t *choices,
                        pf_error *error) {
    size_t before = vec->assigned_count;
    pf_status status = add_setups(vec, setups, setup_count, error);
    for (size_t i = 0; status == PF_OK && i < vec->count; i++)
        if (choices[i] >= 0 && (size_t)choices[i] < setup_count)
            vec->next[i] = (uint32_t)(before + 1 + (size_t)choices[i]);
    for (size_t i = 0; i < setup_count; i++)
        pf_setup_release(&setups[i]);
    if (vec->now)
        drop_unused(vec);
    return status;
}

const pf_setup *pf_vec_setup(const pf_vec *vec, size_t index, bool next) {
    return next && vec->next ? seating_of(vec, vec->next[index])->setup : setup_at(vec, index);
}

bool pf_vec_is_slow(const pf_vec *vec) {
    bool slow = pf_setup_is_slow(vec->setup);
    for (size_t i = 0; !slow && i < vec->assigned_count; i++)
        slow = pf_setup_is_slow(vec->assigned[i]->setup);
    return slow;
}
