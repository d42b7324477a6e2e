// The reference painter, which works each pixel out from the registers.
#pragma once

#include "sim/amiga/beam.h"

// Paints a row of a strip as 12-bit colours.
void pf_plain_row(const pf_strip *strip, int row, uint16_t colours[PF_SCREEN_WIDTH]);

// The bits of CLXDAT that a strip sets.
uint16_t pf_plain_collisions(const pf_strip *strip);
