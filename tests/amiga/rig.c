// The rig's planes lie one after another, 40 bytes to a row.
#include "tests/amiga/rig.h"

#include "sim/amiga/frame.h"

enum { SPRITES_AT = 0x2000, SPRITE_LIST_BYTES = 0x100 };

static pf_chips before, after;
static uint8_t frame[PF_RGB_BYTES];
pf_chips *rig = &before;

void rig_start(uint16_t bplcon0) {
    memset(rig, 0, sizeof *rig);
    rig->path = pf_chips_best_path();
    rig_write(WORDS(PF_DIWSTRT, PF_STANDARD_DIWSTRT, PF_DIWSTOP, PF_STANDARD_DIWSTOP, PF_DDFSTRT,
                    PF_STANDARD_DDFSTRT, PF_DDFSTOP, PF_STANDARD_DDFSTOP, PF_BPLCON0, bplcon0,
                    PF_BPLCON2, 0x24, PF_DMACON, PF_DMA_SET | PF_DMA_ALL));
    rig_load(RIG_LIST_AT, WORDS(0xFFFF, 0xFFFE));
    pf_chips_write_pointer(rig, PF_COP1LC, RIG_LIST_AT);
    for (unsigned plane = 0; plane < PF_MAX_PLANES; plane++)
        pf_chips_write_pointer(rig, PF_BPL1PT + 4 * plane, RIG_PLANES_AT + plane * RIG_PLANE_BYTES);
    for (unsigned index = 0; index < PF_COLOUR_REGISTERS; index++)
        pf_chips_write(rig, PF_COLOR00 + 2 * index, (uint16_t)index);
}

void rig_write(const uint16_t *pairs, size_t count) {
    for (size_t i = 0; i + 1 < count; i += 2)
        pf_chips_write(rig, pairs[i], pairs[i + 1]);
}

void rig_load(uint32_t address, const uint16_t *words, size_t count) {
    for (uint32_t i = 0; i < count; i++)
        pf_chips_poke(rig, address + 2 * i, words[i]);
}

void rig_plot(int x, int y, unsigned value) {
    for (int plane = 0; plane < PF_MAX_PLANES; plane++)
        rig->ram[RIG_PLANES_AT + plane * RIG_PLANE_BYTES + 40 * y + x / 8] |= (value >> plane & 1)
                                                                              << (7 - x % 8);
}

void rig_sprite(int channel, int x, int y, uint16_t data, uint16_t datb, bool attach) {
    uint32_t address = SPRITES_AT + channel * SPRITE_LIST_BYTES;
    int line = 0x2C + y, start = 0x80 + x;
    rig_load(address, WORDS(line << 8 | start >> 1, (line + 1) << 8 | attach << 7 | (start & 1),
                            data, datb, 0, 0));
    pf_chips_write_pointer(rig, PF_SPR0PT + 4 * channel, address);
}

void rig_frame(void) {
    static uint8_t tuned[PF_RGB_BYTES];
    for (pf_path path = PF_PATH_PLAIN; path <= pf_chips_best_path(); path++) {
        after = before;
        after.path = path;
        pf_frame_rgb(&after, path == PF_PATH_PLAIN ? frame : tuned);
        assert_that(path == PF_PATH_PLAIN || memcmp(frame, tuned, sizeof frame) == 0,
                    "path %d differs from the plain one", path);
    }
}

unsigned rig_colour_in(const uint8_t *rgb, int x, int y) {
    unsigned colour = 0;
    for (int component = 0; component < 3; component++) {
        unsigned byte = rgb[3 * (y * PF_SCREEN_WIDTH + x) + component];
        assert_int_equal(byte % 17, 0);
        colour = colour << 4 | byte / 17;
    }
    return colour;
}

unsigned rig_colour(int x, int y) {
    return rig_colour_in(frame, x, y);
}

pf_chips *rig_after(void) {
    return &after;
}
