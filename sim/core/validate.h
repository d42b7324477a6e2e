// Checks that a descriptor is whole and within the limits that the rest of Playfield relies on.
// Nothing is played: see ai/check for that.
#pragma once

#include "sim/core/policy.h"

// Checks a game and its earlier rules versions. `more` is as for pf_policy_at.
pf_status pf_game_validate(const pf_game *game, const pf_policy_kind *const *more, pf_error *error);

// Checks a policy.
pf_status pf_policy_validate(const pf_policy_kind *kind, pf_error *error);

// Checks the name of a "game", "policy", "option" or the like, which must need no quoting in JSON,
// a URL or a shell.
pf_status pf_name_validate(const char *kind, const char *name, pf_error *error);
