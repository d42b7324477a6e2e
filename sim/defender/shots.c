// The aliens' missiles and mines, which share one fixed pool.
#include "sim/defender/rules.h"

enum {
    MISSILE_SLOWEST = 3 * DEF_PIXEL / 4,
    MISSILE_FASTEST = 2 * DEF_PIXEL,
    MISSILE_SPEED_A_DEGREE = 6,
    MISSILE_SHORTEST_STEPS = 40,
    MISSILE_LONGEST_STEPS = 160,
    MINE_SHORTEST_STEPS = 8,
    MINE_LONGEST_STEPS = 256,
};

// The chance to fire, and the pause after a shot, which shrinks to nothing as the heat rises.
static const struct {
    uint8_t one_in, cold_pause_steps;
} guns[DEF_ALIEN_KINDS] = {
    [DEF_LANDER] = {64, 48},  [DEF_MUTANT] = {8, 48}, [DEF_BOMBER] = {16, 12},
    [DEF_SWARMER] = {16, 24}, [DEF_BAITER] = {8, 0},
};

// Eight directions through a quarter turn, as 256 times their cosines. Backwards they are the
// sines.
static const uint8_t cosines[] = {255, 245, 226, 198, 162, 121, 74, 25};

static void aim(pf_defender *game, const pf_defender_thing *alien, pf_defender_thing *missile) {
    const pf_defender_view *view = &game->view;
    int speed = pf_rng_between(&game->rng, MISSILE_SLOWEST,
                               MISSILE_FASTEST + MISSILE_SPEED_A_DEGREE * view->heat);
    uint32_t angle = pf_rng_below(&game->rng, PF_COUNT(cosines));
    int across = speed * cosines[angle] / 256;
    int down = speed * cosines[PF_COUNT(cosines) - 1 - angle] / 256;
    if (alien->kind == DEF_SWARMER) {
        missile->vx = alien->vx + pf_sign(alien->vx) * across;
        missile->vy = alien->vy > 0 ? -down : down;
    } else if (alien->kind == DEF_MUTANT) {
        missile->vx = alien->vx + (def_offset(alien->x, view->ship.x) < 0 ? -across : across);
        missile->vy = view->ship.y < alien->y ? -down : down;
    } else {
        missile->vx = def_either_way(game) * across + (alien->kind == DEF_BAITER ? alien->vx : 0);
        missile->vy = def_either_way(game) * down;
    }
}

void pf_defender_alien_fire(pf_defender *game, pf_defender_thing *alien) {
    pf_defender_view *view = &game->view;
    bool leaving = def_offset(alien->x, view->ship.x) * pf_sign(alien->vx) < 0;
    if (view->shot_count == DEF_MAX_SHOTS || (alien->kind == DEF_SWARMER && leaving) ||
        !pf_rng_one_in(&game->rng, guns[alien->kind].one_in))
        return;
    alien->timer = guns[alien->kind].cold_pause_steps * (DEF_MAX_HEAT - view->heat) / DEF_MAX_HEAT;
    pf_defender_thing *shot = &view->shots[view->shot_count++];
    *shot = (pf_defender_thing){.x = alien->x, .y = alien->y};
    if (alien->kind == DEF_BOMBER) {
        shot->kind = DEF_MINE;
        shot->timer = pf_rng_between(&game->rng, MINE_SHORTEST_STEPS, MINE_LONGEST_STEPS);
        def_sound(game, DEF_SOUND_MINE);
    } else {
        shot->kind = DEF_MISSILE;
        shot->timer = pf_rng_between(&game->rng, MISSILE_SHORTEST_STEPS, MISSILE_LONGEST_STEPS);
        aim(game, alien, shot);
        def_sound(game, DEF_SOUND_MISSILE);
    }
}

void pf_defender_move_shots(pf_defender *game) {
    pf_defender_view *view = &game->view;
    for (int i = view->shot_count - 1; i >= 0; i--) {
        pf_defender_thing *shot = &view->shots[i];
        int32_t y = shot->y + shot->vy;
        if (--shot->timer == 0 || y < DEF_TOP || y > DEF_BOTTOM) {
            *shot = view->shots[--view->shot_count];
        } else {
            shot->x = def_wrap(shot->x + shot->vx);
            shot->y = y;
        }
    }
}
