// The 1990 robot's aim, without its rests, held back until time is short.
#include "ai/transfer/late.h"

static const pf_option parameters[] = {
    PF_SIDE_PARAMETER(PF_TAKE_BEST),
    {"pace", "steps that it keeps for each shot in hand", PF_OPTION_INT, PF_LATE_PACE_STEPS, 0, 99},
    {"margin", "steps that it keeps beyond those", PF_OPTION_INT, PF_LATE_MARGIN_STEPS, 0,
     PF_MAX_PLAY_STEPS},
};

uint16_t pf_late_move(pf_robot *robot, const pf_duel *duel, int seat, int pace, int margin) {
    if (duel->steps_left > pace * duel->shots[seat] + margin)
        return PF_DUEL_NOOP;
    return pf_robot_p90(robot, duel, seat, 0);
}

static uint16_t act(const pf_turn *turn) {
    const pf_duel *duel = turn->view;
    const int32_t *values = turn->policy->parameters.values;
    if (duel->phase == PF_PHASE_CHOICE)
        return pf_robot_choose(turn);
    return pf_late_move(turn->memory, duel, turn->seat, values[PF_LATE_PACE],
                        values[PF_LATE_MARGIN]);
}

const pf_policy_kind pf_policy_late = {
    .name = "late",
    .help = "Aims like p90, but saves its shots for the last seconds.",
    .game = "transfer",
    .version = 1,
    .parameters = {parameters, PF_COUNT(parameters)},
    .memory_size = sizeof(pf_robot),
    .act = act,
};
