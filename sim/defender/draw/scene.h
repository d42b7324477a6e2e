// What the files that draw Defender share: the screen's layout, its colours and its art.
//
// A panel of four planes stands above a playfield of four more, which scrolls by its last few
// pixels. The ship is a hardware sprite, and all else is blitted.
#pragma once

#include "sim/amiga/kit.h"
#include "sim/defender/observe.h"
#include "sim/defender/rules.h"

enum {
    DEF_PLANES = 4,
    DEF_PANEL_ROWS = 42,
    DEF_HORIZON_ROW = 132, // no hill, near or far, reaches above it
    DEF_TILE_PX = 16,
};

// Colours 1 to 4 are steel in the panel, dim blues in the sky, and hills below the horizon. They
// and green are numbered so that a white missile, ORed onto any of them, stays bright.
enum {
    DEF_SKY,
    DEF_FAR_HILL,
    DEF_DARK_ROCK,
    DEF_ROCK,
    DEF_LIGHT_ROCK,
    DEF_DARK_GREEN,
    DEF_GREEN,
    DEF_PURPLE,
    DEF_RED,
    DEF_WHITE,
    DEF_ORANGE,
    DEF_YELLOW,
    DEF_BLUE,
    DEF_MAGENTA,
    DEF_CYCLING,
    DEF_CYAN,
    DEF_COLOURS,
};

// A frame in the making.
typedef struct {
    const pf_defender_view *view;
    pf_canvas *canvas;
    pf_bitmap *field;
    int camera_px; // the world's pixel at the left edge of the screen
    int left_px;   // where that edge is in `field`
} pf_defender_scene;

// The row of the playfield's bitmap that shows on a row of the screen.
static inline int def_row(int y_px) {
    return y_px - DEF_PANEL_ROWS;
}

// The column of the playfield's bitmap that shows a pixel of the world.
static inline int def_column(const pf_defender_scene *scene, int x_px) {
    int32_t from_edge = def_offset(scene->camera_px * DEF_PIXEL, x_px * DEF_PIXEL);
    return scene->left_px + from_edge / DEF_PIXEL;
}

// A number in 0..255 that looks random, for stars, rock and fire. The game's luck is not touched.
static inline int def_speckle(int a, int b) {
    uint32_t mixed = (uint32_t)a * 0x9E3779B1U + (uint32_t)b * 0x85EBCA77U;
    return (int)((mixed ^ mixed >> 15) * 0x2C1B3C6DU >> 24);
}

// Smooth noise in 0..255, in lumps of this size, that repeats across after `period`.
static inline int def_billow(int x, int y, int size, int period) {
    int sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int right = corner % 2, down = corner / 2;
        sum += def_speckle((x / size + right) % (period / size), y / size + down + size) *
               (right ? x % size : size - x % size) * (down ? y % size : size - y % size);
    }
    return sum / (size * size);
}

// Chooses between two neighbouring shades by an ordered dither. `level` is 16 for each shade.
static inline int def_dither(int level, int shades, int x, int y) {
    static const uint8_t order[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return (int)pf_clamp((level + order[y & 3][x & 3]) / 16, 0, shades - 1);
}

// art.c

// Two frames of every kind of thing but the ship.
extern const pf_art *const pf_defender_frames[DEF_SHIP];
// The colours that stand for each kind, on the scanner and in its sparks.
extern const uint8_t pf_defender_inks[DEF_KINDS][2];
// Sprites that face right, and their colours from register 16.
extern const pf_art pf_defender_ship_art, pf_defender_flames[2];
extern const uint16_t pf_defender_sprite_colours[DEF_COLOURS];
// For the panel.
extern const pf_art pf_defender_ship_icon, pf_defender_bomb_icon, pf_defender_body_icon;

// Draws the stars, the moon and both ranges of hills, and colours the sky.
void pf_defender_draw_backdrop(const pf_defender_scene *scene);

// Draws the explosions, arrivals and points, and the ship's sparks when it is not whole.
void pf_defender_draw_effects(const pf_defender_scene *scene);

// Draws the scores, the stocks and the scanner.
void pf_defender_draw_panel(const pf_defender_scene *scene);

// Draws the words of the present phase: a whole screen, or a banner over the play.
void pf_defender_draw_words(const pf_defender_scene *scene);
