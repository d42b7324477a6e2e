// libplayfield: Playfield's games and policies in the caller's own process. Build with
// `pkg-config --cflags --libs playfield`. The manual's page is docs/library.md.
//
//     pf_registry_find -> pf_setup_init -> pf_setup_seat -> pf_setup_prepare
//     pf_episode_alloc -> pf_episode_reset -> pf_episode_step and pf_observe_array
//
// <ai/studies.h> adds odds, arenas and solving, and <sim/views/GAME.h> what a game's policy sees.
#pragma once

#include "sim/amiga/kit.h"
#include "sim/core/cues.h"
#include "sim/core/describe.h"
#include "sim/core/observe.h"
#include "sim/core/playback.h"
#include "sim/core/plugin.h"
#include "sim/core/registry.h"
#include "sim/core/replay.h"
#include "sim/core/text.h"
#include "sim/vec/vec.h"
