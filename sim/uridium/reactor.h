// The robot's fight in the reactor chamber, which is one screen in size.
#pragma once

#include "sim/uridium/actors.h"

enum {
    UR_REACTOR_TICKS = 30 * UR_TICKS_PER_SECOND, // then the robot is lost
    UR_ROBOT_ARMOUR = 4,
    UR_ROBOT_HALF_SIZE = 7,
    UR_ROBOT_THRUST = 16, // fine, each tick
    UR_ROBOT_TOP_SPEED = 3 * UR_FINE,
    UR_ROBOT_MARGIN = 12, // from the chamber's walls to the robot's centre
    UR_CORE_SLOT = 6,
    UR_SENTRIES = 4,
    UR_SENTRY_INSET = 24,
};

// Sets up the chamber and the robots.
void pf_uridium_begin_reactor(ur_view *view);

// Thrusts and moves a robot for one tick, and says whether it bounced off a wall or the core.
bool pf_uridium_drive(ur_body *robot, ur_stick stick);

// Plays one tick, and gives the phase that follows it.
ur_phase pf_uridium_step_reactor(ur_state *state, const ur_stick *sticks);

// Whole seconds until the robot is lost, rounded up.
static inline int ur_reactor_seconds(const ur_view *view) {
    return (UR_REACTOR_TICKS - (int)view->phase_ticks + UR_TICKS_PER_SECOND - 1) /
           UR_TICKS_PER_SECOND;
}

// Where the sentry in a corner of the chamber stands.
static inline ur_point ur_sentry_place(int corner) {
    return (ur_point){corner & 1 ? 2 * UR_HALF_SCREEN - UR_SENTRY_INSET : UR_SENTRY_INSET,
                      corner & 2 ? UR_HEIGHT - UR_TILE / 2 : UR_TILE / 2};
}
