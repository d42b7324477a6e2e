// The attack on a dreadnought from outside.
#pragma once

#include "sim/uridium/state.h"

enum {
    UR_REJOIN_TICKS = 100,       // a Manta lost beside another is back after this long
    UR_REJOIN_SHIELD_TICKS = 100 // and then nothing harms it for this long
};

// Puts every Manta that is to fly in front of the bow.
void pf_uridium_begin_flight(ur_view *view);

// Plays one tick, and gives the phase that follows it.
ur_phase pf_uridium_step_flight(ur_state *state, const ur_stick *sticks);

// Half the height within which a shot or a mine hits a Manta. Its wing tips are spared.
static inline int ur_half_target(const ur_manta *manta) {
    return 7 - manta->roll / 2;
}
