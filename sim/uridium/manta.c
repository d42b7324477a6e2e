// The Manta's handling, which is that of the C64 game.
#include "sim/uridium/manta.h"

#include <stdlib.h>

enum { THRUST = 80, BRAKE = 64, TURN_THRUST = 40, SLOWEST_ROLL = 3 };

// Past an end, the Manta brakes into an ordinary turn. A turn begun at full speed could not
// reverse it in time, and it would come out flying backwards.
static bool is_leaving(const ur_course *course, const ur_hull *hull) {
    return course->facing < 0 ? course->x < -UR_OVERRUN
                              : course->x > hull->columns * UR_TILE + UR_OVERRUN;
}

void pf_uridium_fly(ur_course *course, int stick_x, const ur_hull *hull) {
    if (course->turn) {
        course->turn--;
        course->velocity += TURN_THRUST * course->facing;
    } else {
        int push = is_leaving(course, hull) ? -1 : stick_x * course->facing;
        int speed = abs(course->velocity) + (push > 0) * THRUST - (push < 0) * BRAKE;
        course->velocity = pf_min(speed, UR_FASTEST) * course->facing;
        if (speed < UR_SLOWEST) {
            course->turn = UR_TURN_TICKS;
            course->facing = -course->facing;
        }
    }
    course->x += ur_pace(course);
}

void pf_uridium_climb(ur_manta *manta, int stick_y) {
    int climb =
        stick_y ? pf_clamp(manta->climb + stick_y, -UR_TOP_CLIMB, UR_TOP_CLIMB) : manta->climb / 2;
    int y = pf_clamp(manta->y + climb, UR_MANTA_TOP, UR_MANTA_BOTTOM);
    manta->climb = y - manta->y;
    manta->y = y;
}

bool pf_uridium_roll(ur_manta *manta, const ur_course *course, ur_stick stick, int last_y) {
    bool was_rolled = manta->rolled;
    manta->fire_ticks = stick.fire ? pf_min(manta->fire_ticks + 1, UINT8_MAX) : 0;
    if (course->turn || abs(ur_pace(course)) < SLOWEST_ROLL) {
        manta->rolled = false;
    } else if (manta->fire_ticks > UR_ROLL_HOLD_TICKS && stick.y && stick.y != last_y) {
        manta->rolled = !manta->rolled;
        manta->fire_ticks = 0;
    }
    manta->roll = pf_clamp(manta->roll + (manta->rolled ? 1 : -1), 0, UR_ROLL_TICKS);
    return manta->rolled != was_rolled;
}
