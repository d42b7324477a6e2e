// What things are worth, and the bonuses.
#pragma once

#include "sim/uridium/state.h"

enum {
    UR_EXTRA_LIFE_POINTS = 10000,
    UR_MOST_LIVES = 9,
    UR_FORMATION_POINTS = 100,
    UR_DOUBLER_TICKS = 15 * UR_TICKS_PER_SECOND,
    UR_FLASH_TICKS = 3,
};

// Gives a seat points, doubled while its doubler runs, and any life that they earn.
void pf_uridium_award(ur_view *view, int seat, int points);

// Lands one of a seat's hits on an actor, which may destroy it.
void pf_uridium_strike(ur_state *state, int seat, ur_actor *actor);

// Wrecks a surface part that a seat has shot.
void pf_uridium_wreck(ur_view *view, int seat, int column, int row);

// Gives a seat the bonus of an icon.
void pf_uridium_collect(ur_view *view, int seat, const ur_actor *icon);
