// What the files of Defender's rules ask of each other.
#pragma once

#include "sim/defender/state.h"

enum {
    DEF_MAX_HEAT = 96,
    DEF_SHAPE_PIECES = 6,
    DEF_SHAPES = 16,
    DEF_HYPERSPACE_STEPS = 55,
    DEF_DYING_STEPS = 40,
    DEF_BOMB_FLASH_STEPS = 6,
    DEF_PLANET_FLASH_STEPS = 60,
};

// The player whose turn it is.
static inline pf_defender_player *def_turn(pf_defender *game) {
    return &game->view.players[game->view.turn];
}

static inline void def_sound(pf_defender *game, pf_defender_sound cue) {
    game->view.sounds |= 1U << cue;
}

static inline void def_enter(pf_defender *game, pf_defender_phase phase) {
    game->view.phase = phase;
    game->view.phase_ticks = 0;
}

// 1 or -1, evenly.
static inline int def_either_way(pf_defender *game) {
    return pf_rng_one_in(&game->rng, 2) ? 1 : -1;
}

// Whether a thing touches the ship.
static inline bool def_touches_ship(const pf_defender_ship *ship, const pf_defender_thing *thing) {
    const pf_defender_traits *a = &pf_defender_kinds[DEF_SHIP],
                             *b = &pf_defender_kinds[thing->kind];
    return abs(def_offset(ship->x, thing->x)) < (a->half_width_px + b->half_width_px) * DEF_PIXEL &&
           abs(ship->y - thing->y) < (a->half_height_px + b->half_height_px) * DEF_PIXEL;
}

// landscape.c

// The shapes of scenery, each a string of pieces: '_' is flat, '\' goes down and '/' up.
extern const char pf_defender_scenery[DEF_SHAPES][DEF_SHAPE_PIECES + 1];
// Makes a landscape that meets itself round the world.
void pf_defender_make_landscape(uint8_t heights[DEF_PIECES], pf_rng *rng);

// ship.c

// Puts a ship at rest at the start of the world.
void pf_defender_place_ship(pf_defender *game);
// Flies the ship and works its weapons. `pressed` are the controls that were not held before.
void pf_defender_fly(pf_defender *game, unsigned controls, unsigned pressed);
// Ends a jump through hyperspace, which the ship may not survive.
void pf_defender_reenter(pf_defender *game);
// Blows up the ship.
void pf_defender_lose_ship(pf_defender *game);

// aliens.c

// Adds an alien, with a course of its kind.
pf_defender_thing *pf_defender_add_alien(pf_defender *game, pf_defender_kind kind, int32_t x,
                                         int32_t y);
// Lets every alien think, move and fire.
void pf_defender_move_aliens(pf_defender *game);
// Turns a Lander into a Mutant.
void pf_defender_mutate(pf_defender *game, pf_defender_thing *lander);

// shots.c

// Gives an alien its chance to fire a missile or lay a mine.
void pf_defender_alien_fire(pf_defender *game, pf_defender_thing *alien);
// Moves the missiles and mines, and frees those that are spent.
void pf_defender_move_shots(pf_defender *game);

// bodies.c

// Stands the living Bodies on the ground, spread round the world.
void pf_defender_place_bodies(pf_defender *game, pf_defender_player *player);
// Lets the Bodies walk, fall, be caught and be set down.
void pf_defender_move_bodies(pf_defender *game);
// Kills a Body. The last one takes the planet with it.
void pf_defender_kill_body(pf_defender *game, pf_defender_thing *body);

// combat.c

// Adds to the score, with any ship and smart bomb that this earns.
void pf_defender_award(pf_defender *game, int32_t points);
// Starts an effect, in place of the oldest.
void pf_defender_show(pf_defender *game, pf_defender_effect_kind kind, int value, int32_t x,
                      int32_t y);
// Kills and scores every alien on the screen.
void pf_defender_smart_bomb(pf_defender *game);
// Moves the lasers, and settles what they hit and what hits the ship.
void pf_defender_fight(pf_defender *game);

// waves.c

// Gives a player a wave's landscape, Bodies and aliens, none of which is in the world yet.
void pf_defender_begin_wave(pf_defender *game, pf_defender_player *player, int32_t wave);
// Puts the ship and the waiting aliens of the player whose turn it is into the world.
void pf_defender_launch(pf_defender *game);
// Empties the world. Its aliens, but for the Baiters, wait for that player's next ship.
void pf_defender_recall(pf_defender *game);
// Runs the wave's clocks: the heat, the squads of Landers and the Baiters.
void pf_defender_run_clocks(pf_defender *game);

// flow.c

// Starts a game for every player.
void pf_defender_begin_game(pf_defender *game);
// Plays one step of whatever phase the game is in.
void pf_defender_advance(pf_defender *game, unsigned controls);

// initials.c

// Plays one step of entering initials, and returns whether that was the last.
bool pf_defender_edit_initials(pf_defender *game, unsigned controls, unsigned pressed);
// Slots the score and initials of the player whose turn it is into the table.
void pf_defender_enter_score(pf_defender *game);
// The descriptor's `entered_name`: the initials beside the seat's best score.
bool pf_defender_entered_name(const void *view, int seat, char name[PF_NAME_SIZE]);
