// The course of a whole game, from the title to the end screen.
#pragma once

#include "sim/core/game.h"
#include "sim/uridium/state.h"

typedef enum {
    UR_OPTION_PLAYERS,
    UR_OPTION_MODE,
    UR_OPTION_LIVES,
    UR_OPTION_FLEETS,
    UR_OPTION_START,
    UR_OPTION_DISPLAY,
    UR_OPTION_SWAP_PLAYFIELDS,
    UR_OPTION_PARALLAX,
    UR_OPTION_FLEET,
} ur_option;

enum {
    UR_ACTIONS = 18,
    UR_TITLE_TICKS = 150, // fire cuts it short
    UR_BRIEFING_TICKS = 50,
    UR_LOST_TICKS = 40,
    UR_GAME_OVER_TICKS = 50,
    UR_ENDING_TICKS = 250,
};

extern const pf_game pf_game_uridium;

// The descriptor's `reset`, `step`, `hash` and `redraw_secrets`.
void pf_uridium_reset(void *memory, const pf_options *options, uint64_t seed);
bool pf_uridium_step(void *memory, const uint16_t *actions, int32_t *rewards);
void pf_uridium_hash(const void *memory, pf_hasher *hasher);
void pf_uridium_redraw_secrets(void *memory, uint64_t seed);
