// The chips' 12-bit colours, 0xRGB, and what becomes of them.
#pragma once

#include "sim/amiga/chips.h"

// One of red (0), green (1) and blue (2), as 0 to 255.
static inline uint8_t pf_colour_byte(uint16_t colour, int component) {
    return (uint8_t)((colour >> (8 - 4 * component) & 15) * 17);
}

// Writes three bytes for each colour.
static inline void pf_colours_to_rgb(const uint16_t *colours, int count, uint8_t *rgb) {
    for (int i = 0; i < count; i++)
        for (int component = 0; component < 3; component++)
            *rgb++ = pf_colour_byte(colours[i], component);
}

// The brightness, 0 to 255, by the weights of Rec. 601.
static inline uint8_t pf_colour_luma(uint16_t colour) {
    return (uint8_t)((77 * pf_colour_byte(colour, 0) + 150 * pf_colour_byte(colour, 1) +
                      29 * pf_colour_byte(colour, 2) + 128) >>
                     8);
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
