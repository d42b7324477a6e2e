// Draws the players' Mantas and robots, and their shots.
#include <stdlib.h>

#include "sim/uridium/draw/poses.h"
#include "sim/uridium/draw/stage.h"
#include "sim/uridium/escape.h"
#include "sim/uridium/manta.h"
#include "sim/uridium/motion.h"
#include "sim/uridium/weapons.h"

enum { CRUISE_HEIGHT = 20, LOOP_TICKS = UR_TURN_TICKS / 2, AFTERBURNER_PACE = 5 };

static ur_livery livery_of(int seat) {
    return seat ? UR_LIVERY_BLUE : UR_LIVERY_RED;
}

// A Manta seen from above, rolled by an angle.
static void roll(ur_pose *pose, int angle) {
    pose->span = (abs(pf_uridium_cos(angle)) * UR_FULL_SIZE + UR_FINE / 2) / UR_FINE;
    if (pose->span <= 2) {
        pose->model = UR_MODEL_MANTA_SIDE;
        pose->span = UR_FULL_SIZE;
    }
}

// A turn is half a loop, which leaves the Manta on its back, and then half a roll.
static ur_pose flying_pose(const ur_view *view, int seat) {
    const ur_manta *manta = &view->players[seat].manta;
    ur_pose pose = {UR_MODEL_MANTA, livery_of(seat), view->course.facing > 0 ? UR_RIGHT : UR_LEFT};
    int turned = view->course.turn ? UR_TURN_TICKS - view->course.turn : -1;
    if (turned >= LOOP_TICKS) {
        roll(&pose, (turned - LOOP_TICKS) * UR_LEFT / LOOP_TICKS);
    } else if (turned >= 0) {
        int along = pf_uridium_cos(turned * UR_LEFT / LOOP_TICKS);
        pose.heading ^= along > 0 ? UR_LEFT : 0;
        pose.length = pf_max(abs(along) * UR_FULL_SIZE / UR_FINE, 2);
    } else {
        roll(&pose, pf_max(manta->roll * UR_DOWN / UR_ROLL_TICKS, abs(manta->climb) * 8));
    }
    return pose;
}

// How far the Manta has changed into the robot, in ticks of UR_TRANSFORM_TICKS.
static int transformed(const ur_view *view) {
    if (view->phase == UR_PHASE_LANDING)
        return (int)view->phase_ticks;
    if (view->phase == UR_PHASE_ESCAPE)
        return pf_max(UR_TRANSFORM_TICKS - 2 * (int)view->phase_ticks, 0);
    return 0;
}

static void draw_manta(const ur_stage *stage, int seat) {
    const ur_view *view = stage->view;
    ur_point place = ur_ship_place(view, seat);
    ur_point at = ur_on_field(stage, place);
    ur_pose pose = flying_pose(view, seat);
    unsigned mirror = pose.heading == UR_LEFT ? PF_FLIP_X : 0;
    int change = transformed(view) * 4 / (UR_TRANSFORM_TICKS + 1);
    if (change) {
        pose.model = change == 3 ? UR_MODEL_ROBOT : UR_MODEL_HALF_ROBOT;
    } else {
        int rise =
            pf_uridium_sin(view->course.turn * UR_LEFT / UR_TURN_TICKS) * CRUISE_HEIGHT / UR_FINE;
        pf_uridium_cast_shadow(stage, &pf_uridium_pieces[UR_PIECE_MANTA_SHADOW], place,
                               CRUISE_HEIGHT + rise, mirror);
    }
    if (!change && !view->course.turn && pose.model == UR_MODEL_MANTA) {
        bool fast =
            abs(ur_pace(&view->course)) >= AFTERBURNER_PACE || view->phase == UR_PHASE_ESCAPE;
        int behind = (fast ? 15 : 11) + (int)(view->ticks / 2 % 2);
        pf_uridium_stamp(stage->field, &pf_uridium_pieces[UR_PIECE_FLAME],
                         at.x - behind * view->course.facing, at.y, PF_CENTRED | mirror);
    }
    pf_uridium_draw_pose(stage->field, pose, at);
}

static void paint_paste(pf_bitmap *paste, uint64_t key) {
    (void)key;
    const pf_art *ripple = &pf_uridium_pieces[UR_PIECE_PASTE];
    for (int x = 0; x < paste->width; x += pf_art_width(ripple))
        pf_uridium_stamp(paste, ripple, x, 0, 0);
}

static void draw_shot(const ur_stage *stage, int seat, const ur_shot *shot) {
    pf_bitmap *field = stage->field;
    ur_point at = ur_on_field(stage, ur_place(&shot->body));
    bool left = shot->body.heading == UR_LEFT;
    if (shot->kind == UR_SHOT_MISSILE) {
        pf_uridium_draw_pose(field,
                             (ur_pose){UR_MODEL_MISSILE, livery_of(seat), shot->body.heading}, at);
    } else if (shot->kind == UR_SHOT_LASER) {
        int height = pf_art_height(&pf_uridium_pieces[UR_PIECE_PASTE]);
        const pf_bitmap *paste =
            pf_bitmap_cached(field->canvas, paint_paste, 0, UR_LASER_LENGTH, height, field->planes);
        pf_draw_part(field, paste, (pf_box){0, 0, shot->length, height},
                     left ? at.x : at.x - shot->length, at.y - height / 2, 0);
    } else {
        pf_uridium_stamp(
            field, &pf_uridium_pieces[stage->view->inside ? UR_PIECE_ROBOT_BOLT : UR_PIECE_BOLT],
            at.x, at.y, PF_CENTRED | (left ? PF_FLIP_X : 0));
    }
}

void pf_uridium_draw_players(const ur_stage *stage) {
    const ur_view *view = stage->view;
    for (int seat = 0; seat < view->seats; seat++) {
        const ur_player *player = &view->players[seat];
        for (const ur_shot *shot = player->shots; shot < player->shots + UR_MAX_SHOTS; shot++)
            if (shot->kind != UR_SHOT_NONE)
                draw_shot(stage, seat, shot);
        if (!player->alive || player->shield_ticks % 8 >= 6) // a shielded ship flickers
            continue;
        if (view->inside)
            pf_uridium_draw_pose(stage->field,
                                 (ur_pose){UR_MODEL_ROBOT, livery_of(seat), player->robot.heading},
                                 ur_on_field(stage, ur_place(&player->robot)));
        else
            draw_manta(stage, seat);
    }
}
