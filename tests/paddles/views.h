// What the paddle games' tests share.
#pragma once

#include "tests/support/test.h"

// The `state` and `text` observations, each good until the next call of either.
const char *state_of(const pf_game *game, const void *view, int seat);
const char *text_of(const pf_game *game, const void *view, int seat);

// The entry of the `vector` observation that has this name.
float vector_entry(const pf_game *game, const void *view, int seat, const char *name);

// The number of the action that has this name.
uint16_t action_named(const pf_game *game, const char *name);

// Plays one tick with the named actions, and returns seat 0's reward. `second` may be NULL.
int play_named(const pf_game *game, void *state, const char *first, const char *second);
