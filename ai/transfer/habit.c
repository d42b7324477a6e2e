#include "ai/transfer/habit.h"

#include "ai/transfer/late.h"

bool pf_duel_habit_from(pf_duel_habit *described, const pf_policy *policy) {
    const pf_policy_kind *kind = policy->kind;
    const int32_t *values = policy->parameters.values;
    *described = (pf_duel_habit){.side = values[PF_PARAMETER_SIDE], .margin = PF_MAX_PLAY_STEPS};
    if (kind == &pf_policy_p90) {
        described->kind = PF_HABIT_P90;
        described->rest = values[PF_P90_REST];
    } else if (kind == &pf_policy_late) {
        described->kind = PF_HABIT_P90;
        described->pace = values[PF_LATE_PACE];
        described->margin = values[PF_LATE_MARGIN];
    } else if (kind == &pf_policy_c64) {
        described->kind = PF_HABIT_C64;
    } else if (kind == &pf_policy_random) {
        described->kind = PF_HABIT_RANDOM;
    } else {
        return kind == &pf_policy_idle;
    }
    return true;
}
