// Shows a picture of any size, by loading each screenful of it into chip RAM in turn. Each field
// has a Copper list, which points at its planes and sets its colours, line by line.
#include <stdlib.h>

#include "sim/amiga/ilbm/screen.h"

enum {
    LISTS_AT = 0x1000,
    LIST_BYTES = 0x7000,
    BITMAP_AT = LISTS_AT + 2 * LIST_BYTES,
    FRAME_BYTES = 3 * 2 * PF_OVERSCAN_WIDTH * 2 * PF_OVERSCAN_HEIGHT,
    HAM_LEAD = 8,
    EXACTLY = 0xFFFE, // the second word of a WAIT
};

typedef struct {
    const pf_ilbm *picture;
    pf_ilbm_screen screen;
    pf_chips *chips;
    uint8_t *frame, *rgb;
    int x, y, width, height; // the screenful
    int lead;                // the screen's pixels to the left of it
    uint32_t list_end;
} viewer;

static uint8_t *pixel(const viewer *at, int row, int column) {
    return at->rgb + 3 * ((size_t)(at->y + row) * at->picture->width + at->x + column);
}

// The bitmap is interleaved.
static uint32_t address_of(const viewer *at, int row, int plane) {
    return BITMAP_AT + (row * at->screen.planes + plane) * at->screen.fetched_bytes;
}

// Makes the last three pixels of a HAM line's lead restore the colour that the last screenful held.
static void lead_in(const viewer *at, int row) {
    static const int modifies[] = {0x20, 0x30, 0x10};
    const uint8_t *held = pixel(at, row, -1);
    for (int component = 0; component < 3; component++)
        for (int plane = 0; plane < at->screen.planes; plane++)
            at->chips->ram[address_of(at, row, plane)] |=
                ((modifies[component] | held[component] >> 4) >> plane & 1) << component;
}

static void load_planes(const viewer *at) {
    uint8_t *ram = at->chips->ram;
    memset(ram + BITMAP_AT, 0, address_of(at, at->height, 0) - BITMAP_AT);
    for (int row = 0; row < at->height; row++) {
        for (int plane = 0; plane < at->picture->planes; plane++)
            memcpy(ram + address_of(at, row, plane) + at->lead / 8,
                   pf_ilbm_row(at->picture, at->y + row, plane) + at->x / 8, (at->width + 7) / 8);
        if (at->lead)
            lead_in(at, row);
    }
}

static void add(viewer *at, unsigned first, unsigned second) {
    pf_chips_poke(at->chips, at->list_end, (uint16_t)first);
    pf_chips_poke(at->chips, at->list_end + 2, (uint16_t)second);
    at->list_end += 4;
}

static void add_pointer(viewer *at, unsigned offset, uint32_t address) {
    add(at, offset, address >> 16);
    add(at, offset + 2, address);
}

// All of them for a field's first line, and then those that change.
static void add_colours(viewer *at, int row) {
    const uint32_t *palette = pf_ilbm_palette(at->picture, at->y + row);
    for (int index = 0; index < at->picture->colours; index++)
        if (row < at->screen.fields || pf_ilbm_colour_changes(at->picture, at->y + row, index))
            add(at, PF_COLOR00 + 2 * index,
                (palette[index] >> 8 & 0xF00) | (palette[index] >> 4 & 0xFF));
}

// Even a line with no changes has its WAIT, so the list passes from line 255 to 256 in step.
static void write_copper_list(viewer *at, int field) {
    int fields = at->screen.fields, line = PF_SCREEN_FIRST_LINE;
    at->list_end = LISTS_AT + field * LIST_BYTES;
    add_pointer(at, PF_COP1LC, LISTS_AT + (field + 1) % fields * LIST_BYTES);
    for (int plane = 0; plane < at->screen.planes; plane++)
        add_pointer(at, PF_BPL1PT + 4 * plane, address_of(at, field, plane));
    if (field < at->height)
        add_colours(at, field);
    for (int row = field + fields; at->picture->changes && row < at->height; row += fields) {
        add(at, line++ << 8 | PF_ILBM_CHANGES_AT | 1, EXACTLY);
        add_colours(at, row);
    }
    add(at, 0xFFFF, EXACTLY); // which never comes
}

static void open_screen(const viewer *at) {
    const pf_ilbm_screen *screen = &at->screen;
    int modulo = (screen->fields * screen->planes - 1) * screen->fetched_bytes;
    const uint16_t writes[][2] = {
        {PF_DIWSTRT, screen->diwstrt},
        {PF_DIWSTOP, screen->diwstop},
        {PF_DDFSTRT, screen->ddfstrt},
        {PF_DDFSTOP, screen->ddfstop},
        {PF_BPL1MOD, modulo},
        {PF_BPL2MOD, modulo},
        {PF_BPLCON0, screen->bplcon0},
        {PF_BPLCON1, screen->bplcon1},
        {PF_BPLCON2, at->picture->second_in_front ? PF_BPL_PF2PRI : 0},
        {PF_DMACON, PF_DMA_SET | PF_DMA_MASTER | PF_DMA_PLANES | PF_DMA_COPPER},
    };
    pf_chips_write_pointer(at->chips, PF_COP1LC, LISTS_AT);
    for (size_t i = 0; i < PF_COUNT(writes); i++)
        pf_chips_write(at->chips, writes[i][0], writes[i][1]);
}

static void show_screenful(viewer *at) {
    pf_frame_format format = at->screen.format;
    load_planes(at);
    for (int field = 0; field < at->screen.fields; field++)
        write_copper_list(at, field);
    if (format.overscan || format.hires || format.interlaced)
        pf_frame_draw(at->chips, format, at->frame, NULL);
    else
        pf_frame_rgb(at->chips, at->frame);
    for (int row = 0; row < at->height; row++)
        memcpy(pixel(at, row, 0), &at->frame[3 * (row * pf_frame_width(format) + at->lead)],
               3 * (size_t)at->width);
}

static void show_every_screenful(viewer *at) {
    const pf_ilbm *picture = at->picture;
    open_screen(at);
    for (at->y = 0; at->y < picture->height; at->y += at->height) {
        at->height = (int)pf_min(picture->height - at->y, pf_frame_height(at->screen.format));
        for (at->x = 0; at->x < picture->width; at->x += at->width) {
            at->lead = picture->mode == PF_ILBM_HAM && at->x > 0 ? HAM_LEAD : 0;
            at->width =
                (int)pf_min(picture->width - at->x, pf_frame_width(at->screen.format) - at->lead);
            show_screenful(at);
        }
    }
}

pf_status pf_ilbm_view(const pf_ilbm *picture, pf_path path, uint8_t *rgb, pf_error *error) {
    viewer at = {picture, pf_ilbm_screen_for(picture), pf_chips_create(path), malloc(FRAME_BYTES),
                 rgb};
    bool ready = at.chips && at.frame;
    if (ready)
        show_every_screenful(&at);
    free(at.chips);
    free(at.frame);
    return ready ? PF_OK : PF_FAIL_MEMORY(error);
}
