// The screen that a picture is shown on, and how much of its palette the Copper can change there.
#pragma once

#include "sim/amiga/frame.h"
#include "sim/amiga/ilbm.h"

// The clock from which the Copper may fetch a colour for the next line, and not spoil this one.
enum { PF_ILBM_CHANGES_AT = 0xDE };

typedef struct {
    pf_frame_format format;
    int planes, fields;
    uint16_t bplcon0, bplcon1, diwstrt, diwstop, ddfstrt, ddfstop;
    int fetched_bytes; // of each plane on a line
} pf_ilbm_screen;

// The screen for a picture whose planes and mode the chips have.
pf_ilbm_screen pf_ilbm_screen_for(const pf_ilbm *picture);

// The most colours that the Copper can change between one line and the next.
int pf_ilbm_copper_budget(const pf_ilbm_screen *screen);

// Shows a picture through the chips, a screenful at a time.
pf_status pf_ilbm_view(const pf_ilbm *picture, pf_path path, uint8_t *rgb, pf_error *error);

// Whether a row's colour differs from that of the line before, which in an interlaced picture is
// two rows up.
static inline bool pf_ilbm_colour_changes(const pf_ilbm *picture, int y, int index) {
    int above = y - 1 - picture->interlaced;
    return above >= 0 &&
           pf_ilbm_palette(picture, y)[index] != pf_ilbm_palette(picture, above)[index];
}
