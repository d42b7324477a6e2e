// Turns a game's view into a picture, through the model of the chips. A renderer owns the chip RAM
// and belongs to one thread at a time. A picture depends on the view alone.
#pragma once

#include "sim/amiga/chips.h"
#include "sim/core/game.h"

enum {
    PF_SCREEN_WIDTH = 320,
    PF_SCREEN_HEIGHT = 256,
    PF_RGB_BYTES = PF_SCREEN_WIDTH * PF_SCREEN_HEIGHT * 3,
    PF_GRAY_SIDE = 84,
    PF_GRAY_BYTES = PF_GRAY_SIDE * PF_GRAY_SIDE,
};

typedef struct pf_renderer pf_renderer;

// A new renderer, or NULL without memory.
PF_API pf_renderer *pf_renderer_create(void);

// A new renderer that takes the given path, which the processor must have.
PF_API pf_renderer *pf_renderer_create_on(pf_path path);

// Releases a renderer. NULL is harmless.
PF_API void pf_renderer_free(pf_renderer *renderer);

// Draws the view as PF_RGB_BYTES bytes: rows from the top, and red, green, blue within a pixel.
PF_API void pf_renderer_rgb(pf_renderer *renderer, const pf_game *game, const void *view,
                            uint8_t *rgb);

// Draws the view as PF_GRAY_BYTES bytes of brightness.
PF_API void pf_renderer_gray(pf_renderer *renderer, const pf_game *game, const void *view,
                             uint8_t *gray);

// The same two at any size up to the screen's. As in `gray`, each byte is halfway between the
// lowest and the highest value in its patch of the screen.
PF_API void pf_renderer_small_rgb(pf_renderer *renderer, const pf_game *game, const void *view,
                                  int height, int width, uint8_t *rgb);
PF_API void pf_renderer_small_gray(pf_renderer *renderer, const pf_game *game, const void *view,
                                   int height, int width, uint8_t *gray);

// What the game's drawing got wrong in the last frame, such as ragged art, or NULL.
PF_API const char *pf_renderer_fault(const pf_renderer *renderer);

// How many sprites the multiplexer had no channel for in the last frame.
PF_API int pf_renderer_dropped_sprites(const pf_renderer *renderer);
