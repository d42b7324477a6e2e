// Finds a setup's solver, and keeps its solution.
#include "ai/solve/solver.h"

#include "ai/solver_entries.h"
#include "sim/core/setup.h"

// Lengths have a geometric tail, so a cap of this many means is met less than once in 10^8
// episodes.
enum { SAFE_CAP_MEANS = 20 };

#define DECLARE(name) extern const pf_solver pf_solver_##name;
PF_ENTRIES(DECLARE)

#define LIST(name) &pf_solver_##name,
static const pf_solver *const solvers[] = {PF_ENTRIES(LIST)};

static const pf_solver *solver_of(const pf_game *game) {
    for (size_t i = 0; i < PF_COUNT(solvers); i++)
        if (solvers[i]->game == game)
            return solvers[i];
    return NULL;
}

static pf_status refuse_game(const pf_game *game, pf_error *error) {
    pf_buffer names = {0};
    for (size_t i = 0; i < PF_COUNT(solvers); i++)
        pf_buffer_printf(&names, "%s%s",
                         i == 0                       ? ""
                         : i + 1 == PF_COUNT(solvers) ? " and "
                                                      : ", ",
                         solvers[i]->game->name);
    pf_error_set(error, PF_INVALID, "game", "%s has no exact solver (%s have); use odds",
                 game->name, pf_buffer_text(&names));
    pf_buffer_free(&names);
    return PF_INVALID;
}

void pf_solution_add(pf_solution *solution, size_t figure, double value) {
    const pf_figure *added = &solution->solver->figures[figure];
    solution->values[solution->value_count++] = (pf_value){added->name, value};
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

pf_status pf_solution_start(pf_solution *solution, const pf_setup *setup, pf_error *error) {
    *solution = (pf_solution){.solver = solver_of(setup->game), .setup = *setup};
    if (!solution->solver)
        return refuse_game(setup->game, error);
    solution->setup.prepared = 0;
    bool named = setup->policies[0].kind || setup->policies[1].kind;
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        solution->setup.policies[seat].table = NULL;
        if (!setup->policies[seat].kind)
            PF_TRY(pf_setup_seat(&solution->setup, seat, named ? NULL : solution->solver->optimal,
                                 error));
    }
    return PF_OK;
}

pf_status pf_solve_setup(const pf_setup *setup, const pf_runner *runner, pf_solution *solution,
                         pf_json *details, pf_error *error) {
    PF_TRY(pf_solution_start(solution, setup, error));
    PF_TRY(solution->solver->check(&solution->setup, PF_EVERY_FIGURE, error));
    pf_solve_task task = {.wanted = PF_EVERY_FIGURE, .runner = runner, .details = details};
    return solution->solver->solve(solution, &task, error);
}

bool pf_solve_quickly(const pf_setup *setup, pf_solution *solution) {
    // A held seat is played by the caller, of whom nothing is known.
    bool held = !setup->policies[0].kind || !setup->policies[setup->terms.seats - 1].kind;
    if (pf_solution_start(solution, setup, NULL) != PF_OK || held ||
        solution->solver->check(&solution->setup, 0, NULL) != PF_OK)
        return false;
    // What was found before a failure is still true.
    pf_solve_task task = {.wanted = PF_EVERY_FIGURE, .quick = true};
    solution->solver->solve(solution, &task, NULL);
    return solution->value_count > 0;
}

pf_status pf_solve_tables(const pf_setup *setup, const pf_runner *runner, pf_error *error) {
    const pf_solver *solver = solver_of(setup->game);
    return solver && solver->build_tables ? solver->build_tables(setup, runner, error) : PF_OK;
}

pf_reach pf_solve_reach(const pf_setup *setup, const char *metric) {
    const pf_solver *solver = solver_of(setup->game);
    return solver && solver->reach ? solver->reach(setup, metric) : (pf_reach){0};
}

void pf_solution_write_values(const pf_solution *solution, pf_json *json) {
    const pf_setup *setup = &solution->setup;
    pf_options_write(setup->game->options, &setup->options, json, "options");
    pf_json_object(json, "values");
    for (size_t i = 0; i < solution->value_count; i++)
        pf_json_double(json, solution->values[i].name, solution->values[i].value);
    pf_json_object_end(json);
}

void pf_solution_write(const pf_solution *solution, const pf_buffer *details, pf_json *json) {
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
    pf_json_object(json, "parameters");
    for (size_t i = 0; i < setup->game->options.count; i++)
        pf_option_write(&setup->game->options.items[i], setup->options.values[i], json,
                        setup->game->options.items[i].name);
    pf_json_object_end(json);
    if (details->size)
        pf_json_raw(json, NULL, details->data, details->size);
    json->out->failed |= details->failed;
    pf_json_array(json, "warnings");
    for (size_t i = 0; i < solution->warning_count; i++)
        pf_json_string(json, NULL, solution->warnings[i]);
    pf_json_array_end(json);
}

const char *pf_solve_help(const char *game, const char *name) {
    for (size_t i = 0; i < PF_COUNT(solvers); i++)
        for (size_t figure = 0; figure < solvers[i]->figure_count; figure++)
            if (strcmp(solvers[i]->game->name, game) == 0 &&
                strcmp(solvers[i]->figures[figure].name, name) == 0)
                return solvers[i]->figures[figure].help;
    return "";
}
