// The rules of `double-dare`.
#include "sim/slots/double_dare.h"

#include "sim/slots/observe.h"
#include "sim/slots/roll.h"

enum { MAX_WEIGHT = 100 };

enum { TARGET, WEIGHT_BAR, WEIGHT_OTHER, PAY_TRIPLE, PAY_PAIR };

static const pf_option options[] = {
    [TARGET] = {"target", "a pot that reaches this ends the game", PF_OPTION_INT, 100, 1,
                PF_RACE_MAX_TARGET},
    [WEIGHT_BAR] = {"weight_bar", "the bar's weight on each reel", PF_OPTION_INT, 1, 1, MAX_WEIGHT},
    [WEIGHT_OTHER] = {"weight_other", "each other symbol's weight", PF_OPTION_INT, 2, 1,
                      MAX_WEIGHT},
    [PAY_TRIPLE] = PF_OPTION_PAY("pay_triple", "three of a kind without a bar", 10),
    [PAY_PAIR] = PF_OPTION_PAY("pay_pair", "a pair without a bar", 2),
};

pf_dare_rules pf_dare_rules_make(const pf_options *chosen) {
    const int32_t *values = chosen->values;
    return (pf_dare_rules){values[TARGET], values[WEIGHT_BAR], values[WEIGHT_OTHER],
                           values[PAY_TRIPLE], values[PAY_PAIR]};
}

pf_choice pf_dare_symbol(const pf_dare_rules *rules) {
    uint32_t other = (uint32_t)rules->weight_other;
    return pf_choice_make((uint32_t[]){(uint32_t)rules->weight_bar, other, other, other});
}

static pf_status configure(const pf_options *chosen, pf_terms *terms, pf_error *error) {
    (void)terms;
    if (!chosen->values[PAY_TRIPLE] && !chosen->values[PAY_PAIR])
        return PF_FAIL(error, PF_INVALID, "options",
                       "pay_triple and pay_pair are both 0, so nobody could score");
    return PF_OK;
}

static void reset(void *state, const pf_options *chosen, uint64_t seed) {
    pf_dare *game = state;
    pf_dare_view *view = &game->view;
    view->rules = pf_dare_rules_make(chosen);
    view->race.goal = view->rules.target;
    view->event = PF_DARE_START;
    game->rng = pf_rng_seed(seed);
    game->symbol = pf_dare_symbol(&view->rules);
    pf_reels_scatter(view->reels, &game->rng);
}

static pf_dare_event pull(pf_dare *game) {
    for (int reel = 0; reel < PF_REELS; reel++)
        game->view.reels[reel] = pf_choice_draw(&game->symbol, &game->rng);
    return pf_dare_event_of(game->view.reels);
}

static bool step(void *state, const uint16_t *actions, int32_t *rewards) {
    pf_dare *game = state;
    pf_dare_view *view = &game->view;
    int seat = pf_race_seat(&view->race);
    view->event = view->race.pulled && actions[seat] == PF_RACE_TAKE ? PF_DARE_TAKEN : pull(game);
    if (view->event <= PF_DARE_TRIPLE) {
        view->moved = pf_dare_pay(&view->rules, view->event);
        view->points += view->moved;
        view->race.pulled = true;
        return false;
    }
    if (view->event != PF_DARE_TWO_BARS)
        view->race.pots[seat] += view->points;
    view->moved = view->points;
    view->points = 0;
    return pf_race_end_turn(&view->race, rewards);
}

static void hash(const void *state, pf_hasher *hasher) {
    const pf_dare *game = state;
    const pf_dare_view *view = &game->view;
    pf_race_hash(&view->race, hasher);
    PF_HASH(hasher, view->rules.target);
    PF_HASH(hasher, view->rules.weight_bar);
    PF_HASH(hasher, view->rules.weight_other);
    PF_HASH(hasher, view->rules.pay_triple);
    PF_HASH(hasher, view->rules.pay_pair);
    PF_HASH(hasher, view->points);
    PF_HASH(hasher, view->moved);
    PF_HASH_ARRAY(hasher, view->reels);
    PF_HASH(hasher, view->event);
    PF_HASH_ARRAY(hasher, game->rng.s);
    PF_HASH_ARRAY(hasher, game->symbol.limits);
}

static void redraw_secrets(void *state, uint64_t seed) {
    ((pf_dare *)state)->rng = pf_rng_seed(seed);
}

enum { GAIN_PER_TURN, TURNS };

// Pulls are independent here, so total points over total turns is fair wherever the game stops
// (Wald's identity).
static const pf_metric metrics[] = {
    [GAIN_PER_TURN] = {"gain_per_turn", "the mean points that seat 0 banks in a turn"},
    [TURNS] = {"turns", "the mean number of turns that each seat has"},
};

static void measure(const void *view, pf_sample *samples) {
    const pf_race *race = view;
    int64_t turns = ((int64_t)race->turns + 1) / 2;
    samples[GAIN_PER_TURN] = (pf_sample){race->pots[0], turns};
    samples[TURNS] = (pf_sample){turns, 1};
}

static const pf_action actions[PF_RACE_ACTIONS] = {
    [PF_RACE_PULL] = {"pull", "spin the reels, risking this turn's points", "space enter p"},
    [PF_RACE_TAKE] = {"take", "bank this turn's points and end the turn", "t"},
};

const pf_game pf_game_double_dare = {
    .name = "double-dare",
    .title = "Vegas Slots: Double Dare",
    .summary = "A race to 100 in which each further pull risks the turn's points.",
    .description =
        "Two players take turns, and a turn starts with a pull. Each reel shows a bar one time in "
        "7, and otherwise a slash, checker or circle. With no bar, a triple adds 10 to the turn's "
        "points and a pair in any two windows adds 2; you then pull again or take the points into "
        "your pot. One bar banks the points and ends the turn. Two or three bars lose them and end "
        "the turn. After seat 1's turn, if a pot has reached 100 and the pots differ, the larger "
        "wins. The score is the pot. Every number is an option.",
    .rules = 1,
    .terms = {.seats = 2, .max_steps = PF_REELS_MAX_STEPS, .worst_return = -1, .policy = "hold"},
    .contest = true,
    .state_size = sizeof(pf_dare),
    .view_size = sizeof(pf_dare_view),
    .options = {options, PF_COUNT(options)},
    .actions = actions,
    .minimal_actions = PF_RACE_ACTIONS,
    .action_count = PF_RACE_ACTIONS,
    .vector_size = PF_DOUBLE_DARE_VECTOR_SIZE,
    .metrics = metrics,
    .metric_count = PF_COUNT(metrics),
    .configure = configure,
    .reset = reset,
    .step = step,
    .hash = hash,
    .redraw_secrets = redraw_secrets,
    .acting = pf_race_acting,
    .legal = pf_race_legal,
    .score = pf_race_score,
    .measure = measure,
    .write_state = pf_double_dare_write_state,
    .write_vector = pf_double_dare_write_vector,
    .name_vector = pf_double_dare_name_vector,
    .write_text = pf_double_dare_write_text,
    .draw = pf_double_dare_draw,
    .instructions = "Race your opponent to 100. Each pull adds points to your turn: 2 for a pair "
                    "and 10 for a triple. Take them into your pot, or dare to pull again. One bar "
                    "ends your turn and keeps them; two bars lose them.",
    .cues = pf_reels_cues,
    .cue_count = PF_REELS_CUES,
    .hear = pf_double_dare_hear,
    .animation = &pf_double_dare_animation,
};
