// The best way to reach a goal, by policy iteration over the pots.
#include <stdlib.h>

#include "ai/machine/analysis.h"
#include "ai/machine/policies.h"
#include "ai/solve/running.h"

enum { MOST_ROUNDS = 200, LIKELY_ROUNDS = 12 };
static const double most_multiplications = 2e10, no_better = 1 + 1e-11;

typedef struct {
    pf_policy_table table;
    int64_t lowest, unit;
    size_t count;
    uint16_t bets[];
} plan;

static int64_t planned_bet(const void *table, int64_t pot) {
    const plan *best = table;
    size_t state = (size_t)((pot - best->lowest) / best->unit);
    return state < best->count ? best->bets[state] : 0;
}

// The chance to reach the goal, with this bet now and the plan so far after it.
static double worth(const pf_pots *pots, const plan *best, const pf_pots_values *values,
                    size_t state, int64_t bet) {
    const pf_payouts *payouts = pots->payouts;
    int64_t left = best->lowest + (int64_t)state * best->unit - bet * payouts->cost;
    double sum = 0;
    size_t i = 0;
    for (int64_t pot; i < payouts->count && (pot = left + bet * payouts->items[i].pay) < pots->goal;
         i++)
        if (pot >= best->lowest && pot <= pots->highest)
            sum += payouts->items[i].chance * values[(pot - best->lowest) / best->unit].goal;
    return sum + (i < payouts->count ? payouts->items[i].at_least : payouts->beyond);
}

static bool improve(const pf_pots *pots, const pf_machine_rules *rules,
                    const pf_pots_values *values, plan *best) {
    bool changed = false;
    for (size_t state = 0; state < best->count; state++) {
        int64_t top =
            pf_min(rules->max_bet, (best->lowest + (int64_t)state * best->unit) / rules->cost);
        double most = worth(pots, best, values, state, best->bets[state]);
        for (int64_t bet = 1; bet <= top; bet++) {
            double chance = worth(pots, best, values, state, bet);
            if (chance > most * no_better) {
                most = chance;
                best->bets[state] = (uint16_t)bet;
                changed = true;
            }
        }
    }
    return changed;
}

static pf_status iterate(const pf_pots *pots, const pf_machine_rules *rules,
                         const pf_runner *runner, plan *best, pf_error *error) {
    pf_pots_values *values = calloc(best->count + 1, sizeof *values);
    pf_status status = values ? PF_OK : PF_FAIL_MEMORY(error);
    for (size_t state = 0; state < best->count; state++)
        best->bets[state] = 1;
    for (int round = 0, changed = true; status == PF_OK && changed && round < MOST_ROUNDS;
         round++) {
        pf_solve_stage stage;
        status = pf_pots_solve(pots,
                               pf_solve_stage_start(&stage, runner, (size_t)round,
                                                    (size_t)pf_max(LIKELY_ROUNDS, round + 2)),
                               values, error);
        changed = status == PF_OK && improve(pots, rules, values, best);
    }
    free(values);
    return status;
}

static pf_status plan_for(const pf_payouts *payouts, const pf_machine_rules *rules, int64_t goal,
                          const pf_runner *runner, pf_policy_table **table, pf_error *error) {
    pf_pots pots = {payouts,     rules->pot, rules->cost,    pf_min(goal - 1, rules->bank),
                    rules->bank, goal,       rules->max_bet, planned_bet};
    size_t count = pf_pots_count(&pots);
    if (!pf_pots_fit(&pots, most_multiplications))
        return PF_FAIL(error, PF_LIMIT, "policies",
                       "optimal would have to weigh up to %d bets at each of %zu pots, which is "
                       "too many; lower the goal or max_bet",
                       rules->max_bet, count);
    size_t size = sizeof(plan) + count * sizeof(uint16_t);
    plan *best = malloc(size);
    if (!best)
        return PF_FAIL_MEMORY(error);
    *best = (plan){{size}, pf_pots_lowest(&pots), payouts->unit, count};
    pots.context = best;
    pf_status status = iterate(&pots, rules, runner, best, error);
    if (status == PF_OK)
        *table = &best->table;
    else
        free(best);
    return status;
}

static pf_status build(const pf_policy_table_key *key, const pf_runner *runner,
                       pf_policy_table **table, pf_error *error) {
    pf_machine_rules rules = pf_machine_rules_make(&key->options);
    int64_t goal = pf_machine_goal(&key->parameters, &rules);
    const pf_analysis *analysis = NULL;
    pf_payouts payouts = {0};
    pf_status status = pf_analysis_open(&key->options, runner, &analysis, error);
    if (status == PF_OK)
        status = pf_analysis_payouts(analysis, pf_machine_design(&rules), goal + rules.cost,
                                     &payouts, error);
    if (status == PF_OK)
        status = plan_for(&payouts, &rules, goal, runner, table, error);
    free(payouts.items);
    pf_policy_table_release(analysis);
    return status;
}

static pf_policy_table_key key_of(const pf_policy *policy, const pf_options *options) {
    return (pf_policy_table_key){&pf_game_machine, *options, policy->parameters};
}

pf_status pf_machine_open_optimal(const pf_policy *policy, const pf_options *options,
                                  const pf_runner *runner, const void **table, pf_error *error) {
    pf_policy_table_key key = key_of(policy, options);
    if (pf_machine_rules_make(options).pulls)
        return PF_FAIL(error, PF_INVALID, "policies",
                       "optimal must be free to stop, so it needs pulls=0");
    return pf_policy_table_open(&key, build, runner, table, error);
}

bool pf_machine_optimal_is_ready(const pf_policy *policy, const pf_options *options) {
    pf_policy_table_key key = key_of(policy, options);
    return pf_policy_table_is_ready(&key);
}

static pf_status prepare(pf_policy *policy, const pf_options *options, int seat, pf_error *error) {
    (void)seat;
    return pf_machine_open_optimal(policy, options, NULL, &policy->table, error);
}

static uint16_t act(const pf_turn *turn) {
    const pf_machine_view *view = turn->view;
    int64_t bet = planned_bet(turn->policy->table, view->pot);
    return bet ? pf_machine_bet(view, bet) : PF_MACHINE_STOP;
}

static const pf_option parameters[] = {PF_OPTION_GOAL};

const pf_policy_kind pf_policy_machine_optimal = {
    .name = "optimal",
    .help = "Makes the bets that give the best chance to reach its goal, and stops there.",
    .game = "machine",
    .version = 1,
    .parameters = {parameters, PF_COUNT(parameters)},
    .slow = true,
    .prepare = prepare,
    .release = pf_policy_table_release,
    .act = act,
};
