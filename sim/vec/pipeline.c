// The pipeline: stacked and shrunk frames, lives as episodes, clipped rewards and a cap on steps.
#include "sim/vec/parts.h"

static bool is_picture(pf_observation kind) {
    return kind == PF_OBSERVE_GRAY || kind == PF_OBSERVE_RGB;
}

static size_t colours_of(const pf_pipeline *pipeline) {
    return pipeline->kind == PF_OBSERVE_RGB ? 3 : 1;
}

bool pf_pipeline_is_set(const pf_pipeline *pipeline) {
    return pipeline->kind || pipeline->episodic_life || pipeline->clip_reward ||
           pipeline->noop_max || pipeline->max_episode_steps;
}

pf_status pf_pipeline_check(const pf_pipeline *pipeline, pf_error *error) {
    int height = pipeline->height, width = pipeline->width;
    if (pipeline->frame_stack < 0 || pipeline->frame_stack > PF_VEC_MAX_STACK)
        return PF_FAIL(error, PF_INVALID, "frame_stack", "frame_stack is from 1 to %d, not %d",
                       PF_VEC_MAX_STACK, pipeline->frame_stack);
    if ((pipeline->frame_stack > 1 || pipeline->kind) && !is_picture(pipeline->kind) &&
        pipeline->kind != PF_OBSERVE_VECTOR)
        return PF_FAIL(error, PF_INVALID, "frame_stack",
                       "frame_stack needs one of the observations vector, gray and rgb");
    if ((height || width || pipeline->channels) && !is_picture(pipeline->kind))
        return PF_FAIL(error, PF_INVALID, pipeline->channels ? "channels" : "img_size",
                       "%s needs the observation gray or rgb",
                       pipeline->channels ? "channels" : "img_size");
    if ((height || width) &&
        (height < 1 || height > PF_SCREEN_HEIGHT || width < 1 || width > PF_SCREEN_WIDTH))
        return PF_FAIL(error, PF_INVALID, "img_size",
                       "img_size is a height of 1 to %d and a width of 1 to %d, not %d and %d",
                       PF_SCREEN_HEIGHT, PF_SCREEN_WIDTH, height, width);
    if ((unsigned)pipeline->channels > PF_CHANNELS_LAST)
        return PF_FAIL(error, PF_INVALID, "channels", "channels is first or last");
    if (pipeline->noop_max > PF_VEC_MAX_NOOPS)
        return PF_FAIL(error, PF_INVALID, "noop_max", "noop_max is at most %d, not %u",
                       PF_VEC_MAX_NOOPS, pipeline->noop_max);
    return PF_OK;
}

static pf_layout frame_layout(const pf_pipeline *pipeline, const pf_game *game) {
    pf_layout layout = pf_observe_layout(game, pipeline->kind);
    if (pipeline->height) {
        layout.shape[0] = (size_t)pipeline->height;
        layout.shape[1] = (size_t)pipeline->width;
        layout.bytes = layout.shape[0] * layout.shape[1] * colours_of(pipeline);
    }
    return layout;
}

pf_layout pf_pipeline_layout(const pf_pipeline *pipeline, const pf_game *game) {
    pf_layout frame = frame_layout(pipeline, game);
    size_t stack = stack_of(pipeline), bytes = stack * frame.bytes, *sides = frame.shape;
    size_t channels = stack * colours_of(pipeline);
    if (pipeline->channels == PF_CHANNELS_FIRST)
        return (pf_layout){frame.dtype, 3, {channels, sides[0], sides[1]}, .bytes = bytes};
    if (pipeline->channels == PF_CHANNELS_LAST)
        return (pf_layout){frame.dtype, 3, {sides[0], sides[1], channels}, .bytes = bytes};
    frame.bytes = bytes;
    frame.stack = stack > 1 ? stack : 0;
    return frame;
}

size_t pf_pipeline_frame_bytes(const pf_pipeline *pipeline, const pf_game *game) {
    return frame_layout(pipeline, game).bytes;
}

static bool is_planar_rgb(const pf_pipeline *pipeline) {
    return pipeline->kind == PF_OBSERVE_RGB && pipeline->channels == PF_CHANNELS_FIRST;
}

size_t pf_pipeline_kept_bytes(const pf_pipeline *pipeline, const pf_game *game) {
    bool kept = stack_of(pipeline) > 1 || is_planar_rgb(pipeline);
    return kept ? stack_of(pipeline) * pf_pipeline_frame_bytes(pipeline, game) : 0;
}

uint32_t pf_pipeline_noops(uint32_t noop_max, uint32_t repeat, uint64_t seed) {
    pf_rng rng = pf_rng_seed(pf_seed_derive(seed, UINT64_MAX - PF_MAX_SEATS - 1));
    return noop_max ? pf_rng_below(&rng, noop_max) / repeat + 1 : 0;
}

// Notes the held seats' lives, and says whether any has fewer than before.
static bool count_lives(pf_vec *vec, size_t index) {
    bool lost = false;
    for (size_t held = 0; vec->pipeline.episodic_life && held < vec->seats; held++) {
        int lives =
            pf_episode_lives(vec->setup, episode_at(vec, index), vec->first_seat + (int)held);
        lost |= lives < vec->rows[index].lives[held] && lives > 0;
        vec->rows[index].lives[held] = lives;
    }
    return lost;
}

void pf_pipeline_begin(pf_vec *vec, size_t index) {
    vec->rows[index] = (pipeline_row){0};
    vec->flags[index] |= BEGUN;
    count_lives(vec, index);
}

bool pf_pipeline_review(pf_vec *vec, size_t index, const pf_vec_arrays *out) {
    const pf_episode *episode = episode_at(vec, index);
    pipeline_row *row = &vec->rows[index];
    float *rewards = out->reward + index * vec->seats;
    for (size_t held = 0; vec->pipeline.clip_reward && held < vec->seats; held++)
        rewards[held] = (float)((rewards[held] > 0) - (rewards[held] < 0));
    row->terminated = count_lives(vec, index) || episode->terminated;
    row->truncated = ++row->steps == vec->pipeline.max_episode_steps || episode->truncated;
    return row->terminated || row->truncated;
}

static void draw_frame(const pf_vec *vec, const pf_vec_range *range, size_t index, size_t held,
                       void *frame) {
    const pf_pipeline *pipeline = &vec->pipeline;
    const pf_episode *episode = episode_at(vec, index);
    if (!pipeline->height)
        pf_observe_array(vec->setup, episode, vec->first_seat + (int)held, pipeline->kind,
                         range->renderer, frame);
    else
        (pipeline->kind == PF_OBSERVE_RGB ? pf_renderer_small_rgb : pf_renderer_small_gray)(
            range->renderer, vec->setup->game, episode->data, pipeline->height, pipeline->width,
            frame);
}

// Both seats see one picture, which is worth not drawing twice.
static void draw_frames(const pf_vec *vec, const pf_vec_range *range, size_t index, char *first,
                        size_t apart) {
    for (size_t held = 0; held < vec->seats; held++)
        if (held && is_picture(vec->pipeline.kind))
            memcpy(first + held * apart, first, vec->frame_bytes);
        else
            draw_frame(vec, range, index, held, first + held * apart);
}

static char *ring_at(const pf_vec *vec, size_t index, size_t held) {
    return vec->frames + (index * vec->seats + held) * stack_of(&vec->pipeline) * vec->frame_bytes;
}

void pf_pipeline_push(pf_vec *vec, const pf_vec_range *range, size_t index) {
    bool begun = vec->flags[index] & BEGUN;
    vec->flags[index] &= ~BEGUN;
    if (!vec->frames)
        return;
    size_t stack = stack_of(&vec->pipeline), bytes = vec->frame_bytes;
    size_t newest = begun ? 0 : (vec->rows[index].newest + 1U) % stack;
    vec->rows[index].newest = (uint8_t)newest;
    draw_frames(vec, range, index, ring_at(vec, index, 0) + newest * bytes, stack * bytes);
    for (size_t held = 0; begun && held < vec->seats; held++)
        for (size_t slot = 1; slot < stack; slot++)
            memcpy(ring_at(vec, index, held) + slot * bytes, ring_at(vec, index, held), bytes);
}

static void split_colours(const char *restrict frame, size_t pixels, char *restrict planes) {
    for (size_t i = 0; i < pixels; i++)
        for (size_t colour = 0; colour < 3; colour++)
            planes[colour * pixels + i] = frame[3 * i + colour];
}

// With constant counts, the compiler uses vector instructions.
static inline void interleave(const char *const *frames, size_t stack, size_t colours,
                              size_t pixels, char *restrict out) {
    const char *restrict from[PF_VEC_MAX_STACK];
    for (size_t age = 0; age < stack; age++)
        from[age] = frames[age];
    for (size_t i = 0; i < pixels; i++)
        for (size_t age = 0; age < stack; age++)
            memcpy(out + (i * stack + age) * colours, from[age] + i * colours, colours);
}

static void write_stack(const pf_vec *vec, const char *ring, size_t newest, char *out) {
    const pf_pipeline *pipeline = &vec->pipeline;
    size_t stack = stack_of(pipeline), bytes = vec->frame_bytes;
    const char *frames[PF_VEC_MAX_STACK];
    for (size_t age = 0; age < stack; age++)
        frames[age] = ring + (newest + 1 + age) % stack * bytes;
    if (pipeline->channels != PF_CHANNELS_LAST) {
        for (size_t age = 0; age < stack; age++, out += bytes)
            if (is_planar_rgb(pipeline))
                split_colours(frames[age], bytes / 3, out);
            else
                memcpy(out, frames[age], bytes);
    } else if (pipeline->kind == PF_OBSERVE_RGB) {
        interleave(frames, stack, 3, bytes / 3, out);
    } else if (stack == 4) {
        interleave(frames, 4, 1, bytes, out);
    } else {
        interleave(frames, stack, 1, bytes, out);
    }
}

void pf_pipeline_write(const pf_vec *vec, const pf_vec_range *range, size_t index, char *frames) {
    size_t bytes = stack_of(&vec->pipeline) * vec->frame_bytes;
    frames += index * vec->seats * bytes;
    if (!vec->frames)
        draw_frames(vec, range, index, frames, bytes);
    for (size_t held = 0; vec->frames && held < vec->seats; held++)
        write_stack(vec, ring_at(vec, index, held), vec->rows[index].newest, frames + held * bytes);
}
