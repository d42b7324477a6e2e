// The policy `late`, which saves its shots for the last seconds.
#pragma once

#include "sim/transfer/robots.h"

enum { PF_LATE_PACE = PF_PARAMETER_SIDE + 1, PF_LATE_MARGIN };

extern const pf_policy_kind pf_policy_late;
