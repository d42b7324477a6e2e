// The sky and the hills. Each layer scrolls at a share of the camera's speed that divides the
// world, so all of them meet themselves after a lap.
#include "sim/defender/draw/scene.h"

enum {
    LAYER_PX = 512, // the stars, the moon and the far hills repeat after this
    STARS = 96,
    MOON_RADIUS_PX = 25,
    MOON_SLOWNESS = 16,
    MOON_AT_PX = 232,
    MOON_ROW = 88,
    FAR_SLOWNESS = 4,
    FAR_ROWS = DEF_VALLEY_PX - DEF_HORIZON_ROW,
    TILE_SKY_ROWS = 2 * DEF_PIECE_PX, // a tile has room for the ground to rise twice
    TILE_ROWS = TILE_SKY_ROWS + PF_SCREEN_HEIGHT - DEF_PEAK_PX,
    TILE_GRAINS = 3,
};

static const uint16_t sky_shades[] = {0x113, 0x235, 0x457, 0x78A};
static const uint16_t hill_shades[] = {0x214, 0x311, 0x732, 0xD84};
static const uint16_t gas_shades[] = {0x102, 0x214, 0x326, 0x548};

// Where a point of a layer is on the playfield. Points up to `margin` left of it are negative.
static int layer_column(const pf_defender_scene *scene, int at_px, int slowness, int margin) {
    return scene->left_px + ((at_px + margin - scene->camera_px / slowness) & (LAYER_PX - 1)) -
           margin;
}

static void draw_stars(const pf_defender_scene *scene, int rows) {
    // None is bright enough to be taken for a missile.
    static const uint8_t inks[] = {DEF_LIGHT_ROCK, DEF_BLUE, DEF_ROCK, DEF_LIGHT_ROCK, DEF_PURPLE};
    const bool jumping = scene->view->phase == DEF_HYPERSPACE;
#pragma GCC unroll 96 // which makes each star's place a constant
    for (int star = 0; star < STARS; star++) {
        int x = layer_column(scene, star * LAYER_PX / STARS, 2 << star % 3, 0);
        int y = def_speckle(star, 1) * (PF_SCREEN_HEIGHT - DEF_PANEL_ROWS) / 256;
        if (x >= scene->field->width || y >= rows)
            continue;
        int ink = inks[star % PF_COUNT(inks)];
        if (jumping) {
            int streak = (DEF_HYPERSPACE_STEPS - (int)scene->view->phase_ticks) >> star % 3;
            pf_draw_rect_or(scene->field, x - streak, y, 2 * streak + 1, 1, ink);
        } else if ((scene->view->tick / 8 + (uint32_t)star) % 9) {
            pf_draw_pixel(scene->field, x, y, ink);
        }
    }
}

static int square_root(int value) {
    int root = 0;
    while ((root + 1) * (root + 1) <= value)
        root++;
    return root;
}

// How a crater changes the light at a place: its floor is dark, and its far wall catches the sun.
static int crater_light(int x, int y) {
    static const int craters[][3] = {{-9, -8, 6}, {5, 6, 7}, {-13, 8, 4}, {7, -14, 4}, {-2, 17, 3}};
    for (size_t i = 0; i < PF_COUNT(craters); i++) {
        int dx = x - craters[i][0], dy = y - craters[i][1], radius = craters[i][2];
        if (dx * dx + dy * dy < radius * radius)
            return 14 * (dx + dy) / radius - 8;
    }
    return 0;
}

// A ball, lit from the upper left.
static void paint_moon(pf_bitmap *bitmap, uint64_t key) {
    (void)key;
    const int r = MOON_RADIUS_PX;
    for (int y = -r; y <= r; y++) {
        for (int x = -r; x <= r; x++) {
            int inside = r * r + r - x * x - y * y;
            if (inside < 0)
                continue;
            int light = (26 * square_root(inside) - 34 * x - 20 * y) / r + crater_light(x, y);
            pf_draw_pixel(bitmap, r + x, r + y, 1 + def_dither(light, 4, x, y));
        }
    }
}

// A range of peaks, each lit on its left, with a ragged spine down its middle.
static void paint_far_hills(pf_bitmap *bitmap, uint64_t key) {
    (void)key;
    enum { PEAKS = 14 };
    for (int i = 0; i < PEAKS; i++) {
        const int peak = i < PEAKS / 2 ? 2 * i : 2 * i - PEAKS + 1; // the low ones go in front
        const int top = peak % 2 * 22 + def_speckle(peak, 2) / 12;
        int left = peak * LAYER_PX / PEAKS + def_speckle(peak, 3) / 16, right = left, spine = left;
        for (int y = top; y < FAR_ROWS; y++) {
            for (int x = left; x <= right; x++) {
                bool lit = x <= spine && def_dither(x == left ? 16 : 17 - (y - top) / 3, 2, x, y);
                for (int at = x & (LAYER_PX - 1); at < bitmap->width; at += LAYER_PX)
                    pf_draw_pixel(bitmap, at, y, lit ? DEF_PURPLE : DEF_FAR_HILL);
            }
            left -= def_speckle(peak, y / 2) / 80;
            right += def_speckle(peak + PEAKS, y / 2) / 80;
            spine += def_speckle(peak + 2 * PEAKS, y / 3) / 86 - 1;
        }
    }
}

// Two pieces of ground and the rock below them. The key is their slopes and a grain, in base 3.
static void paint_tile(pf_bitmap *bitmap, uint64_t key) {
    const int slopes[] = {(int)(key % 3) - 1, (int)(key / 3 % 3) - 1}, grain = (int)(key / 9);
    int surface = TILE_SKY_ROWS;
    for (int x = 0; x < DEF_TILE_PX; x++) {
        const int slope = slopes[x / DEF_PIECE_PX];
        for (int y = surface; y < TILE_ROWS; y++) {
            const int depth = y - surface, lump = def_speckle(x / 3 + 8 * grain, (y + x % 3) / 2);
            int light =
                (int)pf_max(20 - depth, 0) + (int)pf_max(12 - depth, 0) * (1 - 2 * slope) / 2;
            light += lump / 24 - 8 + (lump > 246 ? 12 : 0);
            int shade = depth == 0 ? 2 : def_dither(light, 3, x, y);
            pf_draw_pixel(bitmap, x, y, DEF_DARK_ROCK + shade);
        }
        surface += slope;
    }
}

// In deep space, a band of glowing gas takes the place of the far hills.
static void paint_nebula(pf_bitmap *bitmap, uint64_t key) {
    (void)key;
    for (int y = 0; y < FAR_ROWS; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            int gas = 0;
            for (int size = 8; size <= 64; size *= 2)
                gas += def_billow(x, 2 * y, size, LAYER_PX) * size / 120;
            const int bend = def_billow(x, 0, 128, LAYER_PX) / 8 - 16;
            const int light = gas / 3 - 5 * abs(y - FAR_ROWS / 2 - bend) / 3;
            pf_draw_pixel(bitmap, x, y, def_dither(light, 5, x, y));
        }
    }
}

static void draw_distance(const pf_defender_scene *scene, pf_painter *paint, int rows) {
    pf_bitmap *field = scene->field;
    const pf_bitmap *far =
        pf_bitmap_cached(scene->canvas, paint, 0, LAYER_PX + field->width, FAR_ROWS, DEF_PLANES);
    const int far_px = (scene->camera_px / FAR_SLOWNESS - scene->left_px) & (LAYER_PX - 1);
    pf_draw_part(field, far, (pf_box){far_px, 0, field->width, rows}, 0, def_row(DEF_HORIZON_ROW),
                 PF_OPAQUE);
}

// The ground's row at the left end of a piece, counting from the playfield's left edge.
static int ground_row(const pf_defender_scene *scene, int piece) {
    const int first = (scene->camera_px - scene->left_px) / DEF_PIECE_PX;
    return def_player(scene->view)->heights[(first + piece) % DEF_PIECES];
}

static int lowest_ground_row(const pf_defender_scene *scene) {
    int lowest = 0;
    for (int piece = 0; piece <= scene->field->width / DEF_PIECE_PX; piece++)
        lowest = (int)pf_max(lowest, ground_row(scene, piece));
    return lowest;
}

// Only a tile's slopes are cookie-cut. The rock below them is a plain copy, which is far quicker.
static void draw_tile(const pf_defender_scene *scene, int x) {
    const int piece = x / DEF_PIECE_PX, start = ground_row(scene, piece);
    const int middle = ground_row(scene, piece + 1), end = ground_row(scene, piece + 2);
    const int grain =
        def_speckle((scene->camera_px - scene->left_px + x) % DEF_WORLD_PX, 4) % TILE_GRAINS;
    const int key = 1 + pf_sign(middle - start) + 3 * (1 + pf_sign(end - middle)) + 9 * grain;
    const pf_bitmap *tile = pf_bitmap_cached(scene->canvas, paint_tile, (uint64_t)key, DEF_TILE_PX,
                                             TILE_ROWS, DEF_PLANES);
    const int top = start - TILE_SKY_ROWS;
    const int peak = (int)pf_min(start, pf_min(middle, end));
    const int solid = (int)pf_max(start, pf_max(middle, end));
    pf_draw_part(scene->field, tile, (pf_box){0, peak - top, DEF_TILE_PX, solid - peak}, x,
                 def_row(peak), 0);
    pf_draw_part(scene->field, tile, (pf_box){0, solid - top, DEF_TILE_PX, TILE_ROWS}, x,
                 def_row(solid), PF_OPAQUE);
}

// A smart bomb whitens the sky, and the planet's end reddens it. Both fade.
static uint16_t flashed(const pf_defender_view *view, uint16_t colour) {
    colour = pf_colour_mix(colour, 0xA20, view->planet_flash, DEF_PLANET_FLASH_STEPS);
    return pf_colour_mix(colour, 0xCCF, view->bomb_flash, DEF_BOMB_FLASH_STEPS);
}

// Each wave of four has a dusk of its own.
static void colour_sky(const pf_defender_scene *scene, bool planet) {
    static const uint16_t dusks[] = {0x044, 0x705, 0x038, 0x820};
    pf_canvas *canvas = scene->canvas;
    const pf_defender_view *view = scene->view;
    const uint16_t dusk = planet ? dusks[def_player(view)->wave % PF_COUNT(dusks)] : 0x000;
    const int glow_row = DEF_HORIZON_ROW - 40;
    pf_copper_palette(canvas, DEF_PANEL_ROWS, 1, sky_shades, PF_COUNT(sky_shades));
    pf_copper_colour(canvas, DEF_PANEL_ROWS, DEF_SKY, flashed(view, 0x000));
    pf_copper_gradient(canvas, glow_row, 90, DEF_SKY, flashed(view, 0x000), flashed(view, dusk));
    for (int i = 0; i < (int)PF_COUNT(hill_shades); i++)
        pf_copper_colour(canvas, DEF_HORIZON_ROW, 1 + i,
                         planet ? hill_shades[i] : flashed(view, gas_shades[i]));
}

static void draw_moon(const pf_defender_scene *scene) {
    const int side = 2 * MOON_RADIUS_PX + 1;
    pf_draw_bitmap(
        scene->field, pf_bitmap_cached(scene->canvas, paint_moon, 0, side, side, DEF_PLANES),
        layer_column(scene, MOON_AT_PX, MOON_SLOWNESS, side), def_row(MOON_ROW), PF_CENTRED);
}

void pf_defender_draw_backdrop(const pf_defender_scene *scene) {
    const bool planet = def_player(scene->view)->bodies_alive;
    colour_sky(scene, planet);
    if (planet)
        draw_distance(scene, paint_far_hills, lowest_ground_row(scene) - DEF_HORIZON_ROW);
    else
        draw_distance(scene, paint_nebula, FAR_ROWS);
    draw_stars(scene, def_row(planet ? DEF_HORIZON_ROW : PF_SCREEN_HEIGHT));
    if (def_shows_world(scene->view)) // it would muddle the words of a screen
        draw_moon(scene);
    for (int x = 0; planet && x < scene->field->width; x += DEF_TILE_PX)
        draw_tile(scene, x);
}
