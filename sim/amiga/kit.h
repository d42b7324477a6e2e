// The drawing kit: all that a game's `draw` function needs. It sets up the chips, which then make
// the picture. A frame starts blank, with every colour black.
//
//     static const pf_art ship = PF_ART("", "..11..", ".1221.", "133331");
//
//     static void draw(const void *view, pf_canvas *canvas) {
//         pf_palette_set(canvas, 0, palette, PF_COUNT(palette));
//         pf_copper_gradient(canvas, 0, 0, 200, 0x003, 0x46A);
//         pf_bitmap *screen = pf_screen_open(canvas, 3);
//         pf_draw_art(screen, &ship, x, y, facing_left ? PF_FLIP_X : 0);
//         pf_draw_textf(screen, 160, 8, &(pf_text_style){.colour = 1, .align = PF_CENTRE}, "%d",
//         n);
//     }
//
// No call fails or returns NULL. A mistake, such as ragged art or a frame that overfills chip RAM,
// is left out of the picture and reported by pf_renderer_fault.
#pragma once

#include "sim/amiga/kit/art.h"
#include "sim/amiga/kit/bitmap.h"
#include "sim/amiga/kit/colours.h"
#include "sim/amiga/kit/screen.h"
#include "sim/amiga/kit/shapes.h"
#include "sim/amiga/kit/sprites.h"
#include "sim/amiga/kit/text.h"
