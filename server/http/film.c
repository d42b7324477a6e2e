// Seeking in a replay, and drawing it.
#include "server/http/film.h"

#include <inttypes.h>
#include <stdlib.h>

#include "ai/roster.h"
#include "proto/base64.h"
#include "proto/pictures/png.h"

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
        PF_TRY(pf_roster_seat(setup, seat, NULL, error));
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

pf_status pf_film_play_demo(pf_film *film, const pf_game *game, uint64_t seed, pf_error *error) {
    pf_setup setup;
    PF_TRY(pf_setup_init(&setup, game, NULL, error));
    pf_status status = play_demo(&film->replay, &setup, seed, error);
    pf_setup_release(&setup);
    return status;
}

static char *mark_at(const pf_film *film, uint32_t index) {
    return film->marks + index * film->setup.episode_size;
}

static void add_mark(pf_film *film) {
    memcpy(mark_at(film, film->mark_count++), film->now, film->setup.episode_size);
}

pf_status pf_film_open(pf_film *film, pf_error *error) {
    PF_TRY(pf_replay_setup(&film->replay, &film->setup, error));
    film->span = (uint32_t)pf_max(MIN_SPAN, film->replay.ticks / MAX_MARKS + 1);
    film->marks = malloc((film->replay.ticks / film->span + 1) * film->setup.episode_size);
    if (!film->marks || !(film->now = pf_episode_alloc(&film->setup)))
        return PF_FAIL_MEMORY(error);
    pf_episode_start(&film->setup, film->now, film->replay.seed);
    add_mark(film);
    return PF_OK;
}

void pf_film_free(pf_film *film) {
    pf_replay_free(&film->replay);
    pf_setup_release(&film->setup);
    free(film->now);
    free(film->marks);
    *film = (pf_film){0};
}

pf_status pf_film_seek(pf_film *film, uint32_t step, pf_error *error) {
    if (step > film->replay.ticks)
        return PF_FAIL(error, PF_INVALID, "step",
                       "the game ends at step %" PRIu32 ", before step %" PRIu32,
                       film->replay.ticks, step);
    uint32_t nearest = (uint32_t)pf_min(step / film->span, film->mark_count - 1);
    if (film->now->ticks > step || film->now->ticks < nearest * film->span)
        memcpy(film->now, mark_at(film, nearest), film->setup.episode_size);
    for (uint32_t next; (next = film->mark_count * film->span) <= step; add_mark(film))
        PF_TRY(pf_replay_play(&film->replay, &film->setup, film->now, next, NULL, error));
    return pf_replay_play(&film->replay, &film->setup, film->now, step, NULL, error);
}

pf_status pf_film_draw(const pf_film *film, pf_renderer *renderer, pf_buffer *png,
                       pf_error *error) {
    uint8_t *rgb = malloc(PF_RGB_BYTES);
    if (!rgb)
        return PF_FAIL_MEMORY(error);
    pf_renderer_rgb(renderer, film->replay.game, film->now->data, rgb);
    pf_status status = pf_png_write(png, rgb, PF_SCREEN_WIDTH, PF_SCREEN_HEIGHT, error);
    free(rgb);
    return status;
}

pf_status pf_film_write_frame(const pf_film *film, pf_renderer *renderer, pf_json *json,
                              pf_error *error) {
    const pf_game *game = film->replay.game;
    pf_json_object(json, NULL);
    pf_json_int(json, "step", film->now->ticks);
    pf_json_array(json, "scores");
    for (int seat = 0; seat < film->replay.seats; seat++)
        pf_json_int(json, NULL, game->score(film->now->data, seat));
    pf_json_array_end(json);
    pf_buffer part = {0};
    game->write_text(film->now->data, 0, &part);
    pf_json_string(json, "text", pf_buffer_text(&part));
    part.size = 0;
    pf_status status = pf_film_draw(film, renderer, &part, error);
    pf_base64_write(json, "png", part.data, part.size);
    pf_json_object_end(json);
    pf_buffer_free(&part);
    return status;
}
