// The Manta's handling, which is that of the C64 game.
#pragma once

#include "sim/uridium/hull.h"

enum {
    UR_SLOWEST = 2 * UR_FINE, // any slower, and it turns
    UR_FASTEST = 8 * UR_FINE,
    UR_TURN_TICKS = 32,
    UR_ROLL_TICKS = 8,
    UR_ROLL_HOLD_TICKS = 8, // fire is held this long before up or down rolls
    UR_TOP_CLIMB = 3,
    UR_MANTA_TOP = 22,
    UR_MANTA_BOTTOM = UR_MANTA_TOP + 117,
    UR_MANTA_HALF_LENGTH = 10,
    UR_WING_REACH = 96, // how far from the centre a wingman may fly
    UR_OVERRUN = 48,    // this far past either end of the ship, it must turn
};

// Flies the course for one tick, with the stick to the left (-1) or right (1).
void pf_uridium_fly(ur_course *course, int stick_x, const ur_hull *hull);

// Moves a Manta up (-1) or down (1) for one tick.
void pf_uridium_climb(ur_manta *manta, int stick_y);

// Works the roll for one tick, and says whether a roll began. `last_y` is the stick a tick ago.
bool pf_uridium_roll(ur_manta *manta, const ur_course *course, ur_stick stick, int last_y);

// The pixels that the course flies in a tick.
static inline int ur_pace(const ur_course *course) {
    return course->velocity / UR_FINE;
}

// Whether the Manta is at the top of its loop, where shots and mines pass under it.
static inline bool ur_is_high(const ur_course *course) {
    return course->turn > 6 && course->turn <= UR_TURN_TICKS - 6;
}

// Half the Manta's span.
static inline int ur_half_span(const ur_manta *manta) {
    return manta->roll == UR_ROLL_TICKS ? 3 : 10;
}

// Whether a Manta at `x` touches a tall structure.
static inline bool ur_hits_wall(const ur_hull *hull, int x, const ur_manta *manta) {
    unsigned walls = ur_column_mask(hull->walls, ur_cell(x - UR_MANTA_HALF_LENGTH)) |
                     ur_column_mask(hull->walls, ur_cell(x)) |
                     ur_column_mask(hull->walls, ur_cell(x + UR_MANTA_HALF_LENGTH));
    int half = ur_half_span(manta);
    return walls & ((2U << ur_cell(manta->y + half)) - (1U << ur_cell(manta->y - half)));
}
