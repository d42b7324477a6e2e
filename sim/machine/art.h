// The pictures of a design's symbols, in the colours of the Vegas Slots cabinet.
#pragma once

#include "sim/machine/design.h"
#include "sim/slots/symbols.h"

// The colours that this cabinet has in place of the seats'.
#define PF_PAINT_ORANGE PF_PAINT_FIRST_SEAT
#define PF_PAINT_PLUM PF_PAINT_SECOND_SEAT

// Draws a symbol to fit a box. One whose name has no picture gets a badge with its first letters.
void pf_design_draw_symbol(pf_bitmap *screen, const pf_design *design, int symbol, pf_box box);
