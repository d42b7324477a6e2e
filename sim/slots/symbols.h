// The cabinet's colours, and the symbols as they look on a reel and in a table.
#pragma once

#include "sim/amiga/kit.h"
#include "sim/slots/reels.h"

enum { PF_CABINET_PLANES = 4 };

typedef enum {
    PF_PAINT_ROOM,
    PF_PAINT_INK,
    PF_PAINT_WHITE,
    PF_PAINT_PAPER,
    PF_PAINT_GOLD,
    PF_PAINT_BRASS,
    PF_PAINT_BODY,
    PF_PAINT_SLATE,
    PF_PAINT_RED,
    PF_PAINT_BLUE,
    PF_PAINT_GREEN,
    PF_PAINT_GREY,
    PF_PAINT_PANEL,
    PF_PAINT_FIRST_SEAT,
    PF_PAINT_SECOND_SEAT,
    PF_PAINT_LIME,
} pf_paint;

enum { PF_SYMBOL_WIDTH = 52, PF_SYMBOL_HEIGHT = 44, PF_TILE_WIDTH = 15, PF_TILE_HEIGHT = 15 };
enum { PF_ANY_SYMBOL = PF_COVERED + 1 }; // in a table

// Draws a symbol at the size of a reel, around x, y.
void pf_symbol_draw(pf_bitmap *bitmap, unsigned symbol, int x, int y);

// Draws three small tiles side by side. Each is a symbol, PF_COVERED or PF_ANY_SYMBOL.
void pf_symbol_draw_tiles(pf_bitmap *bitmap, const uint8_t symbols[PF_REELS], int x, int y);
