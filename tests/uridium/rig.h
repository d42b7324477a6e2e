// Games of Uridium 2 that a test sets up by hand, and plays through the real `step`.
#pragma once

#include "sim/uridium/actors.h"
#include "sim/uridium/manta.h"
#include "sim/uridium/rules.h"
#include "tests/support/test.h"

// Where rig_flight puts the Manta.
enum { RIG_X = 400, RIG_Y = 80 };

// A game as it starts.
ur_state rig_game(const char *options, uint64_t seed);

// A game in flight at speed 3 to the right, over a dreadnought with nothing on its deck.
ur_state rig_flight(const char *options);

// Plays one tick with these actions, and says whether it ended the game.
bool rig_step(ur_state *state, const char *first, const char *second);

// Holds seat 0's action for some ticks, in which no wave starts.
void rig_hold(ur_state *state, const char *action, int ticks);

// The same, with nothing able to harm seat 0.
void rig_hold_shielded(ur_state *state, const char *action, int ticks);

// Idles, waves and all, until a phase begins.
void rig_await(ur_state *state, ur_phase phase);

// Puts a tile at a place, and has the surface enemies woken afresh.
void rig_put(ur_state *state, int x, int y, ur_tile tile);

// An actor that stays at a place.
ur_actor *rig_dummy(ur_state *state, ur_kind kind, int x, int y);

// Puts a shot on a seat's ship, for the next tick to find.
void rig_shoot(ur_state *state, int seat);

// Opens the landing and flies over the lights, as far as the reactor.
void rig_land(ur_state *state);

// Leaves the core one hit from destruction, and lands that hit.
void rig_destroy_core(ur_state *state);

// How many actors of a kind are in play, and the first of them or NULL.
int rig_count(const ur_state *state, ur_kind kind);
ur_actor *rig_find(ur_state *state, ur_kind kind);

// How many of seat 0's shots are of a kind.
int rig_shots(const ur_state *state, ur_shot_kind kind);
