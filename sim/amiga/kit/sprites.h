// Hardware sprites, in screen coordinates. The multiplexer shares the eight channels among any
// number of them, and drops what does not fit on a row. Showing a bitmap wider than the screen
// costs the last channel.
//
// Each 16 columns of art take a channel, whose colours 1 to 3 are registers 17-19, 21-23, 25-27 or
// 29-31, by its pair. Art with colours up to 15 takes an attached pair, and colour c is register
// 16 + c. A playfield of 5 planes shares those registers.
#pragma once

#include "sim/amiga/kit/art.h"

// Gives all four pairs the same three colours, so that a sprite looks alike on any channel.
PF_API void pf_sprite_colours(pf_canvas *canvas, uint16_t first, uint16_t second, uint16_t third);

// Keeps the sprites that follow within these rows, and so off a panel.
PF_API void pf_sprite_clip(pf_canvas *canvas, int top, int height);

// Shows art on any free channel. Every style applies but PF_OR and PF_OPAQUE.
PF_API void pf_sprite_show(pf_canvas *canvas, const pf_art *art, int x, int y, unsigned style);

// Shows art on one of `channels`, which has a bit for each. Lower channels are in front.
PF_API void pf_sprite_show_on(pf_canvas *canvas, unsigned channels, const pf_art *art, int x, int y,
                              unsigned style);
