// The fixed policies of `slots`, `double-dare` and `take-it`.
#include "ai/slots/policies.h"

#include "sim/slots/double_dare.h"

enum { MAX_SWING = 1000000000 };

static uint16_t act_pull(const pf_turn *turn) {
    (void)turn;
    return PF_SLOTS_PULL;
}

const pf_policy_kind pf_policy_pull = {
    .name = "pull", .help = "pulls to the end", .game = "slots", .version = 1, .act = act_pull};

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
    .help = "stops at a given gain or loss",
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
    .help = "takes once the turn has enough points, whatever the pots",
    .game = "double-dare",
    .version = 1,
    .parameters = {hold_parameters, PF_COUNT(hold_parameters)},
    .act = act_hold,
};

bool pf_dare_holding_points(const pf_policy *policy, int32_t *points) {
    *points = policy->kind == &pf_policy_hold ? policy->parameters.values[0] : INT32_MAX;
    return policy->kind == &pf_policy_hold || policy->kind == &pf_policy_idle;
}

// Weights for the covered symbol. The outer reels give away how far reels 2 and 3 went on between
// them; each way to split that has the product of two weights. A middle reel that was not seen
// before the spin could be anywhere.
static void weigh_middle(const pf_take_rules *rules, const uint8_t before[PF_REELS],
                         const uint8_t reels[PF_REELS], int64_t weights[PF_SYMBOLS]) {
    if (!rules->reels.memory || before[PF_MIDDLE] == PF_COVERED) {
        weights[0] = weights[1] = weights[2] = weights[3] = 1;
        return;
    }
    uint32_t go_on[PF_SYMBOLS];
    pf_reels_go_on_weights(&rules->reels, 0, go_on);
    unsigned together = (unsigned)(reels[0] - before[0]);
    unsigned gained = (unsigned)(reels[2] - before[2]) - together;
    for (unsigned steps = 1; steps <= PF_SYMBOLS; steps++) {
        int64_t both = (int64_t)go_on[steps - 1] * go_on[(gained - steps - 1) % PF_SYMBOLS];
        // Each weight is a multiple of the chance to stop; without it the sums cannot overflow.
        weights[(before[PF_MIDDLE] + together + steps) % PF_SYMBOLS] =
            both / (rules->reels.stop[0] * rules->reels.stop[0]);
    }
}

static uint16_t best_action(const pf_take_rules *rules, const uint8_t before[PF_REELS],
                            const uint8_t reels[PF_REELS], int32_t pot) {
    int64_t weights[PF_SYMBOLS];
    weigh_middle(rules, before, reels, weights);
    int32_t forgone = pf_take_pay(rules, reels, PF_RACE_TAKE) + pf_take_cost(pot);
    int64_t advantage = 0;
    for (int middle = 0; middle < PF_SYMBOLS; middle++) {
        uint8_t uncovered[PF_REELS] = {reels[0], (uint8_t)middle, reels[2]};
        advantage += weights[middle] * (pf_take_pay(rules, uncovered, PF_RACE_PULL) - forgone);
    }
    return advantage > 0 ? PF_RACE_PULL : PF_RACE_TAKE;
}

bool pf_take_is_simple(const pf_policy *policy) {
    return policy->kind == &pf_policy_take || policy->kind == &pf_policy_uncover ||
           policy->kind == &pf_policy_best || policy->kind == &pf_policy_idle;
}

uint16_t pf_take_simple_action(const pf_policy *policy, const pf_take_rules *rules,
                               const uint8_t before[PF_REELS], const uint8_t reels[PF_REELS],
                               int32_t pot) {
    if (policy->kind == &pf_policy_best)
        return best_action(rules, before, reels, pot);
    return policy->kind == &pf_policy_take ? PF_RACE_TAKE : PF_RACE_PULL;
}

static uint16_t act_simply(const pf_turn *turn) {
    const pf_take_view *view = turn->view;
    if (!view->race.pulled)
        return PF_RACE_PULL;
    return pf_take_simple_action(turn->policy, &view->rules, view->before, view->reels,
                                 view->race.pots[turn->seat]);
}

const pf_policy_kind pf_policy_take = {
    .name = "take",
    .help = "always settles for the outer reels",
    .game = "take-it",
    .version = 1,
    .act = act_simply,
};

const pf_policy_kind pf_policy_uncover = {
    .name = "uncover",
    .help = "always pays to see the middle reel",
    .game = "take-it",
    .version = 1,
    .act = act_simply,
};

const pf_policy_kind pf_policy_best = {
    .name = "best",
    .help = "plays for the most points this turn, knowing the last turn's reels",
    .game = "take-it",
    .version = 1,
    .act = act_simply,
};
