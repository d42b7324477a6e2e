// The colours, and the shading that the painted art shares.
#include "sim/uridium/draw/inks.h"

#include "sim/uridium/state.h"

enum { SHADOW = 0x112, SEVEN = 7 };

// Black, three shades of metal, white, red and orange.
static const uint8_t TO_SEVEN[UR_INKS] = {
    [UR_BLACK] = 1,       [UR_METAL_DEEP] = 1,  [UR_METAL_DARK] = 2,   [UR_METAL_DULL] = 3,
    [UR_METAL] = 3,       [UR_METAL_LIGHT] = 4, [UR_METAL_BRIGHT] = 5, [UR_WHITE] = 5,
    [UR_DARK_RED] = 6,    [UR_RED] = 6,         [UR_ORANGE] = 7,       [UR_YELLOW] = 7,
    [UR_STEEL_DARK] = 2,  [UR_STEEL] = 4,       [UR_STEEL_LIGHT] = 5,  [UR_DARK_BLUE] = 1,
    [UR_BLUE] = 2,        [UR_CYAN] = 7,        [UR_DARK_GREEN] = 6,   [UR_GREEN] = 7,
    [UR_LIGHT_GREEN] = 5, [UR_DARK_VIOLET] = 1, [UR_VIOLET] = 6,       [UR_LIGHT_VIOLET] = 7,
};

// Each dreadnought's dark, middle and light metal.
static const uint16_t METALS[UR_FLEET_SIZE * UR_MAX_FLEETS][3] = {
    {0x446, 0x779, 0xAAC}, {0x344, 0x677, 0x9AA}, {0x532, 0x964, 0xD97}, {0x555, 0x888, 0xBBB},
    {0x433, 0x766, 0xA99}, {0x541, 0x983, 0xDC6}, {0x456, 0x78A, 0xBCD}, {0x343, 0x676, 0x9B9},
    {0x246, 0x479, 0x8BD}, {0x435, 0x759, 0xB9D}, {0x244, 0x487, 0x8CB}, {0x542, 0x875, 0xBB8},
    {0x534, 0x867, 0xC9A}, {0x442, 0x774, 0xAB7}, {0x225, 0x559, 0x99D}, {0x333, 0x667, 0xAAB},
};

// From UR_WHITE on.
static const uint16_t FIXED_INKS[UR_INKS - UR_WHITE] = {
    0xFFF, 0x800,  0xD20, 0xF80, 0xFE4, 0x556,  0x9AB, 0xDDE, 0x000, SHADOW, 0x027, 0x26D,
    0x6DF, SHADOW, 0x052, 0x2A3, 0xAF7, SHADOW, 0x416, 0x93B, 0xE9F, SHADOW, 0x000, 0x000,
};

uint16_t pf_uridium_fixed_ink(int ink) {
    return FIXED_INKS[ink - UR_WHITE];
}

int pf_uridium_colour(const pf_bitmap *bitmap, int ink) {
    return bitmap->planes == UR_DUAL_PLANES ? TO_SEVEN[ink] : ink;
}

void pf_uridium_plot(pf_bitmap *bitmap, int x, int y, int ink) {
    pf_draw_pixel(bitmap, x, y, pf_uridium_colour(bitmap, ink));
}

void pf_uridium_stamp(pf_bitmap *bitmap, const pf_art *art, int x, int y, unsigned style) {
    pf_draw_art_mapped(bitmap, art, x, y, style,
                       bitmap->planes == UR_DUAL_PLANES ? TO_SEVEN : NULL);
}

void pf_uridium_load_inks(pf_canvas *canvas, int y, int planes, int level, int glare) {
    uint16_t dark = pf_colour_mix(METALS[level - 1][0], 0xFA4, glare, 16);
    uint16_t middle = pf_colour_mix(METALS[level - 1][1], 0xFE8, glare, 16);
    uint16_t light = pf_colour_mix(METALS[level - 1][2], 0xFFF, glare, 16);
    if (planes == UR_DUAL_PLANES) {
        pf_copper_palette(canvas, y, 1,
                          (uint16_t[]){0x000, dark, middle, light, 0xFFF, 0xC10, 0xF92}, SEVEN);
        pf_sprite_colours(canvas, SHADOW, SHADOW, SHADOW);
        return;
    }
    const uint16_t metal[SEVEN] = {
        0x000, pf_colour_mix(0x000, dark, 1, 2), dark, pf_colour_mix(dark, middle, 2, 3), middle,
        light, pf_colour_mix(light, 0xFFF, 1, 2)};
    pf_copper_palette(canvas, y, 1, metal, SEVEN);
    pf_palette_set(canvas, UR_WHITE, FIXED_INKS, PF_COUNT(FIXED_INKS));
}

int pf_uridium_dither(const uint8_t *ramp, int count, int brightness, int x, int y) {
    static const uint8_t BAYER[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    int sixteenths = pf_clamp(brightness, 0, UR_BRIGHTEST) * (count - 1) * 16 / UR_BRIGHTEST;
    return ramp[(sixteenths + BAYER[y & 3][x & 3]) / 16];
}

static int square_root(int value) {
    int root = 0;
    for (int bit = 1 << 8; bit; bit >>= 1)
        if ((root + bit) * (root + bit) <= value)
            root += bit;
    return root;
}

int pf_uridium_shade(int half_dx, int half_dy, int radius_x, int radius_y) {
    int x = half_dx * 128 / radius_x;
    int y = half_dy * 128 / radius_y;
    int rest = 256 * 256 - x * x - y * y;
    if (rest < 0)
        return -1;
    int lit = pf_max((square_root(rest) * 11 - x * 7 - y * 9) / 16, 0);
    return pf_min(lit * (lit + 256) / 512, UR_BRIGHTEST);
}

void pf_uridium_paint_ball(pf_bitmap *bitmap, int x, int y, int radius, const uint8_t *ramp,
                           int count) {
    for (int dy = -radius; dy < radius; dy++) {
        for (int dx = -radius; dx < radius; dx++) {
            int shade = pf_uridium_shade(2 * dx + 1, 2 * dy + 1, radius - 1, radius - 1);
            if (shade >= 0)
                pf_uridium_plot(bitmap, x + dx, y + dy,
                                pf_uridium_dither(ramp, count, shade, dx, dy));
            else if (pf_uridium_shade(2 * dx + 1, 2 * dy + 1, radius, radius) >= 0)
                pf_uridium_plot(bitmap, x + dx, y + dy, UR_BLACK);
        }
    }
}

int pf_uridium_grain(int x, int y) {
    uint32_t mixed = (uint32_t)x * 0x9E3779B1U + (uint32_t)y * 0x85EBCA77U + 0x165667B1U;
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6DU;
    return (int)((mixed ^ mixed >> 13) * 0x297A2D39U >> 24);
}

int pf_uridium_noise(int x, int y, int size, int period) {
    int column = x % period / size;
    int next = (column + 1) % (period / size);
    int row = y / size + size; // each size has a pattern of its own
    int right = x % size;
    int down = y % size;
    int upper =
        pf_uridium_grain(column, row) * (size - right) + pf_uridium_grain(next, row) * right;
    int lower = pf_uridium_grain(column, row + 1) * (size - right) +
                pf_uridium_grain(next, row + 1) * right;
    return (upper * (size - down) + lower * down) / (size * size);
}
