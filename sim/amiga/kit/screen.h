// Puts bitmaps on the screen: one for all of it, or a band of rows for each, as with a play area
// and a panel. Rows that no band covers show colour 0, and no sprites.
#pragma once

#include "sim/amiga/kit/bitmap.h"

enum { PF_MAX_BANDS = 32, PF_SECOND_PLAYFIELD_COLOURS = 8 };

// A bitmap at least 320 wide, and the pixel of it that shows at the band's top left. Scrolling by
// x and y costs nothing. `y` wraps round, and `x` is kept within 0..width-320: for an endless
// backdrop, repeat its first 320 columns at its end.
typedef struct {
    const pf_bitmap *bitmap;
    int x, y;
} pf_layer;

typedef enum {
    PF_SPRITES_IN_FRONT,
    PF_SPRITES_BETWEEN, // behind the front playfield only
    PF_SPRITES_BEHIND,  // seen only through colour 0
} pf_sprite_depth;

// With `second`, the band is a dual playfield of 3 + 3, 3 + 2, 2 + 2, 2 + 1 or 1 + 1 planes. Colour
// 0 is then transparent in both, and the second's colour c is shown by register 8 + c. A single
// playfield of 6 planes is extra half-brite: colour 32 + c is c at half brightness.
typedef struct {
    int top, height; // a height of 0 reaches the bottom
    pf_layer first, second;
    bool second_in_front;
    pf_sprite_depth sprites;
} pf_band;

// A blank bitmap that fills the screen. Fewer planes are quicker.
PF_API pf_bitmap *pf_screen_open(pf_canvas *canvas, int planes);

// A copy of a backdrop, which fills the screen from the top.
PF_API pf_bitmap *pf_screen_open_copy(const pf_bitmap *backdrop);

// Shows a band, over any that came before. Its bitmaps may still be drawn on afterwards.
PF_API void pf_screen_show(pf_canvas *canvas, const pf_band *band);
