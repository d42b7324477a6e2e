// Solves `slots`: the PAR sheet for the long run, and the gambler's ruin for an episode.
#include <math.h>

#include "ai/slots/solve/par.h"
#include "ai/slots/solve/ruin.h"
#include "ai/solve/bankroll.h"

static const double max_multiplications = 1e11, quick_multiplications = 1.5e9,
                    pulls_to_simulate = 1e8;
enum { MAX_MIB = 256 };
enum {
    LENGTH_FIGURES = PF_FIGURE_BIT(PF_FIGURE_BUST_RATE) | PF_FIGURE_BIT(PF_FIGURE_PULLS) |
                     PF_FIGURE_BIT(PF_FIGURE_RETURN),
};

static const pf_figure figures[PF_SLOTS_FIGURES] = {
    [PF_FIGURE_HIT_RATE] = {"hit_rate", "the share of pulls that pay, in the long run"},
    [PF_FIGURE_MEAN_PAYOFF] = {"mean_payoff", "the mean payoff of a pull"},
    [PF_FIGURE_NET_PER_PULL] = {"net_per_pull", "the mean change in the pot for a pull"},
    [PF_FIGURE_JACKPOT] = {"jackpot", "the share of pulls that show three slashes"},
    [PF_FIGURE_RTP] = {"rtp", "the return to player: 1 + net_per_pull / stake"},
    [PF_FIGURE_STDDEV] = {"stddev", "the standard deviation of one pull, in stakes"},
    [PF_FIGURE_VOLATILITY_INDEX] = {"volatility_index", "stddev times 1.645, for 90% confidence"},
    [PF_FIGURE_CORRELATION] = {"correlation", "between one pull's result and the next one's"},
    [PF_FIGURE_LONG_RUN_STDDEV] = {"long_run_stddev", "stddev, allowing for all such correlation"},
    [PF_FIGURE_BUST_RATE] = {"bust_rate", "the share of episodes that lose the pot"},
    [PF_FIGURE_PULLS] = {"pulls", "the mean number of pulls in an episode"},
    [PF_FIGURE_RETURN] = {"return", "seat 0's mean return from an episode"},
};

// False if the policy is not one that it can describe.
static bool describe(const pf_setup *setup, pf_ruin *ruin) {
    const pf_policy *policy = &setup->policies[0];
    bool tosses = policy->kind == &pf_policy_random;
    *ruin = (pf_ruin){.rules = pf_slots_rules_make(&setup->options), .pulling = tosses ? 0.5 : 1};
    return pf_slots_pulling_range(policy, &ruin->rules, &ruin->range) || tosses;
}

static pf_status check(const pf_setup *setup, unsigned wanted, pf_error *error) {
    pf_ruin ruin;
    if (!describe(setup, &ruin))
        return pf_solve_unknown_policy(&setup->policies[0], error);
    if (ruin.rules.pulls || !(wanted & LENGTH_FIGURES))
        return PF_OK;
    pf_ruin_cost cost = pf_ruin_measure(&ruin);
    double mib = ceil(cost.bytes / (1 << 20));
    if (cost.multiplications > max_multiplications || mib > MAX_MIB)
        return PF_FAIL(error, PF_LIMIT, "options",
                       "this machine is too large to solve: its episode needs %.3g multiplications "
                       "and %.0f MiB, and the limit is %.2g and %d MiB; lower bank, stake or the "
                       "payoffs, or set pulls=N for the PAR sheet alone",
                       cost.multiplications, mib, max_multiplications, MAX_MIB);
    return PF_OK;
}

static pf_status add_episode(pf_solution *solution, const pf_solve_task *task, pf_ruin ruin,
                             const pf_matrix *spin, pf_error *error) {
    if (!(task->wanted & LENGTH_FIGURES))
        return PF_OK;
    if (ruin.rules.pulls) {
        if (!task->quick || solution->setup.max_steps >= (uint32_t)ruin.rules.pulls)
            pf_solution_add(solution, PF_FIGURE_RETURN, pf_par_fixed_return(&ruin.rules, spin));
        return PF_OK;
    }
    if (task->quick && (pf_ruin_measure(&ruin).multiplications > quick_multiplications ||
                        check(&solution->setup, task->wanted, NULL) != PF_OK))
        return PF_OK;
    pf_ruin_result result;
    PF_TRY(pf_ruin_solve(&ruin, spin, task->runner, &result, error));
    if (pf_solution_admits(solution, task, result.pulls)) {
        pf_solution_add(solution, PF_FIGURE_BUST_RATE, result.bust_rate);
        pf_solution_add(solution, PF_FIGURE_PULLS, result.pulls);
        pf_solution_add(solution, PF_FIGURE_RETURN, result.gain);
    }
    return PF_OK;
}

static int64_t bet_within(const void *range, int64_t pot) {
    return pot >= ((const pf_pot_range *)range)->low;
}

static pf_status solve(pf_solution *solution, const pf_solve_task *task, pf_error *error) {
    pf_ruin ruin;
    pf_matrix spin;
    pf_payouts payouts = {(pf_payout[PF_LINES + 1]){{0}}};
    describe(&solution->setup, &ruin);
    pf_chain_spin(&ruin.rules.reels, &spin);
    pf_par_add(solution, &ruin.rules, &spin, task->details, &payouts);
    PF_TRY(add_episode(solution, task, ruin, &spin, error));
    if (!task->details)
        return PF_OK;
    pf_pots pots = {&payouts,          ruin.rules.pot,        1,
                    ruin.range.high,   ruin.rules.bank,       .highest_bet = 1,
                    .bet = bet_within, .context = &ruin.range};
    bool chain = payouts.independent && ruin.pulling == 1;
    return pf_bankroll_write(
        &(pf_bankroll){&solution->setup, &payouts, chain ? &pots : NULL, pulls_to_simulate}, task,
        error);
}

static pf_reach reach(const pf_setup *setup, const char *metric) {
    pf_ruin ruin;
    describe(setup, &ruin);
    double stake = ruin.rules.stake, top = 0;
    for (int line = 0; line < PF_LINES; line++)
        top = fmax(top, ruin.rules.pays[line]);
    if (strcmp(metric, "pulls") == 0)
        return (pf_reach){0};
    if (strcmp(metric, "return") != 0)
        return (pf_reach){top + stake, stake, strcmp(metric, "net_per_pull") == 0 ? -stake : 0};
    if (ruin.rules.pulls)
        return (pf_reach){top + stake, stake, (double)setup->terms.worst_return};
    return (pf_reach){top + ruin.range.high - ruin.rules.pot,
                      stake + ruin.rules.pot - ruin.range.low, (double)setup->terms.worst_return};
}

const pf_solver pf_solver_slots = {
    .game = &pf_game_slots,
    .figures = figures,
    .figure_count = PF_COUNT(figures),
    .shortcut = &pf_par_shortcut,
    .check = check,
    .solve = solve,
    .reach = reach,
};
