// A fleet as a map in text: the asset of the option `fleet`.
#pragma once

#include "sim/core/asset.h"
#include "sim/uridium/state.h"

extern const pf_asset_type pf_uridium_fleet;

// How many dreadnoughts a held fleet has.
int pf_uridium_fleet_size(int32_t fleet);

// Puts a level's dreadnought in place: that of the state's fleet, or else one built from its seed.
void pf_uridium_launch_hull(const ur_state *state, ur_hull *hull, int level);
