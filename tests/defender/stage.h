// Sets up scenes of Defender and plays them.
#pragma once

#include "sim/defender/observe.h"
#include "sim/defender/rules.h"
#include "tests/support/test.h"

#define PX(pixels) ((int32_t)(pixels)*DEF_PIXEL)

// A game just as it starts. `options` is "key=value,key=value" or "".
pf_defender stage_game(const char *options, uint64_t seed);

// A game with no alien in the world, whose wave is held open by a Pod that never comes.
pf_defender stage_empty(const char *options, uint64_t seed);

// Adds an alien so many pixels to the right of the ship and below it.
pf_defender_thing *stage_alien(pf_defender *game, pf_defender_kind kind, int right_px,
                               int below_px);

// Adds a shot that stays where it is put.
pf_defender_thing *stage_shot(pf_defender *game, pf_defender_kind kind, int right_px, int below_px);

// Holds the controls for some steps, and returns the points that they earn.
int32_t stage_play(pf_defender *game, unsigned controls, int steps);

// Holds the controls until a cue sounds, which it must within `most` steps. Returns the steps.
int stage_until(pf_defender *game, unsigned controls, pf_defender_sound cue, int most);

// Moves only the aliens for a step. They fire, but nothing is hit.
void stage_move_aliens(pf_defender *game);

// Takes every alien out of the world.
void stage_remove_aliens(pf_defender *game);

// Kills every alien but the Baiters, in the world or waiting, and plays the step that notices.
int32_t stage_clear_wave(pf_defender *game);

// Flies into a mine, and plays until the explosion is over.
void stage_crash(pf_defender *game);
