// The players' shots: bolts, the toothpaste laser and homing missiles.
#include "sim/uridium/weapons.h"

#include <limits.h>

#include "sim/uridium/actors.h"
#include "sim/uridium/manta.h"
#include "sim/uridium/motion.h"
#include "sim/uridium/scoring.h"

enum {
    GUN_SPREAD = 6, // from the Manta's spine to each gun, when it is level
    ROBOT_BOLT_SPEED = 28,
    SHOT_HALF_SIZE = 4,
    SHOT_RANGE = UR_HALF_SCREEN + 8,
    MISSILE_RANGE = UR_HALF_SCREEN + 96,
};

static ur_shot *vacant_shot(ur_player *player, int from, int to) {
    for (int i = from; i < to; i++)
        if (player->shots[i].kind == UR_SHOT_NONE)
            return &player->shots[i];
    return NULL;
}

static void load(ur_shot *shot, ur_shot_kind kind, ur_point from, int heading, int speed) {
    *shot = (ur_shot){.body = ur_body_at(from), .kind = kind};
    shot->body.heading = heading;
    pf_uridium_propel(&shot->body, speed);
}

void pf_uridium_fire_manta(ur_view *view, int seat, bool pressed) {
    ur_player *player = &view->players[seat];
    ur_point ship = ur_ship_place(view, seat);
    int heading = view->course.facing > 0 ? UR_RIGHT : UR_LEFT;
    bool laser = player->weapon == UR_WEAPON_LASER;

    ur_shot *upper = vacant_shot(player, 0, UR_MAX_BOLTS);
    ur_shot *lower = upper ? vacant_shot(player, upper - player->shots + 1, UR_MAX_BOLTS) : NULL;
    if (lower) {
        int spread = GUN_SPREAD - player->manta.roll / 2;
        ur_shot_kind kind = laser ? UR_SHOT_LASER : UR_SHOT_BOLT;
        load(upper, kind, (ur_point){ship.x, ship.y - spread}, heading, UR_BOLT_SPEED * 4);
        load(lower, kind, (ur_point){ship.x, ship.y + spread}, heading, UR_BOLT_SPEED * 4);
        ur_sound(view, laser ? UR_CUE_LASER : UR_CUE_BOLT);
    }
    ur_shot *missile = vacant_shot(player, UR_MAX_BOLTS, UR_MAX_SHOTS);
    if (missile && pressed && player->weapon == UR_WEAPON_MISSILES) {
        load(missile, UR_SHOT_MISSILE, ship, heading, UR_MISSILE_SPEED);
        ur_sound(view, UR_CUE_MISSILE);
    }
}

bool pf_uridium_fire_robot(ur_view *view, int seat) {
    ur_player *player = &view->players[seat];
    ur_shot *bolt = vacant_shot(player, 0, UR_MAX_BOLTS / 2);
    if (bolt) {
        load(bolt, UR_SHOT_BOLT, ur_place(&player->robot), player->robot.heading, ROBOT_BOLT_SPEED);
        ur_sound(view, UR_CUE_BOLT);
    }
    return bolt != NULL;
}

// A bit for each actor that shots can harm.
static uint64_t exposed_actors(const ur_view *view) {
    uint64_t exposed = 0;
    for (uint64_t left = view->live; left;) {
        int slot = ur_take_bit(&left);
        exposed |= (uint64_t)ur_is_exposed(&view->actors[slot]) << slot;
    }
    return exposed;
}

// Homes on the nearest enemy on the screen. Without one, the missile flies on.
static void steer(const ur_view *view, ur_body *missile, uint64_t exposed) {
    ur_point from = ur_place(missile);
    ur_point target = from;
    int nearest = INT_MAX;
    for (uint64_t left = exposed & view->live & UR_ENEMY_SLOTS; left;) {
        ur_point place = ur_place(&view->actors[ur_take_bit(&left)].body);
        int distance = abs(place.x - from.x) + abs(place.y - from.y);
        if (distance < nearest && abs(place.x - view->course.x) <= UR_HALF_SCREEN) {
            nearest = distance;
            target = place;
        }
    }
    if (nearest == INT_MAX)
        missile->lock = 0;
    else
        pf_uridium_home(missile, target);
    pf_uridium_propel(missile, UR_MISSILE_SPEED);
}

// The bit of the row that a shot is in, if it is over the hull and on the screen.
static unsigned row_bit(const ur_view *view, ur_point place) {
    bool over = !view->inside && (unsigned)place.y < UR_HEIGHT &&
                abs(place.x - view->course.x) <= SHOT_RANGE;
    return over ? 1U << ur_cell(place.y) : 0;
}

static bool meets_wall(const ur_view *view, ur_point place) {
    return ur_column_mask(ur_hull_in_view(view)->walls, ur_cell(place.x)) & row_bit(view, place);
}

static bool wrecks_part(ur_view *view, int seat, ur_point place) {
    if (!(ur_column_mask(ur_hull_in_view(view)->targets, ur_cell(place.x)) & row_bit(view, place)))
        return false;
    pf_uridium_wreck(view, seat, ur_cell(place.x), ur_cell(place.y));
    return true;
}

static bool strikes_actor(ur_state *state, int seat, ur_point place, int half_length,
                          uint64_t exposed) {
    ur_view *view = &state->view;
    for (uint64_t left = exposed & view->live; left;) {
        ur_actor *actor = &view->actors[ur_take_bit(&left)];
        if (ur_touches(actor, place, half_length, SHOT_HALF_SIZE / 2)) {
            pf_uridium_strike(state, seat, actor);
            return true;
        }
    }
    return false;
}

// Each of these moves a shot and says whether it flies on.
static bool run_bolt(ur_state *state, int seat, ur_shot *bolt, uint64_t exposed) {
    ur_view *view = &state->view;
    ur_move(&bolt->body);
    ur_point place = ur_place(&bolt->body);
    int half_length = view->inside ? SHOT_HALF_SIZE : UR_BOLT_SPEED / 2;
    return abs(place.x - view->course.x) <= SHOT_RANGE && (unsigned)place.y < UR_HEIGHT &&
           !meets_wall(view, place) && !strikes_actor(state, seat, place, half_length, exposed) &&
           !wrecks_part(view, seat, place);
}

// A missile flies above the walls.
static bool run_missile(ur_state *state, int seat, ur_shot *missile, uint64_t exposed) {
    ur_view *view = &state->view;
    steer(view, &missile->body, exposed);
    ur_move(&missile->body);
    ur_point place = ur_place(&missile->body);
    return missile->age < UR_MISSILE_TICKS && abs(place.x - view->course.x) <= MISSILE_RANGE &&
           abs(place.y - UR_HEIGHT / 2) <= UR_HEIGHT &&
           !strikes_actor(state, seat, place, SHOT_HALF_SIZE, exposed);
}

// The laser is squeezed out to its full length, and burns through all but walls. Where its tip is
// stopped, the rest runs into it.
static bool run_laser(ur_state *state, int seat, ur_shot *laser, uint64_t exposed) {
    ur_view *view = &state->view;
    ur_point tip = ur_place(&laser->body);
    if (abs(tip.x - view->course.x) > SHOT_RANGE || meets_wall(view, tip))
        laser->body.vx = 0;
    if (laser->body.vx) {
        ur_move(&laser->body);
        tip = ur_place(&laser->body);
        laser->length = pf_min(laser->length + UR_BOLT_SPEED, UR_LASER_LENGTH);
        wrecks_part(view, seat, tip);
    } else {
        laser->length = pf_max(laser->length - UR_BOLT_SPEED, 0);
    }
    int half = laser->length / 2;
    ur_point middle = {laser->body.heading == UR_RIGHT ? tip.x - half : tip.x + half, tip.y};
    for (uint64_t left = exposed & view->live; left;) {
        ur_actor *actor = &view->actors[ur_take_bit(&left)];
        if (!actor->flash && ur_touches(actor, middle, half, SHOT_HALF_SIZE))
            pf_uridium_strike(state, seat, actor);
    }
    return laser->length > 0;
}

void pf_uridium_run_shots(ur_state *state, int seat) {
    uint64_t exposed = exposed_actors(&state->view);
    for (int i = 0; i < UR_MAX_SHOTS; i++) {
        ur_shot *shot = &state->view.players[seat].shots[i];
        if (shot->kind == UR_SHOT_NONE)
            continue;
        shot->age++;
        bool flies_on = shot->kind == UR_SHOT_BOLT    ? run_bolt(state, seat, shot, exposed)
                        : shot->kind == UR_SHOT_LASER ? run_laser(state, seat, shot, exposed)
                                                      : run_missile(state, seat, shot, exposed);
        if (!flies_on)
            shot->kind = UR_SHOT_NONE;
    }
}
