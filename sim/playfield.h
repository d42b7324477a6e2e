// libplayfield: Playfield's games and policies in the caller's own process. Build with
// `pkg-config --cflags --libs playfield`. The manual's page is docs/library.md.
//
//     pf_registry_find -> pf_setup_init -> pf_setup_seat -> pf_setup_prepare
//     pf_episode_alloc -> pf_episode_reset -> pf_episode_step and pf_observe_array
#pragma once

#include "sim/amiga/kit.h"
#include "sim/core/describe.h"
#include "sim/core/observe.h"
#include "sim/core/registry.h"
#include "sim/core/replay.h"
#include "sim/vec/vec.h"
