// Interleaved bitmaps in chip RAM: scratch ones that last a frame, and cached ones.
#pragma once

#include "sim/amiga/renderer.h"

enum { PF_MAX_BITMAP_WIDTH = 8192, PF_MAX_BITMAP_HEIGHT = 1024 };

typedef struct {
    int x, y, width, height;
} pf_box;

// A bitmap of n planes holds colours 0 to 2^n - 1; higher bits of a colour are ignored.
typedef struct {
    pf_canvas *canvas;
    int width, height, planes;
    pf_box clip;      // all drawing stays inside this; see pf_bitmap_clip
    int row_bytes;    // of one plane
    uint32_t address; // of the pixels
    uint32_t mask;    // of a cookie-cut mask in the same layout, or 0
} pf_bitmap;

// Paints a blank bitmap. What it paints must follow from the key alone.
typedef void pf_painter(pf_bitmap *bitmap, uint64_t key);

// A bitmap of 1 to 6 planes, filled with colour 0, that lasts until the frame ends.
PF_API pf_bitmap *pf_bitmap_new(pf_canvas *canvas, int width, int height, int planes);

// A copy to draw on, which lasts until the frame ends: the quick way to start from a backdrop.
PF_API pf_bitmap *pf_bitmap_copy(const pf_bitmap *original);

// A bitmap that is painted once for each painter, key and size, and then kept: a backdrop, a panel
// or a computed object. Show it, copy it or draw it, but ask for it again in each frame.
//
// One renderer draws many episodes in turn, and has 512 KB for everything (a screen takes 10 KB a
// plane). So keys should have few values: draw what follows from a seed afresh, with tiles.
PF_API const pf_bitmap *pf_bitmap_cached(pf_canvas *canvas, pf_painter *paint, uint64_t key,
                                         int width, int height, int planes);

// Keeps later drawing inside a box.
PF_API void pf_bitmap_clip(pf_bitmap *bitmap, int x, int y, int width, int height);

// Lets later drawing reach the whole bitmap again.
PF_API void pf_bitmap_unclip(pf_bitmap *bitmap);

// The colour at a place; 0 outside the bitmap.
PF_API int pf_bitmap_pixel(const pf_bitmap *bitmap, int x, int y);
