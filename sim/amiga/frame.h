// Runs the chips for one frame and gives the screen as a picture.
#pragma once

#include "sim/amiga/beam.h"
#include "sim/amiga/renderer.h"

enum { // all of a PAL frame that is not blanked, in the units of DIWSTRT
    PF_OVERSCAN_FIRST_X = 0x5C,
    PF_OVERSCAN_FIRST_LINE = 26,
    PF_OVERSCAN_WIDTH = 362,
    PF_OVERSCAN_HEIGHT = 286,
};

// What a picture takes in. With all false it is the standard screen, of 320 by 256.
typedef struct {
    bool overscan;
    bool hires;      // twice the columns; without it, a high-resolution line shows every other one
    bool interlaced; // twice the rows: a long field makes rows 0, 2, 4..., and a short one the rest
} pf_frame_format;

static inline int pf_frame_width(pf_frame_format format) {
    return (format.overscan ? PF_OVERSCAN_WIDTH : PF_SCREEN_WIDTH) << format.hires;
}

static inline int pf_frame_height(pf_frame_format format) {
    return (format.overscan ? PF_OVERSCAN_HEIGHT : PF_SCREEN_HEIGHT) << format.interlaced;
}

// Makes the standard screen as PF_RGB_BYTES bytes, by the chips' path.
void pf_frame_rgb(pf_chips *chips, uint8_t *rgb);

// Makes PF_GRAY_BYTES bytes. Each stands for a patch of 3 or 4 pixels each way, and is halfway
// between its darkest and its brightest, so a single pixel keeps half its contrast.
void pf_frame_gray(pf_chips *chips, uint8_t *gray);

// Makes a picture in any format, 3 bytes a pixel, by the plain path. Each field starts at COP1LC,
// so an interlaced picture's Copper list must point that at the other field's. `budget` may be
// NULL, and is otherwise given the long field's use of the bus.
void pf_frame_draw(pf_chips *chips, pf_frame_format format, uint8_t *rgb, pf_budget *budget);
