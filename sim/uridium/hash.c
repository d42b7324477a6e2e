// Feeds every field of the state to a hasher.
#include "sim/core/asset.h"
#include "sim/uridium/rules.h"

_Static_assert(sizeof(ur_state) < PF_MAX_STATE_SIZE, "a state is under 8 KiB");

static void hash_body(const ur_body *body, pf_hasher *hasher) {
    PF_HASH(hasher, body->x);
    PF_HASH(hasher, body->y);
    PF_HASH(hasher, body->vx);
    PF_HASH(hasher, body->vy);
    PF_HASH(hasher, body->lock);
    PF_HASH(hasher, body->straight);
    PF_HASH(hasher, body->heading);
}

static void hash_actor(const ur_actor *actor, pf_hasher *hasher) {
    hash_body(&actor->body, hasher);
    PF_HASH(hasher, actor->kind);
    PF_HASH(hasher, actor->variant);
    PF_HASH(hasher, actor->program);
    PF_HASH(hasher, actor->at);
    PF_HASH(hasher, actor->elapsed);
    PF_HASH(hasher, actor->passes);
    PF_HASH(hasher, actor->flags);
    PF_HASH(hasher, actor->speed);
    PF_HASH(hasher, actor->drift);
    PF_HASH(hasher, actor->height);
    PF_HASH(hasher, actor->strength);
    PF_HASH(hasher, actor->flash);
}

static void hash_player(const ur_player *player, pf_hasher *hasher) {
    PF_HASH(hasher, player->score);
    PF_HASH(hasher, player->manta.offset);
    PF_HASH(hasher, player->manta.y);
    PF_HASH(hasher, player->manta.climb);
    PF_HASH(hasher, player->manta.roll);
    PF_HASH(hasher, player->manta.rolled);
    PF_HASH(hasher, player->manta.fire_ticks);
    hash_body(&player->robot, hasher);
    PF_HASH(hasher, player->doubler_ticks);
    PF_HASH(hasher, player->formations);
    PF_HASH(hasher, player->lives);
    PF_HASH(hasher, player->alive);
    PF_HASH(hasher, player->weapon);
    PF_HASH(hasher, player->armour);
    PF_HASH(hasher, player->shield_ticks);
    PF_HASH(hasher, player->rejoin_ticks);
    PF_HASH(hasher, player->last_fire);
    PF_HASH(hasher, player->last_y);
    PF_HASH(hasher, player->kills);
    for (const ur_shot *shot = player->shots; shot < player->shots + UR_MAX_SHOTS; shot++) {
        hash_body(&shot->body, hasher);
        PF_HASH(hasher, shot->kind);
        PF_HASH(hasher, shot->length);
        PF_HASH(hasher, shot->age);
    }
}

static void hash_hull(const ur_hull *hull, pf_hasher *hasher) {
    PF_HASH(hasher, hull->level);
    PF_HASH(hasher, hull->waves);
    PF_HASH(hasher, hull->most_waves);
    PF_HASH(hasher, hull->destroyed);
    PF_HASH(hasher, hull->won);
    PF_HASH(hasher, hull->columns);
    PF_HASH(hasher, hull->strip_column);
    PF_HASH_ARRAY(hasher, hull->walls);
    PF_HASH_ARRAY(hasher, hull->targets);
    pf_hasher_add_array(hasher, hull->tiles, sizeof hull->tiles, 1);
}

static void hash_view(const ur_view *view, pf_hasher *hasher) {
    PF_HASH(hasher, view->live);
    PF_HASH(hasher, view->ticks);
    PF_HASH(hasher, view->phase_ticks);
    PF_HASH(hasher, view->cues);
    PF_HASH(hasher, view->course.x);
    PF_HASH(hasher, view->course.velocity);
    PF_HASH(hasher, view->course.facing);
    PF_HASH(hasher, view->course.turn);
    PF_HASH(hasher, view->awake_from);
    PF_HASH(hasher, view->awake_to);
    PF_HASH(hasher, view->phase);
    PF_HASH(hasher, view->lead);
    PF_HASH(hasher, view->inside);
    PF_HASH(hasher, view->unbeaten);
    PF_HASH(hasher, view->next_blast);
    PF_HASH(hasher, view->blast_ticks);
    PF_HASH(hasher, view->seats);
    PF_HASH(hasher, view->together);
    PF_HASH(hasher, view->first_level);
    PF_HASH(hasher, view->last_level);
    PF_HASH(hasher, view->display);
    PF_HASH(hasher, view->swap_playfields);
    PF_HASH(hasher, view->parallax);
    PF_HASH(hasher, view->first_lives);
    for (const ur_blast *blast = view->blasts; blast < view->blasts + UR_MAX_BLASTS; blast++) {
        PF_HASH(hasher, blast->x);
        PF_HASH(hasher, blast->y);
        PF_HASH(hasher, blast->ticks_left);
        PF_HASH(hasher, blast->large);
    }
    for (int slot = 0; slot < UR_MAX_ACTORS; slot++)
        hash_actor(&view->actors[slot], hasher);
    for (int seat = 0; seat < UR_SEATS; seat++) {
        hash_player(&view->players[seat], hasher);
        hash_hull(&view->hulls[seat], hasher);
    }
}

void pf_uridium_hash(const void *memory, pf_hasher *hasher) {
    const ur_state *state = memory;
    hash_view(&state->view, hasher);
    PF_HASH_ARRAY(hasher, state->rng.s);
    PF_HASH(hasher, state->fleet_seed);
    pf_asset_add_hash(hasher, state->fleet);
}
