// Writes a vector's observations into the caller's arrays.
#include "sim/vec/parts.h"

enum { TEXT_BYTES = 40 * (80 * 4 + 1) }; // 40 rows of 80 characters of any kind

pf_layout pf_vec_layout(const pf_game *game, pf_observation kind) {
    return kind == PF_OBSERVE_TEXT ? (pf_layout){"uint8", 1, {TEXT_BYTES}, .bytes = TEXT_BYTES}
                                   : pf_observe_layout(game, kind);
}

static void write_texts(const pf_vec *vec, size_t first, size_t end, char *texts) {
    pf_buffer text = {0};
    for (size_t row = first * vec->seats; row < end * vec->seats; row++, text.size = 0) {
        vec->setup->game->write_text(episode_at(vec, row / vec->seats)->data,
                                     vec->first_seat + (int)(row % vec->seats), &text);
        strncpy(texts + row * TEXT_BYTES, pf_buffer_text(&text), TEXT_BYTES);
    }
    pf_buffer_free(&text);
}

// The `vector` view is the one that is cheap enough for its loop to matter.
static void write_vectors(const pf_vec *vec, size_t first, size_t end, float *vectors) {
    void (*write_vector)(const void *, int, float *) = vec->setup->game->write_vector;
    size_t size = vec->setup->game->vector_size, stride = vec->stride;
    for (size_t held = 0; held < vec->seats; held++) {
        int seat = vec->first_seat + (int)held;
        size_t left = end - first, row = vec->seats * size;
        const char *episode = (const char *)episode_at(vec, first);
        float *out = vectors + first * row + held * size;
        for (const pf_vec_kernel *const *kernel = vec->first.kernels.builds; *kernel; kernel++) {
            for (size_t lanes = (*kernel)->lanes; left >= lanes; left -= lanes) {
                (*kernel)->write_vectors(episode, stride, seat, out, row);
                episode += lanes * stride;
                out += lanes * row;
            }
        }
        for (; left; left--, episode += stride, out += row)
            write_vector(episode + offsetof(pf_episode, data), seat, out);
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

static void write_lives(const pf_vec *vec, size_t first, size_t end, int64_t *restrict lives) {
    const pf_vec_kernel *kernel = vec->first.kernels.builds[0];
    if (kernel && kernel->lives_at) {
        for (size_t i = first; i < end; i++)
            lives[i] = ((const uint8_t *)episode_at(vec, i))[kernel->lives_at];
        return;
    }
    for (size_t held = 0; held < vec->seats; held++)
        for (size_t i = first; i < end; i++)
            lives[i * vec->seats + held] =
                pf_episode_lives(vec->setup, episode_at(vec, i), vec->first_seat + (int)held);
}

void pf_vec_write_views(const pf_vec *vec, const pf_vec_range *range, size_t first, size_t end,
                        const pf_vec_views *views) {
    for (pf_observation kind = 0; kind < PF_OBSERVE_KINDS; kind++) {
        if (views->obs[kind] && kind == PF_OBSERVE_VECTOR)
            write_vectors(vec, first, end, views->obs[kind]);
        else if (views->obs[kind] && kind == PF_OBSERVE_TEXT)
            write_texts(vec, first, end, views->obs[kind]);
        else if (views->obs[kind])
            write_kind(vec, range, first, end, kind, views->obs[kind]);
    }
    for (size_t i = first; views->score && i < end; i++)
        for (size_t held = 0; held < vec->seats; held++)
            views->score[i * vec->seats + held] =
                vec->setup->game->score(episode_at(vec, i)->data, vec->first_seat + (int)held);
    if (views->lives)
        write_lives(vec, first, end, views->lives);
    for (size_t i = first; views->frames && i < end; i++)
        pf_pipeline_write(vec, range, i, views->frames);
}

void pf_vec_write_standing(const pf_vec *vec, size_t index, const pf_vec_arrays *out) {
    const pipeline_row *row = vec->rows ? &vec->rows[index] : NULL;
    bool ended = vec->flags[index] & ENDED;
    for (size_t held = 0; held < vec->seats; held++)
        out->reward[index * vec->seats + held] = 0;
    out->terminated[index] = ended && (row ? row->terminated : episode_at(vec, index)->terminated);
    out->truncated[index] = ended && (row ? row->truncated : episode_at(vec, index)->truncated);
    write_acting(vec, index, out);
}
