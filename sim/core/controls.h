// How a person works a game, as that follows from its descriptor.
#pragma once

#include "sim/core/game.h"

// A bit for each minimal action within this one. `up_fire` is `up` and `fire`, since each of its
// words is an action; any other action is only itself.
uint64_t pf_controls_parts(const pf_game *game, uint16_t action);

// Writes the field `controls` of a game's description.
void pf_controls_write(const pf_game *game, pf_json *json);
