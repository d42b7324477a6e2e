// The interpreter of manoeuvre programs. In each tick an actor does its instant instructions, and
// then one tick of the first that takes time.
#include "sim/uridium/manoeuvre.h"

#include "sim/uridium/actors.h"
#include "sim/uridium/manta.h"
#include "sim/uridium/motion.h"
#include "sim/uridium/programs.h"

enum {
    MAYBE_ODDS = 24,
    ENTRY_RANGE = UR_HALF_SCREEN - 8,
    POINT_BLANK = 64, // nobody shoots at a Manta from nearer than this: it could not be dodged
    ROBOT_POINT_BLANK = 20,
    LINED_UP_ACROSS = 16,
    LINED_UP_DOWN = 3,
    CHASE_CLOSING = 3 * UR_FINE, // the fastest that a chaser closes on its place
    HOVER_CLOSING = 3 * UR_FINE,
    CRAFT_RANGE = 400, // actors further than these from the screen's centre are dropped
    HAZARD_RANGE = 200,
    DROP_HEIGHT = 184,
};

// The seat whose ship is nearest.
static int quarry_seat(const ur_view *view, const ur_actor *actor) {
    int other = 1 - view->lead;
    if (!view->players[other].alive)
        return view->lead;
    ur_point from = ur_place(&actor->body);
    ur_point lead = ur_ship_place(view, view->lead);
    ur_point wing = ur_ship_place(view, other);
    bool nearer =
        abs(wing.x - from.x) + abs(wing.y - from.y) < abs(lead.x - from.x) + abs(lead.y - from.y);
    return nearer ? other : view->lead;
}

static ur_point quarry(const ur_view *view, const ur_actor *actor) {
    return ur_ship_place(view, quarry_seat(view, actor));
}

// How far the nearest ship is, along the longer axis.
static int quarry_range(const ur_view *view, const ur_actor *actor) {
    ur_point from = ur_place(&actor->body);
    ur_point to = quarry(view, actor);
    return pf_max(abs(to.x - from.x), abs(to.y - from.y));
}

static uint8_t quarry_bearing(const ur_view *view, const ur_actor *actor) {
    ur_point from = ur_place(&actor->body);
    ur_point to = quarry(view, actor);
    return pf_uridium_bearing(to.x - from.x, to.y - from.y);
}

static int from_centre(const ur_view *view, const ur_actor *actor) {
    return abs(ur_pixels(actor->body.x) - view->course.x);
}

// A turn as this actor flies it. Each reflection swaps left for right.
static int reflected(const ur_actor *actor, int turn) {
    return !(actor->flags & UR_UPSIDE_DOWN) == !(actor->flags & UR_REVERSED) ? turn : -turn;
}

static void propel(ur_actor *actor) {
    pf_uridium_propel(&actor->body, actor->speed);
    actor->body.vx += actor->drift * UR_FINE;
}

// A velocity, eased towards one that closes a gap of this many fine pixels and slows as it arrives.
static int ease(int velocity, int carried, int gap, int closing) {
    int wanted = carried + pf_clamp(gap / 16, -closing, closing);
    return velocity + pf_clamp((wanted - velocity) / 3, -UR_CHASE_THRUST, UR_CHASE_THRUST);
}

// Steers for the place behind a ship, and says whether the chaser is there.
static bool chase(const ur_view *view, ur_actor *actor) {
    ur_body *body = &actor->body;
    ur_point ship = quarry(view, actor);
    int behind = (UR_CHASE_GAP + actor->variant * UR_CHASE_SPACING) * view->course.facing;
    int gap_x = (ship.x - behind) * UR_FINE - body->x;
    int gap_y = ship.y * UR_FINE - body->y;
    body->vx = ease(body->vx, ur_pace(&view->course) * UR_FINE, gap_x, CHASE_CLOSING);
    body->vy = ease(body->vy, 0, gap_y, CHASE_CLOSING / 2);
    body->heading = view->course.facing > 0 ? UR_RIGHT : UR_LEFT;
    actor->drift = ur_pace(&view->course);
    return abs(gap_x) <= LINED_UP_ACROSS * UR_FINE && abs(gap_y) <= LINED_UP_DOWN * UR_FINE;
}

static void hover(const ur_view *view, ur_actor *actor, ur_instruction now) {
    ur_body *body = &actor->body;
    int gap_x = (view->course.x + now.a * view->course.facing) * UR_FINE - body->x;
    int gap_y = (UR_HEIGHT / 2 + now.b) * UR_FINE - body->y;
    body->vx =
        ur_pace(&view->course) * UR_FINE + pf_clamp(gap_x / 8, -HOVER_CLOSING, HOVER_CLOSING);
    body->vy = ease(body->vy, 0, gap_y, HOVER_CLOSING);
}

static void orbit(ur_body *body, ur_instruction now) {
    body->heading += now.a;
    body->vx = UR_CORE_X * UR_FINE + pf_uridium_cos(body->heading) * now.b - body->x;
    body->vy = UR_CORE_Y * UR_FINE + pf_uridium_sin(body->heading) * now.b - body->y;
}

// Does one tick of an instruction that takes time, and says whether that finished it.
static bool carry_on(ur_state *state, ur_actor *actor, ur_instruction now) {
    const ur_view *view = &state->view;
    int ticks = now.ticks;
    switch (now.op) {
    case UR_OP_FLY:
        actor->body.heading += reflected(actor, now.a);
        propel(actor);
        break;
    case UR_OP_ENTER:
        propel(actor);
        if (from_centre(view, actor) <= ENTRY_RANGE)
            return true;
        break;
    case UR_OP_RISE:
        actor->height += now.a;
        actor->speed += now.b;
        propel(actor);
        break;
    case UR_OP_LURK:
        return quarry_range(view, actor) <= ticks;
    case UR_OP_DAWDLE:
        return (int)pf_rng_below(&state->rng, ticks * 32) <
               ur_hull_in_view(view)->level + view->players[view->lead].lives + 6;
    case UR_OP_CHASE:
    case UR_OP_TAIL:
        if (chase(view, actor) && now.op == UR_OP_CHASE)
            return true;
        break;
    case UR_OP_HOME:
        pf_uridium_home(&actor->body, quarry(view, actor));
        propel(actor);
        break;
    case UR_OP_SEEK:
        pf_uridium_attract(&actor->body, quarry(view, actor), actor->elapsed);
        ticks += now.a * ur_hull_in_view(view)->level;
        break;
    case UR_OP_HOVER:
        hover(view, actor, now);
        break;
    case UR_OP_ORBIT:
        orbit(&actor->body, now);
        break;
    default:
        break;
    }
    return ++actor->elapsed >= ticks;
}

// Releases a shot, mine or missile, if the actor is in sight and not too close.
static ur_actor *release(ur_view *view, const ur_actor *actor, ur_kind kind, int heading) {
    if (from_centre(view, actor) > UR_HALF_SCREEN ||
        quarry_range(view, actor) < (view->inside ? ROBOT_POINT_BLANK : POINT_BLANK))
        return NULL;
    ur_actor *shot = pf_uridium_spawn(view, kind, ur_place(&actor->body));
    if (shot) {
        shot->body.heading = heading;
        ur_sound(view, kind == UR_MINE      ? UR_CUE_MINE
                       : kind == UR_MISSILE ? UR_CUE_MISSILE
                                            : UR_CUE_ENEMY_FIRE);
    }
    return shot;
}

// Shots gain a quarter of a pixel a tick with each fleet. `carried` is added across.
static void shoot(ur_view *view, const ur_actor *actor, ur_kind kind, int heading, int speed,
                  int carried) {
    ur_actor *shot = release(view, actor, kind, heading);
    if (shot) {
        pf_uridium_propel(&shot->body, speed + ur_fleet(ur_hull_in_view(view)->level) - 1);
        shot->body.vx += carried;
    }
}

static void take_off(ur_view *view, ur_actor *actor) {
    ur_point place = ur_place(&actor->body);
    pf_uridium_set_tile(ur_hull_in_play(view), ur_cell(place.x), ur_cell(place.y), UR_TILE_RUNWAY);
    actor->flags &= ~UR_GROUNDED;
}

// Does an instant instruction, and says whether the actor is still in play.
static bool obey(ur_state *state, ur_actor *actor, ur_instruction now) {
    ur_view *view = &state->view;
    actor->at++;
    switch (now.op) {
    case UR_OP_SPEED:
        actor->speed = now.a;
        break;
    case UR_OP_TWIST:
        actor->body.heading += reflected(actor, now.a);
        break;
    case UR_OP_AIM:
        actor->body.heading = quarry_bearing(view, actor);
        break;
    case UR_OP_FIRE:
        shoot(view, actor, now.b, actor->body.heading, now.a, actor->body.vx);
        break;
    case UR_OP_SNIPE: // the shot keeps pace with the Manta, so it hits one that does not swerve
        shoot(view, actor, UR_BULLET, quarry_bearing(view, actor) + now.b, now.a,
              ur_pace(&view->course) * UR_FINE);
        break;
    case UR_OP_LAUNCH:
        release(view, actor, now.a, actor->body.heading);
        break;
    case UR_OP_MAYBE:
        actor->at +=
            (int)pf_rng_below(&state->rng, MAYBE_ODDS) >= now.a + ur_hull_in_view(view)->level;
        break;
    case UR_OP_TAKE_OFF:
        take_off(view, actor);
        break;
    case UR_OP_REPEAT:
        if (++actor->passes < now.a)
            actor->at -= now.b + 1;
        else
            actor->passes = 0;
        break;
    case UR_OP_JUMP:
        actor->at = now.a;
        break;
    case UR_OP_BURST:
        pf_uridium_explode(view, ur_place(&actor->body), false);
        return false;
    default:
        return false;
    }
    return true;
}

// Runs one actor for a tick, and says whether it is still in play.
static bool run(ur_state *state, ur_actor *actor) {
    ur_instruction now = ur_instruction_of(actor);
    for (; now.op >= UR_OP_SPEED; now = ur_instruction_of(actor))
        if (!obey(state, actor, now))
            return false;
    if (carry_on(state, actor, now)) {
        actor->at++;
        actor->elapsed = 0;
    }
    ur_move(&actor->body);
    actor->flash -= actor->flash > 0;
    bool is_shot = actor->program == UR_PROGRAM_SHOT;
    return from_centre(&state->view, actor) <= (is_shot ? HAZARD_RANGE : CRAFT_RANGE) &&
           abs(ur_pixels(actor->body.y) - UR_HEIGHT / 2) <= DROP_HEIGHT;
}

void pf_uridium_run_actors(ur_state *state) {
    ur_view *view = &state->view;
    for (uint64_t left = view->live; left;) {
        ur_actor *actor = &view->actors[ur_take_bit(&left)];
        if (!run(state, actor))
            pf_uridium_remove(view, ur_slot_bit(view, actor));
    }
}
