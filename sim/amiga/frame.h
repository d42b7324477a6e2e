// Runs the chips for one frame and gives the standard screen as a picture, by the chips' path.
#pragma once

#include "sim/amiga/chips.h"
#include "sim/amiga/renderer.h"

// Makes PF_RGB_BYTES bytes.
void pf_frame_rgb(pf_chips *chips, uint8_t *rgb);

// Makes PF_GRAY_BYTES bytes. Each stands for a patch of 3 or 4 pixels each way, and is halfway
// between its darkest and its brightest, so a single pixel keeps half its contrast.
void pf_frame_gray(pf_chips *chips, uint8_t *gray);
