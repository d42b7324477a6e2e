// The rules of Breakout.
#include "sim/paddles/breakout.h"

#include <stdlib.h>

enum {
    LAST_COLUMN = PF_VIC_COLUMNS - 1,
    IDLE_HITS = 4,    // returns without a brick, after which the angle is left to chance
    STEEP_WITHIN = 1, // half cells from the middle of the bat
    DIAGONAL_WITHIN = 3,
};

static const uint8_t brick_points[PF_BREAKOUT_BRICK_ROWS] = {7, 7, 4, 4, 1, 1};

const pf_breakout_level pf_breakout_levels[] = {
    {&pf_scale_17, .bat_length = 5, .half_moves = 2},
    {&pf_scale_18, .bat_length = 4, .half_moves = 3},
    {&pf_scale_19, .bat_length = 3, .half_moves = 4},
};

// A serve takes one of the first SERVE_ANGLES.
enum { SERVE_ANGLES = 4 };
static const int8_t angles[] = {-PF_BREAKOUT_STEEP,   PF_BREAKOUT_STEEP,    -PF_BREAKOUT_DIAGONAL,
                                PF_BREAKOUT_DIAGONAL, -PF_BREAKOUT_SHALLOW, PF_BREAKOUT_SHALLOW};

enum { OPTION_LEVEL };

static const pf_option option_set[] = {
    {"level", "higher levels have a shorter bat and a faster ball", PF_OPTION_INT, .initial = 1,
     .min = 1, .max = PF_BREAKOUT_LEVELS},
};

static const pf_action minimal_set[PF_PADDLE_KNOB] = {
    {"noop", "leave the bat where it is", NULL},
    {"left", "move the bat a column to the left", "left a"},
    {"right", "move the bat a column to the right", "right d"},
    {"fire", "press the button, which serves", "space"},
};

static const pf_metric metrics[] = {
    {"clear_rate", "the share of games in which both walls fall", .is_rate = true},
    {"bricks", "bricks broken in a game"},
};

const pf_breakout_level *pf_breakout_level_of(const pf_breakout_view *breakout) {
    return &pf_breakout_levels[breakout->level - 1];
}

// Breaks the brick in a cell, and says whether there was one.
static inline bool break_brick(pf_breakout_view *breakout, int column, int row) {
    unsigned course = (unsigned)(row - PF_BREAKOUT_TOP_BRICK_ROW), bit = 1U << (column / 2);
    if (course >= PF_BREAKOUT_BRICK_ROWS || !(breakout->bricks[course] & bit))
        return false;
    breakout->bricks[course] ^= bit;
    breakout->score += brick_points[course];
    breakout->walls += --breakout->standing == 0;
    breakout->idle_hits = 0;
    breakout->sound = PF_SOUND_BRICK;
    return true;
}

// The ball goes across and then up or down, a cell at a time, so it cannot slip between bricks.
void pf_breakout_move(pf_breakout_view *breakout) {
    pf_ball *ball = &breakout->ball;
    int halves = abs(ball->dx) + breakout->half_column, angle = abs(ball->dx);
    int across = ball->dx < 0 ? -1 : 1;
    breakout->half_column = halves % 2;
    for (; halves >= 2; halves -= 2) {
        across = pf_ball_heading(ball->column, across, 0, LAST_COLUMN);
        if (break_brick(breakout, ball->column + across, ball->row))
            across = -across;
        else
            ball->column += across;
    }
    ball->dx = across * angle;
    ball->dy = pf_ball_heading(ball->row, ball->dy, PF_BALL_TOP_ROW, PF_BREAKOUT_BAT_ROW);
    if (break_brick(breakout, ball->column, ball->row + ball->dy))
        ball->dy = -ball->dy;
    else
        ball->row += ball->dy;
}

// A wall is built only while the ball is down at the bat, so that it cannot bury the ball.
static void build_wall(pf_breakout_view *breakout) {
    for (int course = 0; course < PF_BREAKOUT_BRICK_ROWS; course++)
        breakout->bricks[course] = (1U << PF_BREAKOUT_ROW_BRICKS) - 1;
    breakout->standing = PF_BREAKOUT_BRICKS;
}

static void send_up(pf_breakout_view *breakout, int angle) {
    breakout->ball.dx = angle;
    breakout->ball.dy = -1;
    breakout->half_column = 0;
    breakout->sound = PF_SOUND_HIT;
    if (breakout->standing == 0)
        build_wall(breakout);
}

static void hold_ball(pf_breakout_view *breakout) {
    breakout->ball.column = breakout->paddle.cell + pf_breakout_level_of(breakout)->bat_length / 2;
    breakout->ball.row = PF_BREAKOUT_BAT_ROW - 1;
}

// The further from the middle of the bat, the flatter the ball leaves, on that side.
static int angle_off_bat(const pf_breakout_view *breakout, int bat_length, int heading) {
    int offset = 2 * (breakout->ball.column - breakout->paddle.cell) - (bat_length - 1);
    int side = offset ? pf_sign(offset) : heading;
    if (abs(offset) <= STEEP_WITHIN)
        return side * PF_BREAKOUT_STEEP;
    return side * (abs(offset) <= DIAGONAL_WITHIN ? PF_BREAKOUT_DIAGONAL : PF_BREAKOUT_SHALLOW);
}

// A missed ball stays beside the bat for this step, and then the next one is put on the bat.
static void reach_bat(pf_breakout *game, int bat_length) {
    pf_breakout_view *breakout = &game->view;
    pf_ball *ball = &breakout->ball;
    int heading = pf_ball_heading(ball->column, pf_sign(ball->dx), 0, LAST_COLUMN);
    if (pf_bat_meets(breakout->paddle.cell, bat_length, ball->column, heading) == PF_BAT_MISSES) {
        *ball = (pf_ball){.column = ball->column + heading, .row = PF_BREAKOUT_BAT_ROW};
        breakout->balls--;
        breakout->half_column = breakout->half_move = breakout->idle_hits = 0;
        breakout->sound = PF_SOUND_MISS;
    } else if (++breakout->idle_hits > IDLE_HITS) {
        breakout->idle_hits = 0;
        send_up(breakout, angles[pf_rng_below(&game->rng, PF_COUNT(angles))]);
    } else {
        send_up(breakout, angle_off_bat(breakout, bat_length, heading));
    }
}

static bool step(void *state, const uint16_t *actions, int32_t *rewards) {
    pf_breakout *game = state;
    pf_breakout_view *breakout = &game->view;
    const pf_breakout_level *level = pf_breakout_level_of(breakout);
    pf_paddle_act(&breakout->paddle, level->scale, actions[0]);
    breakout->sound = PF_SOUND_NONE;
    if (pf_breakout_serving(breakout)) {
        hold_ball(breakout);
        if (pf_ball_is_served(&breakout->waited, &breakout->paddle))
            send_up(breakout, angles[pf_rng_below(&game->rng, SERVE_ANGLES)]);
        return false;
    }
    int before = breakout->score, halves = level->half_moves + breakout->half_move;
    breakout->half_move = halves % 2;
    for (; halves >= 2; halves -= 2) {
        if (pf_breakout_at_bat(breakout))
            reach_bat(game, level->bat_length);
        if (pf_breakout_serving(breakout))
            break;
        pf_breakout_move(breakout);
    }
    rewards[0] = breakout->score - before;
    return pf_breakout_over(breakout);
}

static void redraw_secrets(void *state, uint64_t seed) {
    ((pf_breakout *)state)->rng = pf_rng_seed(seed);
}

static void reset(void *state, const pf_options *options, uint64_t seed) {
    pf_breakout_view *breakout = state;
    redraw_secrets(state, seed);
    breakout->level = options->values[OPTION_LEVEL];
    breakout->balls = PF_BREAKOUT_BALLS;
    breakout->paddle = pf_paddle_start(pf_breakout_level_of(breakout)->scale);
    build_wall(breakout);
    hold_ball(breakout);
}

static void hash(const void *state, pf_hasher *hasher) {
    const pf_breakout *game = state;
    const pf_breakout_view *breakout = &game->view;
    PF_HASH_ARRAY(hasher, breakout->bricks);
    PF_HASH(hasher, breakout->score);
    pf_ball_hash(&breakout->ball, hasher);
    pf_paddle_hash(&breakout->paddle, hasher);
    const uint8_t counts[] = {breakout->level,     breakout->balls,       breakout->walls,
                              breakout->standing,  breakout->half_column, breakout->half_move,
                              breakout->idle_hits, breakout->waited,      breakout->sound};
    PF_HASH_ARRAY(hasher, counts);
    PF_HASH_ARRAY(hasher, game->rng.s);
}

static uint64_t legal(const void *view, int seat) {
    (void)seat;
    const pf_breakout_view *breakout = view;
    return pf_paddle_legal(&breakout->paddle, pf_breakout_level_of(breakout)->scale);
}

static int lives(const void *view, int seat) {
    (void)seat;
    return ((const pf_breakout_view *)view)->balls;
}

static int64_t score(const void *view, int seat) {
    (void)seat;
    return ((const pf_breakout_view *)view)->score;
}

static void measure(const void *view, pf_sample *samples) {
    const pf_breakout_view *breakout = view;
    int from_this_wall = breakout->standing ? PF_BREAKOUT_BRICKS - breakout->standing : 0;
    samples[0] = (pf_sample){breakout->walls == PF_BREAKOUT_WALLS, 1};
    samples[1] = (pf_sample){breakout->walls * PF_BREAKOUT_BRICKS + from_this_wall, 1};
}

// For the bat of level 2, which puts the others within a cell of the pointer.
static const pf_knob_control knob = PF_PADDLE_CONTROL("bat", false, PF_PADDLE_KNOB, PF_PAPER_LEFT,
                                                      PF_CHARACTER_WIDTH, 4, PF_VIC_COLUMNS - 4);

static pf_cue_set hear(const void *before, const void *after, int seat) {
    (void)seat;
    const pf_breakout_view *was = before, *is = after;
    return pf_ball_hear(is->sound, pf_breakout_serving(was) && !pf_breakout_serving(is),
                        is->walls > was->walls, !is->balls);
}

const pf_game pf_game_breakout = {
    .name = "breakout",
    .title = "Breakout",
    .summary = "Knock down two walls of bricks with five balls, on the VIC-20.",
    .description =
        "Keep the ball in play with the bat in row 22, and break the six rows of bricks, worth 1, "
        "1, 4, 4, 7 and 7 from the bottom up. Fire serves, or the ball serves itself after 50 "
        "steps. A ball that comes down to row 21 is returned if the bat is under it, or on the "
        "corner that it is heading for. It leaves the middle of the bat steeply, and the ends at a "
        "flat angle, outwards. When the first wall is down a second is built; the game ends when "
        "that falls, at 528 points, or when the fifth ball is lost. Levels 1, 2 and 3 have a bat "
        "of "
        "5, 4 and 3 cells, and a ball that moves 1, 1.5 and 2 rows a step. `left` and `right` move "
        "the bat one column a step; `knob_96` (far left) to `knob_160` (far right) put it anywhere "
        "at once.",
    .rules = 1,
    .terms = {.seats = 1, .max_steps = 20000, .policy = "track"},
    .ticks_per_second = 12,
    .state_size = sizeof(pf_breakout),
    .view_size = sizeof(pf_breakout_view),
    .options = {option_set, PF_COUNT(option_set)},
    .actions = minimal_set,
    .minimal_actions = PF_COUNT(minimal_set),
    .action_count = PF_PADDLE_ACTIONS,
    .vector_size = PF_BREAKOUT_VECTOR_SIZE,
    .metrics = metrics,
    .metric_count = PF_COUNT(metrics),
    .reset = reset,
    .step = step,
    .hash = hash,
    .redraw_secrets = redraw_secrets,
    .legal = legal,
    .score = score,
    .lives = lives,
    .measure = measure,
    .name_action = pf_paddle_name_action,
    .write_state = pf_breakout_write_state,
    .write_vector = pf_breakout_write_vector,
    .name_vector = pf_breakout_name_vector,
    .write_text = pf_breakout_write_text,
    .draw = pf_breakout_draw,
    .instructions = "Keep the ball in play with your bat, and knock down two walls of bricks; the "
                    "higher rows score more. Fire serves. The ends of the bat send the ball off at "
                    "a flatter angle. You have five balls.",
    .knobs = &knob,
    .knob_count = 1,
    .cues = pf_ball_cues,
    .cue_count = PF_BALL_CUES,
    .hear = hear,
};
