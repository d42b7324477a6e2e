// Who is in play, and how a life is lost.
#include "sim/uridium/players.h"

#include "sim/uridium/actors.h"

static void drop_shots(ur_player *player) {
    for (int i = 0; i < UR_MAX_SHOTS; i++)
        player->shots[i].kind = UR_SHOT_NONE;
}

void pf_uridium_clear_air(ur_view *view) {
    for (uint64_t left = view->live; left;) {
        const ur_actor *actor = &view->actors[ur_take_bit(&left)];
        if (!(actor->flags & UR_GROUNDED))
            pf_uridium_remove(view, ur_slot_bit(view, actor));
    }
    for (int seat = 0; seat < view->seats; seat++)
        drop_shots(&view->players[seat]);
}

void pf_uridium_set_scene(ur_view *view, bool inside) {
    view->inside = inside;
    view->live = 0;
    view->awake_from = view->awake_to = 0;
    for (int i = 0; i < UR_MAX_BLASTS; i++)
        view->blasts[i].ticks_left = 0;
    for (int seat = 0; seat < view->seats; seat++) {
        ur_player *player = &view->players[seat];
        player->alive = view->together ? player->lives > 0 : seat == view->lead;
        player->shield_ticks = player->rejoin_ticks = 0;
        drop_shots(player);
    }
}

bool pf_uridium_take_hit(ur_view *view, ur_point centre, int half_width, int half_height) {
    for (uint64_t left = view->live & UR_HAZARD_SLOTS; left;) {
        const ur_actor *hazard = &view->actors[ur_take_bit(&left)];
        if (ur_touches(hazard, centre, half_width, half_height)) {
            pf_uridium_remove(view, ur_slot_bit(view, hazard));
            return true;
        }
    }
    return false;
}

void pf_uridium_lose_life(ur_view *view, int seat) {
    ur_player *player = &view->players[seat];
    pf_uridium_explode(view, ur_ship_place(view, seat), true);
    ur_sound(view, UR_CUE_CRASH);
    player->lives--;
    player->alive = false;
    player->weapon = UR_WEAPON_BOLTS;
    player->doubler_ticks = 0;
    drop_shots(player);
    if (view->players[1 - seat].alive)
        view->lead = 1 - seat;
}
