// The players' shots: bolts, the toothpaste laser and homing missiles.
#pragma once

#include "sim/uridium/state.h"

enum {
    UR_BOLT_SPEED = 16,
    UR_LASER_LENGTH = 96,
    UR_MISSILE_SPEED = 36, // in quarters of a pixel a tick
    UR_MISSILE_TICKS = 120,
};

// Fires the Manta's guns, for a press of the button or a release.
void pf_uridium_fire_manta(ur_view *view, int seat, bool pressed);

// Fires the robot's gun along its heading, and says whether a bolt was left to fire.
bool pf_uridium_fire_robot(ur_view *view, int seat);

// Moves a seat's shots for one tick, and lets them hit.
void pf_uridium_run_shots(ur_state *state, int seat);
