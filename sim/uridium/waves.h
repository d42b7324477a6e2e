// The attack waves: fighters, chasers, and the giant that guards each fleet's last dreadnought.
#pragma once

#include "sim/uridium/actors.h"

enum { UR_WAVE_CHECK_TICKS = 64, UR_WAVES_WOUND_BACK = 4 };

// How many waves a level sends before landing opens.
static inline int ur_scripted_waves(int level) {
    return 8 + (level - 1) / 2;
}

// The giant, or NULL when it is not in play.
static inline const ur_actor *ur_giant(const ur_view *view) {
    return (view->live & 1) && view->actors[0].kind == UR_GIANT ? &view->actors[0] : NULL;
}

// Whether the landing lights are flashing.
static inline bool ur_landing_is_open(const ur_view *view) {
    const ur_hull *hull = ur_hull_in_view(view);
    return hull->waves >= ur_scripted_waves(hull->level) && !ur_giant(view);
}

// Launches the next wave near the Manta. No other may be in play.
void pf_uridium_launch_wave(ur_state *state);
