// The Manta's handling, which is that of the C64 game.
#pragma once

#include "sim/uridium/hull.h"

// Flies the course for one tick, with the stick to the left (-1) or right (1).
void pf_uridium_fly(ur_course *course, int stick_x, const ur_hull *hull);

// Moves a Manta up (-1) or down (1) for one tick.
void pf_uridium_climb(ur_manta *manta, int stick_y);

// Works the roll for one tick, and says whether a roll began. `last_y` is the stick a tick ago.
bool pf_uridium_roll(ur_manta *manta, const ur_course *course, ur_stick stick, int last_y);
