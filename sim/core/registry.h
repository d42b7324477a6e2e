// Every game, by name: those that are built in, and then those of plugins.
#pragma once

#include "sim/core/game.h"

// The number of games.
PF_API size_t pf_registry_count(void);

// The newest rules version of game `index`.
PF_API const pf_game *pf_registry_at(size_t index);

// Finds a game's rules version, or with `rules` 0 its newest.
PF_API pf_status pf_registry_find(const char *name, int rules, const pf_game **game,
                                  pf_error *error);
