// The policy `planner`, which searches over side, wires and timing.
#pragma once

#include "sim/core/policy.h"

// A bound on its memory, for the policies that hold one.
enum { PF_PLANNER_MEMORY = 192 };

extern const pf_policy_kind pf_policy_planner;
