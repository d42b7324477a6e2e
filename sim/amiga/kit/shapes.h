// Points, lines and filled shapes. Each is clipped, and may lie partly or wholly off its bitmap.
#pragma once

#include "sim/amiga/kit/bitmap.h"

// Sets one pixel.
PF_API void pf_draw_pixel(pf_bitmap *bitmap, int x, int y, int colour);

// A pixel in each of `count` columns from x, in the rows `ys`.
PF_API void pf_draw_graph(pf_bitmap *bitmap, int x, const int16_t *ys, int count, int colour);

// Fills a rectangle.
PF_API void pf_draw_rect(pf_bitmap *bitmap, int x, int y, int width, int height, int colour);

// ORs a colour into a rectangle. It is quicker than filling, as it skips the planes that are 0.
PF_API void pf_draw_rect_or(pf_bitmap *bitmap, int x, int y, int width, int height, int colour);

// Draws a rectangle's one-pixel edge: `light` on the top and left, `dark` on the bottom and right.
PF_API void pf_draw_bevel(pf_bitmap *bitmap, int x, int y, int width, int height, int light,
                          int dark);

// Draws a line, with both its ends.
PF_API void pf_draw_line(pf_bitmap *bitmap, int x0, int y0, int x1, int y1, int colour);

// ORs a line in, skipping the planes that are 0.
PF_API void pf_draw_line_or(pf_bitmap *bitmap, int x0, int y0, int x1, int y1, int colour);

// Fills a circle, a row at a time. One that is drawn often is quicker as a cached bitmap.
PF_API void pf_draw_disc(pf_bitmap *bitmap, int x, int y, int radius, int colour);
