// libplayfield: the games, their episodes, observations, pictures and replays, in the caller's own
// process. Build with `pkg-config --cflags --libs playfield`.
//
//     pf_registry_find -> pf_setup_init -> pf_policy_parse -> pf_setup_prepare
//     pf_episode_alloc -> pf_episode_reset -> pf_episode_step and pf_observe_array
//
// sim/vec/vec.h steps many episodes at once.
#pragma once

#include "sim/core/describe.h"
#include "sim/core/observe.h"
#include "sim/core/registry.h"
#include "sim/core/replay.h"
#include "sim/vec/vec.h"
