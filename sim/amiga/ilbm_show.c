// Shows a picture of any size, by loading each screenful of it into chip RAM in turn.
#include <stdlib.h>

#include "sim/amiga/frame.h"
#include "sim/amiga/ilbm.h"

enum {
    BITMAP_AT = 0x1000,
    LEAD_BYTES = 2, // a word that is fetched to the left of the window
    ROW_BYTES = LEAD_BYTES + PF_SCREEN_WIDTH / 8,
    LINE_BYTES = PF_MAX_PLANES * ROW_BYTES,
};

typedef struct {
    const pf_ilbm *picture;
    pf_chips *chips;
    uint8_t *rgb;
    int x, y, width, height; // the screenful
    uint8_t frame[PF_RGB_BYTES];
} viewer;

static const uint8_t *plane_row(const viewer *at, int row, int plane) {
    const pf_ilbm *picture = at->picture;
    return (const uint8_t *)picture->body.data + (at->y + row) * picture->line_bytes +
           plane * picture->row_bytes + at->x / 8;
}

static uint8_t *pixel(const viewer *at, int row, int column) {
    return at->rgb + 3 * ((size_t)(at->y + row) * at->picture->width + at->x + column);
}

// Makes the last three hidden pixels of a HAM line restore the colour that the last screenful held.
static void lead_in(uint8_t *line, const uint8_t *held) {
    static const int modifies[] = {0x20, 0x30, 0x10};
    for (int component = 0; component < 3; component++)
        for (int plane = 0; plane < PF_MAX_PLANES; plane++)
            line[plane * ROW_BYTES + LEAD_BYTES - 1] |=
                ((modifies[component] | held[component] >> 4) >> plane & 1) << component;
}

static void load_planes(const viewer *at) {
    uint8_t *line = at->chips->ram + BITMAP_AT;
    memset(line, 0, (size_t)LINE_BYTES * PF_SCREEN_HEIGHT);
    for (int row = 0; row < at->height; row++, line += LINE_BYTES) {
        for (int plane = 0; plane < at->picture->planes; plane++)
            memcpy(line + plane * ROW_BYTES + LEAD_BYTES, plane_row(at, row, plane),
                   (at->width + 7) / 8);
        if (at->picture->mode == PF_ILBM_HAM && at->x > 0)
            lead_in(line, pixel(at, row, -1));
    }
}

static void run_frame(viewer *at, const uint16_t *palette) {
    const pf_ilbm *picture = at->picture;
    pf_chips *chips = at->chips;
    int planes = picture->mode == PF_ILBM_HAM     ? PF_MAX_PLANES
                 : picture->mode == PF_ILBM_PLAIN ? (int)pf_min(picture->planes, 5)
                                                  : picture->planes;
    const uint16_t writes[][2] = {
        {PF_DIWSTRT, PF_STANDARD_DIWSTRT},
        {PF_DIWSTOP, PF_STANDARD_DIWSTOP},
        {PF_DDFSTRT, PF_SCROLLING_DDFSTRT},
        {PF_DDFSTOP, PF_STANDARD_DDFSTOP},
        {PF_BPL1MOD, LINE_BYTES - ROW_BYTES},
        {PF_BPL2MOD, LINE_BYTES - ROW_BYTES},
        {PF_BPLCON0, planes << PF_BPL_COUNT_SHIFT |
                         (picture->mode == PF_ILBM_HAM ? PF_BPL_HAM : 0) |
                         (picture->mode == PF_ILBM_DUAL ? PF_BPL_DUAL : 0)},
        {PF_DMACON, PF_DMA_SET | PF_DMA_MASTER | PF_DMA_PLANES},
    };
    for (size_t i = 0; i < PF_COUNT(writes); i++)
        pf_chips_write(chips, writes[i][0], writes[i][1]);
    for (unsigned plane = 0; plane < PF_MAX_PLANES; plane++)
        pf_chips_write_pointer(chips, PF_BPL1PT + 4 * plane, BITMAP_AT + plane * ROW_BYTES);
    for (unsigned index = 0; index < PF_COLOUR_REGISTERS; index++)
        pf_chips_write(chips, PF_COLOR00 + 2 * index, palette[index]);
    pf_frame_rgb(chips, at->frame);
}

// There are only 32 registers, so 64 free colours take a second frame, for where plane 6 is set.
static void add_upper_colours(viewer *at) {
    run_frame(at, at->picture->palette + PF_COLOUR_REGISTERS);
    for (int row = 0; row < at->height; row++)
        for (int x = 0; x < at->width; x++)
            if (plane_row(at, row, PF_MAX_PLANES - 1)[x / 8] & 0x80 >> x % 8)
                memcpy(pixel(at, row, x), &at->frame[3 * (row * PF_SCREEN_WIDTH + x)], 3);
}

static void show_screenful(viewer *at) {
    const pf_ilbm *picture = at->picture;
    at->width = (int)pf_min(picture->width - at->x, PF_SCREEN_WIDTH);
    at->height = (int)pf_min(picture->height - at->y, PF_SCREEN_HEIGHT);
    load_planes(at);
    run_frame(at, picture->palette);
    for (int row = 0; row < at->height; row++)
        memcpy(pixel(at, row, 0), &at->frame[3 * row * PF_SCREEN_WIDTH], 3 * (size_t)at->width);
    if (picture->mode == PF_ILBM_PLAIN && picture->planes == PF_MAX_PLANES)
        add_upper_colours(at);
}

pf_status pf_ilbm_show(const pf_ilbm *picture, pf_path path, uint8_t *rgb, pf_error *error) {
    viewer *at = malloc(sizeof *at);
    pf_chips *chips = pf_chips_create(path);
    bool ready = at && chips;
    if (ready) {
        *at = (viewer){picture, chips, rgb};
        for (at->y = 0; at->y < picture->height; at->y += PF_SCREEN_HEIGHT)
            for (at->x = 0; at->x < picture->width; at->x += PF_SCREEN_WIDTH)
                show_screenful(at);
    }
    free(chips);
    free(at);
    return ready ? PF_OK : PF_FAIL_MEMORY(error);
}
