// The rules of Pong.
#include "sim/paddles/pong.h"

enum {
    FAST_ONE_IN = 4, // of hits
    FAST_COLUMNS = 2,
};

enum { OPTION_POINTS };

static const pf_option option_set[] = {
    {"points", "the points that win the game", PF_OPTION_INT, .initial = 15, .min = 1, .max = 99},
};

static const pf_action minimal_set[PF_PADDLE_KNOB] = {
    {"noop", "leave the bat where it is", NULL},
    {"up", "move the bat up a row", "up w"},
    {"down", "move the bat down a row", "down s"},
    {"fire", "press the button, which serves", "space"},
};

static const pf_metric metrics[] = {
    {"hit_rate", "the share of the balls that reach seat 0 that it returns", .is_rate = true},
    {"opponent_hit_rate", "the same for seat 1", .is_rate = true},
    {"rally", "returns in a point"},
};

static const pf_policy_kind *const opponents[] = {&pf_pong_vic, NULL};

// The way that a seat hits the ball.
static int forward(int seat) {
    return 1 - 2 * seat;
}

static void hold_ball(pf_pong_view *pong) {
    pong->ball.column = pong->server ? PF_PONG_RIGHT_COLUMN : PF_PONG_LEFT_COLUMN;
    pong->ball.row = pf_pong_bat_row(pong, pong->server);
}

static void wait_for_serve(pf_pong *game) {
    pf_pong_view *pong = &game->view;
    hold_ball(pong);
    if (!pf_ball_is_served(&pong->waited, &pong->paddles[pong->server]))
        return;
    pong->ball.dx = forward(pong->server);
    pong->ball.dy = pf_rng_one_in(&game->rng, 2) ? -1 : 1;
    pong->sound = PF_SOUND_HIT;
}

// The ball stays beyond the bat for this step, and then goes to the loser to serve.
static bool miss(pf_pong_view *pong, int seat, int32_t *rewards) {
    pf_pong_move(&pong->ball);
    pf_pong_move(&pong->ball);
    pong->ball = (pf_ball){.column = seat ? PF_VIC_COLUMNS - 1 : 0, .row = pong->ball.row};
    pong->server = seat;
    pong->sound = PF_SOUND_MISS;
    rewards[seat] = -1;
    rewards[!seat] = 1;
    return ++pong->points[!seat] == pong->goal;
}

static bool reach_bat(pf_pong *game, int32_t *rewards) {
    pf_pong_view *pong = &game->view;
    pf_ball *ball = &pong->ball;
    int seat = ball->dx > 0;
    pf_contact contact = pf_bat_meets(PF_BALL_TOP_ROW + pong->paddles[seat].cell,
                                      PF_PONG_BAT_LENGTH, ball->row, ball->dy);
    if (contact == PF_BAT_MISSES)
        return miss(pong, seat, rewards);
    if (contact == PF_BAT_CORNER)
        pf_pong_head(ball, -ball->dy);
    ball->dx = forward(seat) * (pf_rng_one_in(&game->rng, FAST_ONE_IN) ? FAST_COLUMNS : 1);
    pong->hits[seat]++;
    pong->sound = PF_SOUND_HIT;
    return false;
}

inline bool pf_pong_settle(pf_pong *game, int32_t *rewards) {
    if (!pf_pong_serving(&game->view))
        return pf_pong_at_bat(&game->view.ball) && reach_bat(game, rewards);
    wait_for_serve(game);
    return false;
}

// The bats move between the ball's two moves, but nothing looks at them until both are over.
static bool step(void *state, const uint16_t *actions, int32_t *rewards) {
    pf_pong *game = state;
    pf_pong_view *pong = &game->view;
    pf_paddle_act(&pong->paddles[0], PF_PONG_SCALE, actions[0]);
    pf_paddle_act(&pong->paddles[1], PF_PONG_SCALE, actions[1]);
    pong->sound = PF_SOUND_NONE;
    if (!pf_pong_serving(pong)) {
        pf_pong_move(&pong->ball);
        if (!pf_pong_at_bat(&pong->ball))
            pf_pong_move(&pong->ball);
    }
    return pf_pong_settle(game, rewards);
}

static void redraw_secrets(void *state, uint64_t seed) {
    ((pf_pong *)state)->rng = pf_rng_seed(seed);
}

static void reset(void *state, const pf_options *options, uint64_t seed) {
    pf_pong *game = state;
    pf_pong_view *pong = &game->view;
    redraw_secrets(game, seed);
    pong->goal = options->values[OPTION_POINTS];
    pong->paddles[0] = pong->paddles[1] = pf_paddle_start(PF_PONG_SCALE);
    pong->server = pf_rng_below(&game->rng, 2);
    hold_ball(pong);
}

static pf_status configure(const pf_options *options, pf_terms *terms, pf_error *error) {
    (void)error;
    terms->worst_return = -options->values[OPTION_POINTS];
    return PF_OK;
}

static void hash(const void *state, pf_hasher *hasher) {
    const pf_pong *game = state;
    const pf_pong_view *pong = &game->view;
    pf_ball_hash(&pong->ball, hasher);
    pf_paddle_hash(&pong->paddles[0], hasher);
    pf_paddle_hash(&pong->paddles[1], hasher);
    PF_HASH(hasher, pong->server);
    PF_HASH(hasher, pong->waited);
    PF_HASH(hasher, pong->sound);
    PF_HASH(hasher, pong->goal);
    PF_HASH_ARRAY(hasher, pong->points);
    PF_HASH_ARRAY(hasher, pong->hits);
    PF_HASH_ARRAY(hasher, game->rng.s);
}

static uint64_t legal(const void *view, int seat) {
    return pf_paddle_legal(&((const pf_pong_view *)view)->paddles[seat], PF_PONG_SCALE);
}

static int64_t score(const void *view, int seat) {
    const pf_pong_view *pong = view;
    return pong->points[seat] - pong->points[!seat];
}

static void measure(const void *view, pf_sample *samples) {
    const pf_pong_view *pong = view;
    int64_t left = pong->hits[0], right = pong->hits[1];
    samples[0] = (pf_sample){left, left + pong->points[1]};
    samples[1] = (pf_sample){right, right + pong->points[0]};
    samples[2] = (pf_sample){left + right, pong->points[0] + pong->points[1]};
}

static const pf_knob_control knob = PF_PADDLE_CONTROL(
    "bat", true, PF_PADDLE_KNOB, PF_PAPER_TOP + PF_BALL_TOP_ROW * PF_CHARACTER_HEIGHT,
    PF_CHARACTER_HEIGHT, PF_PONG_BAT_LENGTH, PF_PONG_BOTTOM_BAT_ROW - PF_PONG_TOP_BAT_ROW);

static pf_cue_set hear(const void *before, const void *after, int seat) {
    const pf_pong_view *was = before, *is = after;
    return pf_ball_hear(is->sound, pf_pong_serving(was) && !pf_pong_serving(is),
                        is->points[seat] == is->goal, is->points[!seat] == is->goal);
}

const pf_game pf_game_pong = {
    .name = "pong",
    .title = "Pong",
    .summary = "Bat and ball on the VIC-20, for two players or against the VIC.",
    .description =
        "Seat 0 has the bat in column 1 and seat 1 the bat in column 20; each is 3 rows tall. The "
        "ball moves diagonally, two cells a step, and bounces within rows 2 to 22. When it reaches "
        "column 2 or 19 it is returned if the bat is beside it, or on the corner that it is "
        "heading "
        "for, which sends it back the way it came. One return in four is fast: two columns to each "
        "row. A miss gives the other seat a point, and the seat that missed serves, with fire or "
        "after 50 steps. The first to 15 points (the option `points`) wins. `up` and `down` move "
        "the bat one row a step, so set off early for the row where the ball will arrive; "
        "`knob_96` "
        "(the top) to `knob_160` (the bottom) put it anywhere at once.",
    .rules = 1,
    .terms = {.seats = 2, .max_steps = 20000, .worst_return = -15, .policy = "vic"},
    .contest = true,
    .ticks_per_second = 8,
    .state_size = sizeof(pf_pong),
    .view_size = sizeof(pf_pong_view),
    .options = {option_set, PF_COUNT(option_set)},
    .actions = minimal_set,
    .minimal_actions = PF_COUNT(minimal_set),
    .action_count = PF_PADDLE_ACTIONS,
    .vector_size = PF_PONG_VECTOR_SIZE,
    .metrics = metrics,
    .metric_count = PF_COUNT(metrics),
    .opponents = opponents,
    .configure = configure,
    .reset = reset,
    .step = step,
    .hash = hash,
    .redraw_secrets = redraw_secrets,
    .legal = legal,
    .score = score,
    .measure = measure,
    .name_action = pf_paddle_name_action,
    .write_state = pf_pong_write_state,
    .write_vector = pf_pong_write_vector,
    .name_vector = pf_pong_name_vector,
    .write_text = pf_pong_write_text,
    .draw = pf_pong_draw,
    .instructions = "Move your bat up and down to return the ball. A miss gives the other side a "
                    "point, and whoever missed serves, with fire. The first to 15 points wins.",
    .knobs = &knob,
    .knob_count = 1,
    .cues = pf_ball_cues,
    .cue_count = PF_BALL_CUES - 1, // it has no bricks
    .hear = hear,
};
