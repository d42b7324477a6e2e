// How each kind of alien flies. Speeds are a base, plus so much for each degree of heat.
#include "sim/defender/rules.h"

enum { THINK_STEPS = 3 }; // Mutants and Swarmers steer and fire this seldom

// Landers

enum {
    LANDER_SPEED = DEF_PIXEL / 2,
    LANDER_SPEED_A_DEGREE = 3,
    LANDER_MOST_HASTE = DEF_PIXEL / 2,
    LANDER_CLEARANCE_PX = 4, // between its feet and the ground
    LANDER_REACH = 4 * DEF_PIXEL,
    LANDER_DESCENT = DEF_PIXEL / 4,
    LANDER_LIFT = DEF_PIXEL / 6, // slow, as the ship may be half a world away
    LANDER_LIFT_A_DEGREE = 1,
};

static void start_cruising(pf_defender *game, pf_defender_thing *lander) {
    lander->mode = DEF_CRUISING;
    lander->haste = pf_rng_below(&game->rng, LANDER_MOST_HASTE);
    lander->target = pf_rng_below(&game->rng, DEF_BODIES);
    lander->vx = def_either_way(game) * LANDER_SPEED;
    lander->vy = 0;
}

static void cruise(pf_defender *game, pf_defender_thing *lander, const pf_defender_thing *body) {
    int speed = LANDER_SPEED + lander->haste + LANDER_SPEED_A_DEGREE * game->view.heat;
    lander->vx = lander->vx < 0 ? -speed : speed;
    int32_t above =
        (pf_defender_kinds[DEF_LANDER].half_height_px + LANDER_CLEARANCE_PX) * DEF_PIXEL;
    int32_t height = def_ground(def_turn(game), def_wrap(lander->x + lander->vx)) - above;
    int climb = speed + DEF_PIXEL / 2;
    lander->vy = pf_clamp(height - lander->y, -climb, climb);
    if (body->mode != DEF_STANDING)
        lander->target = (lander->target + 1) % DEF_BODIES;
    else if (abs(def_offset(lander->x, body->x)) < LANDER_REACH && abs(lander->vy) < climb)
        lander->mode = DEF_DESCENDING;
}

static void descend(pf_defender *game, pf_defender_thing *lander, pf_defender_thing *body) {
    lander->vx = pf_clamp(def_offset(lander->x, body->x), -DEF_PIXEL, DEF_PIXEL);
    lander->vy = pf_clamp(body->y - DEF_BODY_HANG - lander->y, -LANDER_DESCENT, LANDER_DESCENT);
    if (lander->vx || lander->vy)
        return;
    lander->mode = DEF_LIFTING;
    body->mode = DEF_LIFTED;
    body->vx = 0;
    def_sound(game, DEF_SOUND_ABDUCTION);
}

static void lift(pf_defender *game, pf_defender_thing *lander, pf_defender_thing *body) {
    lander->vy = body->vy = -(LANDER_LIFT + LANDER_LIFT_A_DEGREE * game->view.heat);
    if (lander->y + lander->vy >= DEF_TOP) {
        body->y += body->vy;
        return;
    }
    pf_defender_mutate(game, lander);
    pf_defender_kill_body(game, body);
}

static void steer_lander(pf_defender *game, pf_defender_thing *lander) {
    pf_defender_thing *body = &def_turn(game)->bodies[lander->target];
    if (lander->mode == DEF_CRUISING)
        cruise(game, lander, body);
    else if (lander->mode == DEF_DESCENDING && body->mode == DEF_STANDING)
        descend(game, lander, body);
    else if (lander->mode == DEF_LIFTING && body->mode == DEF_LIFTED)
        lift(game, lander, body);
    else
        start_cruising(game, lander); // its Body was shot, or another Lander came first
}

void pf_defender_mutate(pf_defender *game, pf_defender_thing *lander) {
    *lander = (pf_defender_thing){.kind = DEF_MUTANT, .x = lander->x, .y = lander->y};
    game->view.alive[DEF_LANDER]--;
    game->view.alive[DEF_MUTANT]++;
    def_sound(game, DEF_SOUND_MUTATION);
}

// Mutants

enum {
    MUTANT_SPEED = 5 * DEF_PIXEL / 4,
    MUTANT_SPEED_A_DEGREE = 5,
    MUTANT_CLIMB = DEF_PIXEL / 2,
    MUTANT_CLIMB_A_DEGREE = 2,
    MUTANT_BAND_LEFT = -44 * DEF_PIXEL, // of the ship: within the band it homes in
    MUTANT_BAND_RIGHT = 12 * DEF_PIXEL,
    MUTANT_SHYNESS = 8 * DEF_PIXEL, // outside it, it keeps this far from the line of fire
    MUTANT_LONG_HOPS_WAVE = 3,
};

static void steer_mutant(pf_defender *game, pf_defender_thing *mutant) {
    const pf_defender_view *view = &game->view;
    int32_t right = def_offset(view->ship.x, mutant->x), below = mutant->y - view->ship.y;
    int speed = MUTANT_SPEED + MUTANT_SPEED_A_DEGREE * view->heat;
    int away = (below < 0 ? -1 : 1) * (MUTANT_CLIMB + MUTANT_CLIMB_A_DEGREE * view->heat);
    mutant->vx = right > 0 ? -speed : speed;
    if (right >= MUTANT_BAND_LEFT && right <= MUTANT_BAND_RIGHT)
        mutant->vy = -away;
    else
        mutant->vy = abs(below) <= MUTANT_SHYNESS ? away : 0;
    int hop = def_player(view)->wave >= MUTANT_LONG_HOPS_WAVE ? 2 * DEF_PIXEL : DEF_PIXEL;
    mutant->y += def_either_way(game) * hop;
}

// Bombers and Pods

enum {
    BOMBER_SPEED = 3 * DEF_PIXEL / 4,
    BOMBER_SPEED_A_DEGREE = 3,
    BOMBER_WEAVE = 5 * DEF_PIXEL / 4, // its fastest climb
    BOMBER_PULL = DEF_PIXEL / 32,     // towards its line
    POD_SLOWEST = DEF_PIXEL / 8,
    POD_FASTEST = 3 * DEF_PIXEL / 4,
};

static void steer_bomber(pf_defender_thing *bomber) {
    int pull = bomber->y < bomber->target * DEF_PIXEL ? BOMBER_PULL : -BOMBER_PULL;
    bomber->vy = pf_clamp(bomber->vy + pull, -BOMBER_WEAVE, BOMBER_WEAVE);
}

// Swarmers

enum {
    SWARMER_SLOWEST = 3 * DEF_PIXEL / 2,
    SWARMER_FASTEST = 5 * DEF_PIXEL / 2,
    SWARMER_SPEED_A_DEGREE = 4,
    SWARMER_OVERSHOOT = 150 * DEF_PIXEL,
    SWARMER_PULL = DEF_PIXEL / 4, // towards the ship's height
    SWARMER_DAMPING = 64,
    SWARMER_MOST_CLIMB = 2 * DEF_PIXEL,
};

static void steer_swarmer(pf_defender *game, pf_defender_thing *swarmer) {
    const pf_defender_ship *ship = &game->view.ship;
    if (def_offset(ship->x, swarmer->x) * pf_sign(swarmer->vx) > SWARMER_OVERSHOOT)
        swarmer->vx = (int16_t)-swarmer->vx;
    int pull = pf_sign(ship->y - swarmer->y) * SWARMER_PULL - swarmer->vy / SWARMER_DAMPING;
    pull += pf_rng_between(&game->rng, -SWARMER_PULL / 2, SWARMER_PULL / 2);
    swarmer->vy = pf_clamp(swarmer->vy + pull, -SWARMER_MOST_CLIMB, SWARMER_MOST_CLIMB);
}

// Baiters

enum {
    BAITER_TOP_SPEED = 2 * DEF_TOP_SPEED - DEF_PIXEL,
    BAITER_THRUST = DEF_PIXEL / 16, // less than the ship's, which is why a reverse shakes it off
    BAITER_CLOSE = 96 * DEF_PIXEL,
    BAITER_CLOSING_SPEED = 3 * DEF_PIXEL / 2, // at the least
    BAITER_CLOSING_STEPS = 128,               // it brakes in time to cover the gap in these
    BAITER_TURNS_ONE_IN = 64,
};

static void steer_baiter(pf_defender *game, pf_defender_thing *baiter) {
    const pf_defender_ship *ship = &game->view.ship;
    int32_t gap = def_offset(baiter->x, ship->x);
    int32_t wanted = ship->vx;
    if (abs(gap) > BAITER_CLOSE)
        wanted += pf_sign(gap) * BAITER_CLOSING_SPEED + gap / BAITER_CLOSING_STEPS;
    wanted = pf_clamp(wanted, -BAITER_TOP_SPEED, BAITER_TOP_SPEED);
    baiter->vx += pf_clamp(wanted - baiter->vx, -BAITER_THRUST, BAITER_THRUST);
    if (pf_rng_one_in(&game->rng, BAITER_TURNS_ONE_IN))
        baiter->vy = def_either_way(game) * DEF_PIXEL;
}

// All of them

static int16_t speed_either_way(pf_defender *game, int slowest, int fastest) {
    int speed = pf_rng_between(&game->rng, slowest, fastest);
    return (int16_t)(speed * def_either_way(game));
}

pf_defender_thing *pf_defender_add_alien(pf_defender *game, pf_defender_kind kind, int32_t x,
                                         int32_t y) {
    pf_defender_view *view = &game->view;
    pf_defender_thing *alien = &view->aliens[view->alien_count++];
    *alien = (pf_defender_thing){.kind = kind, .x = def_wrap(x), .y = y};
    view->alive[kind]++;
    if (kind == DEF_LANDER) {
        start_cruising(game, alien);
    } else if (kind == DEF_BOMBER) {
        alien->target = def_px(y);
        alien->vx = def_either_way(game) * (BOMBER_SPEED + BOMBER_SPEED_A_DEGREE * view->heat);
        alien->vy = speed_either_way(game, 3 * BOMBER_WEAVE / 4, BOMBER_WEAVE);
    } else if (kind == DEF_POD) {
        alien->vx = speed_either_way(game, POD_SLOWEST, POD_FASTEST);
        alien->vy = speed_either_way(game, POD_SLOWEST, POD_FASTEST / 2);
    } else if (kind == DEF_SWARMER) {
        int extra = SWARMER_SPEED_A_DEGREE * view->heat;
        alien->vx = speed_either_way(game, SWARMER_SLOWEST + extra, SWARMER_FASTEST + extra);
        alien->vy = speed_either_way(game, 0, SWARMER_MOST_CLIMB);
    } else if (kind == DEF_BAITER) {
        alien->vy = def_either_way(game) * DEF_PIXEL;
    }
    return alien;
}

// The one place where an alien moves, so none can leave the vertical range.
static void move(pf_defender_thing *alien) {
    int32_t y = alien->y + alien->vy;
    if (y < DEF_TOP)
        y += DEF_BOTTOM - DEF_TOP;
    else if (y > DEF_BOTTOM)
        y -= DEF_BOTTOM - DEF_TOP;
    alien->y = y;
    alien->x = def_wrap(alien->x + alien->vx);
}

void pf_defender_move_aliens(pf_defender *game) {
    pf_defender_view *view = &game->view;
    const bool thinking = view->tick % THINK_STEPS == 0, ship_here = view->phase == DEF_PLAYING;
    const int camera_px = def_camera_px(view);
    for (int i = 0, count = view->alien_count; i < count; i++) {
        pf_defender_thing *alien = &view->aliens[i];
        bool armed = true;
        if (alien->kind == DEF_LANDER)
            steer_lander(game, alien);
        else if (alien->kind == DEF_BOMBER)
            steer_bomber(alien);
        else if (alien->kind == DEF_BAITER)
            steer_baiter(game, alien);
        else if (alien->kind == DEF_POD || !thinking)
            armed = false;
        else if (alien->kind == DEF_MUTANT)
            steer_mutant(game, alien);
        else
            steer_swarmer(game, alien);
        move(alien);
        alien->timer -= alien->timer > 0;
        if (def_in_sight(camera_px, alien->x) && armed && ship_here && !alien->timer)
            pf_defender_alien_fire(game, alien);
    }
}
