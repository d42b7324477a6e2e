// The reactor chamber: a floor with rings and conduits round the core, inside walls of machinery.
#include "sim/uridium/draw/chamber.h"

#include "sim/uridium/draw/art.h"
#include "sim/uridium/motion.h"
#include "sim/uridium/reactor.h"

enum { SIDE_WALL = 4, GLOWING = 3 };

// 0 is a crack, 1 and 2 are the floor, and 3 glows.
static int floor_pixel(int x, int y) {
    int dx = abs(2 * x + 1 - PF_SCREEN_WIDTH) / 2;
    int dy = abs(2 * y + 1 - UR_FIELD_HEIGHT) / 2;
    int radius = 0;
    while (radius * radius < dx * dx + dy * dy)
        radius++;
    if (radius < 22)
        return (x + y) % 2 ? GLOWING : 0;
    if (radius == 42 || radius == 43 || (radius > 43 && (dy == 3 || dx == 3)))
        return GLOWING;
    if (radius < 42)
        return radius == 24 || radius == 40 ? 2 : pf_uridium_bearing(dx, dy) % 8 < 2 ? 0 : 1;
    if (radius < 48 || dy < 6 || dx < 6)
        return radius == 47 || dy == 5 || dx == 5 ? 2 : 0;
    int u = x % UR_TILE;
    int v = (y + UR_TILE / 2) % UR_TILE;
    if (u == UR_TILE - 1 || v == UR_TILE - 1)
        return 0;
    return u == 0 || v == 0 || (u % 4 == 3 && v % 4 == 3) ? 2 : 1;
}

static void paint_floor(pf_bitmap *floor, uint64_t key) {
    static const uint8_t FULL_INKS[] = {UR_BLACK, UR_METAL_DEEP, UR_METAL_DARK, UR_BLUE};
    (void)key;
    for (int y = 0; y < floor->height; y++)
        for (int x = 0; x < PF_SCREEN_WIDTH; x++)
            pf_draw_pixel(floor, x, y,
                          floor->planes == UR_BACK_PLANES ? floor_pixel(x, y)
                                                          : FULL_INKS[floor_pixel(x, y)]);
}

static void paint_band(pf_bitmap *walls, int x, int y, int width, int height) {
    pf_draw_rect(walls, x, y, width, height, pf_uridium_colour(walls, UR_METAL));
    pf_draw_bevel(walls, x, y, width, height, pf_uridium_colour(walls, UR_METAL_BRIGHT),
                  pf_uridium_colour(walls, UR_METAL_DARK));
    pf_draw_bevel(walls, x - 1, y - 1, width + 2, height + 2, UR_BLACK, UR_BLACK);
}

static void paint_walls(pf_bitmap *walls, uint64_t key) {
    static const uint8_t MACHINERY[] = {UR_TILE_GRILLE, UR_TILE_PIPE,  UR_TILE_PIPE, UR_TILE_TRENCH,
                                        UR_TILE_TRENCH, UR_TILE_PIPE,  UR_TILE_POD,  UR_TILE_PIPE,
                                        UR_TILE_GRILLE, UR_TILE_TRENCH};
    enum { DEPTH = UR_HULL_TOP + SIDE_WALL, LEDGE = DEPTH - UR_TILE };
    if (walls->planes == UR_FULL_PLANES)
        paint_floor(walls, key);
    paint_band(walls, 0, 0, SIDE_WALL, UR_FIELD_HEIGHT);
    paint_band(walls, PF_SCREEN_WIDTH - SIDE_WALL, 0, SIDE_WALL, UR_FIELD_HEIGHT);
    for (int bottom = 0; bottom < 2; bottom++) {
        int ledge = bottom ? UR_FIELD_HEIGHT - DEPTH : UR_TILE;
        paint_band(walls, 0, bottom ? UR_FIELD_HEIGHT - DEPTH : 0, PF_SCREEN_WIDTH, DEPTH);
        for (int x = 0; x < PF_SCREEN_WIDTH; x += UR_TILE) {
            ur_tile tile = MACHINERY[pf_min(x, PF_SCREEN_WIDTH - UR_TILE - x) / UR_TILE];
            pf_uridium_stamp(walls, &pf_uridium_fittings[tile], x, bottom ? ledge + LEDGE : 0, 0);
            pf_uridium_stamp(walls, &pf_uridium_fittings[UR_TILE_STRIPES], x, ledge - 2, 0);
        }
    }
    for (int corner = 0; corner < UR_SENTRIES; corner++) {
        ur_point place = ur_sentry_place(corner);
        pf_uridium_stamp(walls, &pf_uridium_fittings[UR_TILE_BUNKER], place.x,
                         place.y + UR_HULL_TOP, PF_CENTRED);
    }
}

void pf_uridium_draw_chamber(const ur_stage *stage) {
    pf_bitmap *field = stage->field;
    pf_draw_bitmap(field,
                   pf_bitmap_cached(field->canvas, paint_walls, 0, PF_SCREEN_WIDTH, UR_FIELD_HEIGHT,
                                    field->planes),
                   0, 0, PF_OPAQUE);
}

pf_layer pf_uridium_chamber_floor(pf_canvas *canvas, const ur_view *view) {
    int throb = pf_uridium_sin((int)view->phase_ticks * 6) + UR_FINE;
    const uint16_t colours[] = {0x123, 0x245, pf_colour_mix(0x069, 0x5EF, throb, 2 * UR_FINE)};
    pf_palette_set(canvas, PF_SECOND_PLAYFIELD_COLOURS + 1, colours, PF_COUNT(colours));
    return (pf_layer){
        pf_bitmap_cached(canvas, paint_floor, 0, PF_SCREEN_WIDTH, UR_FIELD_HEIGHT, UR_BACK_PLANES)};
}
