// `track`, which works out where the ball is going, for Pong and for Breakout.
#include "sim/paddles/breakout.h"
#include "sim/paddles/pong.h"

// The row in which a ball in play will reach a bat.
static int arrival_row(pf_ball ball) {
    do
        pf_pong_move(&ball);
    while (!pf_pong_at_bat(&ball));
    return ball.row;
}

static uint16_t act_in_pong(const pf_turn *turn) {
    const pf_pong_view *pong = turn->view;
    if (pf_pong_serving(pong) && pong->server == turn->seat)
        return PF_PADDLE_FIRE;
    bool coming = turn->seat ? pong->ball.dx > 0 : pong->ball.dx < 0;
    int target = coming ? arrival_row(pong->ball) : PF_PONG_MIDDLE_ROW;
    target = pf_clamp(target, PF_PONG_TOP_BAT_ROW, PF_PONG_BOTTOM_BAT_ROW);
    int bat = pf_pong_bat_row(pong, turn->seat);
    return target < bat ? PF_PADDLE_BACK : target > bat ? PF_PADDLE_ON : PF_PADDLE_NOOP;
}

// The bat goes anywhere at once, so it only follows until the ball is a step away. It then meets
// the ball with a cell picked at random, which sends it to every part of the wall in time.
static uint16_t act_in_breakout(const pf_turn *turn) {
    pf_breakout_view ahead = *(const pf_breakout_view *)turn->view;
    if (pf_breakout_serving(&ahead))
        return PF_PADDLE_FIRE;
    const pf_breakout_level *level = pf_breakout_level_of(&ahead);
    int moves = (level->half_moves + ahead.half_move) / 2;
    while (--moves > 0 && !pf_breakout_at_bat(&ahead))
        pf_breakout_move(&ahead);
    int cell = pf_breakout_at_bat(&ahead) ? pf_rng_between(turn->rng, 0, level->bat_length - 1)
                                          : level->bat_length / 2;
    return PF_PADDLE_KNOB + pf_paddle_knob_for(level->scale, ahead.ball.column - cell);
}

const pf_policy_kind pf_policy_pong_track = {
    .name = "track",
    .help = "Moves a row a step toward where the ball will arrive, and to the middle while it goes "
            "away.",
    .game = "pong",
    .version = 1,
    .act = act_in_pong,
};

const pf_policy_kind pf_policy_breakout_track = {
    .name = "track",
    .help = "Turns the knob to keep the bat under the ball, and varies the angle of its returns.",
    .game = "breakout",
    .version = 1,
    .act = act_in_breakout,
};
