// The descriptor of `transfer`.
#include "sim/transfer/transfer.h"

#include "sim/transfer/draw.h"
#include "sim/transfer/observe.h"
#include "sim/transfer/robots.h"
#include "sim/transfer/show.h"

enum { DEFAULT_DROID = 476, MAX_STEPS = 20000 };

static const pf_option options[PF_DUEL_OPTION_COUNT] = {
    [PF_TRANSFER_PLAYER_DROID] = {"player_droid",
                                  "seat 0's droid; its class is the first of three digits",
                                  PF_OPTION_INT, DEFAULT_DROID, 1, 999, pf_droids, PF_DROIDS},
    [PF_TRANSFER_ROBOT_DROID] = {"robot_droid", "seat 1's droid", PF_OPTION_INT, DEFAULT_DROID, 1,
                                 999, pf_droids, PF_DROIDS},
    PF_DUEL_OPTIONS,
};

static const pf_action actions[PF_DUEL_ACTIONS] = {PF_DUEL_ACTION_LIST};
static const pf_metric metrics[] = {{"boards", "boards in a duel; each draw adds one"}};
static const pf_policy_kind *const opponents[] = {&pf_policy_c64, &pf_policy_p90, NULL};

static pf_status configure(const pf_options *chosen, pf_terms *terms, pf_error *error) {
    terms->policy = pf_duel_editions[chosen->values[PF_DUEL_EDITION]];
    return pf_duel_check(chosen, error);
}

static void reset(void *state, const pf_options *chosen, uint64_t seed) {
    pf_transfer *game = state;
    pf_duel *duel = &game->duel;
    duel->rules = pf_duel_rules_from(chosen);
    duel->unhinted = !chosen->values[PF_DUEL_HINTS];
    for (int seat = PF_PLAYER; seat <= PF_ROBOT; seat++) {
        duel->droids[seat] = chosen->values[PF_TRANSFER_PLAYER_DROID + seat];
        duel->full_shots[seat] = pf_duel_shots(&duel->rules, seat, duel->droids[seat]);
    }
    game->rng = pf_rng_seed(seed);
    pf_duel_start(duel, &game->rng);
}

static bool step(void *state, const uint16_t *moves, int32_t *rewards) {
    pf_transfer *game = state;
    if (!pf_duel_step(&game->duel, moves, &game->rng))
        return false;
    rewards[game->duel.winner] = 1;
    rewards[!game->duel.winner] = -1;
    return true;
}

static void hash(const void *state, pf_hasher *hasher) {
    const pf_transfer *game = state;
    pf_duel_hash(&game->duel, hasher);
    PF_HASH_ARRAY(hasher, game->rng.s);
}

static void redraw_secrets(void *state, uint64_t seed) {
    pf_transfer *game = state;
    game->rng = pf_rng_seed(seed);
}

static unsigned acting(const void *view) {
    return pf_duel_acting(view);
}

static uint64_t legal(const void *view, int seat) {
    return pf_duel_legal(view, seat);
}

static int64_t score(const void *view, int seat) {
    const pf_duel *duel = view;
    bool won = duel->phase == PF_PHASE_OVER && duel->winner == seat;
    return won ? pf_droid_points(duel->droids[!seat]) : 0;
}

static void measure(const void *view, pf_sample *samples) {
    const pf_duel *duel = view;
    samples[0] = (pf_sample){duel->boards, 1};
}

const pf_game pf_game_transfer = {
    .name = "transfer",
    .title = "Paradroid transfer",
    .summary = "Two droids fire power down their wires to win a column of cells.",
    .description = "Seat 0 is the player and seat 1 the robot. " PF_DUEL_DESCRIPTION,
    .rules = 1,
    .terms = {.seats = 2, .max_steps = MAX_STEPS, .worst_return = -1, .policy = "c64"},
    .contest = true,
    .ticks_per_second = PF_DUEL_TICKS_PER_SECOND,
    .state_size = sizeof(pf_transfer),
    .view_size = sizeof(pf_duel),
    .options = {options, PF_COUNT(options)},
    .actions = actions,
    .minimal_actions = PF_DUEL_ACTIONS,
    .action_count = PF_DUEL_ACTIONS,
    .vector_size = PF_DUEL_VECTOR_SIZE,
    .metrics = metrics,
    .metric_count = PF_COUNT(metrics),
    .opponents = opponents,
    .configure = configure,
    .reset = reset,
    .step = step,
    .hash = hash,
    .redraw_secrets = redraw_secrets,
    .acting = acting,
    .legal = legal,
    .score = score,
    .measure = measure,
    .write_state = pf_duel_write_state,
    .write_vector = pf_duel_write_vector,
    .name_vector = pf_duel_name_vector,
    .write_text = pf_duel_write_text,
    .draw = pf_duel_draw,
    .instructions = PF_DUEL_INSTRUCTIONS,
    .counts_presses = true,
    .cues = pf_duel_cues,
    .cue_count = PF_DUEL_CUES,
    .hear = pf_transfer_hear,
    .animation = &pf_transfer_animation,
};
