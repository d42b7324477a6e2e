// Finds a setup's solver, and keeps its solution.
#include "ai/solve/solver.h"

#include "ai/roster.h"
#include "ai/solve/optimal.h"
#include "ai/solve/running.h"

// Lengths have a geometric tail, so a cap of this many means is met less than once in 10^8
// episodes.
enum { SAFE_CAP_MEANS = 20 };

static const pf_solver *const solvers[] = {&pf_solver_slots, &pf_solver_double_dare,
                                           &pf_solver_take_it};

static const pf_value figures[PF_FIGURES] = {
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
    [PF_FIGURE_WIN_RATE] = {"win_rate", "seat 0's chance to win"},
    [PF_FIGURE_RETURN] = {"return", "seat 0's mean return from an episode"},
    [PF_FIGURE_GAIN_PER_TURN] = {"gain_per_turn", "seat 0's mean gain in a turn, in the long run"},
};
_Static_assert((int)PF_FIGURES <= (int)PF_MAX_VALUES, "a solution has room for every figure");

const char *pf_figure_name(pf_figure figure) {
    return figures[figure].name;
}

void pf_solution_add(pf_solution *solution, pf_figure figure, double value) {
    pf_value *added = &solution->values[solution->value_count++];
    *added = figures[figure];
    added->value = value;
}

void pf_solution_add_contest(pf_solution *solution, double win_rate) {
    pf_solution_add(solution, PF_FIGURE_WIN_RATE, win_rate);
    pf_solution_add(solution, PF_FIGURE_RETURN, 2 * win_rate - 1);
}

void pf_solution_warn(pf_solution *solution, const char *warning) {
    if (solution->warning_count < PF_MAX_WARNINGS)
        solution->warnings[solution->warning_count++] = warning;
}

bool pf_solution_admits(pf_solution *solution, const pf_solve_task *task, double ticks) {
    if (ticks * SAFE_CAP_MEANS <= solution->setup.max_steps)
        return true;
    if (!task->quick)
        pf_solution_warn(solution, "episodes may outlast the step cap, which `odds` applies and "
                                   "these values ignore");
    return !task->quick;
}

const pf_value *pf_solution_find(const pf_solution *solution, const char *name) {
    for (size_t i = 0; i < solution->value_count; i++)
        if (strcmp(solution->values[i].name, name) == 0)
            return &solution->values[i];
    return NULL;
}

pf_status pf_solve_unknown_policy(const pf_policy *policy, pf_error *error) {
    return PF_FAIL(error, PF_INVALID, "policies", "the policy '%s' has no exact solution; use odds",
                   policy->kind->name);
}

pf_status pf_solution_start(pf_solution *solution, const pf_setup *setup, const pf_solver **solver,
                            pf_error *error) {
    *solution = (pf_solution){.setup = *setup};
    *solver = NULL;
    for (size_t i = 0; i < PF_COUNT(solvers); i++)
        if (solvers[i]->game == setup->game)
            *solver = solvers[i];
    if (!*solver)
        return PF_FAIL(error, PF_INVALID, "game",
                       "%s has no exact solver (slots, double-dare and take-it have); use odds",
                       setup->game->name);
    solution->setup.prepared = 0;
    bool optimal = (*solver)->optimal && !setup->policies[0].kind && !setup->policies[1].kind;
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        solution->setup.policies[seat].table = NULL;
        if (!setup->policies[seat].kind)
            PF_TRY(pf_roster_seat(&solution->setup, seat, optimal ? "optimal" : NULL, error));
    }
    return PF_OK;
}

pf_status pf_solve_check(const pf_setup *setup, pf_error *error) {
    pf_solution solution;
    const pf_solver *solver;
    PF_TRY(pf_solution_start(&solution, setup, &solver, error));
    return solver->check(&solution.setup, PF_EVERY_FIGURE, error);
}

pf_status pf_solve(const pf_setup *setup, const pf_runner *runner, pf_solution *solution,
                   pf_error *error) {
    const pf_solver *solver;
    PF_TRY(pf_solution_start(solution, setup, &solver, error));
    PF_TRY(solver->check(&solution->setup, PF_EVERY_FIGURE, error));
    pf_solve_task task = {.wanted = PF_EVERY_FIGURE, .runner = runner};
    return solver->solve(solution, &task, error);
}

bool pf_solve_quickly(const pf_setup *setup, pf_solution *solution) {
    const pf_solver *solver;
    // A held seat is played by the caller, of whom nothing is known.
    bool held = !setup->policies[0].kind || !setup->policies[setup->terms.seats - 1].kind;
    if (pf_solution_start(solution, setup, &solver, NULL) != PF_OK || held ||
        solver->check(&solution->setup, 0, NULL) != PF_OK)
        return false;
    // What was found before a failure is still true.
    solver->solve(solution, &(pf_solve_task){.wanted = PF_EVERY_FIGURE, .quick = true}, NULL);
    return solution->value_count > 0;
}

pf_status pf_solve_tables(const pf_setup *setup, const pf_runner *runner, pf_error *error) {
    const void *charts[PF_MAX_SEATS];
    PF_TRY(pf_optimal_open(setup, runner, charts, error));
    pf_optimal_close(charts);
    return PF_OK;
}

static void write_sheet(const pf_par_sheet *sheet, pf_json *json) {
    pf_json_array(json, "lines");
    for (int line = 0; line < PF_LINES; line++) {
        pf_json_object(json, NULL);
        pf_json_string(json, "line", pf_slots_line_name(line));
        pf_json_int(json, "pays", sheet->lines[line].pays);
        pf_json_double(json, "chance", sheet->lines[line].chance);
        pf_json_double(json, "share", sheet->lines[line].share);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
    pf_json_array(json, "bands");
    for (int band = 0; band < PF_PAR_BANDS; band++) {
        pf_json_object(json, NULL);
        pf_json_int(json, "pulls", sheet->bands[band].pulls);
        pf_json_double(json, "low", sheet->bands[band].low);
        pf_json_double(json, "high", sheet->bands[band].high);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

void pf_solution_write_values(const pf_solution *solution, pf_json *json) {
    const pf_setup *setup = &solution->setup;
    pf_options_write(setup->game->options, &setup->options, json, "options");
    pf_json_object(json, "values");
    for (size_t i = 0; i < solution->value_count; i++)
        pf_json_double(json, solution->values[i].name, solution->values[i].value);
    pf_json_object_end(json);
}

void pf_solution_write(const pf_solution *solution, pf_json *json) {
    const pf_setup *setup = &solution->setup;
    pf_json_string(json, "game", setup->game->name);
    pf_json_int(json, "rules", setup->game->rules);
    pf_json_array(json, "policies");
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        pf_buffer spec = {0};
        pf_policy_print(&setup->policies[seat], &spec);
        pf_json_string(json, NULL, pf_buffer_text(&spec));
        json->out->failed |= spec.failed;
        pf_buffer_free(&spec);
    }
    pf_json_array_end(json);
    pf_solution_write_values(solution, json);
    if (solution->has_sheet)
        write_sheet(&solution->sheet, json);
    pf_json_array(json, "warnings");
    for (size_t i = 0; i < solution->warning_count; i++)
        pf_json_string(json, NULL, solution->warnings[i]);
    pf_json_array_end(json);
}

const char *pf_solve_help(const char *name) {
    for (int figure = 0; figure < PF_FIGURES; figure++)
        if (strcmp(figures[figure].name, name) == 0)
            return figures[figure].help;
    return "";
}
