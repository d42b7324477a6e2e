// Sets up the lanes.
#include "ai/transfer/lanes.h"

#include "ai/transfer/late.h"
#include "sim/core/simd.h"

bool pf_lane_policy_from(pf_lane_policy *described, const pf_policy *policy) {
    const pf_policy_kind *kind = policy->kind;
    const int32_t *values = policy->parameters.values;
    *described = (pf_lane_policy){.side = values[PF_PARAMETER_SIDE], .margin = PF_MAX_PLAY_STEPS};
    if (kind == &pf_policy_p90) {
        described->habit = PF_HABIT_P90;
        described->rest = values[PF_P90_REST];
    } else if (kind == &pf_policy_late) {
        described->habit = PF_HABIT_P90;
        described->pace = values[PF_LATE_PACE];
        described->margin = values[PF_LATE_MARGIN];
    } else if (kind == &pf_policy_c64) {
        described->habit = PF_HABIT_C64;
    } else if (kind == &pf_policy_random) {
        described->habit = PF_HABIT_RANDOM;
    } else {
        return kind == &pf_policy_idle;
    }
    return true;
}

void pf_lanes_init(pf_lanes *lanes, const pf_duel_rules *rules) {
    *lanes = (pf_lanes){.rules = *rules, .play = pf_lanes_play_portable};
#if PF_HAVE_AVX2
    if (pf_simd_avx2())
        lanes->play = pf_lanes_play_avx2;
#endif
}
