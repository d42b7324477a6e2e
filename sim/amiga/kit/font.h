// The letters of the two fonts.
#pragma once

#include "sim/amiga/kit/text.h"

// Whether a character has ink at a place in its cell. One that the font lacks is a question mark.
bool pf_font_ink(bool small, unsigned char character, int x, int y);
