// What things are worth, and the bonuses.
#include "sim/uridium/scoring.h"

#include "sim/uridium/actors.h"
#include "sim/uridium/hull.h"
#include "sim/uridium/manta.h"

enum { ICON_KINDS = 3, GIANT_BLASTS = 8, GIANT_BLAST_SPREAD = 48 };

static const int FIGHTER_POINTS[UR_FIGHTER_TYPES] = {100, 150, 250, 500, 750, 1000};
static const int PART_POINTS[UR_TILES] = {
    [UR_TILE_POD] = 10, [UR_TILE_TANK] = 25, [UR_TILE_PARKED] = 100};

void pf_uridium_award(ur_view *view, int seat, int points) {
    ur_player *player = &view->players[seat];
    int64_t lives_before = player->score / UR_EXTRA_LIFE_POINTS;
    player->score += player->doubler_ticks ? 2 * points : points;
    int64_t earned = player->score / UR_EXTRA_LIFE_POINTS - lives_before;
    if (earned) {
        player->lives = pf_min(player->lives + earned, UR_MOST_LIVES);
        ur_sound(view, UR_CUE_EXTRA_LIFE);
    }
}

// The icon stays where it falls, within the Manta's reach.
static void drop_icon(ur_state *state, ur_point place) {
    place.y = pf_clamp(place.y, UR_MANTA_TOP, UR_MANTA_BOTTOM);
    pf_uridium_spawn(&state->view, UR_ICON_DOUBLER + pf_rng_below(&state->rng, ICON_KINDS), place);
}

static void blow_up(ur_state *state, const ur_actor *actor) {
    ur_point place = ur_place(&actor->body);
    pf_uridium_explode(&state->view, place, actor->kind != UR_MISSILE && actor->kind != UR_SHIELD);
    for (int i = 0; actor->kind == UR_GIANT && i < GIANT_BLASTS; i++) {
        int dx = pf_rng_between(&state->rng, -GIANT_BLAST_SPREAD, GIANT_BLAST_SPREAD);
        int dy = pf_rng_between(&state->rng, -GIANT_BLAST_SPREAD, GIANT_BLAST_SPREAD);
        pf_uridium_explode(&state->view, (ur_point){place.x + dx, place.y + dy}, true);
    }
}

void pf_uridium_strike(ur_state *state, int seat, ur_actor *actor) {
    ur_view *view = &state->view;
    if (actor->kind == UR_GIANT && actor->flash)
        return; // its eye is still shut
    if (--actor->strength) {
        actor->flash = UR_FLASH_TICKS;
        ur_sound(view, UR_CUE_HIT);
        return;
    }
    ur_point place = ur_place(&actor->body);
    uint64_t slot = ur_slot_bit(view, actor);
    pf_uridium_remove(view, slot);
    blow_up(state, actor);
    view->players[seat].kills++;
    if (actor->flags & UR_GROUNDED)
        pf_uridium_set_tile(ur_hull_in_play(view), ur_cell(place.x), ur_cell(place.y),
                            actor->kind == UR_CARGO ? UR_TILE_RUNWAY : UR_TILE_WRECK);

    bool wiped_out = (slot & UR_WAVE_SLOTS) && --view->unbeaten == 0;
    if ((wiped_out && actor->kind != UR_CHASER) || actor->kind == UR_CARGO)
        drop_icon(state, place);
    if (actor->flags & UR_WORTHLESS)
        return;
    view->players[seat].formations += wiped_out;
    pf_uridium_award(view, seat,
                     actor->kind == UR_FIGHTER ? FIGHTER_POINTS[actor->variant]
                                               : pf_uridium_species[actor->kind].points);
}

void pf_uridium_wreck(ur_view *view, int seat, int column, int row) {
    ur_hull *hull = ur_hull_in_play(view);
    ur_tile part = ur_tile_at(hull, column, row);
    pf_uridium_set_tile(hull, column, row, UR_TILE_WRECK);
    pf_uridium_explode(view, (ur_point){ur_cell_centre(column), ur_cell_centre(row)},
                       part != UR_TILE_POD);
    pf_uridium_award(view, seat, PART_POINTS[part]);
}

void pf_uridium_collect(ur_view *view, int seat, const ur_actor *icon) {
    ur_player *player = &view->players[seat];
    if (icon->kind == UR_ICON_DOUBLER)
        player->doubler_ticks = UR_DOUBLER_TICKS;
    else
        player->weapon = icon->kind == UR_ICON_LASER ? UR_WEAPON_LASER : UR_WEAPON_MISSILES;
    pf_uridium_remove(view, ur_slot_bit(view, icon));
    ur_sound(view, UR_CUE_BONUS);
}
