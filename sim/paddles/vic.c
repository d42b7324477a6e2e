// The VIC, Pong's own opponent. It is frozen with the rules.
#include "sim/paddles/pong.h"

enum {
    DRAWS = 10,       // it follows the ball if a draw below this is at most its level
    SERVE_ONE_IN = 8, // of the steps on which it may serve
    TOP_BAT_ROW = PF_BALL_TOP_ROW + PF_PONG_BAT_LENGTH / 2,
    BOTTOM_BAT_ROW = PF_PONG_BOTTOM_ROW - PF_PONG_BAT_LENGTH / 2,
};

static const pf_option parameters[] = {
    {"level", "Its skill: 1 plays very badly, and 9 never misses.", PF_OPTION_INT, .initial = 5,
     .min = 1, .max = 9},
};

// One random number makes both choices, and neither is a branch, which could not be predicted.
static uint16_t act(const pf_turn *turn) {
    const pf_pong_view *pong = turn->view;
    int luck = (int)pf_rng_below(turn->rng, DRAWS * SERVE_ONE_IN);
    int follows = luck < (turn->policy->parameters.values[0] + 1) * SERVE_ONE_IN;
    int fires = (luck % SERVE_ONE_IN == 0) & pf_pong_serving(pong) & (pong->server == turn->seat);
    int row = pong->ball.row + pong->ball.dy;
    int level_with_ball =
        PF_PONG_SCALE->first_knob[pf_clamp(row, TOP_BAT_ROW, BOTTOM_BAT_ROW) - TOP_BAT_ROW];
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
