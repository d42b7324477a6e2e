// The kinds of actor, and how one comes and goes.
#pragma once

#include "sim/uridium/state.h"

// Puts a new actor at rest in a free slot. NULL if its role has none.
ur_actor *pf_uridium_spawn(ur_view *view, ur_kind kind, ur_point place);

// Takes the actors in these slots out of play.
void pf_uridium_remove(ur_view *view, uint64_t slots);

// Starts an explosion.
void pf_uridium_explode(ur_view *view, ur_point place, bool large);

// Makes actors of the surface enemies that come near the screen, and drops those that leave it.
void pf_uridium_wake_surface(ur_view *view);
