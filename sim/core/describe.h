// A game's descriptor as JSON, for programs that build on it.
#pragma once

#include "sim/core/policy.h"

// Writes the fields that list a game into an open object: name, rules, seats and summary.
PF_API void pf_describe_summary(const pf_game *game, pf_json *json);

// Writes those and all the rest: rules in words, options, actions, observations, metrics and
// policies. `more` is as for pf_policy_at.
PF_API void pf_describe_game(const pf_game *game, const pf_policy_kind *const *more, pf_json *json);
