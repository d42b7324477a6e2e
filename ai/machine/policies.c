#include "ai/machine/policies.h"

#define OPTION_BET(help)                                                                           \
    { "bet", help, PF_OPTION_INT, 1, 1, PF_MACHINE_MAX_BET }

enum { BET, LOSS, GAIN, RANDOMS_BETS = 10 };

static const pf_option flat_parameters[] = {
    OPTION_BET("its bet, or as much of that as the pot allows")};

static uint16_t act_flat(const pf_turn *turn) {
    return pf_machine_bet(turn->view, turn->policy->parameters.values[BET]);
}

const pf_policy_kind pf_policy_flat = {
    .name = "flat",
    .help = "Makes the same bet to the end.",
    .game = "machine",
    .version = 1,
    .parameters = {flat_parameters, PF_COUNT(flat_parameters)},
    .act = act_flat,
};

static const pf_option proportional_parameters[] = {
    {"percent", "how much of the pot it stakes", PF_OPTION_INT, 5, 1, 100}};

static uint16_t act_proportional(const pf_turn *turn) {
    const pf_machine_view *view = turn->view;
    return pf_machine_bet(view,
                          view->pot / view->rules.cost * turn->policy->parameters.values[0] / 100);
}

const pf_policy_kind pf_policy_proportional = {
    .name = "proportional",
    .help = "Stakes a share of the pot, rounded down to a bet.",
    .game = "machine",
    .version = 1,
    .parameters = {proportional_parameters, PF_COUNT(proportional_parameters)},
    .act = act_proportional,
};

static const pf_option martingale_parameters[] = {
    OPTION_BET("its bet at first, and after a round that did not lose")};

static uint16_t act_martingale(const pf_turn *turn) {
    const pf_machine_view *view = turn->view;
    bool lost = view->win < (int64_t)view->bet * view->rules.cost;
    return pf_machine_bet(view, lost ? 2 * view->bet : turn->policy->parameters.values[BET]);
}

const pf_policy_kind pf_policy_martingale = {
    .name = "martingale",
    .help = "Doubles its bet after each round that paid less than its stake.",
    .game = "machine",
    .version = 1,
    .parameters = {martingale_parameters, PF_COUNT(martingale_parameters)},
    .act = act_martingale,
};

static const pf_option stop_loss_parameters[] = {
    [BET] = OPTION_BET("its bet"),
    [LOSS] = {"loss", "the coins lost at which it stops, or 0 for half the first pot",
              PF_OPTION_INT, 0, 0, INT32_MAX},
    [GAIN] = {"gain", "if not 0, the coins won at which it stops", PF_OPTION_INT, 0, 0, INT32_MAX},
};

static uint16_t act_stop_loss(const pf_turn *turn) {
    const pf_machine_view *view = turn->view;
    const int32_t *values = turn->policy->parameters.values;
    int64_t gain = view->pot - view->rules.pot;
    bool enough = -gain >= (values[LOSS] ? values[LOSS] : (view->rules.pot + 1) / 2) ||
                  (values[GAIN] && gain >= values[GAIN]);
    return enough && !view->rules.pulls ? PF_MACHINE_STOP : act_flat(turn);
}

const pf_policy_kind pf_policy_stop_loss = {
    .name = "stop-loss",
    .help = "Makes the same bet until it has lost, or won, so much.",
    .game = "machine",
    .version = 1,
    .parameters = {stop_loss_parameters, PF_COUNT(stop_loss_parameters)},
    .act = act_stop_loss,
};

static const pf_option bold_parameters[] = {PF_OPTION_GOAL};

static uint16_t act_bold(const pf_turn *turn) {
    const pf_machine_view *view = turn->view;
    int64_t lacking = pf_machine_goal(&turn->policy->parameters, &view->rules) - view->pot;
    if (lacking <= 0 && !view->rules.pulls)
        return PF_MACHINE_STOP;
    return pf_machine_bet(view, (lacking + view->rules.least_gain - 1) / view->rules.least_gain);
}

const pf_policy_kind pf_policy_bold = {
    .name = "bold",
    .help = "Bets so that the least gain would reach its goal, or else all that it may.",
    .game = "machine",
    .version = 1,
    .parameters = {bold_parameters, PF_COUNT(bold_parameters)},
    .act = act_bold,
};

static bool has_goal(const pf_policy_kind *kind) {
    return kind == &pf_policy_bold || kind == &pf_policy_machine_optimal;
}

bool pf_machine_bets_by_pot(const pf_policy_kind *kind) {
    return kind == &pf_policy_idle || kind == &pf_policy_flat || kind == &pf_policy_proportional ||
           kind == &pf_policy_stop_loss || has_goal(kind);
}

int32_t pf_machine_flat_bet(const pf_policy *policy, const pf_machine_rules *rules) {
    if (policy->kind == &pf_policy_flat || (policy->kind == &pf_policy_stop_loss && rules->pulls))
        return (int32_t)pf_min(policy->parameters.values[BET], rules->max_bet);
    return policy->kind == &pf_policy_idle;
}

int64_t pf_machine_highest_pot(const pf_policy *policy, const pf_machine_rules *rules) {
    if (has_goal(policy->kind))
        return pf_min(pf_machine_goal(&policy->parameters, rules) - 1, rules->bank);
    if (policy->kind == &pf_policy_stop_loss && policy->parameters.values[GAIN])
        return pf_min(rules->pot + policy->parameters.values[GAIN] - 1, rules->bank);
    return rules->bank;
}

int32_t pf_machine_highest_bet(const pf_policy *policy, const pf_machine_rules *rules) {
    int64_t bet = pf_machine_flat_bet(policy, rules);
    if (!bet)
        bet = policy->kind == &pf_policy_stop_loss ? policy->parameters.values[BET]
              : policy->kind == &pf_policy_random  ? RANDOMS_BETS
                                                   : rules->max_bet;
    return (int32_t)pf_clamp(
        rules->pulls ? bet : pf_min(bet, pf_machine_highest_pot(policy, rules) / rules->cost), 1,
        rules->max_bet);
}
