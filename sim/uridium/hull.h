// The dreadnoughts: their tiles, and how one is built from a seed.
#pragma once

#include "sim/uridium/state.h"

// Builds the dreadnought of a level. The same seed and level give the same one.
void pf_uridium_build(ur_hull *hull, uint64_t fleet_seed, int level);

// Changes a tile, and the masks with it.
void pf_uridium_set_tile(ur_hull *hull, int column, int row, ur_tile tile);

// The name of a level's dreadnought.
const char *pf_uridium_hull_name(int level);
