// Solves `machine`: a round's figures from its design, and an episode's from its policy too.
#include "ai/machine/solve.h"

#include <math.h>
#include <stdlib.h>

#include "ai/machine/policies.h"
#include "ai/solve/bankroll.h"
#include "ai/solve/running.h"
#include "proto/fields.h"

static const double quick_work = 2e7, most_multiplications = 1e10, quick_multiplications = 3e8,
                    pulls_to_simulate = 1e7;
static const double z_90 = 1.6448536269514722;
enum {
    EPISODE_FIGURES = PF_EVERY_FIGURE & ~(PF_FIGURE_BIT(PF_MACHINE_ROUND_FIGURES) - 1),
    LOSING_RUN = 10
};

static const pf_figure figures[PF_MACHINE_FIGURES] = {
    [PF_MACHINE_RTP] = {"rtp", "the return to player: a round's mean pay, over its cost"},
    [PF_MACHINE_BASE_RTP] = {"base_rtp", "the same without free spins"},
    [PF_MACHINE_FEATURE_RATE] = {"feature_rate", "the share of paid spins that win free spins"},
    [PF_MACHINE_FREE_SPINS] = {"free_spins", "the mean number of free spins in a round"},
    [PF_MACHINE_HIT_RATE] = {"hit_rate", "the share of paid spins that pay by themselves"},
    [PF_MACHINE_STDDEV] = {"stddev", "the standard deviation of a round's pay, over its cost"},
    [PF_MACHINE_VOLATILITY_INDEX] = {"volatility_index", "stddev times 1.645"},
    [PF_MACHINE_LARGEST_SPIN] = {"largest_spin", "the most coins that a paid spin pays by itself"},
    [PF_MACHINE_LARGEST_WIN] = {"largest_win", "the most coins that a round pays"},
    [PF_MACHINE_BUST_RATE] = {"bust_rate",
                              "the share of episodes that cannot pay for another pull"},
    [PF_MACHINE_AHEAD_RATE] = {"ahead_rate",
                               "the share of episodes that end with more than they began with"},
    [PF_MACHINE_PULLS] = {"pulls", "the mean number of pulls in an episode"},
    [PF_MACHINE_RETURN] = {"return", "seat 0's mean return from an episode"},
};

void pf_machine_figures(const pf_design *design, const pf_analysis *analysis,
                        double values[PF_MACHINE_ROUND_FIGURES]) {
    pf_round_figures round = pf_analysis_figures(analysis);
    double cost = design->cost;
    const double found[PF_MACHINE_ROUND_FIGURES] = {
        round.mean / cost,          round.paid_mean / cost, round.feature_rate,
        round.free_spins,           round.hit_rate,         round.stddev / cost,
        z_90 * round.stddev / cost, round.largest_spin,     round.largest};
    memcpy(values, found, sizeof found);
}

// One setup, while it is solved.
typedef struct {
    pf_solution *solution;
    const pf_solve_task *task;
    pf_machine_rules rules;
    const pf_design *design;
    const pf_analysis *analysis;
    pf_analysis *own; // the analysis, unless the cache holds it
    pf_payouts payouts;
    pf_policy policy; // with its table
} problem;

static pf_status check(const pf_setup *setup, unsigned wanted, pf_error *error) {
    (void)wanted;
    if (setup->policies[0].kind == &pf_policy_machine_optimal &&
        pf_machine_rules_make(&setup->options).pulls)
        return pf_machine_open_optimal(&setup->policies[0], &setup->options, NULL,
                                       &(const void *){0}, error);
    return PF_OK;
}

// Ties a shard's sums to its design and place.
static uint64_t tag_of(const pf_machine_rules *rules, pf_shard shard) {
    return pf_seed_derive(
        pf_seed_derive((uint64_t)rules->asset << 8 | (uint64_t)rules->builtin, shard.count),
        shard.index);
}

static bool carry(pf_census censuses[PF_SPIN_KINDS], pf_sums *sums) {
    pf_census_carry(&censuses[PF_PAID], sums);
    pf_census_carry(&censuses[PF_FREE], sums);
    return pf_sums_end(sums);
}

static pf_status solve_shard(const pf_setup *setup, pf_shard shard, const pf_runner *runner,
                             pf_json *json, pf_error *error) {
    pf_machine_rules rules = pf_machine_rules_make(&setup->options);
    const pf_design *design = pf_machine_design(&rules);
    double work = pf_analysis_work(design) / (double)shard.count;
    if (work > PF_ANALYSIS_MAX_WORK)
        return PF_FAIL(error, PF_LIMIT, "shard",
                       "each shard would take about %.0e positions, and the limit is %.0e", work,
                       PF_ANALYSIS_MAX_WORK);
    pf_census censuses[PF_SPIN_KINDS] = {0};
    pf_status status = pf_analysis_count(censuses, design, shard, runner, error);
    if (status == PF_OK) {
        pf_sums sums;
        pf_sums_write(&sums, json, tag_of(&rules, shard));
        carry(censuses, &sums);
        json->out->failed |= censuses[PF_PAID].failed || censuses[PF_FREE].failed;
    }
    pf_census_free(&censuses[PF_PAID]);
    pf_census_free(&censuses[PF_FREE]);
    return status;
}

static pf_status add_shards(problem *self, pf_error *error) {
    const pf_solve_task *task = self->task;
    pf_census censuses[PF_SPIN_KINDS] = {0};
    pf_status status = PF_OK;
    for (size_t i = 0; status == PF_OK && i < task->shard_count; i++) {
        pf_sums sums;
        pf_sums_read(&sums, pf_get(task->shards[i], "sums"),
                     tag_of(&self->rules, (pf_shard){i + 1, task->shard_count}));
        if (!carry(censuses, &sums))
            status = PF_FAIL(error, PF_INVALID, NULL,
                             "shard %zu is damaged or was edited: its sums do not fit it", i + 1);
    }
    if (status == PF_OK)
        status = pf_analysis_make(self->design, censuses, &self->own, error);
    pf_census_free(&censuses[PF_PAID]);
    pf_census_free(&censuses[PF_FREE]);
    return status;
}

static pf_status analyse(problem *self, pf_error *error) {
    const pf_solve_task *task = self->task;
    const pf_options *options = &self->solution->setup.options;
    if (task->shard_count)
        return add_shards(self, error);
    bool counts =
        pf_analysis_is_ready(options) ||
        pf_analysis_work(self->design) <= (task->quick ? quick_work : PF_ANALYSIS_MAX_WORK);
    if (counts || (pf_census_counts_pays(self->design) && !task->quick))
        return pf_analysis_open(options, task->runner, &self->analysis, error);
    if (pf_census_counts_pays(self->design))
        return PF_FAIL(error, PF_LIMIT, NULL, "this design takes long to count");
    pf_solution_warn(self->solution, "this design has too many stops for one process to count, so "
                                     "only its means are given; --shard gives the rest");
    return pf_analysis_make(self->design, NULL, &self->own, error);
}

static void add_round(problem *self) {
    double values[PF_MACHINE_ROUND_FIGURES];
    pf_machine_figures(self->design, self->analysis, values);
    for (size_t figure = 0; figure < PF_MACHINE_ROUND_FIGURES; figure++)
        if (isfinite(values[figure]))
            pf_solution_add(self->solution, figure, values[figure]);
    if (isinf(values[PF_MACHINE_LARGEST_WIN]))
        pf_solution_warn(self->solution,
                         "free spins can win more free spins, so there is no largest win");
    if (self->analysis->means[PF_FREE].free_spins > 0.9 ||
        values[PF_MACHINE_LARGEST_SPIN] * pf_machine_highest_bet(&self->policy, &self->rules) >
            PF_MACHINE_MAX_WIN)
        pf_solution_warn(self->solution, "a round may meet the game's caps on its win or its free "
                                         "spins, which these values ignore");
}

static int64_t policy_bet(const void *context, int64_t pot) {
    const problem *self = context;
    pf_machine_view view = {.rules = self->rules, .pot = pot};
    uint16_t action = self->policy.kind->act(&(pf_turn){.policy = &self->policy, .view = &view});
    return action == PF_MACHINE_STOP ? 0 : pf_machine_bet_of(&view, action);
}

static pf_status add_episode(problem *self, const pf_pots *pots, pf_error *error) {
    pf_pots_values *all = calloc(pf_pots_count(pots) + 1, sizeof *all), found = {0};
    pf_status status =
        all ? pf_pots_solve(pots, self->task->runner, all, error) : PF_FAIL_MEMORY(error);
    if (status == PF_OK && pots->pot <= pots->highest)
        found = all[(pots->pot - pf_pots_lowest(pots)) / self->payouts.unit];
    free(all);
    if (status == PF_OK && found.endless > 0) {
        pf_solution_warn(self->solution,
                         "an episode never ends, since every round gives back its cost");
    } else if (status == PF_OK && pf_solution_admits(self->solution, self->task, found.pulls)) {
        pf_solution_add(self->solution, PF_MACHINE_BUST_RATE, found.bust);
        pf_solution_add(self->solution, PF_MACHINE_AHEAD_RATE, found.goal);
        pf_solution_add(self->solution, PF_MACHINE_PULLS, found.pulls);
        pf_solution_add(self->solution, PF_MACHINE_RETURN, found.gain);
    }
    return status;
}

static pf_status solve_play(problem *self, pf_error *error) {
    const pf_solve_task *task = self->task;
    const pf_setup *setup = &self->solution->setup;
    const pf_machine_rules *rules = &self->rules;
    int32_t flat = pf_machine_flat_bet(&self->policy, rules);
    if (rules->pulls && flat && (!task->quick || setup->max_steps >= (uint32_t)rules->pulls))
        pf_solution_add(self->solution, PF_MACHINE_RETURN,
                        (double)rules->pulls * flat *
                            (pf_analysis_figures(self->analysis).mean - rules->cost));
    bool chain = !rules->pulls && pf_machine_bets_by_pot(self->policy.kind) &&
                 self->analysis->counts[PF_PAID];
    if (self->policy.kind == &pf_policy_machine_optimal) {
        if (task->quick && !pf_machine_optimal_is_ready(&self->policy, &setup->options))
            return PF_OK;
        PF_TRY(pf_machine_open_optimal(&self->policy, &setup->options, task->runner,
                                       &self->policy.table, error));
    }
    int64_t highest = pf_machine_highest_pot(&self->policy, rules);
    if (self->analysis->counts[PF_PAID] && (chain || task->details))
        PF_TRY(pf_analysis_payouts(self->analysis, self->design,
                                   chain ? highest + 2 * rules->cost : 0, &self->payouts, error));
    pf_pots pots = {&self->payouts,
                    rules->pot,
                    rules->cost,
                    highest,
                    rules->bank,
                    rules->pot + 1,
                    pf_machine_highest_bet(&self->policy, rules),
                    policy_bet,
                    self};
    bool exact =
        chain && pf_pots_fit(&pots, task->quick ? quick_multiplications : most_multiplications);
    if (exact && task->wanted & EPISODE_FIGURES)
        PF_TRY(add_episode(self, &pots, error));
    if (!task->details)
        return PF_OK;
    const pf_payouts *payouts = self->payouts.items ? &self->payouts : NULL;
    pf_machine_write_par(self->design, self->analysis, payouts, task->details);
    return pf_bankroll_write(
        &(pf_bankroll){setup, payouts, chain ? &pots : NULL, pulls_to_simulate, !exact}, task,
        error);
}

static pf_status solve(pf_solution *solution, const pf_solve_task *task, pf_error *error) {
    pf_solve_stage stage;
    pf_solve_task part = *task;
    problem self = {solution, &part, pf_machine_rules_make(&solution->setup.options),
                    .policy = solution->setup.policies[0]};
    self.design = pf_machine_design(&self.rules);
    part.runner = pf_solve_stage_start(&stage, task->runner, 0, 2);
    pf_status status = analyse(&self, error);
    if (status == PF_OK) {
        self.analysis = self.own ? self.own : self.analysis;
        part.runner = pf_solve_stage_start(&stage, task->runner, 1, 2);
        add_round(&self);
        status = solve_play(&self, error);
    }
    pf_policy_table_release(self.own ? NULL : self.analysis);
    pf_policy_table_release(self.policy.table);
    free(self.own);
    free(self.payouts.items);
    return status;
}

static pf_status build_tables(const pf_setup *setup, const pf_runner *runner, pf_error *error) {
    const void *table = NULL;
    if (setup->policies[0].kind == &pf_policy_machine_optimal)
        PF_TRY(
            pf_machine_open_optimal(&setup->policies[0], &setup->options, runner, &table, error));
    pf_policy_table_release(table);
    return PF_OK;
}

static pf_reach reach(const pf_setup *setup, const char *metric) {
    pf_machine_rules rules = pf_machine_rules_make(&setup->options);
    const pf_policy *policy = &setup->policies[0];
    double bet = pf_machine_highest_bet(policy, &rules),
           win = bet * pf_machine_design(&rules)->top_pay;
    double loss = bet * rules.cost * (pf_machine_flat_bet(policy, &rules) ? 1 : LOSING_RUN);
    if (strcmp(metric, "return") != 0)
        return strstr(metric, "rtp") ? (pf_reach){win, loss, 0} : (pf_reach){0};
    if (rules.pulls)
        return (pf_reach){win, loss, (double)setup->terms.worst_return};
    return (pf_reach){win + (double)pf_max(pf_machine_highest_pot(policy, &rules) - rules.pot, 0),
                      (double)rules.pot, (double)-rules.pot};
}

const pf_solver pf_solver_machine = {
    .game = &pf_game_machine,
    .figures = figures,
    .figure_count = PF_COUNT(figures),
    .designer = &pf_machine_designer,
    .check = check,
    .solve = solve,
    .solve_shard = solve_shard,
    .build_tables = build_tables,
    .reach = reach,
};
