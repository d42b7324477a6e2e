// The chips' 12-bit colours, 0xRGB, and what becomes of them.
#pragma once

#include "sim/amiga/chips.h"

// One of red (0), green (1) and blue (2), as 0 to 255.
static inline uint8_t pf_colour_byte(uint16_t colour, int component) {
    return (uint8_t)((colour >> (8 - 4 * component) & 15) * 17);
}

// The brightness of red, green and blue bytes, by the weights of Rec. 601.
static inline uint8_t pf_colour_luma(unsigned red, unsigned green, unsigned blue) {
    return (uint8_t)((77 * red + 150 * green + 29 * blue + 128) >> 8);
}

// The extra half-brite twin of a colour.
static inline uint16_t pf_colour_half(uint16_t colour) {
    return colour >> 1 & 0x777;
}

// The colour of a hold-and-modify pixel, given the one to its left.
static inline uint16_t pf_colour_modify(const uint16_t *palette, uint16_t held, unsigned value) {
    static const int shifts[] = {0, 0, 8, 4};
    int shift = shifts[value >> 4];
    return value < 16 ? palette[value] : (held & ~(15U << shift)) | (value & 15) << shift;
}
