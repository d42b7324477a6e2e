// Frames a second on one core: a busy dual playfield on each path, and then each game. With
// "busy", or a game's name and perhaps "rgb" or "gray", it measures only that.
#include <stdio.h>
#include <stdlib.h>

#include "bench/support/bench.h"
#include "sim/amiga/kit.h"
#include "sim/core/registry.h"

enum { VIEWS = 256, MOST_TICKS = 1500, SPRITE_SCALE = 8 };

typedef struct {
    const pf_game *game;
    pf_renderer *renderer;
    bool gray;
    int frames; // in each call
    size_t next;
    char *views;
    uint8_t picture[PF_RGB_BYTES];
} job;

static void paint_noise(pf_bitmap *bitmap, uint64_t key) {
    pf_rng rng = pf_rng_seed(key);
    for (int i = 0; i < bitmap->width * bitmap->height; i++)
        pf_draw_pixel(bitmap, i % bitmap->width, i / bitmap->width, (int)pf_rng_below(&rng, 8));
}

static const pf_art column =
    PF_ART("", "12", "23", "31", "12", "23", "31", "1.", ".2", "12", "23", "31", "12", "23", "31");

// The worst case for the tuned path: no row is like another, and each has a new colour.
static void draw_busy(const void *view, pf_canvas *canvas) {
    int scroll = *(const uint8_t *)view;
    for (int index = 1; index < PF_COLOUR_REGISTERS; index++)
        pf_colour_set(canvas, index, (uint16_t)(index * 0x135));
    for (int y = 0; y < PF_SCREEN_HEIGHT; y++)
        pf_copper_colour(canvas, y, 0, (uint16_t)y);
    pf_screen_show(
        canvas,
        &(pf_band){.first = {pf_bitmap_cached(canvas, paint_noise, 1, 320, 512, 3), 0, scroll},
                   .second = {pf_bitmap_cached(canvas, paint_noise, 2, 320, 512, 2), 0, scroll / 2},
                   .sprites = PF_SPRITES_BETWEEN});
    for (int channel = 0; channel < PF_SPRITE_CHANNELS; channel++)
        pf_sprite_show(canvas, &column, 37 * channel + scroll % 16, 16 * channel,
                       PF_SCALE(SPRITE_SCALE));
}

static uint64_t draw_frames(void *context) {
    job *work = context;
    for (int i = 0; i < work->frames; i++) {
        const char *view = work->views + work->next++ % VIEWS * work->game->view_size;
        (work->gray ? pf_renderer_gray : pf_renderer_rgb)(work->renderer, work->game, view,
                                                          work->picture);
    }
    return (uint64_t)work->frames;
}

static void *need(void *memory) {
    pf_error error;
    bench_check(memory ? PF_OK : PF_FAIL_MEMORY(&error), &error);
    return memory;
}

static double rate(const pf_game *game, char *views, pf_path path, bool gray) {
    static job work;
    work = (job){game, need(pf_renderer_create_on(path)), gray, path == PF_PATH_PLAIN ? 4 : 64,
                 .views = views};
    double frames = bench_rate(draw_frames, &work);
    pf_renderer_free(work.renderer);
    return frames;
}

typedef struct {
    const pf_game *game;
    char *views;
    bool gray;
} subject;

static double chosen_rate(void *context) {
    const subject *drawn = context;
    return rate(drawn->game, drawn->views, pf_chips_best_path(), drawn->gray);
}

static void measure_busy_frame(void) {
    static const pf_game busy = {.view_size = 1, .draw = draw_busy};
    char views[VIEWS];
    for (int i = 0; i < VIEWS; i++)
        views[i] = (char)i;
    double plain = rate(&busy, views, PF_PATH_PLAIN, false);
    double tuned = rate(&busy, views, pf_chips_best_path(), false);
    bench_ratio("3 + 2 planes, 8 sprites, gradient: RGB frames", tuned, "plain", plain, 8);
    bench_at_least("  the same", tuned, "frames/s", 8000);
    bench_levels("RGB frames", chosen_rate, &(subject){&busy, views, false});
    bench_ratio("  gray frames", rate(&busy, views, pf_chips_best_path(), true), "plain",
                rate(&busy, views, PF_PATH_PLAIN, true), 0);
    bench_levels("gray frames", chosen_rate, &(subject){&busy, views, true});
}

// Views from many episodes, as a vector of them would ask for in turn.
static char *collect_views(const pf_game *game) {
    pf_setup setup = bench_setup(game->name, "", NULL, NULL);
    pf_episode *episode = need(pf_episode_alloc(&setup));
    char *views = need(malloc(VIEWS * game->view_size));
    for (int i = 0; i < VIEWS; i++) {
        pf_episode_start(&setup, episode, (uint64_t)i);
        while (!pf_episode_over(episode) && (int)episode->ticks < i * MOST_TICKS / VIEWS) {
            memcpy(views + i * game->view_size, episode->data, game->view_size);
            pf_episode_tick(&setup, episode, (uint16_t[PF_MAX_SEATS]){0}, NULL);
        }
        if (!pf_episode_over(episode))
            memcpy(views + i * game->view_size, episode->data, game->view_size);
    }
    free(episode);
    pf_setup_release(&setup);
    return views;
}

static void measure_game(const pf_game *game, const char *only) {
    char *views = collect_views(game), label[2 * PF_NAME_SIZE];
    for (int gray = 0; gray < 2; gray++) {
        const char *kind = gray ? "gray" : "rgb";
        snprintf(label, sizeof label, "%s: drawing, and the %s view", game->name, kind);
        if (!only || strcmp(only, kind) == 0)
            bench_at_least(label, rate(game, views, pf_chips_best_path(), gray), "frames/s", 0);
    }
    free(views);
}

int main(int count, char **arguments) {
    if (count < 2 || strcmp(arguments[1], "busy") == 0)
        measure_busy_frame();
    for (size_t i = 0; i < pf_registry_count(); i++)
        if (count < 2 || strcmp(arguments[1], pf_registry_at(i)->name) == 0)
            measure_game(pf_registry_at(i), count > 2 ? arguments[2] : NULL);
    return 0;
}
