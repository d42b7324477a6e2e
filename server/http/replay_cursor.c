// Seeking in a replay, and drawing it.
#include "server/http/replay_cursor.h"

#include <inttypes.h>
#include <stdlib.h>

#include "proto/base64.h"
#include "proto/pictures/png.h"
#include "sim/core/setup.h"

enum {
    MAX_MARKS = 128,
    MIN_SPAN = 256, // playing this many steps costs about as much as one picture
    DEMO_SECONDS = 180,
    DEMO_TURNS = 500, // in a game that has no clock
};

static pf_status play_demo(pf_replay *replay, pf_setup *setup, uint64_t seed, pf_error *error) {
    int rate = setup->game->ticks_per_second;
    setup->max_steps = (uint32_t)pf_min(setup->max_steps, rate ? rate * DEMO_SECONDS : DEMO_TURNS);
    for (int seat = 0; seat < setup->terms.seats; seat++)
        PF_TRY(pf_setup_seat(setup, seat, NULL, error));
    PF_TRY(pf_setup_prepare(setup, error));
    pf_episode *episode = pf_episode_alloc(setup);
    if (!episode)
        return PF_FAIL_MEMORY(error);
    pf_tape tape = {0};
    pf_episode_reset(setup, episode, seed, &tape);
    pf_status status = pf_replay_record(replay, setup, episode, &tape, error);
    pf_buffer_free(&tape.bytes);
    free(episode);
    return status;
}

pf_status pf_replay_cursor_play_demo(pf_replay_cursor *cursor, const pf_game *game, uint64_t seed,
                                     pf_error *error) {
    pf_setup setup;
    PF_TRY(pf_setup_init(&setup, game, NULL, error));
    pf_status status = play_demo(&cursor->replay, &setup, seed, error);
    pf_setup_release(&setup);
    return status;
}

static char *mark_at(const pf_replay_cursor *cursor, uint32_t index) {
    return cursor->marks + index * cursor->setup.episode_size;
}

static void add_mark(pf_replay_cursor *cursor) {
    memcpy(mark_at(cursor, cursor->mark_count++), cursor->now, cursor->setup.episode_size);
}

pf_status pf_replay_cursor_open(pf_replay_cursor *cursor, pf_error *error) {
    PF_TRY(pf_replay_setup(&cursor->replay, &cursor->setup, error));
    cursor->span = (uint32_t)pf_max(MIN_SPAN, cursor->replay.ticks / MAX_MARKS + 1);
    cursor->marks = malloc((cursor->replay.ticks / cursor->span + 1) * cursor->setup.episode_size);
    if (!cursor->marks || !(cursor->now = pf_episode_alloc(&cursor->setup)))
        return PF_FAIL_MEMORY(error);
    pf_episode_start(&cursor->setup, cursor->now, cursor->replay.seed);
    add_mark(cursor);
    return PF_OK;
}

void pf_replay_cursor_free(pf_replay_cursor *cursor) {
    pf_replay_free(&cursor->replay);
    pf_setup_release(&cursor->setup);
    free(cursor->now);
    free(cursor->marks);
    *cursor = (pf_replay_cursor){0};
}

pf_status pf_replay_cursor_seek(pf_replay_cursor *cursor, uint32_t step, pf_error *error) {
    if (step > cursor->replay.ticks)
        return PF_FAIL(error, PF_INVALID, "step",
                       "the game ends at step %" PRIu32 ", before step %" PRIu32,
                       cursor->replay.ticks, step);
    uint32_t nearest = (uint32_t)pf_min(step / cursor->span, cursor->mark_count - 1);
    if (cursor->now->ticks > step || cursor->now->ticks < nearest * cursor->span)
        memcpy(cursor->now, mark_at(cursor, nearest), cursor->setup.episode_size);
    for (uint32_t next; (next = cursor->mark_count * cursor->span) <= step; add_mark(cursor))
        PF_TRY(pf_replay_play(&cursor->replay, &cursor->setup, cursor->now, next, NULL, error));
    return pf_replay_play(&cursor->replay, &cursor->setup, cursor->now, step, NULL, error);
}

pf_status pf_replay_cursor_draw(const pf_replay_cursor *cursor, pf_renderer *renderer,
                                pf_buffer *png, pf_error *error) {
    uint8_t *rgb = malloc(PF_RGB_BYTES);
    if (!rgb)
        return PF_FAIL_MEMORY(error);
    pf_renderer_rgb(renderer, cursor->replay.game, cursor->now->data, rgb);
    pf_status status = pf_png_write(png, rgb, PF_SCREEN_WIDTH, PF_SCREEN_HEIGHT, error);
    free(rgb);
    return status;
}

pf_status pf_replay_cursor_write_frame(const pf_replay_cursor *cursor, pf_renderer *renderer,
                                       pf_json *json, pf_error *error) {
    const pf_game *game = cursor->replay.game;
    pf_json_object(json, NULL);
    pf_json_int(json, "step", cursor->now->ticks);
    pf_json_array(json, "scores");
    for (int seat = 0; seat < cursor->replay.seats; seat++)
        pf_json_int(json, NULL, game->score(cursor->now->data, seat));
    pf_json_array_end(json);
    pf_buffer part = {0};
    game->write_text(cursor->now->data, 0, &part);
    pf_json_string(json, "text", pf_buffer_text(&part));
    part.size = 0;
    pf_status status = pf_replay_cursor_draw(cursor, renderer, &part, error);
    pf_base64_write(json, "png", part.data, part.size);
    pf_json_object_end(json);
    pf_buffer_free(&part);
    return status;
}
