// What lies behind the dreadnought, or passes over it: the second playfield, and the stars.
#include <stdlib.h>

#include "sim/uridium/draw/chamber.h"
#include "sim/uridium/draw/stage.h"

enum { PERIOD = PF_SCREEN_WIDTH, STARS = 48, PLATE = 40, GIRDER_SPACING = 160 };

typedef enum { PLANET, LOWER_DECK, GIRDERS } scenery;

// What each fleet flies over, and its three colours.
static const struct {
    scenery kind;
    uint16_t colours[3];
} SKIES[UR_MAX_FLEETS] = {
    {PLANET, {0x013, 0x146, 0x58A}},
    {LOWER_DECK, {0x011, 0x132, 0x354}},
    {PLANET, {0x200, 0x521, 0x953}},
    {LOWER_DECK, {0x102, 0x214, 0x437}},
};

// Cloud, lit from the top left.
static int planet_pixel(int x, int y) {
    static const uint8_t RAMP[] = {0, 1, 1, 2, 3};
    int heights[2];
    for (int i = 0; i < 2; i++) {
        int u = x + 2 * i;
        int v = 3 * (y + 2 * i) / 2;
        heights[i] = 4 * pf_uridium_noise(u, v, 80, PERIOD) +
                     3 * pf_uridium_noise(u, v, 32, PERIOD) +
                     2 * pf_uridium_noise(u, v, 16, PERIOD) + pf_uridium_noise(u, v, 5, PERIOD);
    }
    int brightness = (heights[0] - 760) / 5 + (heights[1] - heights[0]) / 3;
    return pf_uridium_dither(RAMP, sizeof RAMP, brightness, x, y);
}

// Raised plates, vents and pits.
static int lower_deck_pixel(int x, int y) {
    int row = y / (PLATE / 2);
    int along = (x + row % 2 * PLATE / 2) % PERIOD;
    int u = along % PLATE;
    int v = y % (PLATE / 2);
    int design = pf_uridium_grain(along / PLATE, row) % 5;
    bool inner = u > 5 && u < PLATE - 6 && v > 4 && v < PLATE / 2 - 5;
    if (u == PLATE - 1 || v == PLATE / 2 - 1)
        return 0;
    if (design == 0)
        return v % 6 < 3 ? 3 - v % 6 : 0;
    if (u == 0 || v == 0)
        return 3;
    if (u == PLATE - 2 || v == PLATE / 2 - 2)
        return 1;
    if (inner && design == 1)
        return u % 4;
    return inner && design == 2 ? (x + y) % 2 : 2;
}

// Open trusses, which hide little of the play.
static int girder_pixel(int x, int y) {
    enum { WIDTH = 18 };
    int u = x % GIRDER_SPACING;
    int brace = abs(y % (2 * WIDTH) - WIDTH) - u;
    if (u > WIDTH + 2)
        return 0;
    if (u < 3 || u >= WIDTH)
        return 3 - u % WIDTH;
    return abs(brace) <= 1 ? 2 + brace : 0;
}

static void paint_scenery(pf_bitmap *bitmap, uint64_t kind) {
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < PERIOD; x++) {
            int colour = kind == PLANET       ? planet_pixel(x, y)
                         : kind == LOWER_DECK ? lower_deck_pixel(x, y)
                                              : girder_pixel(x, y);
            pf_draw_pixel(bitmap, x, y, colour);
            pf_draw_pixel(bitmap, x + PERIOD, y, colour);
        }
    }
}

pf_layer pf_uridium_backdrop(pf_canvas *canvas, const ur_view *view) {
    static const uint16_t GIRDER_COLOURS[3] = {0x321, 0x853, 0xDA6};
    if (view->inside)
        return pf_uridium_chamber_floor(canvas, view);
    int fleet = ur_fleet(ur_hull_in_view(view)->level) - 1;
    bool overhead = view->swap_playfields;
    pf_palette_set(canvas, PF_SECOND_PLAYFIELD_COLOURS + 1,
                   overhead ? GIRDER_COLOURS : SKIES[fleet].colours, 3);
    // What is nearer than the hull scrolls faster, and what is further scrolls slower.
    int travelled = view->course.x + 2 * PERIOD;
    int x = view->parallax ? (overhead ? 3 * travelled : travelled) / 2 % PERIOD : PLATE;
    return (pf_layer){pf_bitmap_cached(canvas, paint_scenery,
                                       overhead ? GIRDERS : SKIES[fleet].kind, 2 * PERIOD,
                                       UR_FIELD_HEIGHT, UR_BACK_PLANES),
                      x};
}

void pf_uridium_draw_stars(const ur_stage *stage) {
    static const uint8_t INKS[] = {UR_STEEL_DARK, UR_STEEL, UR_WHITE};
    int fine_scroll = stage->view->course.x - UR_HALF_SCREEN - stage->left;
    for (int star = 0; star < STARS; star++) {
        int nearness = star % 3;
        int drift = stage->view->course.x * nearness / 8;
        int x = (pf_uridium_grain(star, 0) * 5 / 4 - drift + 8 * PERIOD) % PERIOD + fine_scroll;
        int y = pf_uridium_grain(star, 1) * UR_FIELD_HEIGHT / 256;
        if (!pf_bitmap_pixel(stage->field, x, y))
            pf_uridium_plot(stage->field, x, y, INKS[nearness]);
    }
}
