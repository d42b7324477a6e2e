// Art that is written as rows of characters, and the blitter objects and tiles made from it.
#pragma once

#include "sim/amiga/kit/bitmap.h"

// In a row, '.' and ' ' are transparent, '0' to '9' are colours 0 to 9, and 'a' to 'v' are 10 to
// 31. The legend gives other characters one of those meanings, as in "#=1 o=c". Art is known by
// its address and converted once for each style, so it must be `static const`.
typedef struct {
    const char *legend;
    const char *const *rows; // all of one length; ends with NULL
} pf_art;

// `static const pf_art ball = PF_ART("#=3", ".##.", "####", ".##.");`, at file scope.
// clang-format off
#define PF_ART(legend, ...) {legend, (const char *const[]){__VA_ARGS__, NULL}}
// clang-format on

// A style is 0, or any of these and of the macros below, ORed together.
enum {
    PF_OR = 1 << 0,        // ORed onto the bitmap, instead of cookie-cut
    PF_OPAQUE = 1 << 1,    // transparent pixels are drawn as colour 0, as for a tile
    PF_CENTRED = 1 << 2,   // x and y give the middle, instead of the top left corner
    PF_FLIP_X = 1 << 3,    // mirrored left to right
    PF_FLIP_Y = 1 << 4,    // upside down
    PF_TRANSPOSE = 1 << 5, // rows become columns, before any flip; with PF_FLIP_X, a right turn
};
#define PF_INK(colour) ((64U | (unsigned)(colour)) << 8) // a silhouette in one colour
#define PF_ADD(colours) ((unsigned)(colours) << 16)      // added to each colour: 0 to 31
#define PF_SCALE(times) ((unsigned)((times)-1) << 24)    // enlarged 1 to 16 times

// A grid of tiles of one size. Tiles 16 wide, drawn at a multiple of 16, are by far the quickest:
// draw them on a bitmap 336 wide, and scroll that by the last 0 to 15 pixels.
typedef struct {
    const pf_art *tiles;  // indexed by cell; a tile that is {0} is not drawn
    const uint8_t *cells; // row by row
    int columns, rows;
    int tile_width, tile_height;
    unsigned style; // usually PF_OPAQUE
} pf_tile_map;

// The size of art as it is written.
PF_API int pf_art_width(const pf_art *art);
PF_API int pf_art_height(const pf_art *art);

// Draws art with one blit.
PF_API void pf_draw_art(pf_bitmap *bitmap, const pf_art *art, int x, int y, unsigned style);

// Draws art with each colour c changed to colours[c]. The table too must be `static const`.
PF_API void pf_draw_art_mapped(pf_bitmap *bitmap, const pf_art *art, int x, int y, unsigned style,
                               const uint8_t *colours);

// Draws the tiles that can be seen when the map's top left corner is at x, y.
PF_API void pf_draw_tiles(pf_bitmap *bitmap, const pf_tile_map *map, int x, int y);

// Draws another bitmap of as many planes, with colour 0 transparent. Of the styles, PF_OR,
// PF_OPAQUE and PF_CENTRED apply.
PF_API void pf_draw_bitmap(pf_bitmap *bitmap, const pf_bitmap *source, int x, int y,
                           unsigned style);

// Draws a part of another bitmap in the same way.
PF_API void pf_draw_part(pf_bitmap *bitmap, const pf_bitmap *source, pf_box part, int x, int y,
                         unsigned style);
