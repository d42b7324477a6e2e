// The colours. All art is drawn in the 32 of `display=32`, and remapped to seven for a playfield of
// three planes.
#pragma once

#include "sim/amiga/kit.h"

typedef enum {
    UR_CLEAR,
    UR_BLACK,
    UR_METAL_DEEP, // 2 to 7 are the dreadnought's own metal
    UR_METAL_DARK,
    UR_METAL_DULL,
    UR_METAL,
    UR_METAL_LIGHT,
    UR_METAL_BRIGHT,
    UR_WHITE,
    UR_DARK_RED,
    UR_RED,
    UR_ORANGE,
    UR_YELLOW,
    UR_STEEL_DARK,
    UR_STEEL,
    UR_STEEL_LIGHT,
    UR_DARK_BLUE = 18, // 17, 21, 25 and 29 are the sprites' shadow colour
    UR_BLUE,
    UR_CYAN,
    UR_DARK_GREEN = 22,
    UR_GREEN,
    UR_LIGHT_GREEN,
    UR_DARK_VIOLET = 26,
    UR_VIOLET,
    UR_LIGHT_VIOLET,
    UR_INKS = 32,
} ur_ink;

// Art writes the metal as its digits. m, n and o are a craft's paint, which its livery replaces.
#define UR_LEGEND "#=1 W=8 D=9 R=a O=b Y=c x=d +=e *=f B=i L=j C=k"

enum { UR_DUAL_PLANES = 3, UR_BACK_PLANES = 2, UR_FULL_PLANES = 5, UR_BRIGHTEST = 255 };

// The colour of an ink from UR_WHITE up.
uint16_t pf_uridium_fixed_ink(int ink);

// The colour that stands for an ink on a bitmap.
int pf_uridium_colour(const pf_bitmap *bitmap, int ink);

// Sets one pixel to an ink.
void pf_uridium_plot(pf_bitmap *bitmap, int x, int y, int ink);

// Draws art in the bitmap's colours.
void pf_uridium_stamp(pf_bitmap *bitmap, const pf_art *art, int x, int y, unsigned style);

// Has the Copper load a level's colours at row `y`, whitened by `glare` sixteenths.
void pf_uridium_load_inks(pf_canvas *canvas, int y, int planes, int level, int glare);

// Picks from a ramp of `count` colours by brightness, with an ordered dither between them.
int pf_uridium_dither(const uint8_t *ramp, int count, int brightness, int x, int y);

// The brightness of an ellipsoid lit from the top left, at an offset from its centre in half
// pixels; -1 outside it. The radii are in pixels.
int pf_uridium_shade(int half_dx, int half_dy, int radius_x, int radius_y);

// Paints a shaded ball with a black rim, centred on the corner between four pixels.
void pf_uridium_paint_ball(pf_bitmap *bitmap, int x, int y, int radius, const uint8_t *ramp,
                           int count);

// A number in 0..255 that depends only on its arguments.
int pf_uridium_grain(int x, int y);

// Smooth noise in 0..255, with features `size` pixels across, that repeats every `period` in x.
int pf_uridium_noise(int x, int y, int size, int period);
