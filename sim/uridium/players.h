// Who is in play, and how a life is lost.
#pragma once

#include "sim/uridium/state.h"

// Whether a seat has a life left, and a dreadnought to attack.
static inline bool ur_can_play(const ur_view *view, int seat) {
    return view->players[seat].lives && !view->hulls[ur_hull_index(view, seat)].won;
}

// Whether a seat is in control, so that its "1UP" or "2UP" is lit.
static inline bool ur_in_control(const ur_view *view, int seat) {
    if (view->phase == UR_PHASE_TITLE || view->phase == UR_PHASE_GAME_OVER)
        return false;
    return view->together ? view->players[seat].lives > 0 : seat == view->lead;
}

// Takes away every shot and every actor that is not on the surface.
void pf_uridium_clear_air(ur_view *view);

// Starts an empty scene, outside or in the reactor chamber, with every ship that is due in play.
void pf_uridium_set_scene(ur_view *view, bool inside);

// Says whether a shot, mine or missile touches this box, and if so spends it.
bool pf_uridium_take_hit(ur_view *view, ur_point centre, int half_width, int half_height);

// Destroys a seat's Manta or robot. If the other is still in play, it takes the lead.
void pf_uridium_lose_life(ur_view *view, int seat);
