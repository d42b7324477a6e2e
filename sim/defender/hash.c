// Hashes every field of the state that can bear on the play or the picture.
#include "sim/defender/observe.h"

static void hash_things(pf_hasher *hasher, const pf_defender_thing *things, int count) {
    pf_hasher_add(hasher, (uint64_t)count, 1);
    for (const pf_defender_thing *thing = things; thing < things + count; thing++) {
        const int32_t fields[] = {thing->x,    thing->y,      thing->vx,
                                  thing->vy,   thing->timer,  thing->kind,
                                  thing->mode, thing->target, thing->haste};
        PF_HASH_ARRAY(hasher, fields);
    }
}

static void hash_player(pf_hasher *hasher, const pf_defender_player *player) {
    const int64_t fields[] = {player->score,        player->best_score,    player->wave,
                              player->ships,        player->bombs,         player->wave_ticks,
                              player->rescues,      player->waves_cleared, player->baiter_timer,
                              player->bodies_alive, player->squad_timer};
    PF_HASH_ARRAY(hasher, fields);
    PF_HASH_ARRAY(hasher, player->waiting);
    PF_HASH_ARRAY(hasher, player->initials);
    PF_HASH_ARRAY(hasher, player->heights);
    hash_things(hasher, player->bodies, DEF_BODIES);
}

static void hash_lists(pf_hasher *hasher, const pf_defender_view *view) {
    hash_things(hasher, view->aliens, view->alien_count);
    hash_things(hasher, view->shots, view->shot_count);
    for (int i = 0; i < view->laser_count; i++) {
        const pf_defender_laser *laser = &view->lasers[i];
        const int16_t fields[] = {laser->head_px, laser->origin_px, laser->y_px, laser->direction};
        PF_HASH_ARRAY(hasher, fields);
    }
    for (int i = 0; i < DEF_MAX_EFFECTS; i++) {
        const pf_defender_effect *effect = &view->effects[i];
        const int64_t fields[] = {effect->born, effect->x_px, effect->y_px, effect->kind,
                                  effect->value};
        PF_HASH_ARRAY(hasher, fields);
    }
    for (int i = 0; i < view->table_rows; i++) {
        const pf_defender_entry *entry = &view->table[i];
        const int64_t fields[] = {entry->score, entry->wave, entry->seat};
        PF_HASH_ARRAY(hasher, fields);
        PF_HASH_ARRAY(hasher, entry->initials);
    }
}

void pf_defender_hash(const void *state, pf_hasher *hasher) {
    const pf_defender *game = state;
    const pf_defender_view *view = &game->view;
    const pf_defender_ship *ship = &view->ship;
    const int64_t numbers[] = {view->tick,      view->phase_ticks, view->sounds, view->earned,
                               view->bonus,     ship->x,           ship->y,      ship->vx,
                               ship->screen_px, ship->vy,          ship->facing, ship->reload};
    const uint8_t bytes[] = {view->phase,       view->turn,         view->held,
                             view->heat,        view->bomb_flash,   view->planet_flash,
                             view->laser_count, view->next_effect,  view->cursor,
                             view->ship_lost,   view->repeat_timer, view->table_rows,
                             view->seats,       view->first_ships,  view->first_wave,
                             view->credits,     view->screens};
    PF_HASH_ARRAY(hasher, numbers);
    PF_HASH_ARRAY(hasher, bytes);
    PF_HASH_ARRAY(hasher, view->alive);
    PF_HASH_ARRAY(hasher, game->rng.s);
    // These count only when they are set, since rules 1 fixed the hash before they were options.
    const uint16_t waves[] = {view->baiter_delay_s, view->baiter_gap_s, view->aliens_percent};
    if (waves[0] != DEF_BAITER_DELAY_S || waves[1] != DEF_BAITER_GAP_S ||
        waves[2] != DEF_ALIENS_PERCENT)
        PF_HASH_ARRAY(hasher, waves);
    hash_lists(hasher, view);
    for (int seat = 0; seat < view->seats; seat++)
        hash_player(hasher, &view->players[seat]);
}
