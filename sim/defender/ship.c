// The ship: its handling, its trigger, hyperspace and its end.
#include "sim/defender/rules.h"

enum {
    REAR_MARGIN_PX = 72, // of screen behind the ship, once the scroll has settled
    SCROLL_PX = 4,       // a step, after a reverse
    RELOAD_STEPS = 6,
    REENTRY_DEATHS_IN_256 = 63,
};

static int16_t settled_px(int facing) {
    return facing > 0 ? REAR_MARGIN_PX : DEF_SCREEN_PX - REAR_MARGIN_PX;
}

static void put(pf_defender *game, int32_t x, int32_t y, int facing) {
    game->view.ship =
        (pf_defender_ship){.x = x, .y = y, .facing = facing, .screen_px = settled_px(facing)};
}

void pf_defender_place_ship(pf_defender *game) {
    put(game, 0, (DEF_TOP + DEF_PEAK_PX * DEF_PIXEL) / 2, 1);
}

static void thrust(pf_defender_ship *ship, bool on) {
    // Without thrust the drag is rounded up, so that the ship comes to rest.
    int drag = (ship->vx + (on ? 0 : pf_sign(ship->vx) * (DEF_DRAG - 1))) / DEF_DRAG;
    ship->vx += (on ? ship->facing * DEF_THRUST : 0) - drag;
    ship->x = def_wrap(ship->x + ship->vx);
    ship->screen_px += pf_clamp(settled_px(ship->facing) - ship->screen_px, -SCROLL_PX, SCROLL_PX);
}

static void climb(pf_defender_ship *ship, int way) {
    int speed = ship->vy * way > 0 ? abs(ship->vy) + DEF_CLIMB_GAIN : DEF_CLIMB_START;
    ship->vy = way * pf_min(speed, DEF_CLIMB_MOST);
    ship->y = pf_clamp(ship->y + ship->vy, DEF_TOP, DEF_BOTTOM);
}

static void fire(pf_defender *game) {
    pf_defender_view *view = &game->view;
    pf_defender_ship *ship = &view->ship;
    if (ship->reload || view->laser_count == DEF_MAX_LASERS)
        return;
    int16_t nose = ship->screen_px + ship->facing * pf_defender_kinds[DEF_SHIP].half_width_px;
    view->lasers[view->laser_count++] = (pf_defender_laser){
        .head_px = nose, .origin_px = nose, .y_px = def_px(ship->y), .direction = ship->facing};
    ship->reload = RELOAD_STEPS;
    def_sound(game, DEF_SOUND_LASER);
}

static void jump(pf_defender *game) {
    int32_t x = (int32_t)pf_rng_below(&game->rng, DEF_WORLD);
    int32_t y = pf_rng_between(&game->rng, DEF_TOP, DEF_BOTTOM);
    put(game, x, y, def_either_way(game));
    game->view.shot_count = game->view.laser_count = 0;
    def_sound(game, DEF_SOUND_HYPERSPACE);
    def_enter(game, DEF_HYPERSPACE);
}

void pf_defender_fly(pf_defender *game, unsigned controls, unsigned pressed) {
    pf_defender_ship *ship = &game->view.ship;
    if (pressed & DEF_JUMP) {
        jump(game);
        return;
    }
    if (pressed & DEF_BOMB)
        pf_defender_smart_bomb(game);
    if (pressed & DEF_REVERSE)
        ship->facing = (int16_t)-ship->facing;
    if (controls & DEF_THRUSTING)
        def_sound(game, DEF_SOUND_THRUST);
    thrust(ship, controls & DEF_THRUSTING);
    climb(ship, !!(controls & DEF_DOWN) - !!(controls & DEF_UP));
    ship->reload -= ship->reload > 0;
    if (controls & DEF_FIRE)
        fire(game);
}

void pf_defender_reenter(pf_defender *game) {
    if (pf_rng_below(&game->rng, 256) < REENTRY_DEATHS_IN_256)
        pf_defender_lose_ship(game);
    else
        def_enter(game, DEF_PLAYING);
}

void pf_defender_lose_ship(pf_defender *game) {
    pf_defender_view *view = &game->view;
    def_turn(game)->ships--;
    view->shot_count = view->laser_count = 0;
    view->ship.vx = view->ship.vy = 0;
    view->ship_lost = true;
    view->bonus = 0;
    def_sound(game, DEF_SOUND_SHIP_EXPLODES);
    def_enter(game, DEF_DYING);
}
