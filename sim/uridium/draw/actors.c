// Draws the enemies, their shots, the icons and the explosions.
#include "sim/uridium/actors.h"

#include "sim/uridium/draw/poses.h"
#include "sim/uridium/draw/stage.h"
#include "sim/uridium/motion.h"

enum {
    IN_SIGHT = UR_HALF_SCREEN + 24,
    BLAST_FRAMES = 8,
    SMALL_BLAST = 24,
    LARGE_BLAST = 48,
    CORE_RADIUS = 17,
    SHIELD_RADIUS = 8,
    GLOWS = 4,
};

static void stamp(const ur_stage *stage, ur_piece piece, ur_point at, unsigned style) {
    pf_uridium_stamp(stage->field, &pf_uridium_pieces[piece], at.x, at.y, style | PF_CENTRED);
}

void pf_uridium_cast_shadow(const ur_stage *stage, const pf_art *shape, ur_point place, int height,
                            unsigned style) {
    const ur_view *view = stage->view;
    ur_point on_deck = {place.x + height * 3 / 4, place.y + height};
    if (ur_tile_at(ur_hull_in_view(view), ur_cell(on_deck.x), ur_cell(on_deck.y)) != UR_TILE_SPACE)
        pf_sprite_show(stage->field->canvas, shape, on_deck.x - view->course.x + UR_HALF_SCREEN,
                       on_deck.y + UR_HULL_TOP + UR_PANEL_HEIGHT, style | PF_CENTRED);
}

// The reactor core at a step of its glow; or, after the last step, one of its shields.
static void paint_ball(pf_bitmap *ball, uint64_t glow) {
    static const uint8_t FIRE[] = {UR_BLACK,  UR_DARK_RED, UR_RED,   UR_ORANGE,
                                   UR_YELLOW, UR_WHITE,    UR_WHITE, UR_WHITE};
    static const uint8_t STEEL[] = {UR_DARK_BLUE, UR_BLUE, UR_STEEL, UR_STEEL_LIGHT, UR_WHITE};
    int radius = ball->width / 2;
    pf_uridium_paint_ball(ball, radius, radius, radius, glow < GLOWS ? FIRE + glow : STEEL, 5);
}

static void draw_ball(const ur_stage *stage, int glow, int radius, ur_point at) {
    pf_bitmap *field = stage->field;
    pf_draw_bitmap(
        field,
        pf_bitmap_cached(field->canvas, paint_ball, glow, 2 * radius, 2 * radius, field->planes),
        at.x, at.y, PF_CENTRED);
}

static void draw_flyer(const ur_stage *stage, const ur_actor *actor, ur_point at) {
    static const ur_livery LIVERIES[UR_FIGHTER_TYPES] = {UR_LIVERY_RED,    UR_LIVERY_GREEN,
                                                         UR_LIVERY_VIOLET, UR_LIVERY_VIOLET,
                                                         UR_LIVERY_RED,    UR_LIVERY_GREEN};
    ur_pose pose = {UR_MODEL_CHASER, UR_LIVERY_VIOLET, actor->body.heading};
    if (actor->kind == UR_FIGHTER) {
        pose.model = UR_MODEL_DART + actor->variant % 3;
        pose.livery = LIVERIES[actor->variant];
    }
    pf_uridium_draw_pose(stage->field, pose, at);
    pf_uridium_cast_shadow(stage, &pf_uridium_pieces[UR_PIECE_FIGHTER_SHADOW],
                           ur_place(&actor->body), actor->height,
                           pf_uridium_cos(actor->body.heading) < 0 ? PF_FLIP_X : 0);
}

static void draw_cargo(const ur_stage *stage, const ur_actor *actor, ur_point at, unsigned style) {
    if (actor->speed && stage->view->ticks % 4 < 3)
        stamp(stage, UR_PIECE_FLAME, (ur_point){at.x - 19, at.y}, 0);
    stamp(stage, UR_PIECE_CARGO, at, style);
    if (actor->height >= UR_RAISED * 3 / 4) // a sprite cannot pass under a blitted craft
        pf_uridium_cast_shadow(stage, &pf_uridium_pieces[UR_PIECE_CARGO_SHADOW],
                               ur_place(&actor->body), actor->height, 0);
}

// The tower's head climbs towards the light, on a column that it leaves behind.
static void draw_tower(const ur_stage *stage, const ur_actor *actor, ur_point at) {
    int lift = actor->height / 4;
    if (actor->height)
        stamp(stage, UR_PIECE_TOWER, at, PF_INK(UR_BLACK));
    if (lift)
        stamp(stage, UR_PIECE_TOWER, (ur_point){at.x - lift / 2, at.y - lift}, 0);
}

static void draw_actor(const ur_stage *stage, const ur_actor *actor) {
    uint32_t ticks = stage->view->ticks;
    ur_point at = ur_on_field(stage, ur_place(&actor->body));
    unsigned hit = actor->flash ? PF_INK(pf_uridium_colour(stage->field, UR_WHITE)) : 0;
    switch (actor->kind) {
    case UR_FIGHTER:
    case UR_CHASER:
        draw_flyer(stage, actor, at);
        break;
    case UR_BUNKER:
    case UR_SENTRY:
        pf_uridium_draw_pose(
            stage->field,
            (ur_pose){UR_MODEL_TURRET, hit ? UR_LIVERY_BLUE : UR_LIVERY_RED, actor->body.heading},
            at);
        break;
    case UR_SILO:
        if (actor->height > UR_RAISED / 4 || hit)
            stamp(stage, UR_PIECE_SILO_OPEN, at, hit);
        break;
    case UR_TOWER:
        draw_tower(stage, actor, at);
        break;
    case UR_PORT:
        if (actor->height / 2 % 2)
            stamp(stage, UR_PIECE_PORT_GLOW, at, 0);
        break;
    case UR_CARGO:
        draw_cargo(stage, actor, at, hit);
        break;
    case UR_CORE:
        draw_ball(stage, hit ? GLOWS - 2 : (int)(ticks / 8 % 2), CORE_RADIUS, at);
        break;
    case UR_SHIELD:
        draw_ball(stage, hit ? GLOWS - 1 : GLOWS, SHIELD_RADIUS, at);
        break;
    case UR_MISSILE:
        pf_uridium_draw_pose(stage->field,
                             (ur_pose){UR_MODEL_MISSILE, UR_LIVERY_RED, actor->body.heading}, at);
        break;
    case UR_MINE:
        stamp(stage, UR_PIECE_MINE, at, ticks & 4 ? PF_FLIP_X : 0);
        break;
    case UR_BULLET:
    case UR_BONIO:
    case UR_SPARK:
        stamp(stage, UR_PIECE_BULLET + (actor->kind - UR_BULLET), at, 0);
        break;
    case UR_GIANT:
        break;
    default:
        stamp(stage, UR_PIECE_ICON_DOUBLER + (actor->kind - UR_ICON_DOUBLER), at, 0);
    }
}

void pf_uridium_draw_actors(const ur_stage *stage) {
    static const uint64_t LAYERS[] = {UR_SURFACE_SLOTS, UR_ICON_SLOTS, UR_WAVE_SLOTS,
                                      UR_HAZARD_SLOTS};
    const ur_view *view = stage->view;
    for (size_t layer = 0; layer < PF_COUNT(LAYERS); layer++) {
        for (uint64_t left = view->live & LAYERS[layer]; left;) {
            const ur_actor *actor = &view->actors[ur_take_bit(&left)];
            if (abs(ur_pixels(actor->body.x) - view->course.x) <= IN_SIGHT)
                draw_actor(stage, actor);
        }
    }
}

// A ball of billowing fire that swells, cools from white through red to smoke, and breaks up.
static void paint_blast(pf_bitmap *blast, uint64_t key) {
    static const uint8_t HEAT[] = {UR_BLACK, UR_DARK_RED, UR_RED, UR_ORANGE, UR_YELLOW, UR_WHITE};
    static const int SIXTEENTHS[BLAST_FRAMES] = {7, 10, 13, 14, 15, 16, 16, 16};
    int frame = (int)key;
    int radius = blast->width * SIXTEENTHS[frame] / 16;
    for (int y = 0; y < blast->height; y++) {
        for (int x = 0; x < blast->width; x++) {
            int dx = 2 * x + 1 - blast->width;
            int dy = 2 * y + 1 - blast->height;
            int out = (dx * dx + dy * dy) * 256 / (radius * radius);
            int billow = pf_uridium_noise(x + frame, y + 2 * frame, 5, 80);
            int body = 150 + billow * 2 / 3 - out * 5 / 4;
            int hollow = frame > 3 ? (frame - 3) * (300 - out - billow / 2) / 4 : 0;
            if (body > hollow && out < 256)
                pf_uridium_plot(
                    blast, x, y,
                    pf_uridium_dither(HEAT, sizeof HEAT, (body - hollow) * (14 - frame) / 9, x, y));
        }
    }
}

void pf_uridium_draw_blasts(const ur_stage *stage) {
    pf_bitmap *field = stage->field;
    const ur_blast *blasts = stage->view->blasts;
    for (const ur_blast *blast = blasts; blast < blasts + UR_MAX_BLASTS; blast++) {
        if (!blast->ticks_left)
            continue;
        int frame = (UR_BLAST_TICKS - blast->ticks_left) * BLAST_FRAMES / UR_BLAST_TICKS;
        int side = blast->large ? LARGE_BLAST : SMALL_BLAST;
        ur_point at = ur_on_field(stage, (ur_point){blast->x, blast->y});
        pf_draw_bitmap(
            field, pf_bitmap_cached(field->canvas, paint_blast, frame, side, side, field->planes),
            at.x, at.y, PF_CENTRED);
    }
}
