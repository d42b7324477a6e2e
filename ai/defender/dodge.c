// Tries each course for half a second, against threats that are taken to fly straight.
#include "ai/defender/dodge.h"

#include <limits.h>

enum {
    STRIDE_STEPS = 2,
    STRIDES = 14,
    HORIZON_STEPS = STRIDE_STEPS * STRIDES,
    MARGIN_ACROSS_PX = 5,
    MARGIN_DOWN_PX = 3,
    SWERVE = 48 * DEF_PIXEL, // the most that thrust can change the ship's place within the horizon
    COURSES = 3,
};

// For each way across and each way down, a bit for each stride at which it is level with a threat.
// A course crashes where both of its parts are.
typedef struct {
    uint32_t across[COURSES], down[COURSES];
} overlap;

// Where the ship would be after each stride, from where it is now.
typedef struct {
    int32_t x[COURSES][STRIDES], y[COURSES][STRIDES];
} paths;

static void trace(const pf_defender_ship *ship, paths *ahead) {
    for (int way = -1; way <= 1; way++) {
        int32_t x = 0, y = ship->y, vx = ship->vx;
        int32_t climb = (int32_t)pf_max(ship->vy * way, DEF_CLIMB_START);
        for (int i = 0; i < STRIDES; i++) {
            vx += STRIDE_STEPS * (way * DEF_THRUST - vx / DEF_DRAG);
            x += STRIDE_STEPS * vx;
            climb = (int32_t)pf_min(climb + STRIDE_STEPS * DEF_CLIMB_GAIN, DEF_CLIMB_MOST);
            y = (int32_t)pf_clamp(y + STRIDE_STEPS * way * climb, DEF_TOP, DEF_BOTTOM);
            ahead->x[way + 1][i] = x;
            ahead->y[way + 1][i] = y;
        }
    }
}

static bool may_reach(const pf_defender_ship *ship, const pf_defender_thing *thing) {
    int32_t now = def_offset(ship->x, thing->x);
    int32_t then = now + HORIZON_STEPS * (thing->vx - ship->vx);
    return pf_min(now, then) < 2 * SWERVE && pf_max(now, then) > -2 * SWERVE;
}

static uint32_t strides_within(const int32_t *path, int32_t start, int32_t speed, int32_t reach) {
    uint32_t strides = 0;
    for (int i = 0; i < STRIDES; i++)
        strides |= (uint32_t)(abs(start + (i + 1) * STRIDE_STEPS * speed - path[i]) < reach) << i;
    return strides;
}

static overlap meet(const pf_defender_ship *ship, const paths *ahead,
                    const pf_defender_thing *thing) {
    const pf_defender_traits *a = &pf_defender_kinds[DEF_SHIP],
                             *b = &pf_defender_kinds[thing->kind];
    int32_t width = (a->half_width_px + b->half_width_px + MARGIN_ACROSS_PX) * DEF_PIXEL;
    int32_t height = (a->half_height_px + b->half_height_px + MARGIN_DOWN_PX) * DEF_PIXEL;
    overlap level;
    for (int way = 0; way < COURSES; way++) {
        level.across[way] =
            strides_within(ahead->x[way], def_offset(ship->x, thing->x), thing->vx, width);
        level.down[way] = strides_within(ahead->y[way], thing->y, thing->vy, height);
    }
    return level;
}

// Sooner crashes cost more, and so do longer ones, which leads the ship out of a near miss.
static int cost_of(uint32_t crashes) {
    int cost = 0;
    for (; crashes; crashes &= crashes - 1)
        cost += 8 * (STRIDES + 1 - __builtin_ctz(crashes));
    return cost;
}

pf_defender_course pf_defender_dodge(const pf_defender_view *view, pf_defender_course wanted,
                                     int *crash_steps) {
    const pf_defender_ship *ship = &view->ship;
    uint32_t crashes[COURSES][COURSES] = {{0}};
    paths ahead;
    bool traced = false;
    for (int i = 0; i < view->alien_count + view->shot_count; i++) {
        const pf_defender_thing *thing =
            i < view->alien_count ? &view->aliens[i] : &view->shots[i - view->alien_count];
        if (!may_reach(ship, thing))
            continue;
        if (!traced)
            trace(ship, &ahead);
        traced = true;
        overlap level = meet(ship, &ahead, thing);
        for (int across = 0; across < COURSES; across++)
            for (int down = 0; down < COURSES; down++)
                crashes[across][down] |= level.across[across] & level.down[down];
    }

    pf_defender_course best = wanted;
    int least = cost_of(crashes[wanted.across + 1][wanted.down + 1]);
    for (int across = -1; least && across <= 1; across++) {
        for (int down = -1; down <= 1; down++) {
            int change = abs(across - wanted.across) + abs(down - wanted.down);
            int cost = cost_of(crashes[across + 1][down + 1]) + change + (across == -ship->facing);
            if (cost < least) {
                least = cost;
                best = (pf_defender_course){across, down};
            }
        }
    }
    uint32_t left = crashes[best.across + 1][best.down + 1];
    *crash_steps = left ? STRIDE_STEPS * (1 + __builtin_ctz(left)) : INT_MAX;
    return best;
}
