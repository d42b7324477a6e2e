// The games that Playfield ships. A folder enters one with `games += 'name'` in its meson.build,
// which stands for the descriptor `pf_game_name`.
#include "sim/core/catalogue.h"
#include "sim/game_entries.h"

#define DECLARE(name) extern const pf_game pf_game_##name;
PF_ENTRIES(DECLARE)

#define LIST(name) &pf_game_##name,
const pf_game *const pf_builtin_games[] = {PF_ENTRIES(LIST) NULL};
