// Shows a picture of any size, by loading each screenful of it into chip RAM in turn, with a Copper
// list that sets the screen up and changes its colours between lines.
#include "sim/amiga/ilbm/screen.h"

#include <stdlib.h>

#include "sim/amiga/frame.h"

enum {
    LIST_AT = 0x1000,
    BITMAP_AT = 0x10000,
    LEAD_BYTES = 2, // a word that is fetched to the left of the window
    ROW_BYTES = LEAD_BYTES + PF_SCREEN_WIDTH / 8,
    LINE_BYTES = PF_MAX_PLANES * ROW_BYTES,
    WINDOW_CLOSED_AT = 0xE0,
    MOVES_BETWEEN_LINES = 16,
};

typedef struct {
    const pf_ilbm *picture;
    pf_chips *chips;
    uint8_t *rgb;
    int x, y, width, height; // the screenful
    uint32_t list_end;
    uint8_t frame[PF_RGB_BYTES];
} viewer;

static bool changes_before(const pf_ilbm *picture, int y, int index) {
    return y > 0 && pf_ilbm_palette(picture, y)[index] != pf_ilbm_palette(picture, y - 1)[index];
}

int pf_ilbm_copper_moves(const pf_ilbm *picture, int y) {
    int moves = 0;
    for (int index = 0; index < picture->colours; index++)
        moves += changes_before(picture, y, index);
    return moves;
}

int pf_ilbm_copper_budget(const pf_ilbm *picture) {
    return MOVES_BETWEEN_LINES - (picture->planes > 5 ? 2 : 0); // the planes take the rest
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
            memcpy(line + plane * ROW_BYTES + LEAD_BYTES,
                   pf_ilbm_row(at->picture, at->y + row, plane) + at->x / 8, (at->width + 7) / 8);
        if (at->picture->mode == PF_ILBM_HAM && at->x > 0)
            lead_in(line, pixel(at, row, -1));
    }
}

static void add(viewer *at, unsigned first, unsigned second) {
    pf_chips_poke(at->chips, at->list_end, (uint16_t)first);
    pf_chips_poke(at->chips, at->list_end + 2, (uint16_t)second);
    at->list_end += 4;
}

static void add_screen(viewer *at) {
    const pf_ilbm *picture = at->picture;
    int planes = picture->mode == PF_ILBM_HAM ? PF_MAX_PLANES : picture->planes;
    add(at, PF_DIWSTRT, PF_STANDARD_DIWSTRT - 8 * LEAD_BYTES); // HAM holds only inside the window
    add(at, PF_DIWSTOP, PF_STANDARD_DIWSTOP);
    add(at, PF_DDFSTRT, PF_SCROLLING_DDFSTRT);
    add(at, PF_DDFSTOP, PF_STANDARD_DDFSTOP);
    add(at, PF_BPL1MOD, LINE_BYTES - ROW_BYTES);
    add(at, PF_BPL2MOD, LINE_BYTES - ROW_BYTES);
    add(at, PF_BPLCON0,
        planes << PF_BPL_COUNT_SHIFT | (picture->mode == PF_ILBM_HAM ? PF_BPL_HAM : 0) |
            (picture->mode == PF_ILBM_DUAL ? PF_BPL_DUAL : 0));
    add(at, PF_BPLCON2, picture->second_in_front ? PF_BPL_PF2PRI : 0);
    for (int plane = 0; plane < planes; plane++) {
        uint32_t address = BITMAP_AT + plane * ROW_BYTES;
        add(at, PF_BPL1PT + 4 * plane, address >> 16);
        add(at, PF_BPL1PT + 4 * plane + 2, address);
    }
}

// All of the first row's, and of each later row's those that change.
static void add_colours(viewer *at, int row) {
    const uint32_t *palette = pf_ilbm_palette(at->picture, at->y + row);
    for (int index = 0; index < at->picture->colours; index++)
        if (row == 0 || changes_before(at->picture, at->y + row, index))
            add(at, PF_COLOR00 + 2 * index,
                (palette[index] >> 8 & 0xF00) | (palette[index] >> 4 & 0xFF));
}

static void write_copper_list(viewer *at) {
    at->list_end = LIST_AT;
    add_screen(at);
    add_colours(at, 0);
    for (int row = 1; at->picture->changes && row < at->height; row++) {
        add(at, (PF_SCREEN_FIRST_LINE + row - 1) << 8 | WINDOW_CLOSED_AT | 1, 0xFFFE);
        add_colours(at, row);
    }
    add(at, 0xFFFF, 0xFFFE);
}

static void show_screenful(viewer *at) {
    at->width = (int)pf_min(at->picture->width - at->x, PF_SCREEN_WIDTH);
    at->height = (int)pf_min(at->picture->height - at->y, PF_SCREEN_HEIGHT);
    load_planes(at);
    write_copper_list(at);
    pf_chips_write_pointer(at->chips, PF_COP1LC, LIST_AT);
    pf_chips_write(at->chips, PF_DMACON,
                   PF_DMA_SET | PF_DMA_MASTER | PF_DMA_PLANES | PF_DMA_COPPER);
    pf_frame_rgb(at->chips, at->frame);
    for (int row = 0; row < at->height; row++)
        memcpy(pixel(at, row, 0), &at->frame[3 * row * PF_SCREEN_WIDTH], 3 * (size_t)at->width);
}

pf_status pf_ilbm_run_chips(const pf_ilbm *picture, pf_path path, uint8_t *rgb, pf_error *error) {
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
