// Solves `slots`: the PAR sheet for the long run, and the gambler's ruin for an episode.
#include <math.h>

#include "ai/solve/par.h"
#include "ai/solve/ruin.h"

static const double max_multiplications = 1e11, quick_multiplications = 1.5e9;
enum { MAX_MIB = 256 };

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
    if (ruin.rules.pulls || !(wanted & PF_LENGTH_FIGURES))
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

static pf_status solve(pf_solution *solution, const pf_solve_task *task, pf_error *error) {
    pf_ruin ruin;
    pf_matrix spin;
    describe(&solution->setup, &ruin);
    pf_chain_spin(&ruin.rules.reels, &spin);
    pf_par_add(solution, &ruin.rules, &spin);
    if (!(task->wanted & PF_LENGTH_FIGURES))
        return PF_OK;
    if (ruin.rules.pulls) {
        if (!task->quick || solution->setup.max_steps >= (uint32_t)ruin.rules.pulls)
            pf_solution_add(solution, PF_FIGURE_RETURN, pf_par_fixed_return(&ruin.rules, &spin));
        return PF_OK;
    }
    if (task->quick && (pf_ruin_measure(&ruin).multiplications > quick_multiplications ||
                        check(&solution->setup, task->wanted, NULL) != PF_OK))
        return PF_OK;
    pf_ruin_result result;
    PF_TRY(pf_ruin_solve(&ruin, &spin, task->runner, &result, error));
    if (pf_solution_admits(solution, task, result.pulls)) {
        pf_solution_add(solution, PF_FIGURE_BUST_RATE, result.bust_rate);
        pf_solution_add(solution, PF_FIGURE_PULLS, result.pulls);
        pf_solution_add(solution, PF_FIGURE_RETURN, result.gain);
    }
    return PF_OK;
}

const pf_solver pf_solver_slots = {
    .game = &pf_game_slots,
    .figures = (PF_FIGURE_BIT(PF_FIGURE_BUST_RATE) - 1) | PF_LENGTH_FIGURES,
    .check = check,
    .solve = solve,
};
