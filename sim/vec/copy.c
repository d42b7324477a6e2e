// Copies a vector: into another, or to bytes and back.
#include <stdlib.h>

#include "sim/vec/parts.h"
#include "sim/vec/saved.h"

static size_t frames_bytes(const pf_vec *vec) {
    return vec->count * vec->seats * pf_pipeline_kept_bytes(&vec->pipeline, vec->setup->game);
}

static size_t rows_bytes(const pf_vec *vec) {
    return vec->rows ? vec->count * sizeof *vec->rows : 0;
}

size_t pf_vec_held_bytes(const pf_vec *vec) {
    size_t each = vec->stride + sizeof *vec->flags + sizeof *vec->owed +
                  (vec->tapes ? sizeof *vec->tapes : 0) + (vec->now ? 2 * sizeof *vec->now : 0);
    return sizeof *vec + vec->count * each + rows_bytes(vec) + frames_bytes(vec) +
           vec->assigned_count * sizeof(seating) + pf_vec_tape_bytes(vec);
}

static void *duplicate(const void *bytes, size_t size, bool *failed) {
    void *copy = bytes ? malloc(size + 1) : NULL;
    *failed |= bytes && !copy;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

pf_status pf_vec_copy(const pf_vec *vec, const uint64_t *seed, pf_vec **copy, pf_error *error) {
    bool failed = false;
    pf_vec *made = duplicate(vec, sizeof *vec, &failed);
    *copy = NULL;
    if (!made)
        return PF_FAIL_MEMORY(error);
    size_t count = vec->count;
    made->episodes = duplicate(vec->episodes, count * vec->stride, &failed);
    made->flags = duplicate(vec->flags, count, &failed);
    made->owed = duplicate(vec->owed, count * sizeof *vec->owed, &failed);
    made->rows = duplicate(vec->rows, rows_bytes(vec), &failed);
    made->frames = duplicate(vec->frames, frames_bytes(vec), &failed);
    made->now = duplicate(vec->now, count * sizeof *vec->now, &failed);
    made->next = duplicate(vec->next, count * sizeof *vec->next, &failed);
    made->assigned = (seating **)duplicate((const void *)vec->assigned,
                                           vec->assigned_count * sizeof(void *), &failed);
    made->assigned_count = made->assigned ? vec->assigned_count : 0;
    for (size_t i = 0; i < made->assigned_count; i++)
        made->assigned[i]->vectors++;
    made->tapes = vec->tapes ? calloc(count, sizeof *vec->tapes) : NULL;
    if (failed || (vec->tapes && !made->tapes)) {
        pf_vec_free(made);
        return PF_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        made->flags[i] |= CLONED;
        if (seed && made->flags[i] & SEEDED)
            pf_episode_redraw(setup_at(made, i), episode_at(made, i), pf_seed_derive(*seed, i));
    }
    *copy = made;
    return PF_OK;
}

// A state's hash shows whether this release reads its bytes as the one that saved them did.
static uint64_t hash_at(const pf_vec *vec, size_t index) {
    bool begun = vec->flags[index] & SEEDED;
    return begun ? pf_game_hash(vec->setup->game, episode_at(vec, index)->data) : 0;
}

void pf_vec_save(const pf_vec *vec, pf_buffer *out) {
    pf_buffer_add(out, vec->flags, vec->count);
    pf_buffer_add(out, vec->owed, vec->count * sizeof *vec->owed);
    pf_buffer_add(out, vec->rows, rows_bytes(vec));
    pf_buffer_add(out, vec->frames, frames_bytes(vec));
    for (size_t i = 0; i < vec->count; i++) {
        pf_buffer_add(out, episode_at(vec, i), setup_at(vec, i)->episode_size);
        pf_buffer_add(out, &(uint64_t){hash_at(vec, i)}, sizeof(uint64_t));
    }
}

static const char *take(void *to, const char *from, size_t size) {
    if (size)
        memcpy(to, from, size);
    return from + size;
}

pf_status pf_vec_load(pf_vec *vec, const void *bytes, size_t size, pf_error *error) {
    size_t wanted = vec->count * (1 + sizeof *vec->owed) + rows_bytes(vec) + frames_bytes(vec);
    for (size_t i = 0; i < vec->count; i++)
        wanted += pf_vec_setup(vec, i, true)->episode_size + sizeof(uint64_t);
    bool whole = size == wanted;
    const char *at = bytes;
    if (whole) {
        at = take(vec->flags, at, vec->count);
        at = take(vec->owed, at, vec->count * sizeof *vec->owed);
        at = take(vec->rows, at, rows_bytes(vec));
        at = take(vec->frames, at, frames_bytes(vec));
        take(vec->now, (const char *)vec->next, vec->now ? vec->count * sizeof *vec->now : 0);
    }
    for (size_t i = 0; whole && i < vec->count; i++) {
        uint64_t hash = 0;
        at = take(episode_at(vec, i), at, setup_at(vec, i)->episode_size);
        at = take(&hash, at, sizeof hash);
        whole = hash == hash_at(vec, i);
    }
    if (whole)
        return PF_OK;
    memset(vec->flags, WAITING, vec->count);
    return PF_FAIL(error, PF_INVALID, NULL,
                   "the saved vector is damaged, or was saved with another build of %s",
                   vec->setup->game->name);
}
