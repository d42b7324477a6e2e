// The end of a dreadnought: the Mantas speed away, and it blows up behind them.
#pragma once

#include "sim/uridium/state.h"

enum {
    UR_TRANSFORM_TICKS = 48,  // from Manta to robot; the way back takes half as long
    UR_DETONATION_TICKS = 72, // into the escape, when the Mantas are clear
    UR_ESCAPE_TICKS = 200,
};

// Puts the Mantas back on the runway.
void pf_uridium_begin_escape(ur_view *view);

// Plays one tick of the escape.
void pf_uridium_step_escape(ur_state *state);
