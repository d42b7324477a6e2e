// Chooses the path, and makes the plain one's pictures.
#include "sim/amiga/frame.h"

#include <string.h>

#include "sim/amiga/colour.h"
#include "sim/amiga/tuned/painters.h"

static void run_field(pf_beam *beam, pf_frame_format format, int field, uint8_t *rgb) {
    int first_x = format.overscan ? PF_OVERSCAN_FIRST_X : PF_SCREEN_FIRST_X;
    int first_line = format.overscan ? PF_OVERSCAN_FIRST_LINE : PF_SCREEN_FIRST_LINE;
    int width = pf_frame_width(format), step = format.hires ? 1 : 2;
    pf_line_colours colours;
    for (pf_beam_start_frame(beam, PF_FRAME_LINES - field); beam->line < beam->lines;) {
        int row = (beam->line - first_line) * (1 + format.interlaced) + field;
        pf_beam_run_line(beam, colours);
        for (int x = 0; row >= 0 && row < pf_frame_height(format) && x < width; x++)
            pf_colours_to_rgb(&colours[2 * first_x + step * x], 1, &rgb[3 * (row * width + x)]);
    }
}

void pf_frame_draw(pf_chips *chips, pf_frame_format format, uint8_t *rgb, pf_budget *budget) {
    pf_beam beam = {chips, .budget = budget};
    run_field(&beam, format, 0, rgb);
    beam.budget = NULL;
    if (format.interlaced)
        run_field(&beam, format, 1, rgb);
}

static void plain_gray(pf_chips *chips, uint8_t *gray) {
    uint8_t darkest[PF_GRAY_BYTES], brightest[PF_GRAY_BYTES] = {0};
    memset(darkest, UINT8_MAX, sizeof darkest);
    pf_beam beam = {chips};
    pf_line_colours colours;
    for (pf_beam_start_frame(&beam, PF_FRAME_LINES); beam.line < beam.lines;) {
        int y = beam.line - PF_SCREEN_FIRST_LINE;
        pf_beam_run_line(&beam, colours);
        for (int x = 0; y >= 0 && y < PF_SCREEN_HEIGHT && x < PF_SCREEN_WIDTH; x++) {
            int patch = y * PF_GRAY_SIDE / PF_SCREEN_HEIGHT * PF_GRAY_SIDE +
                        x * PF_GRAY_SIDE / PF_SCREEN_WIDTH;
            uint8_t luma = pf_colour_luma(colours[2 * (PF_SCREEN_FIRST_X + x)]);
            darkest[patch] = (uint8_t)pf_min(darkest[patch], luma);
            brightest[patch] = (uint8_t)pf_max(brightest[patch], luma);
        }
    }
    for (int patch = 0; patch < PF_GRAY_BYTES; patch++)
        gray[patch] = (uint8_t)((darkest[patch] + brightest[patch] + 1) / 2);
}

void pf_frame_rgb(pf_chips *chips, uint8_t *rgb) {
    if (chips->path == PF_PATH_PLAIN)
        pf_frame_draw(chips, (pf_frame_format){0}, rgb, NULL);
    else
        pf_tuned_rgb(chips, rgb);
}

void pf_frame_gray(pf_chips *chips, uint8_t *gray) {
    if (chips->path == PF_PATH_PLAIN)
        plain_gray(chips, gray);
    else
        pf_tuned_gray(chips, PF_GRAY_SIDE, PF_GRAY_SIDE, gray);
}
