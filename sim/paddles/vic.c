// The VIC, Pong's own opponent. It is frozen with the rules.
#include "sim/paddles/pong.h"

enum {
    DRAWS = 10,       // it follows the ball if a draw below this is at most its level
    SERVE_ONE_IN = 8, // of the steps on which it may serve
};

static const pf_option parameters[] = {
    {"level", "Its skill: 1 plays very badly, and 9 never misses.", PF_OPTION_INT, .initial = 5,
     .min = 1, .max = 9},
};

static uint16_t act(const pf_turn *turn) {
    const pf_pong_view *pong = turn->view;
    int row = pong->ball.row + pf_pong_heading(&pong->ball);
    int level_with_ball =
        pf_paddle_knob_for(PF_PONG_SCALE, row - PF_BALL_TOP_ROW - PF_PONG_BAT_LENGTH / 2);
    int knob = pong->paddles[turn->seat].knob;
    int follows = (int)pf_rng_below(turn->rng, DRAWS) <= turn->policy->parameters.values[0];
    knob += (level_with_ball - knob) & -follows;
    bool fires = pf_pong_serving(pong) && pong->server == turn->seat &&
                 pf_rng_one_in(turn->rng, SERVE_ONE_IN);
    return (fires ? PF_PADDLE_KNOB_FIRE : PF_PADDLE_KNOB) + knob;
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
