// Chooses the path, and makes the plain one's two pictures.
#include "sim/amiga/frame.h"

#include <string.h>

#include "sim/amiga/colour.h"
#include "sim/amiga/plain.h"
#include "sim/amiga/tuned/painters.h"

typedef struct {
    uint8_t darkest[PF_GRAY_BYTES], brightest[PF_GRAY_BYTES];
} patches;

static void paint_rgb(const pf_strip *strip, void *context) {
    uint8_t *rgb = (uint8_t *)context + strip->y * PF_SCREEN_WIDTH * 3;
    uint16_t colours[PF_SCREEN_WIDTH];
    for (int row = 0; row < strip->rows; row++) {
        pf_plain_row(strip, row, colours);
        pf_colours_to_rgb(colours, PF_SCREEN_WIDTH, rgb + row * PF_SCREEN_WIDTH * 3);
    }
}

static void paint_patches(const pf_strip *strip, void *context) {
    patches *all = context;
    uint16_t colours[PF_SCREEN_WIDTH];
    for (int row = 0; row < strip->rows; row++) {
        pf_plain_row(strip, row, colours);
        int first = (strip->y + row) * PF_GRAY_SIDE / PF_SCREEN_HEIGHT * PF_GRAY_SIDE;
        for (int x = 0; x < PF_SCREEN_WIDTH; x++) {
            int patch = first + x * PF_GRAY_SIDE / PF_SCREEN_WIDTH;
            uint8_t luma = pf_colour_luma(colours[x]);
            all->darkest[patch] = (uint8_t)pf_min(all->darkest[patch], luma);
            all->brightest[patch] = (uint8_t)pf_max(all->brightest[patch], luma);
        }
    }
}

static void plain_gray(pf_chips *chips, uint8_t *gray) {
    patches all = {0};
    memset(all.darkest, UINT8_MAX, sizeof all.darkest);
    pf_beam_run(chips, paint_patches, &all);
    for (int patch = 0; patch < PF_GRAY_BYTES; patch++)
        gray[patch] = (uint8_t)((all.darkest[patch] + all.brightest[patch] + 1) / 2);
}

void pf_frame_rgb(pf_chips *chips, uint8_t *rgb) {
    if (chips->path == PF_PATH_PLAIN)
        pf_beam_run(chips, paint_rgb, rgb);
    else
        pf_tuned_rgb(chips, rgb);
}

void pf_frame_gray(pf_chips *chips, uint8_t *gray) {
    if (chips->path == PF_PATH_PLAIN)
        plain_gray(chips, gray);
    else
        pf_tuned_gray(chips, PF_GRAY_SIDE, PF_GRAY_SIDE, gray);
}
