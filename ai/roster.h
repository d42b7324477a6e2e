// Every policy that Playfield ships. A folder enters one with `policies += 'name'` in its
// meson.build, which stands for the kind `pf_policy_name`.
#pragma once

#include "sim/core/setup.h"

// The policies of ai/, ending with NULL: the `more` of pf_policy_at and pf_policy_parse.
extern const pf_policy_kind *const pf_roster[];

// Gives a seat to the policy that `spec` names, or with NULL to the game's default policy.
pf_status pf_roster_seat(pf_setup *setup, int seat, const char *spec, pf_error *error);
