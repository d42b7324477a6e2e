// The giant: a crab of shaded ellipsoids in three colours, which the Copper tints row by row.
#include <stdlib.h>

#include "sim/uridium/draw/stage.h"

enum { WIDTH = 144, HEIGHT = 160, EYE_RADIUS = 13, EYE_ROWS = 2 * EYE_RADIUS };

// From the back to the front. Each is repeated in all four quarters.
static const struct {
    int x, y, radius_x, radius_y, rib_spacing;
} LIMBS[] = {
    {58, 72, 12, 4},    {44, 68, 14, 8, 5}, {33, 57, 7, 13},   {27, 43, 9, 9},
    {19, 32, 7, 13, 4}, {62, 28, 9, 3},     {50, 26, 11, 7},   {38, 20, 10, 9},
    {0, 44, 5, 18},     {0, 0, 56, 12, 6},  {0, 0, 38, 31, 9}, {0, 0, 21, 21},
};

// 0 outside the giant, and else its shade from 1 to 3.
static int giant_pixel(int x, int y) {
    static const uint8_t RAMP[] = {1, 1, 2, 2, 3};
    int colour = 0;
    int from_x = 2 * x + 1 - WIDTH;
    int from_y = 2 * y + 1 - HEIGHT;
    for (size_t i = 0; i < PF_COUNT(LIMBS); i++) {
        int dx = from_x - 2 * LIMBS[i].x * pf_sign(from_x);
        int dy = from_y - 2 * LIMBS[i].y * pf_sign(from_y);
        int shade = pf_uridium_shade(dx, dy, LIMBS[i].radius_x, LIMBS[i].radius_y);
        int rib = LIMBS[i].rib_spacing;
        int along = LIMBS[i].radius_x > LIMBS[i].radius_y ? abs(dx) + dy * dy / 128 : abs(dy);
        if (shade >= 0)
            colour = rib && along / 2 % rib == 0
                         ? 1
                         : pf_uridium_dither(RAMP, sizeof RAMP, shade + 50, x, y);
        else if (pf_uridium_shade(dx, dy, LIMBS[i].radius_x + 1, LIMBS[i].radius_y + 1) >= 0)
            colour = 1;
    }
    int eye = (from_x * from_x + from_y * from_y) / 4;
    if (eye >= (EYE_RADIUS + 2) * (EYE_RADIUS + 2))
        return colour;
    bool pupil = pf_uridium_shade(from_x, from_y, 3, EYE_RADIUS - 2) >= 0;
    return pupil || eye >= EYE_RADIUS * EYE_RADIUS ? 1 : 3;
}

static void paint_giant(pf_bitmap *bitmap, uint64_t hit) {
    static const uint8_t FULL_INKS[2][4] = {{UR_CLEAR, UR_DARK_VIOLET, UR_VIOLET, UR_LIGHT_VIOLET},
                                            {UR_CLEAR, UR_DARK_VIOLET, UR_LIGHT_VIOLET, UR_WHITE}};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int shade = giant_pixel(x, y);
            pf_draw_pixel(bitmap, x, y,
                          bitmap->planes == UR_BACK_PLANES ? shade : FULL_INKS[hit][shade]);
        }
    }
}

pf_layer pf_uridium_giant_layer(pf_canvas *canvas, const ur_view *view, const ur_actor *giant) {
    enum { FIRST = PF_SECOND_PLAYFIELD_COLOURS + 1 };
    pf_bitmap *layer = pf_bitmap_new(canvas, PF_SCREEN_WIDTH, UR_FIELD_HEIGHT, UR_BACK_PLANES);
    ur_point place = ur_place(&giant->body);
    pf_draw_bitmap(layer, pf_bitmap_cached(canvas, paint_giant, 0, WIDTH, HEIGHT, UR_BACK_PLANES),
                   place.x - view->course.x + UR_HALF_SCREEN, place.y + UR_HULL_TOP,
                   PF_CENTRED | PF_OR);

    const uint16_t colours[] = {0x102, giant->flash > 1 ? 0x96D : 0x639,
                                giant->flash > 1 ? 0xFFF : 0xC9F};
    pf_palette_set(canvas, FIRST, colours, PF_COUNT(colours));
    int eye = UR_PANEL_HEIGHT + UR_HULL_TOP + place.y;
    if (eye - EYE_ROWS > UR_PANEL_HEIGHT && eye + EYE_ROWS < PF_SCREEN_HEIGHT) {
        pf_copper_gradient(canvas, eye - EYE_ROWS, EYE_ROWS, FIRST + 2, colours[2], 0xFD3);
        pf_copper_gradient(canvas, eye, EYE_ROWS, FIRST + 2, 0xFD3, colours[2]);
    }
    return (pf_layer){layer};
}

void pf_uridium_draw_giant(const ur_stage *stage, const ur_actor *giant) {
    pf_bitmap *field = stage->field;
    ur_point at = ur_on_field(stage, ur_place(&giant->body));
    pf_draw_bitmap(field,
                   pf_bitmap_cached(field->canvas, paint_giant, giant->flash > 1, WIDTH, HEIGHT,
                                    field->planes),
                   at.x, at.y, PF_CENTRED);
}
