// The VIC-20's screen of coloured characters. A game lays its view out on one, and both the `text`
// observation and the picture are made from that.
#pragma once

#include "sim/core/game.h"
#include "sim/views/vic.h"

// The graphic characters. Those from ' ' to 'Z' are ASCII's.
typedef enum {
    PF_GLYPH_BLANK,
    PF_GLYPH_BALL,
    PF_GLYPH_WALL,
    PF_GLYPH_BRICK_LEFT,
    PF_GLYPH_BRICK_RIGHT,
    PF_GLYPH_BAT_TOP,
    PF_GLYPH_BAT_UPRIGHT,
    PF_GLYPH_BAT_BOTTOM,
    PF_GLYPH_BAT_LEFT,
    PF_GLYPH_BAT_LEVEL,
    PF_GLYPH_BAT_RIGHT,
    PF_GLYPH_NET_LEFT,
    PF_GLYPH_NET_RIGHT,
    PF_GLYPHS,
} pf_glyph;

typedef struct {
    uint8_t glyph, colour;
} pf_vic_cell;

// A zeroed screen is blank.
typedef struct {
    pf_vic_cell cells[PF_VIC_ROWS][PF_VIC_COLUMNS];
} pf_vic_screen;

// Puts a character in a cell of the screen.
static inline void pf_vic_poke(pf_vic_screen *screen, int column, int row, int glyph,
                               pf_vic_colour colour) {
    screen->cells[row][column] = (pf_vic_cell){(uint8_t)glyph, (uint8_t)colour};
}

// Puts capitals, digits and spaces along a row, which they must fit.
void pf_vic_print(pf_vic_screen *screen, int column, int row, const char *text,
                  pf_vic_colour colour);

// Puts the last `digits` digits of a number along a row.
void pf_vic_print_number(pf_vic_screen *screen, int column, int row, unsigned number, int digits,
                         pf_vic_colour colour);

// Fills a row with wall.
void pf_vic_wall(pf_vic_screen *screen, int row, pf_vic_colour colour);

// A colour's name, as in "purple".
const char *pf_vic_colour_name(pf_vic_colour colour);

// Appends the screen, two characters to a cell, with the lines of `notes` beside it: each of at
// most 28 characters.
void pf_vic_write_text(const pf_vic_screen *screen, const char *notes, pf_buffer *out);

// Sets up the chips to show the screen, white inside a cyan border.
void pf_vic_draw(const pf_vic_screen *screen, pf_canvas *canvas);
