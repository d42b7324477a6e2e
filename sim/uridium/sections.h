// The prefabricated sections from which dreadnoughts are assembled.
#pragma once

#include "sim/uridium/state.h"

// Rows of UR_TILE_LETTERS, and of three letters that the builder settles by level: '?' is a
// surface enemy or a part to shoot, '+' a mast or bare deck, and '%' a wall or bare deck.
typedef struct {
    const char *rows[UR_ROWS];
} ur_section;

enum {
    UR_BOWS = 2,
    UR_STERNS = 2,
    UR_MIDSHIPS = 12,
    UR_MOST_SECTIONS = 7,
    UR_BULKHEAD_COLUMNS = 5
};

extern const ur_section pf_uridium_bows[UR_BOWS];
extern const ur_section pf_uridium_sterns[UR_STERNS];

// The first has a cargo runway and the second a tower, a silo and a bunker. Every ship has both.
extern const ur_section pf_uridium_midships[UR_MIDSHIPS];
