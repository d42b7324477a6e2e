// The rules and descriptor of `ladder`.
#include "sim/transfer/ladder.h"

#include "sim/transfer/draw.h"
#include "sim/transfer/ladder_observe.h"
#include "sim/transfer/show.h"

enum { MAX_STEPS = 100000 };

static const pf_option options[PF_DUEL_OPTION_COUNT] = {
    [PF_LADDER_MARAUDER_SHOTS] = {"marauder_shots", "the shots of the pirate ship's marauder",
                                  PF_OPTION_INT, 14, 0, PF_MAX_SHOTS - 1},
    [PF_LADDER_MARAUDER_POINTS] = {"marauder_points", "the points for beating it", PF_OPTION_INT,
                                   1000, 0, 1000000},
    PF_DUEL_OPTIONS,
};

// clang-format off
#define TAKE(droid) {"take_" #droid, "between duels, attack droid " #droid}
static const pf_action actions[PF_LADDER_ACTIONS] = {
    PF_DUEL_ACTION_LIST,
    TAKE(123), TAKE(139), TAKE(247), TAKE(249), TAKE(296), TAKE(302), TAKE(329), TAKE(420),
    TAKE(476), TAKE(493), TAKE(516), TAKE(571), TAKE(598), TAKE(614), TAKE(615), TAKE(629),
    TAKE(711), TAKE(742), TAKE(751), TAKE(821), TAKE(834), TAKE(883), TAKE(999),
};
// clang-format on

static const pf_metric metrics[] = {
    {"clear_rate", "games in which 999 is taken", true},
    {"pirate_rate", "games in which the marauder is beaten too", true},
    {"duels", "duels in a game"},
};

void pf_ladder_measure(const pf_ship *ship, pf_sample *samples) {
    samples[0] = (pf_sample){ship->cleared, 1};
    samples[1] = (pf_sample){ship->news == PF_NEWS_PIRATES_BEATEN, 1};
    samples[2] = (pf_sample){ship->duels, 1};
}

static pf_status configure(const pf_options *chosen, pf_terms *terms, pf_error *error) {
    (void)terms;
    return pf_duel_check(chosen, error);
}

// The next droid aboard in a direction, wrapping round. 999 is aboard whenever there is a pick.
static uint16_t next_aboard(const pf_ship *ship, int index, int direction) {
    do
        index = (index + direction + PF_DROIDS) % PF_DROIDS;
    while (!pf_ship_has(ship, index));
    return index;
}

static void begin_pick(pf_ladder_view *view) {
    view->steps_left = view->duel.rules.choice_steps;
    view->cursor =
        next_aboard(&view->ship, view->ship.host == PF_INFLUENCE_DEVICE ? 0 : view->cursor, 1);
}

static void reset(void *state, const pf_options *chosen, uint64_t seed) {
    pf_ladder *game = state;
    game->view.duel.rules = pf_duel_rules_from(chosen);
    game->view.duel.unhinted = !chosen->values[PF_DUEL_HINTS];
    game->view.ship = pf_ladder_ship(chosen);
    game->rng = pf_rng_seed(seed);
    game->robot_rng = pf_ladder_robot_stream(seed);
    begin_pick(&game->view);
}

static void begin_duel(pf_ladder *game) {
    pf_duel *duel = &game->view.duel;
    const pf_ship *ship = &game->view.ship;
    duel->droids[PF_PLAYER] = ship->host;
    duel->droids[PF_ROBOT] = ship->target;
    for (int seat = PF_PLAYER; seat <= PF_ROBOT; seat++)
        duel->full_shots[seat] = pf_ship_shots(ship, &duel->rules, seat);
    pf_duel_start(duel, &game->rng);
}

static void end_duel(pf_ladder *game, bool won) {
    pf_ladder_view *view = &game->view;
    pf_ship_settle(&view->ship, won, view->duel.rules.bypass);
    if (view->ship.target)
        begin_duel(game);
    else if (!pf_ship_over(&view->ship))
        begin_pick(view);
}

static void pick(pf_ladder *game, uint16_t action) {
    pf_ladder_view *view = &game->view;
    bool named = action > PF_LADDER_TAKE && pf_ship_has(&view->ship, action - PF_LADDER_TAKE);
    if (named)
        view->cursor = action - PF_LADDER_TAKE;
    else if (action == PF_DUEL_UP || action == PF_DUEL_LEFT)
        view->cursor = next_aboard(&view->ship, view->cursor, -1);
    else if (action == PF_DUEL_DOWN || action == PF_DUEL_RIGHT)
        view->cursor = next_aboard(&view->ship, view->cursor, 1);
    if (!named && action != PF_DUEL_FIRE && --view->steps_left)
        return;

    view->steps_left = 0;
    pf_ship_attack(&view->ship, view->cursor);
    if (view->duel.rules.bypass)
        end_duel(game, true);
    else
        begin_duel(game);
}

static void fight(pf_ladder *game, uint16_t action) {
    pf_duel *duel = &game->view.duel;
    uint16_t moves[2] = {action, PF_DUEL_NOOP};
    if (duel->phase == PF_PHASE_PLAY)
        moves[PF_ROBOT] = duel->rules.edition == PF_EDITION_C64
                              ? pf_robot_c64(&game->robot, duel, PF_ROBOT, &game->robot_rng)
                              : pf_robot_p90(&game->robot, duel, PF_ROBOT, PF_P90_REST_STEPS);
    if (pf_duel_step(duel, moves, &game->rng))
        end_duel(game, duel->winner == PF_PLAYER);
}

static bool step(void *state, const uint16_t *moves, int32_t *rewards) {
    pf_ladder *game = state;
    const pf_ship *ship = &game->view.ship;
    int32_t before = ship->score;
    if (ship->target)
        fight(game, moves[0]);
    else
        pick(game, moves[0]);
    rewards[0] = ship->score - before;
    return pf_ship_over(ship);
}

static void hash(const void *state, pf_hasher *hasher) {
    const pf_ladder *game = state;
    const pf_ship *ship = &game->view.ship;
    pf_duel_hash(&game->view.duel, hasher);
    PF_HASH(hasher, ship->score);
    PF_HASH(hasher, ship->marauder_points);
    PF_HASH(hasher, ship->aboard);
    PF_HASH(hasher, ship->host);
    PF_HASH(hasher, ship->target);
    PF_HASH(hasher, ship->marauder_shots);
    PF_HASH(hasher, ship->duels);
    PF_HASH(hasher, ship->news);
    PF_HASH(hasher, ship->cleared);
    PF_HASH(hasher, game->view.steps_left);
    PF_HASH(hasher, game->view.cursor);
    PF_HASH_ARRAY(hasher, game->rng.s);
    PF_HASH_ARRAY(hasher, game->robot_rng.s);
    PF_HASH(hasher, game->robot.board);
    PF_HASH(hasher, game->robot.target);
    PF_HASH(hasher, game->robot.rest);
}

static void redraw_secrets(void *state, uint64_t seed) {
    pf_ladder *game = state;
    game->rng = pf_rng_seed(seed);
    game->robot_rng = pf_ladder_robot_stream(seed);
    // The 1990 robot's target follows from what has been seen; the C64 robot's is luck.
    if (game->view.duel.rules.edition == PF_EDITION_C64)
        game->robot.target = PF_PARKED;
}

static uint64_t legal(const void *seen, int seat) {
    const pf_ladder_view *view = seen;
    if (view->ship.target)
        return pf_duel_legal(&view->duel, seat);
    return ((1U << PF_DUEL_ACTIONS) - 1) | (uint64_t)view->ship.aboard << PF_LADDER_TAKE;
}

static int64_t score(const void *seen, int seat) {
    const pf_ladder_view *view = seen;
    (void)seat;
    return view->ship.score;
}

static void measure(const void *seen, pf_sample *samples) {
    const pf_ladder_view *view = seen;
    pf_ladder_measure(&view->ship, samples);
}

const pf_game pf_game_ladder = {
    .name = "ladder",
    .title = "Paradroid ladder",
    .summary = "Climb from droid 001 to 999 by transfer duels, choosing each target.",
    .description =
        "You start as droid 001 on a ship with 23 others. Pick a target, by its take_ action or "
        "with "
        "the cursor and fire, and fight a transfer duel against it; a higher class, the first "
        "digit, "
        "has more shots. A win makes you that droid and scores 25 points a class, or 250 for 999. "
        "A "
        "loss costs 10 points for each class of your own, or 200 as 999, and drops you to 001; a "
        "loss as 001 ends the game. The target is gone either way, except 999. Taking 999 clears "
        "the ship and leads to one last duel, against a marauder, for 1,000 "
        "points. " PF_DUEL_DESCRIPTION,
    .rules = 1,
    .terms = {.seats = 1, .max_steps = MAX_STEPS, .policy = "stepwise"},
    .ticks_per_second = PF_DUEL_TICKS_PER_SECOND,
    .state_size = sizeof(pf_ladder),
    .view_size = sizeof(pf_ladder_view),
    .options = {options, PF_COUNT(options)},
    .actions = actions,
    .minimal_actions = PF_LADDER_ACTIONS,
    .action_count = PF_LADDER_ACTIONS,
    .vector_size = PF_LADDER_VECTOR_SIZE,
    .metrics = metrics,
    .metric_count = PF_COUNT(metrics),
    .configure = configure,
    .reset = reset,
    .step = step,
    .hash = hash,
    .redraw_secrets = redraw_secrets,
    .legal = legal,
    .score = score,
    .measure = measure,
    .write_state = pf_ladder_write_state,
    .write_vector = pf_ladder_write_vector,
    .name_vector = pf_ladder_name_vector,
    .write_text = pf_ladder_write_text,
    .draw = pf_ladder_draw,
    .instructions =
        "You are droid 001. Pick a droid with the cursor and fire, and win a duel to become it; "
        "higher numbers have more shots. Work your way up to 999. " PF_DUEL_INSTRUCTIONS,
    .counts_presses = true,
    .cues = pf_duel_cues,
    .cue_count = PF_DUEL_CUES,
    .hear = pf_ladder_hear,
    .animation = &pf_ladder_animation,
};
