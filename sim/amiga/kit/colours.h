// The 32 colour registers, and the Copper's changes to them on the way down the screen. A colour is
// 0xRGB. Calls may come in any order; a change holds until a lower row changes that register again.
#pragma once

#include "sim/amiga/renderer.h"

// What the Copper has time for. More changes between rows spill into the row, 8 pixels apart: leave
// that row blank.
enum {
    PF_CHANGES_BETWEEN_ROWS = 17,  // 15 on a row of 5 or 6 planes
    PF_CHANGES_BETWEEN_BANDS = 14, // less 2 for each plane that both bands have
    PF_CHANGES_ALONG_ROW = 40,
};

// Sets one register at the top of the frame.
PF_API void pf_colour_set(pf_canvas *canvas, int index, uint16_t colour);

// Sets `count` registers at the top of the frame.
PF_API void pf_palette_set(pf_canvas *canvas, int first, const uint16_t *colours, int count);

// Changes one register from row y down.
PF_API void pf_copper_colour(pf_canvas *canvas, int y, int index, uint16_t colour);

// Changes `count` registers from row y down.
PF_API void pf_copper_palette(pf_canvas *canvas, int y, int first, const uint16_t *colours,
                              int count);

// Fades a register from one colour at row y to another at row y + height - 1.
PF_API void pf_copper_gradient(pf_canvas *canvas, int y, int height, int index, uint16_t from,
                               uint16_t to);

// Changes a register every 8 pixels along row y, as for a plasma; once for a row. The Copper's grid
// puts the first change at (x & ~3) - 1. A fifth and a sixth plane slow the Copper, and so spread
// the changes out.
PF_API void pf_copper_along(pf_canvas *canvas, int x, int y, int index, const uint16_t *colours,
                            int count);

// The colour that is `step` of `steps` of the way from one to another.
PF_API uint16_t pf_colour_mix(uint16_t from, uint16_t to, int step, int steps);
