// The colours and pictures that `transfer` and `ladder` share.
#pragma once

#include "sim/amiga/kit.h"

enum { PF_TRANSFER_PLANES = 4, PF_DROID_SIZE = 16, PF_PANEL_HEIGHT = 52 };

// The colour registers. A side has three shades, from dark to light.
enum {
    PF_INK_BACK,
    PF_INK_BLACK,
    PF_INK_DARK,
    PF_INK_STEEL,
    PF_INK_PALE,
    PF_INK_WHITE,
    PF_INK_YELLOW, // the left
    PF_INK_VIOLET = PF_INK_YELLOW + 3,
    PF_INK_RED = PF_INK_VIOLET + 3,
    PF_INK_GREEN,
    PF_INK_PANEL,
    PF_INK_CYAN,
};
enum { PF_SHADE_DARK, PF_SHADE_PLAIN, PF_SHADE_LIGHT };

// What pictures that have a side's colours can be drawn in, after the two sides.
enum { PF_TINT_NEUTRAL = 2 };

// A shade of a side's colour.
static inline int pf_side_ink(int side, int shade) {
    return (side ? PF_INK_VIOLET : PF_INK_YELLOW) + shade;
}

// The elements, as on the left side, and a cursor, a shot in hand and a stretch of live wire.
extern const pf_art pf_art_dead_end, pf_art_generator, pf_art_changer, pf_art_splitter,
    pf_art_joiner;
extern const pf_art pf_art_cursor, pf_art_shot, pf_art_live_wire;

// The picture of a droid, by its class.
const pf_art *pf_art_droid(int droid);

// Draws art with its yellow changed to a side's colour, or to PF_TINT_NEUTRAL.
void pf_art_tinted(pf_bitmap *bitmap, const pf_art *art, int x, int y, unsigned style, int tint);

// Sets the colours, with their fades down the screen.
void pf_art_palette(pf_canvas *canvas);

// Paints the panel at the top of the screen and the strip at its foot.
void pf_art_frame(pf_bitmap *bitmap);

// The first row of that strip.
enum { PF_STRIP_TOP = PF_SCREEN_HEIGHT - 15 };
