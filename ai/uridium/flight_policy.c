// Flies the Manta. Every few ticks it picks what it would like to do, rehearses that against the
// walls and shots in view, and settles for the nearest plan that it survives.
#include <limits.h>

#include "ai/uridium/pilot.h"
#include "sim/uridium/flight.h"
#include "sim/uridium/manta.h"
#include "sim/uridium/motion.h"
#include "sim/uridium/waves.h"

enum {
    REPLAN_TICKS = 4,
    HORIZON_TICKS = 48,
    SOON_TICKS = 24, // it changes speed only for a danger that is nearer than this
    CRUISE = 3,
    DASH = 6,
    TURN = 0,
    HEIGHT_STEP = 9, // between the heights that it tries
    MARGIN = 2,      // pixels kept clear of a shot
    MOST_THREATS = 12,
    FINAL_APPROACH = 200, // pixels before the lights at which it lines up
    RUN_UP = 100,         // pixels that it needs after turning back to them
    ICON_PULL = 100,      // an icon counts as this much nearer, and a surface part as further
    PART_COLUMNS = 9,
};

// What the rehearsals of one decision share.
typedef struct {
    const ur_view *view;
    int seat;
    const ur_actor *threats[MOST_THREATS];
    int threat_count;
} outlook;

static ur_stick follow(const ur_plan *plan, const ur_course *course, const ur_manta *manta) {
    int gap = plan->y - manta->y - manta->climb / 2;
    int speed = abs(ur_pace(course));
    int push = pf_sign(plan->speed - speed);
    if (course->facing != plan->facing)
        push = 0;
    return (ur_stick){.x = push * course->facing, .y = abs(gap) > 1 ? pf_sign(gap) : 0};
}

// Moves a shot, missile or mine as the rules will, `tick` ticks from now.
static void foresee(const ur_actor *threat, ur_body *body, ur_point ship, int tick) {
    if (threat->kind == UR_MINE) {
        pf_uridium_attract(body, ship, threat->elapsed + tick);
    } else if (threat->kind == UR_MISSILE) {
        pf_uridium_home(body, ship);
        pf_uridium_propel(body, UR_ENEMY_MISSILE_SPEED);
    }
    ur_move(body);
}

// For how many ticks the Manta survives a plan, up to the horizon.
static int rehearse(const outlook *look, const ur_plan *plan) {
    const ur_view *view = look->view;
    const ur_hull *hull = ur_hull_in_view(view);
    ur_course course = view->course;
    ur_manta manta = view->players[look->seat].manta;
    ur_body bodies[MOST_THREATS];
    for (int i = 0; i < look->threat_count; i++)
        bodies[i] = look->threats[i]->body;

    for (int tick = 0; tick < HORIZON_TICKS; tick++) {
        ur_stick stick = follow(plan, &course, &manta);
        pf_uridium_fly(&course, look->seat == view->lead ? stick.x : 0, hull);
        pf_uridium_climb(&manta, stick.y);
        ur_point ship = {course.x + manta.offset, manta.y};
        if (ur_hits_wall(hull, ship.x, &manta))
            return tick;
        for (int i = 0; i < look->threat_count; i++) {
            const ur_species *species = &pf_uridium_species[look->threats[i]->kind];
            foresee(look->threats[i], &bodies[i], ship, tick);
            ur_point place = ur_place(&bodies[i]);
            if (abs(place.x - ship.x) <= UR_MANTA_HALF_LENGTH + species->half_width + MARGIN &&
                abs(place.y - ship.y) <= ur_half_target(&manta) + species->half_height + MARGIN &&
                !ur_is_high(&course))
                return tick;
        }
    }
    return HORIZON_TICKS;
}

// The height of the most tempting thing ahead, or the middle of the hull.
static int tempting_height(const ur_view *view, ur_point ship) {
    int facing = (int)view->course.facing;
    int best = INT_MAX;
    int y = UR_HEIGHT / 2;
    for (uint64_t left = view->live & ~UR_HAZARD_SLOTS; left;) {
        int slot = ur_take_bit(&left);
        const ur_actor *actor = &view->actors[slot];
        ur_point place = ur_place(&actor->body);
        bool icon = UR_ICON_SLOTS >> slot & 1;
        int ahead = (place.x - ship.x) * facing;
        int aside = abs(place.y - ship.y);
        int cost = ahead + 2 * aside - icon * ICON_PULL;
        if ((icon || ur_is_exposed(actor)) && ahead > aside / 2 && cost < best) {
            best = cost;
            y = place.y;
        }
    }
    for (int i = 2; i <= PART_COLUMNS; i++) {
        int column = ur_cell(ship.x) + i * facing;
        for (uint64_t rows = ur_column_mask(ur_hull_in_view(view)->targets, column); rows;) {
            int part_y = ur_cell_centre(ur_take_bit(&rows));
            int cost = i * UR_TILE + 2 * abs(part_y - ship.y) + ICON_PULL;
            if (cost < best) {
                best = cost;
                y = part_y;
            }
        }
    }
    return y;
}

static ur_plan wish(const ur_view *view, int seat) {
    ur_point ship = ur_ship_place(view, seat);
    ur_plan plan = {tempting_height(view, ship), CRUISE, view->course.facing, REPLAN_TICKS};
    int to_strip = ur_strip_x(ur_hull_in_view(view)) - ship.x;
    if (ur_landing_is_open(view)) {
        if (plan.facing > 0 ? to_strip < 0 : to_strip > RUN_UP)
            plan.speed = TURN;
        if (abs(to_strip) < FINAL_APPROACH)
            plan.y = pf_clamp(plan.y, UR_STRIP_TOP + UR_TILE, UR_STRIP_BOTTOM - UR_TILE);
    }
    if (view->course.turn)
        plan.speed = CRUISE;
    plan.y = pf_clamp(plan.y, UR_MANTA_TOP, UR_MANTA_BOTTOM);
    return plan;
}

static ur_plan choose(const ur_view *view, int seat) {
    outlook look = {view, seat};
    for (uint64_t left = view->live & UR_HAZARD_SLOTS; left && look.threat_count < MOST_THREATS;)
        look.threats[look.threat_count++] = &view->actors[ur_take_bit(&left)];

    const ur_plan wished = wish(view, seat);
    const int speeds[] = {wished.speed, wished.speed == TURN ? CRUISE : TURN, DASH};
    ur_plan best = wished;
    int longest = -1;
    size_t choices = seat == view->lead ? PF_COUNT(speeds) : 1;
    for (size_t i = 0; i < choices && longest < SOON_TICKS; i++) {
        // Heights are tried outwards from the wished one, on alternate sides.
        for (int step = 0; step / 2 * HEIGHT_STEP <= UR_MANTA_BOTTOM - UR_MANTA_TOP; step++) {
            ur_plan plan = wished;
            plan.speed = speeds[i];
            plan.y += (step + 1) / 2 * (step % 2 ? HEIGHT_STEP : -HEIGHT_STEP);
            if (plan.y <= UR_MANTA_TOP - HEIGHT_STEP || plan.y >= UR_MANTA_BOTTOM + HEIGHT_STEP)
                continue;
            int ticks = rehearse(&look, &plan);
            if (ticks == HORIZON_TICKS)
                return plan;
            if (ticks > longest) {
                longest = ticks;
                best = plan;
            }
        }
    }
    return best;
}

ur_stick pf_uridium_pilot_manta(const ur_view *view, int seat, ur_plan *plan) {
    if (!plan->ticks_left || plan->facing != view->course.facing || !view->phase_ticks)
        *plan = choose(view, seat);
    plan->ticks_left--;
    ur_stick stick = follow(plan, &view->course, &view->players[seat].manta);
    if (seat != view->lead)
        stick.x = 0;
    stick.fire = view->phase_ticks / 4 % 2; // never long enough to roll
    return stick;
}
