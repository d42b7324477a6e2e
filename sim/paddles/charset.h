// The shapes of the characters on the VIC's screen.
#pragma once

#include "sim/amiga/renderer.h"
#include "sim/paddles/screen.h"

// A character's size in the picture's pixels. The VIC's characters are wider than they are tall.
enum { PF_CHARACTER_WIDTH = 12, PF_CHARACTER_HEIGHT = 10 };

// Where the characters lie in the picture, within the border.
enum {
    PF_PAPER_WIDTH = PF_VIC_COLUMNS * PF_CHARACTER_WIDTH,
    PF_PAPER_HEIGHT = PF_VIC_ROWS * PF_CHARACTER_HEIGHT,
    PF_PAPER_LEFT = (PF_SCREEN_WIDTH - PF_PAPER_WIDTH) / 2,
    PF_PAPER_TOP = (PF_SCREEN_HEIGHT - PF_PAPER_HEIGHT) / 2,
};

// Whether a pixel of a character has the character's colour.
bool pf_charset_pixel(int glyph, int x, int y);
