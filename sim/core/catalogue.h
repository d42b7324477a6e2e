// The lists behind the registry: what is built in, and then what plugins have added. They only
// grow, so any thread may read them while one adds.
#pragma once

#include "sim/core/policy.h"

enum { PF_MAX_PLUGIN_FILES = 256, PF_MAX_PLUGIN_GAMES = 256, PF_MAX_PLUGIN_POLICIES = 1024 };

// What is built in, each list ending with NULL.
extern const pf_game *const pf_builtin_games[];
extern const pf_policy_kind *const pf_builtin_policies[];

// Entry `index`, or NULL past the last.
const pf_game *pf_catalogue_game(size_t index);
const pf_policy_kind *pf_catalogue_policy(size_t index);

// Adds both lists, which end with NULL, or neither. Only one thread may call it at a time.
pf_status pf_catalogue_add(const pf_game *const *games, const pf_policy_kind *const *policies,
                           pf_error *error);
