// Draws a model turned, rolled or pitched, in a livery. Each pose is worked out once and kept.
#include "sim/uridium/draw/poses.h"

#include "sim/uridium/motion.h"

enum { HEADING_STEP = UR_CIRCLE / 16, MANTA_SIDE = 28, CRAFT_SIDE = 20 };

// The dark, middle and light paint of each livery, on five planes and on three.
static const uint8_t PAINTS[2][4][3] = {
    {{UR_DARK_RED, UR_RED, UR_ORANGE},
     {UR_DARK_GREEN, UR_GREEN, UR_LIGHT_GREEN},
     {UR_DARK_VIOLET, UR_VIOLET, UR_LIGHT_VIOLET},
     {UR_DARK_BLUE, UR_BLUE, UR_CYAN}},
    {{UR_RED, UR_RED, UR_ORANGE},
     {UR_RED, UR_ORANGE, UR_WHITE},
     {UR_RED, UR_RED, UR_WHITE},
     {UR_ORANGE, UR_ORANGE, UR_WHITE}},
};

static uint64_t pack(ur_pose pose) {
    int step = (pose.heading + HEADING_STEP / 2) % UR_CIRCLE / HEADING_STEP;
    return pose.model | pose.livery << 4 | step << 8 | (pose.length % UR_FULL_SIZE) << 12 |
           (pose.span % UR_FULL_SIZE) << 16;
}

static ur_pose unpack(uint64_t key) {
    int length = (int)(key >> 12 & 15);
    int span = (int)(key >> 16 & 15);
    return (ur_pose){key & 15, key >> 4 & 15, (int)(key >> 8 & 15) * HEADING_STEP,
                     length ? length : UR_FULL_SIZE, span ? span : UR_FULL_SIZE};
}

static void paint_model(pf_bitmap *bitmap, uint64_t model) {
    pf_draw_art(bitmap, &pf_uridium_models[model], 0, 0, 0);
}

// The model's ink at an offset in half pixels from the centre of the pose.
static int sample(const pf_bitmap *model, ur_pose pose, int dx, int dy) {
    int cosine = pf_uridium_cos(pose.heading);
    int sine = pf_uridium_sin(pose.heading);
    int along = (dx * cosine + dy * sine) * UR_FULL_SIZE / pose.length;
    int across = (dy * cosine - dx * sine) * UR_FULL_SIZE / pose.span;
    if (cosine < 0)
        across = -across; // keeps the lit side on top
    return pf_bitmap_pixel(model, (along + model->width * UR_FINE) >> 9,
                           (across + model->height * UR_FINE) >> 9);
}

static void paint_pose(pf_bitmap *bitmap, uint64_t key) {
    ur_pose pose = unpack(key);
    const pf_art *art = &pf_uridium_models[pose.model];
    const pf_bitmap *model =
        pf_bitmap_cached(bitmap->canvas, paint_model, pose.model, pf_art_width(art),
                         pf_art_height(art), UR_FULL_PLANES);
    const uint8_t *paint = PAINTS[bitmap->planes == UR_DUAL_PLANES][pose.livery];
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            int dx = 2 * x + 1 - bitmap->width;
            int dy = 2 * y + 1 - bitmap->height;
            int ink = sample(model, pose, dx, dy);
            if (ink >= UR_DARK_GREEN && ink <= UR_LIGHT_GREEN)
                ink = paint[ink - UR_DARK_GREEN];
            if (!ink && (sample(model, pose, dx - 2, dy) || sample(model, pose, dx + 2, dy) ||
                         sample(model, pose, dx, dy - 2) || sample(model, pose, dx, dy + 2)))
                ink = UR_BLACK;
            pf_uridium_plot(bitmap, x, y, ink);
        }
    }
}

void pf_uridium_draw_pose(pf_bitmap *bitmap, ur_pose pose, ur_point at) {
    int side = pose.model <= UR_MODEL_ROBOT ? MANTA_SIDE : CRAFT_SIDE;
    pf_draw_bitmap(
        bitmap,
        pf_bitmap_cached(bitmap->canvas, paint_pose, pack(pose), side, side, bitmap->planes), at.x,
        at.y, PF_CENTRED);
}
