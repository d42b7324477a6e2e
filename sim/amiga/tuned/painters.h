// The tuned pictures, which equal the plain ones.
#pragma once

#include "sim/amiga/chips.h"

// Runs a frame into PF_RGB_BYTES bytes.
void pf_tuned_rgb(pf_chips *chips, uint8_t *rgb);

// Runs a frame into PF_GRAY_BYTES bytes, with no RGB on the way.
void pf_tuned_gray(pf_chips *chips, int height, int width, uint8_t *gray);
