// The dreadnoughts: their tiles, and how one is built from a seed.
#pragma once

#include "sim/uridium/state.h"

typedef enum {
    UR_TILE_SPACE,
    UR_TILE_DECK,
    UR_TILE_PLATFORM,
    UR_TILE_TRENCH,
    UR_TILE_GRILLE,
    UR_TILE_PIPE,
    UR_TILE_DUCT,
    UR_TILE_FAN, // always in squares of four
    UR_TILE_STRIPES,
    UR_TILE_RUNWAY,
    UR_TILE_ARROW,
    UR_TILE_LIGHTS,
    UR_TILE_WRECK,
    // Tall structures.
    UR_TILE_WALL,
    UR_TILE_MAST,
    // Surface parts to shoot.
    UR_TILE_POD,
    UR_TILE_TANK,
    UR_TILE_PARKED,
    // The places of surface enemies.
    UR_TILE_BUNKER,
    UR_TILE_SILO,
    UR_TILE_TOWER,
    UR_TILE_PORT,
    UR_TILE_CARGO,
    UR_TILES,
} ur_tile;

// The letter that stands for each tile, in sections.c and in the `state` view.
#define UR_TILE_LETTERS " .o_:-|O/=>!x#IsLPBMTGC"

enum {
    UR_STRIP_TOP = 3 * UR_TILE, // the landing lights span these heights
    UR_STRIP_BOTTOM = 7 * UR_TILE,
};

// Builds the dreadnought of a level. The same seed and level give the same one.
void pf_uridium_build(ur_hull *hull, uint64_t fleet_seed, int level);

// Changes a tile, and the masks with it.
void pf_uridium_set_tile(ur_hull *hull, int column, int row, ur_tile tile);

// The name of a level's dreadnought.
const char *pf_uridium_hull_name(int level);

// The column or row of a coordinate, which may lie outside the hull.
static inline int ur_cell(int pixels) {
    return pixels >> 4;
}

// The middle of a column or row.
static inline int ur_cell_centre(int cell) {
    return cell * UR_TILE + UR_TILE / 2;
}

// Any tile; all around the hull is space.
static inline ur_tile ur_tile_at(const ur_hull *hull, int column, int row) {
    bool inside = (unsigned)column < UR_MAX_COLUMNS && (unsigned)row < UR_ROWS;
    return inside ? hull->tiles[column][row] : UR_TILE_SPACE;
}

// Any column of `walls` or `targets`.
static inline unsigned ur_column_mask(const uint16_t *masks, int column) {
    return (unsigned)column < UR_MAX_COLUMNS ? masks[column] : 0;
}

// The x of the landing lights.
static inline int ur_strip_x(const ur_hull *hull) {
    return ur_cell_centre(hull->strip_column);
}
