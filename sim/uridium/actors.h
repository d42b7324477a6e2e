// The kinds of actor, and how one comes and goes.
#pragma once

#include <stdlib.h>

#include "sim/uridium/state.h"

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

extern const ur_species pf_uridium_species[UR_KINDS];

// Puts a new actor at rest in a free slot. NULL if its role has none.
ur_actor *pf_uridium_spawn(ur_view *view, ur_kind kind, ur_point place);

// Takes the actors in these slots out of play.
void pf_uridium_remove(ur_view *view, uint64_t slots);

// Starts an explosion.
void pf_uridium_explode(ur_view *view, ur_point place, bool large);

// Makes actors of the surface enemies that come near the screen, and drops those that leave it.
void pf_uridium_wake_surface(ur_view *view);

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
