// What each wave holds, and when and where it comes into the world.
#include <string.h>

#include "sim/defender/rules.h"

enum {
    SQUAD = 5,
    CROWD = 8, // no squad comes while this many Landers are alive
    BOMBER_GROUP = 3,
    BOMBER_SPACING = 56 * DEF_PIXEL,
    ARRIVAL_CLEARANCE = 192 * DEF_PIXEL, // nothing appears nearer the ship than this
    START_CLEARANCE = 640 * DEF_PIXEL,   // nor, around a new ship, than this
    ARRIVAL_TOP = DEF_TOP + 32 * DEF_PIXEL,
    ARRIVAL_BOTTOM = DEF_BOTTOM - 56 * DEF_PIXEL,
    NEW_PLANET_WAVES = 5,
    HEAT_A_WAVE = 10,
    HEAT_RISE_STEPS = 10 * DEF_SECOND,
    MOST_LANDERS = 20, // in the world at once, with the Mutants that they became
    MOST_BOMBERS = 7,
    MOST_PODS = 5,
};

_Static_assert(MOST_LANDERS + MOST_BOMBERS + MOST_PODS + DEF_MAX_SWARMERS + DEF_MAX_BAITERS <=
                   DEF_MAX_ALIENS,
               "every alien of a wave fits");

typedef struct {
    uint8_t landers, bombers, pods;
    uint16_t squad_steps;
} wave_plan;

static const wave_plan *plan_of(int32_t wave) {
    static const wave_plan plans[] = {
        {15, 0, 0, 15 * DEF_SECOND / 2},
        {20, 3, 1, 25 * DEF_SECOND / 4},
        {20, 4, 3, 5 * DEF_SECOND},
        {20, 5, 4, 4 * DEF_SECOND},
    };
    return &plans[pf_min(wave, PF_COUNT(plans)) - 1];
}

static uint8_t heat_of(const pf_defender_player *player) {
    return pf_min(HEAT_A_WAVE * (player->wave - 1LL) + player->wave_ticks / HEAT_RISE_STEPS,
                  DEF_MAX_HEAT);
}

static int scaled(const pf_defender *game, int usual) {
    return (usual * game->view.aliens_percent + 50) / 100;
}

void pf_defender_begin_wave(pf_defender *game, pf_defender_player *player, int32_t wave) {
    const wave_plan *plan = plan_of(wave);
    player->wave = wave;
    player->wave_ticks = 0;
    player->baiter_timer = game->view.baiter_delay_s * DEF_SECOND;
    memset(player->waiting, 0, sizeof(player->waiting));
    player->waiting[DEF_LANDER] = scaled(game, plan->landers);
    player->waiting[DEF_BOMBER] = pf_min(scaled(game, plan->bombers), MOST_BOMBERS);
    player->waiting[DEF_POD] = pf_min(scaled(game, plan->pods), MOST_PODS);
    if (wave % NEW_PLANET_WAVES == 0)
        player->bodies_alive = DEF_BODIES;
    pf_defender_make_landscape(player->heights, &game->rng);
    pf_defender_place_bodies(game, player);
}

static pf_defender_thing *arrive(pf_defender *game, pf_defender_kind kind, int32_t clearance) {
    int32_t x = game->view.ship.x + pf_rng_between(&game->rng, clearance, DEF_WORLD - clearance);
    int32_t y =
        kind == DEF_LANDER ? DEF_TOP : pf_rng_between(&game->rng, ARRIVAL_TOP, ARRIVAL_BOTTOM);
    pf_defender_thing *alien = pf_defender_add_alien(game, kind, x, y);
    if (def_on_screen(&game->view, alien->x))
        pf_defender_show(game, DEF_ARRIVAL, kind, alien->x, alien->y);
    def_sound(game, kind == DEF_BAITER ? DEF_SOUND_BAITER : DEF_SOUND_ARRIVAL);
    return alien;
}

// In deep space, Landers arrive as Mutants.
static pf_defender_kind squad_kind(const pf_defender_player *player) {
    return player->bodies_alive ? DEF_LANDER : DEF_MUTANT;
}

static void send_squad(pf_defender *game, int32_t clearance) {
    pf_defender_player *player = def_turn(game);
    int room = MOST_LANDERS - game->view.alive[DEF_LANDER] - game->view.alive[DEF_MUTANT];
    for (int i = 0; i < pf_min(SQUAD, room) && player->waiting[DEF_LANDER]; i++) {
        player->waiting[DEF_LANDER]--;
        arrive(game, squad_kind(player), clearance);
    }
    player->squad_timer = plan_of(player->wave)->squad_steps;
}

static void send_bombers(pf_defender *game, int count) {
    const pf_defender_thing *leader = arrive(game, DEF_BOMBER, START_CLEARANCE);
    for (int i = 1; i < count; i++)
        pf_defender_add_alien(game, DEF_BOMBER, leader->x + i * BOMBER_SPACING, leader->y)->vx =
            leader->vx;
}

void pf_defender_launch(pf_defender *game) {
    pf_defender_player *player = def_turn(game);
    game->view.heat = heat_of(player);
    pf_defender_place_ship(game);
    while (player->waiting[DEF_BOMBER]) {
        int group = (int)pf_min(player->waiting[DEF_BOMBER], BOMBER_GROUP);
        send_bombers(game, group);
        player->waiting[DEF_BOMBER] -= group;
    }
    for (int kind = DEF_MUTANT; kind < DEF_BAITER; kind++)
        for (; player->waiting[kind]; player->waiting[kind]--)
            arrive(game, kind, START_CLEARANCE);
    send_squad(game, START_CLEARANCE);
}

void pf_defender_recall(pf_defender *game) {
    pf_defender_view *view = &game->view;
    pf_defender_player *player = def_turn(game);
    for (int kind = 0; kind < DEF_BAITER; kind++)
        player->waiting[kind] += view->alive[kind];
    memset(view->alive, 0, sizeof(view->alive));
    memset(view->effects, 0, sizeof(view->effects));
    view->alien_count = view->shot_count = view->laser_count = 0;
    view->bomb_flash = view->planet_flash = 0;
    pf_defender_place_bodies(game, player);
}

void pf_defender_run_clocks(pf_defender *game) {
    pf_defender_view *view = &game->view;
    pf_defender_player *player = def_turn(game);
    if (++player->wave_ticks % HEAT_RISE_STEPS == 0)
        view->heat = heat_of(player);

    if (player->waiting[DEF_LANDER]) {
        int alive = view->alive[squad_kind(player)];
        player->squad_timer -= player->squad_timer > 0;
        if (alive == 0 || (alive < CROWD && player->squad_timer == 0))
            send_squad(game, ARRIVAL_CLEARANCE);
    }

    if (view->alive[DEF_BAITER] < DEF_MAX_BAITERS && --player->baiter_timer == 0) {
        arrive(game, DEF_BAITER, START_CLEARANCE);
        player->baiter_timer = view->baiter_gap_s * DEF_SECOND;
    }
}
