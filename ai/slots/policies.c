// The fixed policies of `slots`, `double-dare` and `take-it`.
#include "ai/slots/policies.h"

#include "sim/slots/double_dare.h"

enum { MAX_SWING = 1000000000 };

static uint16_t act_pull(const pf_turn *turn) {
    (void)turn;
    return 0; // `pull` in all three games
}

const pf_policy_kind pf_policy_pull = {
    .name = "pull", .help = "Pulls to the end.", .game = "slots", .version = 1, .act = act_pull};

enum { UP, DOWN };

static const pf_option quit_parameters[] = {
    [UP] = {"up", "the gain at which it stops", PF_OPTION_INT, 100, 1, MAX_SWING},
    [DOWN] = {"down", "the loss at which it stops", PF_OPTION_INT, 50, 1, MAX_SWING},
};

static uint16_t act_quit(const pf_turn *turn) {
    const pf_slots_view *view = turn->view;
    const int32_t *values = turn->policy->parameters.values;
    int64_t gain = view->pot - view->rules.pot;
    bool enough = gain >= values[UP] || -gain >= values[DOWN];
    return enough && !view->rules.pulls ? PF_SLOTS_STOP : PF_SLOTS_PULL;
}

const pf_policy_kind pf_policy_quit = {
    .name = "quit",
    .help = "Stops at a given gain or loss.",
    .game = "slots",
    .version = 1,
    .parameters = {quit_parameters, PF_COUNT(quit_parameters)},
    .act = act_quit,
};

bool pf_slots_pulling_range(const pf_policy *policy, const pf_slots_rules *rules,
                            pf_pot_range *range) {
    *range = (pf_pot_range){1, rules->bank};
    if (policy->kind != &pf_policy_quit)
        return policy->kind == &pf_policy_pull || policy->kind == &pf_policy_idle;
    const int32_t *values = policy->parameters.values;
    range->low = (int32_t)pf_max(range->low, rules->pot - values[DOWN] + 1);
    range->high = (int32_t)pf_min(range->high, rules->pot + values[UP] - 1);
    return true;
}

static const pf_option hold_parameters[] = {
    {"at", "the turn's points at which it takes", PF_OPTION_INT, 28, 0, PF_RACE_MAX_TARGET},
};

static uint16_t act_hold(const pf_turn *turn) {
    const pf_dare_view *view = turn->view;
    bool enough = view->points >= turn->policy->parameters.values[0];
    return view->race.pulled && enough ? PF_RACE_TAKE : PF_RACE_PULL;
}

const pf_policy_kind pf_policy_hold = {
    .name = "hold",
    .help = "Takes once the turn has enough points, whatever the pots.",
    .game = "double-dare",
    .version = 1,
    .parameters = {hold_parameters, PF_COUNT(hold_parameters)},
    .act = act_hold,
};

bool pf_dare_holding_points(const pf_policy *policy, int32_t *points) {
    *points = policy->kind == &pf_policy_hold ? policy->parameters.values[0] : INT32_MAX;
    return policy->kind == &pf_policy_hold || policy->kind == &pf_policy_idle;
}

static const pf_option best_parameters[] = {
    {"forget", "ignore the last turn's reels, as if they had been placed afresh", PF_OPTION_BOOL,
     0},
};

static bool remembers(const pf_policy *best) {
    return !best->parameters.values[0];
}

// Weights for how far past `alongside` the middle reel stands, once reel 3 has gained so many
// steps. Reels 2 and 3 went on that far between them, and each way to split it has the product of
// two weights. A middle reel that was not seen before the spin could be anywhere.
static void weigh_middle(const pf_take_rules *rules, bool seen, unsigned gained,
                         int64_t weights[PF_SYMBOLS]) {
    uint32_t go_on[PF_SYMBOLS] = {1, 1, 1, 1};
    if (seen && rules->reels.memory) {
        pf_reels_go_on_weights(&rules->reels, 0, go_on);
        for (int way = 0; way < PF_SYMBOLS; way++)
            go_on[way] /= (uint32_t)rules->reels.stop[0]; // a common factor, which could overflow
    }
    for (unsigned steps = 1; steps <= PF_SYMBOLS; steps++)
        weights[steps % PF_SYMBOLS] =
            (int64_t)go_on[steps - 1] * go_on[(gained - steps - 1) % PF_SYMBOLS];
}

// Whether uncovering is worth strictly more points than taking.
static bool pays_to_uncover(const pf_take_rules *rules, const int64_t weights[PF_SYMBOLS],
                            unsigned situation, int32_t cost) {
    uint8_t reels[PF_REELS] = {situation & 3, PF_COVERED, situation >> 2 & 3};
    int32_t forgone = pf_take_pay(rules, reels, PF_RACE_TAKE) + cost;
    int64_t advantage = 0;
    for (unsigned steps = 0; steps < PF_SYMBOLS; steps++) {
        reels[PF_MIDDLE] = ((situation >> 6) + steps) % PF_SYMBOLS;
        advantage += weights[steps] * (pf_take_pay(rules, reels, PF_RACE_PULL) - forgone);
    }
    return advantage > 0;
}

bool pf_take_is_simple(const pf_policy *policy) {
    return policy->kind == &pf_policy_take || policy->kind == &pf_policy_uncover ||
           policy->kind == &pf_policy_best || policy->kind == &pf_policy_idle;
}

pf_take_choices pf_take_simple_choices(const pf_policy *policy, const pf_take_rules *rules,
                                       bool seen, int32_t cost) {
    pf_take_choices choices = {0};
    if (policy->kind != &pf_policy_best) {
        memset(&choices, policy->kind == &pf_policy_take ? 0 : 0xFF, sizeof choices);
        return choices;
    }
    int64_t weights[PF_SYMBOLS][PF_SYMBOLS];
    for (unsigned gained = 0; gained < PF_SYMBOLS; gained++)
        weigh_middle(rules, seen && remembers(policy), gained, weights[gained]);
    for (unsigned situation = 0; situation < PF_TAKE_SITUATIONS; situation++) {
        bool uncovers = pays_to_uncover(rules, weights[situation >> 4 & 3], situation, cost);
        choices.words[situation / 32] |= (uint32_t)uncovers << situation % 32;
    }
    return choices;
}

static uint16_t act_take(const pf_turn *turn) {
    return ((const pf_race *)turn->view)->pulled ? PF_RACE_TAKE : PF_RACE_PULL;
}

static uint16_t act_best(const pf_turn *turn) {
    const pf_take_view *view = turn->view;
    if (!view->race.pulled)
        return PF_RACE_PULL;
    unsigned situation = pf_take_situation(view->before, view->reels);
    int64_t weights[PF_SYMBOLS];
    bool seen = view->before[PF_MIDDLE] != PF_COVERED && remembers(turn->policy);
    weigh_middle(&view->rules, seen, situation >> 4 & 3, weights);
    int32_t cost = pf_take_cost(view->race.pots[turn->seat]);
    return pays_to_uncover(&view->rules, weights, situation, cost) ? PF_RACE_PULL : PF_RACE_TAKE;
}

const pf_policy_kind pf_policy_take = {
    .name = "take",
    .help = "Always settles for the outer reels.",
    .game = "take-it",
    .version = 1,
    .act = act_take,
};

const pf_policy_kind pf_policy_uncover = {
    .name = "uncover",
    .help = "Always pays to see the middle reel.",
    .game = "take-it",
    .version = 1,
    .act = act_pull,
};

const pf_policy_kind pf_policy_best = {
    .name = "best",
    .help = "Plays for the most points this turn, knowing the last turn's reels.",
    .game = "take-it",
    .version = 1,
    .parameters = {best_parameters, PF_COUNT(best_parameters)},
    .act = act_best,
};
