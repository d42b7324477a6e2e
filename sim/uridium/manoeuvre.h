// The interpreter of manoeuvre programs.
#pragma once

#include "sim/uridium/state.h"

enum {
    UR_CHASE_GAP = 88,     // how far behind a ship the first chaser flies
    UR_CHASE_SPACING = 24, // and each of the others behind that
    UR_CHASE_THRUST = 56,  // fine; the most that a chaser's velocity changes in a tick
};

// Runs every actor's program for one tick, and drops those that are left far behind.
void pf_uridium_run_actors(ur_state *state);
