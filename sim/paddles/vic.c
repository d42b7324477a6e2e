// The VIC, Pong's own opponent. It is frozen with the rules.
#include "sim/paddles/pong.h"

static const pf_option parameters[] = {
    {"level", "its skill: 1 plays very badly, and 9 never misses", PF_OPTION_INT, .initial = 5,
     .min = 1, .max = 9},
};

// Neither choice is a branch, which could not be predicted.
static uint16_t act(const pf_turn *turn) {
    const pf_pong_view *pong = turn->view;
    int luck = (int)pf_rng_below(turn->rng, PF_PONG_VIC_LUCK);
    int follows = luck < (turn->policy->parameters.values[0] + 1) * PF_PONG_VIC_SERVE_ONE_IN;
    int fires = (luck % PF_PONG_VIC_SERVE_ONE_IN == 0) & pf_pong_serving(pong) &
                (pong->server == turn->seat);
    int row = pong->ball.row + pong->ball.dy;
    int level_with_ball =
        PF_PONG_SCALE->first_knob[pf_clamp(row, PF_PONG_TOP_BAT_ROW, PF_PONG_BOTTOM_BAT_ROW) -
                                  PF_PONG_TOP_BAT_ROW];
    int knob = pong->paddles[turn->seat].knob;
    knob += (level_with_ball - knob) & -follows;
    return PF_PADDLE_KNOB + fires * PF_KNOB_POSITIONS + knob;
}

const pf_policy_kind pf_pong_vic = {
    .name = "vic",
    .help = "The VIC's own player. On a share of steps that grows with its level, it puts its bat "
            "level with the ball.",
    .game = "pong",
    .version = 1,
    .parameters = {parameters, PF_COUNT(parameters)},
    .act = act,
};
