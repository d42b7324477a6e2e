// The two halves of the policy `pilot`: one flies the Manta and one drives the robot.
#pragma once

#include "sim/uridium/state.h"

// A way to fly the next second: head for a height, at a speed or into a turn.
typedef struct {
    int16_t y;
    int8_t speed;  // in pixels a tick; 0 brakes into a turn
    int8_t facing; // when the plan was made
    uint8_t ticks_left;
} ur_plan;

// The Manta's stick. `plan` is kept from tick to tick.
ur_stick pf_uridium_pilot_manta(const ur_view *view, int seat, ur_plan *plan);

// The robot's stick.
ur_stick pf_uridium_pilot_robot(const ur_view *view, int seat);
