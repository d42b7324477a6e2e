// Every game, by name. A game's folder enters it with `games += 'name'` in its meson.build, which
// stands for the descriptor `pf_game_name`.
#pragma once

#include "sim/core/game.h"

// The number of games.
size_t pf_registry_count(void);

// The newest rules version of game `index`.
const pf_game *pf_registry_at(size_t index);

// Finds a game's rules version, or with `rules` 0 its newest.
pf_status pf_registry_find(const char *name, int rules, const pf_game **game, pf_error *error);
