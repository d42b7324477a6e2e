// The rules of `take-it`.
#include "sim/slots/take_it.h"

#include "sim/slots/observe.h"
#include "sim/slots/roll.h"

enum { POT, TARGET, PAY_PAIR, PAY_TRIPLE, REVEAL, MEMORY, SPIN_MIN, SPIN_MAX, STOP_OTHER };

static const pf_option options[] = {
    [POT] = {"pot", "each pot at the start", PF_OPTION_INT, 100, 0, PF_RACE_MAX_TARGET},
    [TARGET] = {"target", "a pot above this ends the game", PF_OPTION_INT, 200, 1,
                PF_RACE_MAX_TARGET},
    [PAY_PAIR] = PF_OPTION_PAY("pay_pair", "a pair", 5),
    [PAY_TRIPLE] = PF_OPTION_PAY("pay_triple", "an uncovered triple that is not bars", 10),
    [REVEAL] = {"reveal", "show the middle reel after take too", PF_OPTION_BOOL, 1},
    [MEMORY] = PF_OPTION_MEMORY,
    [SPIN_MIN] = PF_OPTION_SPIN_MIN,
    [SPIN_MAX] = PF_OPTION_SPIN_MAX,
    [STOP_OTHER] = PF_OPTION_STOP("stop_other", "on each symbol", 25),
};

pf_take_rules pf_take_rules_make(const pf_options *chosen) {
    const int32_t *values = chosen->values;
    pf_take_rules rules;
    memset(&rules, 0, sizeof rules);
    rules.reels.spin_min = values[SPIN_MIN];
    rules.reels.spin_max = values[SPIN_MAX];
    rules.reels.memory = values[MEMORY];
    for (int symbol = 0; symbol < PF_SYMBOLS; symbol++)
        rules.reels.stop[symbol] = values[STOP_OTHER];
    rules.pot = values[POT];
    rules.target = values[TARGET];
    rules.pay_pair = values[PAY_PAIR];
    rules.pay_triple = values[PAY_TRIPLE];
    rules.reveal = values[REVEAL];
    return rules;
}

uint32_t pf_take_sure_turns(const pf_take_rules *rules) {
    int64_t paid_for = rules->pot / 2;
    int64_t best_gain = pf_max(rules->pay_pair - 1, rules->pay_triple - 2);
    if (best_gain <= 0)
        return (uint32_t)paid_for;
    return (uint32_t)pf_min(paid_for, (rules->target - rules->pot) / best_gain + 1);
}

static pf_status configure(const pf_options *chosen, pf_terms *terms, pf_error *error) {
    (void)terms;
    pf_take_rules rules = pf_take_rules_make(chosen);
    PF_TRY(pf_reels_check(&rules.reels, error));
    if (rules.pot > rules.target)
        return PF_FAIL(error, PF_INVALID, "options", "pot (%d) is above target (%d)", rules.pot,
                       rules.target);
    if (!rules.pay_triple && !rules.pay_pair)
        return PF_FAIL(error, PF_INVALID, "options",
                       "pay_triple and pay_pair are both 0, so nobody could score");
    return PF_OK;
}

static void show_middle(pf_take *game) {
    pf_take_view *view = &game->view;
    view->reels[PF_MIDDLE] = view->alongside = game->middle;
    memset(view->blind_spins, 0, sizeof view->blind_spins);
}

static void reset(void *state, const pf_options *chosen, uint64_t seed) {
    pf_take *game = state;
    pf_take_view *view = &game->view;
    view->rules = pf_take_rules_make(chosen);
    view->race.pots[0] = view->race.pots[1] = view->rules.pot;
    view->race.goal = view->rules.target + 1;
    view->sure_turns = pf_take_sure_turns(&view->rules);
    game->rng = pf_rng_seed(seed);
    game->spinner = pf_spinner_make(&view->rules.reels);
    pf_reels_scatter(view->reels, &game->rng);
    memcpy(view->before, view->reels, PF_REELS);
    game->middle = view->reels[PF_MIDDLE];
    show_middle(game);
}

// A turn's first pull.
static void spin(pf_take *game) {
    pf_take_view *view = &game->view;
    memcpy(view->before, view->reels, PF_REELS);
    view->reels[PF_MIDDLE] = game->middle;
    pf_reels_spin(&game->spinner, view->reels, &game->rng);
    game->middle = view->reels[PF_MIDDLE];
    view->reels[PF_MIDDLE] = PF_COVERED;

    unsigned first_steps = (unsigned)(view->reels[0] - view->before[0]);
    unsigned last_steps = (unsigned)(view->reels[2] - view->before[2]);
    view->alongside = (view->alongside + first_steps) % PF_SYMBOLS;
    view->blind_spins[(last_steps - first_steps) % PF_SYMBOLS]++;
}

static bool step(void *state, const uint16_t *actions, int32_t *rewards) {
    pf_take *game = state;
    pf_take_view *view = &game->view;
    int seat = pf_race_seat(&view->race);
    int32_t *pot = &view->race.pots[seat];
    if (!view->race.pulled) {
        *pot -= pf_take_cost(*pot);
        spin(game);
        view->race.pulled = true;
        return false;
    }
    view->uncovered = actions[seat] != PF_RACE_TAKE;
    if (view->uncovered)
        *pot -= pf_take_cost(*pot);
    if (view->uncovered || view->rules.reveal)
        show_middle(game);
    view->won = pf_take_pay(&view->rules, view->reels, actions[seat]);
    *pot += view->won;
    if (seat == 0 && view->race.turns / 2 < view->sure_turns)
        view->early_gain = *pot - view->rules.pot;
    return pf_race_end_turn(&view->race, rewards);
}

static void hash(const void *state, pf_hasher *hasher) {
    const pf_take *game = state;
    const pf_take_view *view = &game->view;
    pf_race_hash(&view->race, hasher);
    pf_reels_hash(&view->rules.reels, &game->spinner, hasher);
    PF_HASH(hasher, view->rules.pot);
    PF_HASH(hasher, view->rules.target);
    PF_HASH(hasher, view->rules.pay_pair);
    PF_HASH(hasher, view->rules.pay_triple);
    PF_HASH(hasher, view->rules.reveal);
    PF_HASH(hasher, view->uncovered);
    PF_HASH_ARRAY(hasher, view->reels);
    PF_HASH_ARRAY(hasher, view->before);
    PF_HASH(hasher, view->won);
    PF_HASH(hasher, view->early_gain);
    PF_HASH(hasher, view->sure_turns);
    PF_HASH(hasher, view->alongside);
    PF_HASH_ARRAY(hasher, view->blind_spins);
    PF_HASH_ARRAY(hasher, game->rng.s);
    PF_HASH(hasher, game->middle);
}

// Draws the steps that the middle reel went on alone, given that it and reel 3 together gained
// `gained` on reel 1: spin both again until they do.
static unsigned redraw_steps(pf_take *game, unsigned gained) {
    for (;;) {
        unsigned middle = pf_reels_go_on(&game->spinner, 0, &game->rng);
        unsigned last = pf_reels_go_on(&game->spinner, 0, &game->rng);
        if ((middle + last) % PF_SYMBOLS == gained)
            return middle;
    }
}

static void redraw_secrets(void *state, uint64_t seed) {
    pf_take *game = state;
    const pf_take_view *view = &game->view;
    game->rng = pf_rng_seed(seed);
    if (view->reels[PF_MIDDLE] != PF_COVERED)
        return;
    if (!view->rules.reels.memory) {
        game->middle = pf_rng_below(&game->rng, PF_SYMBOLS);
        return;
    }
    unsigned middle = view->alongside;
    for (unsigned gained = 0; gained < PF_SYMBOLS; gained++)
        for (uint32_t spins = view->blind_spins[gained]; spins; spins--)
            middle += redraw_steps(game, gained);
    game->middle = middle % PF_SYMBOLS;
}

// Turns are correlated and a game ends on a lucky one, so an average over all of them is biased.
// The turns that every game has are not, provided that the first is like any other.
static bool early_turns_are_fair(const pf_options *chosen) {
    pf_take_rules rules = pf_take_rules_make(chosen);
    return pf_take_sure_turns(&rules) > 0 && (rules.reveal || !rules.reels.memory);
}

enum { GAIN_PER_TURN, TURNS };

static const pf_metric metrics[] = {
    [GAIN_PER_TURN] = {"gain_per_turn", "seat 0's mean gain in a turn that every game has", false,
                       early_turns_are_fair,
                       "set reveal=true and a pot of 2 or more, or use `playfield solve`"},
    [TURNS] = {"turns", "the mean number of turns that each seat has"},
};

static void measure(const void *seen, pf_sample *samples) {
    const pf_take_view *view = seen;
    int64_t turns = ((int64_t)view->race.turns + 1) / 2;
    samples[GAIN_PER_TURN] = (pf_sample){view->early_gain, pf_min(turns, view->sure_turns)};
    samples[TURNS] = (pf_sample){turns, 1};
}

static const pf_action actions[PF_RACE_ACTIONS] = {
    [PF_RACE_PULL] = {"pull", "pay 1 to spin the reels, or to uncover the middle one",
                      "space enter p"},
    [PF_RACE_TAKE] = {"take", "settle for the outer reels and end the turn", "t"},
};

const pf_game pf_game_take_it = {
    .name = "take-it",
    .title = "Vegas Slots: Take It",
    .summary = "A race past 200 with a covered middle reel that a good memory can guess.",
    .description =
        "Two players take turns at the same reels, which roll through bar, slash, checker and "
        "circle and keep their places. Pots start at 100, and every pull costs 1 unless the pot "
        "is empty. A turn's first pull spins all three reels and shows the outer two. Then take, "
        "which wins 5 if they match, or pull again to uncover the middle: a bar there wins "
        "nothing, else a triple wins 10 and any pair 5. Either ends the turn. After seat 1's turn, "
        "if a pot is above 200 and the pots differ, the larger wins. The score is the pot. Every "
        "number is an option.",
    .rules = 1,
    .terms = {.seats = 2, .max_steps = PF_REELS_MAX_STEPS, .worst_return = -1, .policy = "best"},
    .contest = true,
    .state_size = sizeof(pf_take),
    .view_size = sizeof(pf_take_view),
    .options = {options, PF_COUNT(options)},
    .vector_size = PF_TAKE_IT_VECTOR_SIZE,
    .write_state = pf_take_it_write_state,
    .write_vector = pf_take_it_write_vector,
    .name_vector = pf_take_it_name_vector,
    .write_text = pf_take_it_write_text,
    .draw = pf_take_it_draw,
    .actions = actions,
    .minimal_actions = PF_RACE_ACTIONS,
    .action_count = PF_RACE_ACTIONS,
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
    .instructions =
        "Race your opponent past 200. A pull costs 1 and spins the reels, with the middle one "
        "covered. Take wins 5 if the outer two match. Or pull again to uncover the middle: any "
        "pair wins 5 and a triple 10, but a bar there wins nothing.",
    .cues = pf_reels_cues,
    .cue_count = PF_REELS_CUES,
    .hear = pf_take_it_hear,
    .animation = &pf_take_it_animation,
};
