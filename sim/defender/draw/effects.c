// Fireballs, sparks and the points that float up from a rescue. Each follows from its age alone.
#include "sim/defender/draw/scene.h"

enum {
    FIREBALL_PX = 32,
    FIREBALL_FRAMES = 8,
    FIREBALL_FRAME_STEPS = 3,
    SPARKS = 16,
    SPARK_STEPS = 32,
    SHIP_SPARKS = 96,
    ARRIVAL_STEPS = 16,
    POINTS_STEPS = 50,
    PLANET_FIREBALLS = 20,
};

// The ball swells and cools, and burns out from its middle.
static void paint_fireball(pf_bitmap *bitmap, uint64_t key) {
    static const uint8_t heats[] = {0, DEF_PURPLE, DEF_RED, DEF_ORANGE, DEF_YELLOW, DEF_WHITE};
    static const uint8_t radii[FIREBALL_FRAMES] = {6, 10, 12, 13, 14, 15, 15, 15};
    const int frame = (int)key, edge = radii[frame] * radii[frame];
    for (int y = 0; y < FIREBALL_PX; y++) {
        for (int x = 0; x < FIREBALL_PX; x++) {
            int dx = x - FIREBALL_PX / 2, dy = y - FIREBALL_PX / 2;
            int out = 100 * (dx * dx + dy * dy) / edge; // per cent of the way to the edge
            int lump = def_billow(x, y + frame, 4, FIREBALL_PX) / 3;
            int heat = 62 - 11 * frame - abs(out - 7 * frame) * 3 / 4 + lump;
            if (out < 120 && heat > 12)
                pf_draw_pixel(bitmap, x, y, heats[def_dither(heat, PF_COUNT(heats), x, y)]);
        }
    }
}

static void draw_fireball(const pf_defender_scene *scene, int x, int y, int age) {
    if (age < 0 || age >= FIREBALL_FRAMES * FIREBALL_FRAME_STEPS)
        return;
    const pf_bitmap *ball =
        pf_bitmap_cached(scene->canvas, paint_fireball, (uint64_t)(age / FIREBALL_FRAME_STEPS),
                         FIREBALL_PX, FIREBALL_PX, DEF_PLANES);
    pf_draw_bitmap(scene->field, ball, x, y, PF_CENTRED);
}

// Sparks all round a point. The fastest are `reach` pixels from it.
static void draw_sparks(const pf_defender_scene *scene, int x, int y, int count, int reach,
                        const uint8_t inks[2]) {
    enum { WAYS = 32, ONE = 64 };
    static const int8_t sines[WAYS / 2] = {0,  12, 24, 36, 45, 53, 59, 63,
                                           64, 63, 59, 53, 45, 36, 24, 12};
    for (int i = 0; i < count; i++) {
        const int way = i * 13 % WAYS, across_way = (way + WAYS / 4) % WAYS;
        const int far = reach * (96 + def_speckle(i, 5) * 5 / 8) / 256;
        const int at_x =
            x + far * sines[across_way % (WAYS / 2)] / (across_way < WAYS / 2 ? ONE : -ONE);
        const int at_y = y + far * sines[way % (WAYS / 2)] / (way < WAYS / 2 ? ONE : -ONE);
        for (int corner = 0; corner < (i % 3 ? 4 : 1); corner++)
            pf_draw_pixel(scene->field, at_x + corner % 2, at_y + corner / 2, inks[i % 2]);
    }
}

static void draw_effect(const pf_defender_scene *scene, const pf_defender_effect *effect, int age) {
    static const pf_text_style points = {
        .colour = DEF_CYCLING, .small = true, .align = PF_CENTRE, .shadow = true};
    const int x = def_column(scene, effect->x_px), y = def_row(effect->y_px);
    if (x < -3 * SPARK_STEPS || x > scene->field->width + 3 * SPARK_STEPS)
        return;
    if (effect->kind == DEF_EXPLOSION && age < SPARK_STEPS) {
        if (effect->value != DEF_BODY)
            draw_fireball(scene, x, y, age);
        draw_sparks(scene, x, y, SPARKS, 4 + 3 * age, pf_defender_inks[effect->value]);
    } else if (effect->kind == DEF_ARRIVAL && age < ARRIVAL_STEPS) {
        draw_sparks(scene, x, y, SPARKS, 4 * (ARRIVAL_STEPS - age),
                    pf_defender_inks[effect->value]);
    } else if (effect->kind == DEF_POINTS) {
        pf_draw_textf(scene->field, x, y - 24 - age / 3, &points, "%d", effect->value);
    }
}

// The ship flies apart when it is lost, and together at the end of a jump.
static void draw_ship_sparks(const pf_defender_scene *scene) {
    static const uint8_t fire[] = {DEF_WHITE, DEF_YELLOW}, embers[] = {DEF_ORANGE, DEF_RED};
    static const uint8_t ice[] = {DEF_WHITE, DEF_CYAN};
    const pf_defender_view *view = scene->view;
    const int x = scene->left_px + view->ship.screen_px, y = def_row(def_px(view->ship.y));
    const int age = (int)view->phase_ticks;
    if (view->phase == DEF_HYPERSPACE) {
        draw_sparks(scene, x, y, SHIP_SPARKS / 2, 3 * (DEF_HYPERSPACE_STEPS - age), ice);
    } else if (view->phase == DEF_DYING) {
        for (int i = 0; i < 7; i++)
            draw_fireball(scene, x + (def_speckle(i, 6) - 128) * i / 28,
                          y + (def_speckle(i, 7) - 128) * i / 40, age - 5 * i / 2);
        draw_sparks(scene, x, y, SHIP_SPARKS, 8 + 4 * age,
                    age < DEF_DYING_STEPS / 2 ? fire : embers);
    }
}

// Fire runs along the line where the ground was.
static void draw_planet_ending(const pf_defender_scene *scene) {
    const int age = DEF_PLANET_FLASH_STEPS - scene->view->planet_flash;
    for (int i = 0; i < PLANET_FIREBALLS; i++)
        draw_fireball(scene, scene->left_px + i * DEF_SCREEN_PX / (PLANET_FIREBALLS - 1),
                      def_row(DEF_PEAK_PX + 10 + def_speckle(i, 8) / 4),
                      age - def_speckle(i, 9) / 9);
}

void pf_defender_draw_effects(const pf_defender_scene *scene) {
    const pf_defender_view *view = scene->view;
    for (int i = 0; i < DEF_MAX_EFFECTS; i++) {
        const uint32_t age = view->tick - view->effects[i].born;
        if (view->effects[i].kind != DEF_NO_EFFECT && age < POINTS_STEPS)
            draw_effect(scene, &view->effects[i], (int)age);
    }
    if (view->planet_flash)
        draw_planet_ending(scene);
    draw_ship_sparks(scene);
}
