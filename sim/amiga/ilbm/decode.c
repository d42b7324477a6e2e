// Works out each pixel by the format's rules, with no chips involved.
#include "sim/amiga/ilbm/parts.h"

// Eight pixels' bits from up to 8 planes, with the leftmost pixel in the lowest byte.
static uint64_t gather(const pf_ilbm *picture, int x, int y, int first_plane) {
    int planes = (int)pf_min(picture->planes, PF_ILBM_BYTE_PLANES);
    uint64_t pixels = 0;
    for (int plane = 0; plane < planes; plane++) {
        uint64_t bits = pf_ilbm_row(picture, y, first_plane + plane)[x / 8];
        pixels |= (bits * 0x8040201008040201 >> 7 & 0x0101010101010101) << plane;
    }
    return pixels;
}

// Of the bits 0, 2 and 4.
static unsigned playfield(unsigned value) {
    return (value & 1) | (value >> 1 & 2) | (value >> 2 & 4);
}

static unsigned dual_index(unsigned value, bool second_in_front) {
    unsigned first = playfield(value), second = playfield(value >> 1);
    return second && (second_in_front || !first) ? 8 + second : first;
}

// Replaces some bits of the held colour's blue (1), red (2) or green (3).
static uint32_t modify(uint32_t held, unsigned component, unsigned mask, unsigned bits) {
    static const int shifts[] = {0, 0, 16, 8};
    return (held & ~(mask << shifts[component])) | bits << shifts[component];
}

static uint32_t colour_of(const pf_ilbm *picture, const uint32_t *palette, unsigned value,
                          uint32_t held) {
    switch (picture->mode) {
    case PF_ILBM_HALF_BRITE:
        return value < 32 ? palette[value] : (palette[value - 32] >> 1 & 0x070707) * 0x11;
    case PF_ILBM_HAM:
        return value < 16 ? palette[value] : modify(held, value >> 4, 0xFF, (value & 15) * 0x11);
    case PF_ILBM_HAM8: // as on the A1200, a component's lowest two bits are held
        return value < 64 ? palette[value] : modify(held, value >> 6, 0xFC, (value & 63) << 2);
    case PF_ILBM_DUAL:
        return palette[dual_index(value, picture->second_in_front)];
    default:
        return palette[value];
    }
}

static void decode_indexed_row(const pf_ilbm *picture, int y, uint8_t *rgb) {
    const uint32_t *palette = pf_ilbm_palette(picture, y);
    uint32_t colour = palette[0];
    uint64_t pixels = 0;
    for (int x = 0; x < picture->width; x++) {
        pixels = x % 8 ? pixels >> 8 : gather(picture, x, y, 0);
        colour = colour_of(picture, palette, pixels & 0xFF, colour);
        for (int shift = 16; shift >= 0; shift -= 8)
            *rgb++ = (uint8_t)(colour >> shift);
    }
}

static void decode_rgb_row(const pf_ilbm *picture, int y, uint8_t *rgb) {
    for (int component = 0; component < 3; component++) {
        uint64_t pixels = 0;
        for (int x = 0; x < picture->width; x++) {
            pixels = x % 8 ? pixels >> 8 : gather(picture, x, y, PF_ILBM_BYTE_PLANES * component);
            rgb[3 * x + component] = (uint8_t)pixels;
        }
    }
}

void pf_ilbm_decode(const pf_ilbm *picture, uint8_t *rgb) {
    for (int y = 0; y < picture->height; y++, rgb += 3 * picture->width)
        (picture->mode == PF_ILBM_RGB ? decode_rgb_row : decode_indexed_row)(picture, y, rgb);
}
