// Defender's `pilot`: it picks an errand, flies a course for it, dodges, and then shoots.
// It has no memory, and reads nothing that the `state` view leaves out.
#include "ai/defender/dodge.h"
#include "sim/core/policy.h"

enum {
    STANDOFF = 110 * DEF_PIXEL, // it attacks from this far away
    BRAKING_STEPS = 40,         // it flies at a speed that would cover the gap in these
    SPEED_SLACK = DEF_PIXEL,    // it turns round to brake only when this much too fast
    AIM_SLACK_PX = 5,           // it fires this far wide, as targets swerve
    TURN_COST = 200 * DEF_PIXEL,
    PANIC_STEPS = 4,
    BOMB_WORTH = 6,
};

// How much nearer than it is an errand counts.
enum {
    CATCH_URGENCY = 3000 * DEF_PIXEL,
    ABDUCTION_URGENCY = 2000 * DEF_PIXEL,
    HUNTER_URGENCY = 2600 * DEF_PIXEL,
    HUNTER_RANGE = 260 * DEF_PIXEL,
    POD_URGENCY = -400 * DEF_PIXEL,
};

static bool hunts(const pf_defender_thing *alien) {
    return alien->kind == DEF_MUTANT || alien->kind == DEF_SWARMER || alien->kind == DEF_BAITER;
}

// Whether the ship can cover a distance before a thing has climbed or fallen so far.
static bool in_time(int32_t distance, int32_t height, int32_t speed) {
    return (int64_t)distance * abs(speed) < (int64_t)height * DEF_TOP_SPEED;
}

static int32_t urgency(const pf_defender_view *view, const pf_defender_thing *thing,
                       int32_t distance) {
    if (thing->kind == DEF_BODY) {
        int32_t drop = def_foothold(def_player(view), thing->x) - thing->y;
        return in_time(distance, drop, thing->vy + DEF_PIXEL / 2) ? CATCH_URGENCY : -DEF_WORLD;
    }
    if (thing->kind == DEF_LANDER && thing->mode != DEF_CRUISING)
        return in_time(distance, thing->y - DEF_TOP, thing->vy) ? ABDUCTION_URGENCY : 0;
    if (hunts(thing))
        return distance < HUNTER_RANGE     ? HUNTER_URGENCY
               : thing->kind == DEF_BAITER ? -DEF_WORLD
                                           : 0;
    return thing->kind == DEF_POD ? POD_URGENCY : 0;
}

// The alien to shoot or the falling Body to catch, if there is any.
static const pf_defender_thing *choose_errand(const pf_defender_view *view) {
    const pf_defender_thing *best = NULL, *bodies = def_player(view)->bodies;
    int32_t least = INT32_MAX;
    for (int i = -DEF_BODIES; i < view->alien_count; i++) {
        const pf_defender_thing *thing = i < 0 ? &bodies[i + DEF_BODIES] : &view->aliens[i];
        if (i < 0 && thing->mode != DEF_FALLING)
            continue;
        int32_t ahead = def_offset(view->ship.x, thing->x) * view->ship.facing;
        int32_t cost = abs(ahead) + (ahead < 0 ? TURN_COST : 0) - urgency(view, thing, abs(ahead));
        if (cost < least) {
            least = cost;
            best = thing;
        }
    }
    return best;
}

static bool carrying(const pf_defender_view *view) {
    for (int i = 0; i < DEF_BODIES; i++)
        if (def_player(view)->bodies[i].mode == DEF_CARRIED)
            return true;
    return false;
}

// The steps that a laser fired now would take to draw level with a thing so far ahead.
static int32_t flight_steps(const pf_defender_ship *ship, const pf_defender_thing *thing,
                            int32_t ahead) {
    int32_t closing = DEF_LASER_SPEED_PX * DEF_PIXEL + (ship->vx - thing->vx) * ship->facing;
    return ahead / (int32_t)pf_max(closing, DEF_PIXEL);
}

static int steer_down(const pf_defender_ship *ship, int32_t y) {
    return abs(y - ship->y) < 3 * DEF_PIXEL / 2 ? 0 : pf_sign(y - ship->y);
}

// Thrusts until the ship closes on a point `gap` away at a speed from which it can stop there.
static int steer_across(const pf_defender_ship *ship, int32_t gap, int32_t speed, int32_t slack) {
    int32_t short_by = (speed + gap / BRAKING_STEPS - ship->vx) * ship->facing;
    return short_by > 0 ? ship->facing : short_by < -slack ? -ship->facing : 0;
}

static pf_defender_course plan(const pf_defender_view *view, const pf_defender_thing *errand,
                               int *face) {
    const pf_defender_ship *ship = &view->ship;
    const int32_t gap = def_offset(ship->x, errand->x);
    if (errand->kind == DEF_BODY) {
        int32_t y = errand->y + errand->vy * (int32_t)pf_min(abs(gap) / DEF_TOP_SPEED, 40);
        return (pf_defender_course){steer_across(ship, 2 * gap, 0, SPEED_SLACK),
                                    steer_down(ship, y)};
    }
    const int side = gap < 0 ? -1 : 1;
    *face = side;
    int32_t short_by = (errand->vx + (gap - side * STANDOFF) / BRAKING_STEPS - ship->vx) * side;
    int32_t y = errand->y;
    if (abs(gap) < DEF_SCREEN_PX * DEF_PIXEL)
        y += errand->vy * flight_steps(ship, errand, abs(gap));
    if (errand->kind == DEF_LANDER && errand->mode != DEF_CRUISING)
        y -= 2 * DEF_PIXEL; // well clear of the Body below it
    if (carrying(view) && abs(gap) > DEF_SCREEN_PX * DEF_PIXEL)
        y = DEF_BOTTOM;
    return (pf_defender_course){short_by > 0 ? side : 0, steer_down(ship, y)};
}

// How far ahead a laser fired now would meet a thing, allowing `slack_px`; or INT32_MAX.
static int32_t hit_range(const pf_defender_ship *ship, const pf_defender_thing *thing, int facing,
                         int slack_px) {
    int32_t ahead = def_offset(ship->x, thing->x) * facing;
    if (ahead < 0 || ahead > DEF_SCREEN_PX * DEF_PIXEL)
        return INT32_MAX;
    int32_t miss = abs(thing->y + thing->vy * flight_steps(ship, thing, ahead) - ship->y);
    int reach_px = pf_defender_kinds[thing->kind].half_height_px + slack_px;
    return miss <= reach_px * DEF_PIXEL ? ahead : INT32_MAX;
}

// It fires when an alien is in line and no Body is.
static bool should_fire(const pf_defender_view *view, int facing) {
    bool target = false;
    for (int i = 0; i < view->alien_count && !target; i++) {
        const pf_defender_thing *alien = &view->aliens[i];
        int slack_px = hunts(alien) ? 2 * AIM_SLACK_PX : AIM_SLACK_PX;
        target = hit_range(&view->ship, alien, facing, slack_px) < INT32_MAX;
    }
    for (int i = 0; i < DEF_BODIES && target; i++) {
        const pf_defender_thing *body = &def_player(view)->bodies[i];
        if (body->mode != DEF_DEAD && body->mode != DEF_CARRIED)
            target = hit_range(&view->ship, body, facing, 3) == INT32_MAX;
    }
    return target;
}

// It bombs a crowd, or an alien that it can no longer dodge.
static bool should_bomb(const pf_defender_view *view, int crash_steps) {
    if (!def_player(view)->bombs || view->held & DEF_BOMB)
        return false;
    int worth = 0;
    for (const pf_defender_thing *a = view->aliens; a < view->aliens + view->alien_count; a++) {
        if (!def_on_screen(view, a->x))
            continue;
        worth += hunts(a);
        if (crash_steps <= PANIC_STEPS && abs(def_offset(view->ship.x, a->x)) < 24 * DEF_PIXEL &&
            abs(a->y - view->ship.y) < 12 * DEF_PIXEL)
            return true;
    }
    return worth >= BOMB_WORTH;
}

// It jumps when something would hit it on the next step: three times in four is better than never.
static bool should_jump(const pf_defender_view *view, pf_defender_course course) {
    const pf_defender_ship *ship = &view->ship;
    const pf_defender_traits *hull = &pf_defender_kinds[DEF_SHIP];
    for (int i = 0; i < view->alien_count + view->shot_count; i++) {
        const pf_defender_thing *thing =
            i < view->alien_count ? &view->aliens[i] : &view->shots[i - view->alien_count];
        const pf_defender_traits *size = &pf_defender_kinds[thing->kind];
        int32_t across = def_offset(ship->x + ship->vx, thing->x + thing->vx);
        int32_t down = thing->y + thing->vy - ship->y - course.down * DEF_CLIMB_START;
        if (abs(across) < (hull->half_width_px + size->half_width_px) * DEF_PIXEL &&
            abs(down) < (hull->half_height_px + size->half_height_px) * DEF_PIXEL)
            return true;
    }
    return false;
}

static unsigned fly(const pf_defender_view *view) {
    const pf_defender_ship *ship = &view->ship;
    const pf_defender_thing *errand = choose_errand(view);
    int face = ship->facing, crash_steps;
    pf_defender_course course = errand ? plan(view, errand, &face) : (pf_defender_course){0};
    course = pf_defender_dodge(view, course, &crash_steps);
    if (should_bomb(view, crash_steps))
        return DEF_BOMB;
    if (crash_steps <= PANIC_STEPS && should_jump(view, course))
        return DEF_JUMP;

    unsigned controls = course.down < 0 ? DEF_UP : course.down > 0 ? DEF_DOWN : 0;
    int facing = ship->facing;
    if ((course.across ? course.across : face) != facing && !(view->held & DEF_REVERSE)) {
        controls |= DEF_REVERSE;
        facing = -facing;
    }
    if (course.across == facing)
        controls |= DEF_THRUSTING;
    return should_fire(view, facing) ? controls | DEF_FIRE : controls;
}

// It signs the table "CPU".
static unsigned sign(const pf_defender_view *view) {
    char letter = def_player(view)->initials[view->cursor], wanted = "CPU"[view->cursor];
    if (view->held)
        return 0;
    return letter == wanted ? DEF_FIRE : letter < wanted ? DEF_UP : DEF_DOWN;
}

static uint16_t act(const pf_turn *turn) {
    const pf_defender_view *view = turn->view;
    if (view->phase == DEF_PLAYING)
        return pf_defender_action(fly(view));
    return view->phase == DEF_ENTER_INITIALS ? pf_defender_action(sign(view)) : 0;
}

const pf_policy_kind pf_policy_defender_pilot = {
    .name = "pilot",
    .help = "Hunts the nearest alien, dodges, rescues Bodies and bombs crowds.",
    .game = "defender",
    .version = 1,
    .act = act,
};
