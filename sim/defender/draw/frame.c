// Puts a frame together: the backdrop, the things in the world, the words and the panel.
#include "sim/defender/draw/scene.h"

enum {
    BEAM_PX = 176,
    BEAM_SOLID_PX = 72, // behind this much of it, a beam breaks up
    BEAM_HEAD_PX = 12,
    WIDEST_THING_PX = 18,
    FRAME_STEPS = 8,
};

static const uint16_t palette[DEF_COLOURS] = {
    [DEF_DARK_GREEN] = 0x172, [DEF_GREEN] = 0x3E3,  [DEF_PURPLE] = 0x638, [DEF_RED] = 0xE21,
    [DEF_WHITE] = 0xFFF,      [DEF_ORANGE] = 0xF81, [DEF_YELLOW] = 0xFE3, [DEF_BLUE] = 0x46F,
    [DEF_MAGENTA] = 0xF5E,    [DEF_CYAN] = 0x6EF,
};

static void set_colours(const pf_defender_scene *scene) {
    static const uint16_t cycle[] = {0xF44, 0xF93, 0xFF4, 0x8F4, 0x4FC, 0x5BF, 0xA8F, 0xF6C};
    pf_palette_set(scene->canvas, 0, palette, DEF_COLOURS);
    pf_palette_set(scene->canvas, DEF_COLOURS, pf_defender_sprite_colours, DEF_COLOURS);
    pf_colour_set(scene->canvas, DEF_CYCLING, cycle[scene->view->tick / 3 % PF_COUNT(cycle)]);
}

// Bodies step as they walk, and flail in the air.
static unsigned frame_of(const pf_defender_view *view, const pf_defender_thing *thing) {
    if (thing->kind == DEF_BODY && thing->mode == DEF_STANDING)
        return 0;
    return view->tick / (thing->kind >= DEF_MISSILE ? FRAME_STEPS / 2 : FRAME_STEPS) % 2;
}

static void draw_things(const pf_defender_scene *scene, const pf_defender_thing *things, int count,
                        unsigned style) {
    for (const pf_defender_thing *thing = things; thing < things + count; thing++) {
        const int x = def_column(scene, def_px(thing->x));
        if (x < -WIDEST_THING_PX || x > scene->field->width + WIDEST_THING_PX ||
            (thing->kind == DEF_BODY && thing->mode == DEF_DEAD))
            continue;
        pf_draw_art(scene->field, &pf_defender_frames[thing->kind][frame_of(scene->view, thing)], x,
                    def_row(def_px(thing->y)), style | PF_CENTRED);
    }
}

// A whole beam. The key is 1 if its head is on the right.
static void paint_beam(pf_bitmap *beam, uint64_t key) {
    for (int behind = 0; behind < BEAM_PX; behind++) {
        const int broken = 256 * (behind - BEAM_SOLID_PX) / (BEAM_PX - BEAM_SOLID_PX);
        if (def_speckle(behind / 3, 10) >= broken)
            pf_draw_pixel(beam, key ? BEAM_PX - 1 - behind : behind, 0,
                          behind < BEAM_HEAD_PX ? DEF_WHITE : DEF_CYCLING);
    }
}

static void draw_laser(const pf_defender_scene *scene, const pf_defender_laser *laser) {
    const bool right = laser->direction > 0;
    const int length = (int)pf_min(abs(laser->head_px - laser->origin_px), BEAM_PX);
    const pf_bitmap *beam =
        pf_bitmap_cached(scene->canvas, paint_beam, right, BEAM_PX, 1, DEF_PLANES);
    pf_draw_part(scene->field, beam, (pf_box){right ? BEAM_PX - length : 0, 0, length, 1},
                 scene->left_px + laser->head_px - (right ? length : 0), def_row(laser->y_px), 0);
}

static void show_ship(const pf_defender_scene *scene) {
    enum { FLAME_BEHIND_PX = 20 };
    const pf_defender_view *view = scene->view;
    const pf_defender_ship *ship = &view->ship;
    const unsigned style = PF_CENTRED | (ship->facing < 0 ? PF_FLIP_X : 0);
    const int y = def_px(ship->y);
    pf_sprite_show(scene->canvas, &pf_defender_ship_art, ship->screen_px, y - 1, style);
    if (view->held & DEF_THRUSTING)
        pf_sprite_show(scene->canvas, &pf_defender_flames[view->tick / 2 % 2],
                       ship->screen_px - ship->facing * FLAME_BEHIND_PX, y - 1, style);
}

static void draw_world(const pf_defender_scene *scene) {
    const pf_defender_view *view = scene->view;
    draw_things(scene, def_player(view)->bodies, DEF_BODIES, 0);
    draw_things(scene, view->aliens, view->alien_count, 0);
    for (int i = 0; i < view->laser_count; i++)
        draw_laser(scene, &view->lasers[i]);
    pf_defender_draw_effects(scene);
    draw_things(scene, view->shots, view->shot_count, PF_OR);
    if (view->phase == DEF_PLAYING)
        show_ship(scene);
}

void pf_defender_draw(const void *any_view, pf_canvas *canvas) {
    const pf_defender_view *view = any_view;
    pf_defender_scene scene = {.view = view, .canvas = canvas, .camera_px = def_camera_px(view)};
    if (view->phase == DEF_TITLE)
        scene.camera_px = (scene.camera_px + 2 * (int)view->phase_ticks) % DEF_WORLD_PX;
    scene.left_px = scene.camera_px % DEF_TILE_PX;
    scene.field = pf_bitmap_new(canvas, PF_SCREEN_WIDTH + DEF_TILE_PX,
                                PF_SCREEN_HEIGHT - DEF_PANEL_ROWS, DEF_PLANES);
    pf_screen_show(canvas,
                   &(pf_band){.top = DEF_PANEL_ROWS, .first = {scene.field, scene.left_px}});
    set_colours(&scene);
    pf_defender_draw_panel(&scene);
    pf_defender_draw_backdrop(&scene);
    if (def_shows_world(view))
        draw_world(&scene);
    pf_defender_draw_words(&scene);
}
