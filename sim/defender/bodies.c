// The Bodies: they walk, fall, are caught and set down, and hold the planet together.
#include "sim/defender/rules.h"

enum {
    STRIDE_STEPS = 16, // a Body walks one pixel in this many steps
    TURNS_ONE_IN = 32, // strides
    GRAVITY = DEF_PIXEL / 128,
    CATCH_POINTS = 500,
    SET_DOWN_POINTS = 500,
    SOFT_LANDING_POINTS = 250,
};

static void stand(pf_defender *game, const pf_defender_player *player, pf_defender_thing *body) {
    body->mode = DEF_STANDING;
    body->y = def_foothold(player, body->x);
    body->vx = def_either_way(game) * DEF_PIXEL / STRIDE_STEPS;
    body->vy = 0;
}

void pf_defender_place_bodies(pf_defender *game, pf_defender_player *player) {
    for (int i = 0; i < DEF_BODIES; i++) {
        pf_defender_thing *body = &player->bodies[i];
        *body = (pf_defender_thing){.kind = DEF_BODY, .mode = DEF_DEAD};
        if (i < player->bodies_alive) {
            int32_t share = DEF_WORLD / player->bodies_alive;
            body->x = i * share + (int32_t)pf_rng_below(&game->rng, (uint32_t)share);
            stand(game, player, body);
        }
    }
}

static void destroy_planet(pf_defender *game) {
    pf_defender_view *view = &game->view;
    for (int i = 0; i < view->alien_count; i++)
        if (view->aliens[i].kind == DEF_LANDER)
            pf_defender_mutate(game, &view->aliens[i]);
    view->planet_flash = DEF_PLANET_FLASH_STEPS;
    def_sound(game, DEF_SOUND_PLANET_EXPLODES);
}

void pf_defender_kill_body(pf_defender *game, pf_defender_thing *body) {
    body->mode = DEF_DEAD;
    pf_defender_show(game, DEF_EXPLOSION, DEF_BODY, body->x, body->y);
    def_sound(game, DEF_SOUND_BODY_DIES);
    if (--def_turn(game)->bodies_alive == 0)
        destroy_planet(game);
}

static void reward(pf_defender *game, const pf_defender_thing *body, int32_t points,
                   pf_defender_sound cue) {
    pf_defender_award(game, points);
    pf_defender_show(game, DEF_POINTS, points, body->x, body->y);
    def_sound(game, cue);
}

static void stride(pf_defender *game, pf_defender_thing *body) {
    if (pf_rng_one_in(&game->rng, TURNS_ONE_IN))
        body->vx = (int16_t)-body->vx;
    body->x = def_wrap(body->x + body->vx * STRIDE_STEPS);
    body->y = def_foothold(def_turn(game), body->x);
}

static void fall(pf_defender *game, pf_defender_thing *body) {
    body->vy += GRAVITY;
    body->y += body->vy;
    if (body->y >= def_foothold(def_turn(game), body->x)) {
        if (body->vy > DEF_SAFE_FALL) {
            pf_defender_kill_body(game, body);
        } else {
            stand(game, def_turn(game), body);
            reward(game, body, SOFT_LANDING_POINTS, DEF_SOUND_BODY_LANDS);
        }
    } else if (game->view.phase == DEF_PLAYING && def_touches_ship(&game->view.ship, body)) {
        body->mode = DEF_CARRIED;
        body->vy = 0;
        reward(game, body, CATCH_POINTS, DEF_SOUND_BODY_CAUGHT);
    }
}

static void carry(pf_defender *game, pf_defender_thing *body) {
    const pf_defender_ship *ship = &game->view.ship;
    pf_defender_player *player = def_turn(game);
    body->x = ship->x;
    body->y = pf_min(ship->y + DEF_BODY_HANG, DEF_BOTTOM);
    if (game->view.phase == DEF_PLAYING && body->y >= def_foothold(player, body->x)) {
        stand(game, player, body);
        player->rescues++;
        reward(game, body, SET_DOWN_POINTS, DEF_SOUND_BODY_LANDS);
    }
}

void pf_defender_move_bodies(pf_defender *game) {
    pf_defender_thing *bodies = def_turn(game)->bodies;
    uint32_t walker = game->view.tick % STRIDE_STEPS;
    if (walker < DEF_BODIES && bodies[walker].mode == DEF_STANDING)
        stride(game, &bodies[walker]);
    for (int i = 0; i < DEF_BODIES; i++) {
        if (bodies[i].mode == DEF_FALLING)
            fall(game, &bodies[i]);
        else if (bodies[i].mode == DEF_CARRIED)
            carry(game, &bodies[i]);
    }
}
