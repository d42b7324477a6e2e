// The end of a dreadnought: the Mantas speed away, and it blows up behind them.
#include "sim/uridium/escape.h"

#include "sim/uridium/actors.h"
#include "sim/uridium/hull.h"
#include "sim/uridium/players.h"

enum {
    RUNWAY_SPREAD = 14,
    CLEAR_OFFSET = UR_HALF_SCREEN + 48,
    BLAST_EVERY_TICKS = 2,
    FRONT_SPEED = 3,      // the fire eats along the hull at this many pixels a tick
    FRONT_RAGGEDNESS = 4, // columns ahead of the front that may go early
};

void pf_uridium_begin_escape(ur_view *view) {
    pf_uridium_set_scene(view, false);
    view->course = (ur_course){.x = ur_strip_x(ur_hull_in_view(view)) + 32, .facing = 1};
    int spread = view->players[0].alive && view->players[1].alive ? RUNWAY_SPREAD : 0;
    for (int seat = 0; seat < view->seats; seat++)
        view->players[seat].manta = (ur_manta){.y = UR_HEIGHT / 2 + (seat ? spread : -spread)};
}

static void burn(ur_state *state, int ticks) {
    ur_view *view = &state->view;
    ur_hull *hull = ur_hull_in_play(view);
    int front = view->course.x - UR_HALF_SCREEN - FRONT_RAGGEDNESS * UR_TILE + ticks * FRONT_SPEED;
    for (int row = 0; row < UR_ROWS; row++) {
        int early = ur_cell(front) + (int)pf_rng_below(&state->rng, FRONT_RAGGEDNESS);
        if (ur_tile_at(hull, early + 1, row) != UR_TILE_SPACE && pf_rng_one_in(&state->rng, 3))
            pf_uridium_set_tile(hull, early + 1, row, UR_TILE_WRECK);
        int gone = pf_rng_one_in(&state->rng, 8) ? early : ur_cell(front);
        for (int column = 0; column <= gone && column < hull->columns; column++)
            if (hull->tiles[column][row] != UR_TILE_SPACE)
                pf_uridium_set_tile(hull, column, row, UR_TILE_SPACE);
    }
    if (ticks % BLAST_EVERY_TICKS == 0) {
        int x = front + pf_rng_between(&state->rng, 2 * UR_TILE, 8 * UR_TILE);
        pf_uridium_explode(view, (ur_point){x, pf_rng_between(&state->rng, 0, UR_HEIGHT)}, true);
    }
}

void pf_uridium_step_escape(ur_state *state) {
    ur_view *view = &state->view;
    int ticks = (int)view->phase_ticks;
    int speed = pf_max(ticks - UR_TRANSFORM_TICKS / 2, 0) / 3;
    for (int seat = 0; seat < view->seats; seat++) {
        ur_manta *manta = &view->players[seat].manta;
        manta->offset = pf_min(manta->offset + speed, CLEAR_OFFSET);
    }
    if (ticks == UR_DETONATION_TICKS)
        ur_sound(view, UR_CUE_MELTDOWN);
    if (ticks >= UR_DETONATION_TICKS)
        burn(state, ticks - UR_DETONATION_TICKS);
}
