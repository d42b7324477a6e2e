// The kinds of actor, and how one comes and goes.
#include "sim/uridium/actors.h"

#include "sim/uridium/hull.h"
#include "sim/uridium/programs.h"

enum { WAKE_RANGE = UR_HALF_SCREEN + UR_TILE };

// clang-format off
const ur_species pf_uridium_species[UR_KINDS] = {
    //                    name             slots             program             size   hits points
    [UR_FIGHTER]       = {"fighter",       UR_WAVE_SLOTS,    UR_PLAN_PASS,        8,  8,  1,  100},
    [UR_CHASER]        = {"chaser",        UR_WAVE_SLOTS,    UR_PROGRAM_CHASER,   8,  8,  1,  500},
    [UR_GIANT]         = {"giant",         UR_WAVE_SLOTS,    UR_PROGRAM_GIANT,   24, 18, 90, 5000},
    [UR_BUNKER]        = {"bunker",        UR_SURFACE_SLOTS, UR_PROGRAM_BUNKER,   7,  7,  2,  100},
    [UR_SILO]          = {"silo",          UR_SURFACE_SLOTS, UR_PROGRAM_SILO,     7,  7,  2,  150},
    [UR_TOWER]         = {"tower",         UR_SURFACE_SLOTS, UR_PROGRAM_TOWER,    7,  7,  1,  250},
    [UR_PORT]          = {"port",          UR_SURFACE_SLOTS, UR_PROGRAM_PORT,     7,  7,  0,    0},
    [UR_CARGO]         = {"cargo",         UR_SURFACE_SLOTS, UR_PROGRAM_CARGO,   14,  7,  4,  250},
    [UR_CORE]          = {"core",          UR_SURFACE_SLOTS, UR_PROGRAM_CORE,    14, 14, 16, 1000},
    [UR_SHIELD]        = {"shield",        UR_SURFACE_SLOTS, UR_PROGRAM_SHIELD,   7,  7,  3,   25},
    [UR_SENTRY]        = {"sentry",        UR_SURFACE_SLOTS, UR_PROGRAM_SENTRY,   7,  7,  3,  100},
    [UR_BULLET]        = {"bullet",        UR_HAZARD_SLOTS,  UR_PROGRAM_SHOT,     1,  1,  0,    0},
    [UR_BONIO]         = {"bonio",         UR_HAZARD_SLOTS,  UR_PROGRAM_SHOT,     4,  1,  0,    0},
    [UR_SPARK]         = {"spark",         UR_HAZARD_SLOTS,  UR_PROGRAM_SHOT,     1,  1,  0,    0},
    [UR_MISSILE]       = {"missile",       UR_HAZARD_SLOTS,  UR_PROGRAM_MISSILE,  4,  4,  1,    0},
    [UR_MINE]          = {"mine",          UR_HAZARD_SLOTS,  UR_PROGRAM_MINE,     3,  3,  0,    0},
    [UR_ICON_DOUBLER]  = {"doubler_icon",  UR_ICON_SLOTS,    UR_PROGRAM_ICON,     8,  8,  0,    0},
    [UR_ICON_MISSILES] = {"missiles_icon", UR_ICON_SLOTS,    UR_PROGRAM_ICON,     8,  8,  0,    0},
    [UR_ICON_LASER]    = {"laser_icon",    UR_ICON_SLOTS,    UR_PROGRAM_ICON,     8,  8,  0,    0},
};
// clang-format on

ur_actor *pf_uridium_spawn(ur_view *view, ur_kind kind, ur_point place) {
    const ur_species *species = &pf_uridium_species[kind];
    uint64_t vacant = species->slots & ~view->live;
    if (!vacant)
        return NULL;
    ur_actor *actor = &view->actors[ur_take_bit(&vacant)];
    view->live |= ur_slot_bit(view, actor);
    *actor = (ur_actor){.body = ur_body_at(place),
                        .kind = kind,
                        .program = species->program,
                        .strength = species->strength};
    return actor;
}

void pf_uridium_remove(ur_view *view, uint64_t slots) {
    view->live &= ~slots;
}

void pf_uridium_explode(ur_view *view, ur_point place, bool large) {
    view->blasts[view->next_blast] = (ur_blast){place.x, place.y, UR_BLAST_TICKS, large};
    view->next_blast = (view->next_blast + 1) % UR_MAX_BLASTS;
    view->blast_ticks = UR_BLAST_TICKS;
    ur_sound(view, UR_CUE_EXPLOSION);
}

static void wake_column(ur_view *view, int column) {
    for (int row = 0; row < UR_ROWS; row++) {
        ur_tile tile = ur_tile_at(ur_hull_in_view(view), column, row);
        if (tile < UR_TILE_BUNKER)
            continue;
        ur_point place = {ur_cell_centre(column), ur_cell_centre(row)};
        ur_actor *actor = pf_uridium_spawn(view, UR_BUNKER + (tile - UR_TILE_BUNKER), place);
        if (actor)
            actor->flags = UR_GROUNDED;
    }
}

void pf_uridium_wake_surface(ur_view *view) {
    int from = ur_cell(view->course.x - WAKE_RANGE);
    int to = ur_cell(view->course.x + WAKE_RANGE) + 1;
    if (from == view->awake_from && to == view->awake_to)
        return;
    for (uint64_t left = view->live & UR_SURFACE_SLOTS; left;) {
        const ur_actor *actor = &view->actors[ur_take_bit(&left)];
        int column = ur_cell(ur_pixels(actor->body.x));
        if ((actor->flags & UR_GROUNDED) && (column < from || column >= to))
            pf_uridium_remove(view, ur_slot_bit(view, actor));
    }
    for (int column = from; column < to; column++)
        if (column < view->awake_from || column >= view->awake_to)
            wake_column(view, column);
    view->awake_from = from;
    view->awake_to = to;
}
