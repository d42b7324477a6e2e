// The shapes of the characters on the VIC's screen.
#pragma once

#include "sim/paddles/screen.h"

// A character's size in the picture's pixels. The VIC's characters are wider than they are tall.
enum { PF_CHARACTER_WIDTH = 12, PF_CHARACTER_HEIGHT = 10 };

// Whether a pixel of a character has the character's colour.
bool pf_charset_pixel(int glyph, int x, int y);
