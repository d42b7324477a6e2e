// The policy `late`, which saves its shots for the last seconds.
#pragma once

#include "sim/transfer/robots.h"

enum { PF_LATE_PACE = PF_PARAMETER_SIDE + 1, PF_LATE_MARGIN };

// The parameters' defaults.
enum { PF_LATE_PACE_STEPS = 5, PF_LATE_MARGIN_STEPS = 4 };

extern const pf_policy_kind pf_policy_late;

// Its move during play.
uint16_t pf_late_move(pf_robot *robot, const pf_duel *duel, int seat, int pace, int margin);
