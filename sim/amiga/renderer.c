// Has a game draw on a canvas, and runs the chips on the result.
#include "sim/amiga/renderer.h"

#include <stdlib.h>

#include "sim/amiga/frame.h"
#include "sim/amiga/kit/canvas.h"
#include "sim/amiga/shrink.h"
#include "sim/amiga/tuned/painters.h"
#include "sim/simd/level.h"

struct pf_renderer {
    pf_canvas canvas;
    uint8_t screen[PF_RGB_BYTES]; // on its way to being shrunk
};

pf_renderer *pf_renderer_create_on(pf_path path) {
    pf_renderer *renderer = calloc(1, sizeof *renderer);
    if (renderer) {
        renderer->canvas.chips.path = path;
        renderer->canvas.chips.avx512 = pf_simd_chosen() == PF_SIMD_AVX512;
        pf_canvas_forget(&renderer->canvas);
    }
    return renderer;
}

pf_renderer *pf_renderer_create(void) {
    return pf_renderer_create_on(pf_chips_best_path());
}

void pf_renderer_free(pf_renderer *renderer) {
    free(renderer);
}

// When what earlier frames cached leaves no room, the frame is drawn again without it.
static pf_chips *draw(pf_renderer *renderer, const pf_game *game, const void *view) {
    pf_canvas *canvas = &renderer->canvas;
    for (int attempt = 0; attempt < 2; attempt++) {
        pf_canvas_begin(canvas);
        game->draw(view, canvas);
        pf_canvas_end(canvas);
        if (!canvas->full)
            break;
        pf_canvas_forget(canvas);
    }
    return &canvas->chips;
}

// The first drawing fills the cache, which a game does once and not in each frame.
const pf_canvas *pf_renderer_stand_alone(pf_renderer *renderer, const pf_game *game,
                                         const void *view) {
    renderer->canvas.counts_slots = true;
    draw(renderer, game, view);
    draw(renderer, game, view);
    pf_canvas_write_opening(&renderer->canvas);
    return &renderer->canvas;
}

void pf_renderer_rgb(pf_renderer *renderer, const pf_game *game, const void *view, uint8_t *rgb) {
    pf_frame_rgb(draw(renderer, game, view), rgb);
}

void pf_renderer_gray(pf_renderer *renderer, const pf_game *game, const void *view, uint8_t *gray) {
    pf_frame_gray(draw(renderer, game, view), gray);
}

void pf_renderer_small_rgb(pf_renderer *renderer, const pf_game *game, const void *view, int height,
                           int width, uint8_t *rgb) {
    bool whole = height == PF_SCREEN_HEIGHT && width == PF_SCREEN_WIDTH;
    pf_renderer_rgb(renderer, game, view, whole ? rgb : renderer->screen);
    if (!whole)
        pf_shrink_rgb(renderer->screen, height, width, rgb);
}

void pf_renderer_small_gray(pf_renderer *renderer, const pf_game *game, const void *view,
                            int height, int width, uint8_t *gray) {
    pf_tuned_gray(draw(renderer, game, view), height, width, gray);
}

const char *pf_renderer_fault(const pf_renderer *renderer) {
    return renderer->canvas.fault;
}

int pf_renderer_dropped_sprites(const pf_renderer *renderer) {
    return renderer->canvas.dropped_sprites;
}
