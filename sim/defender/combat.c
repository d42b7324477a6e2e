// What hits what, and what that scores.
#include "sim/defender/rules.h"

enum {
    EXTRA_SHIP_POINTS = 10000,
    LASER_TIP_PX = 24, // the part of a beam that kills; nothing moves far enough to skip it
};

const pf_defender_traits pf_defender_kinds[DEF_KINDS] = {
    [DEF_LANDER] = {"lander", 6, 6, 150},   [DEF_MUTANT] = {"mutant", 6, 6, 150},
    [DEF_BOMBER] = {"bomber", 5, 5, 250},   [DEF_POD] = {"pod", 6, 6, 1000},
    [DEF_SWARMER] = {"swarmer", 4, 3, 150}, [DEF_BAITER] = {"baiter", 8, 2, 200},
    [DEF_MISSILE] = {"missile", 1, 1, 25},  [DEF_MINE] = {"mine", 2, 2, 25},
    [DEF_BODY] = {"body", 2, 5, 0},         [DEF_SHIP] = {"ship", 11, 3, 0},
};

void pf_defender_award(pf_defender *game, int32_t points) {
    pf_defender_player *player = def_turn(game);
    int64_t before = player->score / EXTRA_SHIP_POINTS;
    player->score += points;
    player->best_score = pf_max(player->best_score, player->score);
    game->view.earned += points;
    int32_t extra = (int32_t)(player->score / EXTRA_SHIP_POINTS - before);
    if (extra) {
        player->ships += extra;
        player->bombs += extra;
        def_sound(game, DEF_SOUND_EXTRA_SHIP);
    }
}

void pf_defender_show(pf_defender *game, pf_defender_effect_kind kind, int value, int32_t x,
                      int32_t y) {
    pf_defender_view *view = &game->view;
    view->effects[view->next_effect] = (pf_defender_effect){
        .born = view->tick, .x_px = def_px(x), .y_px = def_px(y), .kind = kind, .value = value};
    view->next_effect = (view->next_effect + 1) % DEF_MAX_EFFECTS;
}

// Four to seven, about evenly, and very rarely one to three.
static int brood_size(pf_defender *game) {
    int draw = (int)pf_rng_below(&game->rng, 256);
    return draw < 3 ? draw + 1 : 4 + (draw - 3) % 4;
}

static void burst_pod(pf_defender *game, const pf_defender_thing *pod) {
    int count = (int)pf_min(brood_size(game), DEF_MAX_SWARMERS - game->view.alive[DEF_SWARMER]);
    for (int i = 0; i < count; i++)
        pf_defender_add_alien(game, DEF_SWARMER, pod->x, pod->y);
    def_sound(game, DEF_SOUND_POD_BURSTS);
}

// The last alien takes its place, and any Swarmers come after that.
static void kill_alien(pf_defender *game, int index) {
    pf_defender_view *view = &game->view;
    const pf_defender_thing alien = view->aliens[index];
    view->aliens[index] = view->aliens[--view->alien_count];
    view->alive[alien.kind]--;
    pf_defender_award(game, pf_defender_kinds[alien.kind].points);
    pf_defender_show(game, DEF_EXPLOSION, alien.kind, alien.x, alien.y);
    def_sound(game, DEF_SOUND_ALIEN_EXPLODES);
    if (alien.kind == DEF_POD)
        burst_pod(game, &alien);
    if (alien.kind == DEF_LANDER && alien.mode == DEF_LIFTING) {
        pf_defender_thing *body = &def_turn(game)->bodies[alien.target];
        if (body->mode == DEF_LIFTED) {
            body->mode = DEF_FALLING;
            body->vy = 0;
            def_sound(game, DEF_SOUND_BODY_FALLS);
        }
    }
}

void pf_defender_smart_bomb(pf_defender *game) {
    pf_defender_view *view = &game->view;
    def_turn(game)->bombs--;
    view->bomb_flash = DEF_BOMB_FLASH_STEPS;
    def_sound(game, DEF_SOUND_SMART_BOMB);
    for (int i = view->alien_count - 1; i >= 0; i--)
        if (def_on_screen(view, view->aliens[i].x))
            kill_alien(game, i);
}

static void move_lasers(pf_defender_view *view) {
    for (int i = view->laser_count - 1; i >= 0; i--) {
        pf_defender_laser *laser = &view->lasers[i];
        laser->head_px += laser->direction * DEF_LASER_SPEED_PX;
        if (laser->head_px < -DEF_LASER_SPEED_PX ||
            laser->head_px >= DEF_SCREEN_PX + DEF_LASER_SPEED_PX)
            *laser = view->lasers[--view->laser_count];
    }
}

// Whether a laser hits a thing on the screen. That uses the laser up.
static bool stops_laser(pf_defender_view *view, const pf_defender_thing *thing) {
    const pf_defender_traits *size = &pf_defender_kinds[thing->kind];
    int x = def_screen_px(view, thing->x), y = def_px(thing->y);
    for (int i = 0; i < view->laser_count; i++) {
        pf_defender_laser *laser = &view->lasers[i];
        if (abs(laser->y_px - y) > size->half_height_px)
            continue;
        int behind_head = (laser->head_px - x) * laser->direction;
        int tip = (int)pf_min(abs(laser->head_px - laser->origin_px), LASER_TIP_PX);
        if (behind_head >= -size->half_width_px && behind_head <= tip + size->half_width_px) {
            *laser = view->lasers[--view->laser_count];
            return true;
        }
    }
    return false;
}

// Returns whether an alien rammed the ship.
static bool fight_aliens(pf_defender *game) {
    pf_defender_view *view = &game->view;
    const int camera_px = def_camera_px(view);
    bool rammed = false;
    for (int i = view->alien_count - 1; i >= 0; i--) {
        const pf_defender_thing *alien = &view->aliens[i];
        if (!def_in_sight(camera_px, alien->x))
            continue;
        if (stops_laser(view, alien)) {
            kill_alien(game, i);
        } else if (!rammed && def_touches_ship(&view->ship, alien)) {
            kill_alien(game, i);
            rammed = true;
        }
    }
    return rammed;
}

static void shoot_bodies(pf_defender *game) {
    const int camera_px = def_camera_px(&game->view);
    for (int i = 0; i < DEF_BODIES; i++) {
        pf_defender_thing *body = &def_turn(game)->bodies[i];
        if (def_in_sight(camera_px, body->x) && body->mode != DEF_DEAD &&
            body->mode != DEF_CARRIED && stops_laser(&game->view, body))
            pf_defender_kill_body(game, body);
    }
}

static bool shot_down(pf_defender *game) {
    const pf_defender_view *view = &game->view;
    for (int i = 0; i < view->shot_count; i++) {
        if (def_touches_ship(&view->ship, &view->shots[i])) {
            pf_defender_award(game, pf_defender_kinds[view->shots[i].kind].points);
            return true;
        }
    }
    return false;
}

void pf_defender_fight(pf_defender *game) {
    move_lasers(&game->view);
    bool rammed = fight_aliens(game);
    if (game->view.laser_count)
        shoot_bodies(game);
    if (rammed || shot_down(game))
        pf_defender_lose_ship(game);
}
