// Text in Playfield's two fonts: printable ASCII in cells of 8 by 8, and capitals in cells of 4
// by 6.
#pragma once

#include "sim/amiga/kit/bitmap.h"

enum { PF_FONT_WIDTH = 8, PF_FONT_HEIGHT = 8, PF_SMALL_FONT_WIDTH = 4, PF_SMALL_FONT_HEIGHT = 6 };

typedef enum { PF_LEFT, PF_CENTRE, PF_RIGHT } pf_align;

typedef struct {
    int colour;
    uint8_t ramp[PF_FONT_HEIGHT]; // where not 0, the colour of that row of each letter
    pf_align align;               // which part of the text is at x
    bool small;
    int scale;    // 1 to 8; 0 stands for 1
    bool shadow;  // below and to the right, in `edge_colour`
    bool outline; // all round, in `edge_colour`
    int edge_colour;
} pf_text_style;

// Draws one line of text with its top at y, a blit for each letter.
PF_API void pf_draw_text(pf_bitmap *bitmap, int x, int y, const pf_text_style *style,
                         const char *text);

// Draws up to 80 characters of formatted text.
PF_API void pf_draw_textf(pf_bitmap *bitmap, int x, int y, const pf_text_style *style,
                          const char *format, ...) PF_PRINTF(5, 6);

// How many pixels wide a text is.
PF_API int pf_text_width(const pf_text_style *style, const char *text);
