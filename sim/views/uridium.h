// What a policy sees of `uridium`: its view is a ur_view. Here is what its numbers mean.
#pragma once

#include <stdlib.h>

#include "sim/views/uridium_state.h"

// The stick that an action stands for.
PF_API ur_stick pf_uridium_stick(uint16_t action);

// The action that stands for a stick.
PF_API uint16_t pf_uridium_action(ur_stick stick);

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

// The letter that stands for each tile, in a map and in the `state` view.
#define UR_TILE_LETTERS " .o_:-|O/=>!x#IsLPBMTGC"

enum {
    UR_STRIP_TOP = 3 * UR_TILE, // the landing lights span these heights
    UR_STRIP_BOTTOM = 7 * UR_TILE,
};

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
    return inside ? (ur_tile)hull->tiles[column][row] : UR_TILE_SPACE;
}

// Any column of `walls` or `targets`.
static inline unsigned ur_column_mask(const uint16_t *masks, int column) {
    return (unsigned)column < UR_MAX_COLUMNS ? masks[column] : 0;
}

// The x of the landing lights.
static inline int ur_strip_x(const ur_hull *hull) {
    return ur_cell_centre(hull->strip_column);
}

typedef enum {
    UR_FIGHTER,
    UR_CHASER,
    UR_GIANT,
    UR_BUNKER,
    UR_SILO,
    UR_TOWER,
    UR_PORT,
    UR_CARGO,
    UR_CORE,
    UR_SHIELD,
    UR_SENTRY,
    UR_BULLET,
    UR_BONIO,
    UR_SPARK,
    UR_MISSILE,
    UR_MINE,
    UR_ICON_DOUBLER,
    UR_ICON_MISSILES,
    UR_ICON_LASER,
    UR_KINDS,
} ur_kind;

// An actor's flags.
enum {
    UR_UPSIDE_DOWN = 1, // flies its plan reflected top to bottom
    UR_REVERSED = 2,    // flies its plan reflected left to right
    UR_GROUNDED = 4,    // stands on its tile
    UR_WORTHLESS = 8,   // of a wave that is beyond the script, or flown again
};

enum {
    UR_FIGHTER_TYPES = 6,
    UR_RAISED = 16, // the height of a tower that is fully up, and of flying craft
    UR_BLAST_TICKS = 24,
    UR_CORE_X = UR_HALF_SCREEN,
    UR_CORE_Y = UR_HEIGHT / 2,
};

// Each role has slots of its own, so that a screen full of shots cannot keep a wave away.
#define UR_WAVE_SLOTS UINT64_C(0x00000000003F)
#define UR_SURFACE_SLOTS UINT64_C(0x0000001FFFC0)
#define UR_ICON_SLOTS UINT64_C(0x000000E00000)
#define UR_HAZARD_SLOTS UINT64_C(0xFFFFFF000000)
#define UR_ENEMY_SLOTS (UR_WAVE_SLOTS | UR_SURFACE_SLOTS)

typedef struct {
    const char *name;
    uint64_t slots;
    uint8_t program;
    uint8_t half_width, half_height; // of the part that hits or can be hit
    uint8_t strength;                // hits to destroy it; 0 if shots pass by
    uint16_t points;
} ur_species;

PF_API const ur_species pf_uridium_species[UR_KINDS];

// The bit of an actor's slot.
static inline uint64_t ur_slot_bit(const ur_view *view, const ur_actor *actor) {
    return UINT64_C(1) << (actor - view->actors);
}

// Whether shots can harm an actor just now.
static inline bool ur_is_exposed(const ur_actor *actor) {
    return actor->strength && (actor->kind != UR_TOWER || actor->height);
}

// Whether an actor overlaps the box of this centre and these half sizes.
static inline bool ur_touches(const ur_actor *actor, ur_point centre, int half_width,
                              int half_height) {
    const ur_species *species = &pf_uridium_species[actor->kind];
    ur_point place = ur_place(&actor->body);
    return (abs(place.x - centre.x) <= half_width + species->half_width) &
           (abs(place.y - centre.y) <= half_height + species->half_height);
}

enum {
    UR_SLOWEST = 2 * UR_FINE, // any slower, and it turns
    UR_FASTEST = 8 * UR_FINE,
    UR_TURN_TICKS = 32,
    UR_ROLL_TICKS = 8,
    UR_ROLL_HOLD_TICKS = 8, // fire is held this long before up or down rolls
    UR_TOP_CLIMB = 3,
    UR_MANTA_TOP = 22,
    UR_MANTA_BOTTOM = UR_MANTA_TOP + 117,
    UR_MANTA_HALF_LENGTH = 10,
    UR_WING_REACH = 96, // how far from the centre a wingman may fly
    UR_OVERRUN = 48,    // this far past either end of the ship, it must turn
};

// The pixels that the course flies in a tick.
static inline int ur_pace(const ur_course *course) {
    return course->velocity / UR_FINE;
}

// Whether the Manta is at the top of its loop, where shots and mines pass under it.
static inline bool ur_is_high(const ur_course *course) {
    return course->turn > 6 && course->turn <= UR_TURN_TICKS - 6;
}

// Half the Manta's span.
static inline int ur_half_span(const ur_manta *manta) {
    return manta->roll == UR_ROLL_TICKS ? 3 : 10;
}

// Whether a Manta at `x` touches a tall structure.
static inline bool ur_hits_wall(const ur_hull *hull, int x, const ur_manta *manta) {
    unsigned walls = ur_column_mask(hull->walls, ur_cell(x - UR_MANTA_HALF_LENGTH)) |
                     ur_column_mask(hull->walls, ur_cell(x)) |
                     ur_column_mask(hull->walls, ur_cell(x + UR_MANTA_HALF_LENGTH));
    int half = ur_half_span(manta);
    return walls & ((2U << ur_cell(manta->y + half)) - (1U << ur_cell(manta->y - half)));
}
