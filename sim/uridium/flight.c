// The attack on a dreadnought from outside.
#include "sim/uridium/flight.h"

#include "sim/uridium/manoeuvre.h"
#include "sim/uridium/manta.h"
#include "sim/uridium/players.h"
#include "sim/uridium/scoring.h"
#include "sim/uridium/waves.h"
#include "sim/uridium/weapons.h"

enum { START_X = -112, START_SPEED = 3 * UR_FINE, WING_OFFSET = 40, WING_SPREAD = 20 };

void pf_uridium_begin_flight(ur_view *view) {
    pf_uridium_set_scene(view, false);
    view->course = (ur_course){.x = START_X, .velocity = START_SPEED, .facing = 1};
    int spread = view->players[0].alive && view->players[1].alive ? WING_SPREAD : 0;
    for (int seat = 0; seat < view->seats; seat++) {
        bool leads = seat == view->lead;
        view->players[seat].manta = (ur_manta){.offset = leads ? 0 : -WING_OFFSET,
                                               .y = UR_HEIGHT / 2 + (leads ? -spread : spread)};
    }
}

// A wingman slides along the screen at half the slowest speed, so never backwards over the hull.
// A new lead slides to the centre.
static void slide(ur_view *view, int seat, int stick_x) {
    ur_manta *manta = &view->players[seat].manta;
    int step = seat == view->lead ? -pf_sign(manta->offset) : stick_x;
    manta->offset = pf_clamp(manta->offset + step, -UR_WING_REACH, UR_WING_REACH);
}

static void handle(ur_view *view, int seat, ur_stick stick) {
    ur_player *player = &view->players[seat];
    slide(view, seat, stick.x);
    pf_uridium_climb(&player->manta, stick.y);
    if (pf_uridium_roll(&player->manta, &view->course, stick, player->last_y))
        ur_sound(view, UR_CUE_ROLL);
    if (stick.fire != player->last_fire && !view->course.turn)
        pf_uridium_fire_manta(view, seat, stick.fire);
}

static void rejoin(ur_view *view, ur_player *player) {
    if (!player->lives || ++player->rejoin_ticks < UR_REJOIN_TICKS)
        return;
    player->alive = true;
    player->rejoin_ticks = 0;
    player->shield_ticks = UR_REJOIN_SHIELD_TICKS;
    player->manta = (ur_manta){.offset = -WING_OFFSET * view->course.facing,
                               .y = view->players[view->lead].manta.y};
}

static void collide(ur_view *view, int seat) {
    ur_player *player = &view->players[seat];
    ur_point ship = ur_ship_place(view, seat);
    for (uint64_t left = view->live & UR_ICON_SLOTS; left;) {
        const ur_actor *icon = &view->actors[ur_take_bit(&left)];
        if (ur_touches(icon, ship, UR_MANTA_HALF_LENGTH, ur_half_span(&player->manta)))
            pf_uridium_collect(view, seat, icon);
    }
    if (player->shield_ticks)
        return;
    if (ur_hits_wall(ur_hull_in_view(view), ship.x, &player->manta) ||
        (!ur_is_high(&view->course) &&
         pf_uridium_take_hit(view, ship, UR_MANTA_HALF_LENGTH, ur_half_target(&player->manta))))
        pf_uridium_lose_life(view, seat);
}

// Whether a Manta has just crossed the landing lights, level and heading right.
static bool crosses_strip(const ur_view *view, int seat, int from_x) {
    const ur_player *player = &view->players[seat];
    int strip = ur_strip_x(ur_hull_in_view(view));
    ur_point ship = ur_ship_place(view, seat);
    return from_x < strip && ship.x >= strip && ship.y >= UR_STRIP_TOP &&
           ship.y < UR_STRIP_BOTTOM && player->alive && !player->manta.roll && !view->course.turn;
}

ur_phase pf_uridium_step_flight(ur_state *state, const ur_stick *sticks) {
    ur_view *view = &state->view;
    bool was_open = ur_landing_is_open(view);
    int from_x[UR_SEATS] = {ur_ship_place(view, 0).x, ur_ship_place(view, 1).x};

    pf_uridium_fly(&view->course, sticks[view->lead].x, ur_hull_in_view(view));
    if (view->course.turn == UR_TURN_TICKS)
        ur_sound(view, UR_CUE_TURN);
    for (int seat = 0; seat < view->seats; seat++) {
        if (view->players[seat].alive)
            handle(view, seat, sticks[seat]);
        else if (view->together)
            rejoin(view, &view->players[seat]);
    }

    pf_uridium_wake_surface(view);
    if (view->phase_ticks % UR_WAVE_CHECK_TICKS == 0 && !(view->live & UR_WAVE_SLOTS))
        pf_uridium_launch_wave(state);
    pf_uridium_run_actors(state);
    for (int seat = 0; seat < view->seats; seat++) {
        if (view->players[seat].alive) {
            pf_uridium_run_shots(state, seat);
            collide(view, seat);
        }
    }

    if (!view->players[view->lead].alive)
        return UR_PHASE_LOST;
    if (!was_open && ur_landing_is_open(view))
        ur_sound(view, UR_CUE_LAND_NOW);
    bool lands =
        was_open && (crosses_strip(view, 0, from_x[0]) || crosses_strip(view, 1, from_x[1]));
    return lands ? UR_PHASE_LANDING : UR_PHASE_FLIGHT;
}
