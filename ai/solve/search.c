// Answers a request to `solve`: for one machine, or for those nearest to a wanted figure.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "ai/solve/par.h"
#include "ai/solve/running.h"
#include "sim/core/text.h"

enum { NEAREST = 10, REPORT_EVERY = 256 };
// A machine is solved in full, unless the figure follows from the lines' chances. Then only each
// set of reels is, and a pay table takes a few multiplications.
static const double max_solved = 2000, max_reel_sets = 1e5, max_pay_tables = 1e8;
static const double same_distance = 1e-12;

typedef struct {
    size_t option;
    int32_t low, high;
} range;

typedef struct {
    pf_options options;
    double distance; // from the wanted value
    double change;   // from the given machine, which settles ties
} candidate;

typedef struct {
    pf_setup base;
    const pf_solver *solver;
    pf_figure figure;
    double wanted;
    range ranges[PF_MAX_OPTIONS]; // the first runs fastest; those of the reels come last
    size_t range_count, machines;

    pf_reel_rules reels; // those that gave `chances`
    double chances[PF_LINES + 1];
    candidate nearest[NEAREST];
    pf_solution solutions[NEAREST]; // of `nearest`, unless the search is by lines
    size_t found, tried;
} search;

static bool goes_by_lines(const search *hunt) {
    return hunt->figure <= PF_FIGURE_VOLATILITY_INDEX;
}

static pf_status read_target(search *hunt, const char *text, pf_error *error) {
    const char *equals = strchr(text, '=');
    char name[PF_NAME_SIZE], *end = NULL;
    hunt->wanted = equals ? strtod(equals + 1, &end) : 0;
    if (!equals || end == equals + 1 || *end || !isfinite(hunt->wanted))
        return PF_FAIL(error, PF_INVALID, "target",
                       "target must be NAME=NUMBER, such as rtp=0.95, not '%s'", text);
    snprintf(name, sizeof name, "%.*s", (int)pf_min(equals - text, sizeof name), text);
    pf_guess guess = {.given = name};
    for (hunt->figure = 0; hunt->figure < PF_FIGURES; hunt->figure++) {
        if (!(hunt->solver->figures & PF_FIGURE_BIT(hunt->figure)))
            continue;
        if (strcmp(name, pf_figure_name(hunt->figure)) == 0)
            return PF_OK;
        pf_guess_offer(&guess, pf_figure_name(hunt->figure));
    }
    return pf_guess_fail(&guess, "figure", "target", error);
}

static pf_status read_range(pf_option_list list, const char *text, range *read, pf_error *error) {
    char copy[2 * PF_NAME_SIZE];
    bool fits = snprintf(copy, sizeof copy, "%s", text) < (int)sizeof copy;
    char *equals = strchr(copy, '='), *dots = equals ? strstr(equals, "..") : NULL;
    if (!fits || !dots)
        return PF_FAIL(error, PF_INVALID, "vary",
                       "vary must be KEY=LO..HI, such as pay_bar=0..5, not '%s'", text);
    *equals = *dots = '\0';
    PF_TRY(pf_options_find(list, "option", copy, &read->option, error));
    PF_TRY(pf_option_parse(&list.items[read->option], equals + 1, &read->low, error));
    PF_TRY(pf_option_parse(&list.items[read->option], dots + 2, &read->high, error));
    if (read->low > read->high)
        return PF_FAIL(error, PF_INVALID, "vary", "the range in '%s' runs backwards", text);
    return PF_OK;
}

static bool leaves_reels_alone(const char *option) {
    return strncmp(option, "pay_", strlen("pay_")) == 0 || strcmp(option, "stake") == 0;
}

static pf_status read_ranges(search *hunt, const pf_solve_request *request, pf_error *error) {
    pf_option_list list = hunt->base.game->options;
    double machines = 1, reel_sets = 1;
    for (size_t i = 0; i < request->vary_count; i++) {
        range read;
        PF_TRY(read_range(list, request->vary[i], &read, error));
        const char *name = list.items[read.option].name;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (hunt->ranges[earlier].option == read.option)
                return PF_FAIL(error, PF_INVALID, "vary", "%s is varied twice", name);
        size_t at = leaves_reels_alone(name) ? 0 : i;
        memmove(&hunt->ranges[at + 1], &hunt->ranges[at], (i - at) * sizeof read);
        hunt->ranges[at] = read;
        machines *= read.high - read.low + 1.0;
        reel_sets *= leaves_reels_alone(name) ? 1 : read.high - read.low + 1.0;
    }
    double most = goes_by_lines(hunt) ? max_pay_tables : max_solved;
    bool reels = goes_by_lines(hunt) && reel_sets > max_reel_sets;
    if (reels || machines > most)
        return PF_FAIL(error, PF_LIMIT, "vary",
                       "the ranges make %.0f %s, and the limit for %s is %.0f; narrow them",
                       reels ? reel_sets : machines, reels ? "sets of reels" : "machines",
                       pf_figure_name(hunt->figure), reels ? max_reel_sets : most);
    hunt->range_count = request->vary_count;
    hunt->machines = (size_t)machines;
    return PF_OK;
}

// The options of machine `index`, and how far they are from the given ones.
static candidate candidate_at(const search *hunt, size_t index) {
    candidate made = {.options = hunt->base.options};
    for (size_t i = 0; i < hunt->range_count; i++) {
        const range *varied = &hunt->ranges[i];
        size_t span = (size_t)(varied->high - varied->low) + 1;
        int32_t *value = &made.options.values[varied->option], given = *value;
        *value = varied->low + (int32_t)(index % span);
        made.change += fabs((double)*value - given) / (double)span;
        index /= span;
    }
    return made;
}

// Starts the solution for other options. It fails if they contradict each other.
static pf_status start_machine(const search *hunt, const pf_options *options, pf_solution *solution,
                               pf_error *error) {
    pf_setup setup;
    const pf_solver *solver;
    PF_TRY(pf_setup_init(&setup, hunt->base.game, options, error));
    memcpy(setup.policies, hunt->base.policies, sizeof setup.policies);
    return pf_solution_start(solution, &setup, &solver, error);
}

static pf_status read_search(search *hunt, const pf_solve_request *request, pf_error *error) {
    if (!request->target)
        return PF_FAIL(error, PF_INVALID, "vary", "vary needs a target, such as rtp=0.95");
    if (!request->vary_count)
        return PF_FAIL(error, PF_INVALID, "target",
                       "target needs at least one option to vary, as KEY=LO..HI");
    pf_solution solution;
    PF_TRY(pf_solution_start(&solution, request->setup, &hunt->solver, error));
    hunt->base = solution.setup;
    PF_TRY(read_target(hunt, request->target, error));
    PF_TRY(read_ranges(hunt, request, error));
    PF_TRY(hunt->solver->check(&hunt->base, 0, error));
    for (size_t index = 0; index < hunt->machines && !goes_by_lines(hunt); index++) {
        candidate machine = candidate_at(hunt, index);
        if (start_machine(hunt, &machine.options, &solution, NULL) != PF_OK)
            continue;
        pf_status status = hunt->solver->check(&solution.setup, PF_FIGURE_BIT(hunt->figure), error);
        if (status != PF_OK && status != PF_REFUSED)
            return status;
    }
    return PF_OK;
}

static bool is_nearer(const candidate *a, const candidate *b) {
    if (fabs(a->distance - b->distance) > same_distance)
        return a->distance < b->distance;
    return a->change < b->change;
}

// Enters a machine among the nearest, if it is one. `solution` is optional.
static void consider(search *hunt, candidate *machine, double value, const pf_solution *solution) {
    machine->distance = fabs(value - hunt->wanted);
    hunt->tried++;
    size_t at = hunt->found;
    while (at && is_nearer(machine, &hunt->nearest[at - 1]))
        at--;
    if (at == NEAREST)
        return;
    hunt->found += hunt->found < NEAREST;
    size_t after = hunt->found - 1 - at;
    memmove(&hunt->nearest[at + 1], &hunt->nearest[at], after * sizeof *machine);
    memmove(&hunt->solutions[at + 1], &hunt->solutions[at], after * sizeof *solution);
    hunt->nearest[at] = *machine;
    if (solution)
        hunt->solutions[at] = *solution;
}

static bool are_alike(const pf_reel_rules *a, const pf_reel_rules *b) {
    return a->spin_min == b->spin_min && a->spin_max == b->spin_max &&
           memcmp(a->stop, b->stop, sizeof a->stop) == 0 && a->matching == b->matching &&
           a->first_goes_on == b->first_goes_on && a->memory == b->memory;
}

static void try_by_lines(search *hunt, candidate *machine) {
    if (pf_game_slots.configure(&machine->options, &(pf_terms){0}, NULL) != PF_OK)
        return;
    pf_slots_rules rules = pf_slots_rules_make(&machine->options);
    if (!hunt->tried || !are_alike(&rules.reels, &hunt->reels)) {
        pf_matrix spin, limit;
        pf_chain_spin(&rules.reels, &spin);
        pf_chain_limit(&spin, &limit);
        pf_par_chances(&limit, hunt->chances);
        hunt->reels = rules.reels;
    }
    double figures[PF_FIGURES];
    pf_par_figures(&rules, hunt->chances, figures);
    consider(hunt, machine, figures[hunt->figure], NULL);
}

static pf_status try_in_full(search *hunt, candidate *machine, const pf_runner *runner,
                             pf_error *error) {
    pf_solution solution;
    if (start_machine(hunt, &machine->options, &solution, NULL) != PF_OK)
        return PF_OK;
    pf_solve_task task = {.wanted = PF_FIGURE_BIT(hunt->figure), .runner = runner};
    pf_status status = hunt->solver->check(&solution.setup, task.wanted, error);
    if (status == PF_OK)
        status = hunt->solver->solve(&solution, &task, error);
    const pf_value *value = pf_solution_find(&solution, pf_figure_name(hunt->figure));
    if (status == PF_OK && value)
        consider(hunt, machine, value->value, &solution);
    return status == PF_REFUSED ? PF_OK : status; // a game without end is no candidate
}

static pf_status run_search(search *hunt, const pf_runner *runner, pf_error *error) {
    for (size_t index = 0; index < hunt->machines; index++) {
        candidate machine = candidate_at(hunt, index);
        pf_solve_stage stage;
        const pf_runner *part = pf_solve_stage_start(&stage, runner, index, hunt->machines);
        if (!goes_by_lines(hunt) || index % REPORT_EVERY == 0)
            PF_TRY(pf_solve_report(part, 0, error));
        if (goes_by_lines(hunt))
            try_by_lines(hunt, &machine);
        else
            PF_TRY(try_in_full(hunt, &machine, part, error));
    }
    if (!hunt->found)
        return PF_FAIL(error, PF_INVALID, "vary",
                       "no machine in these ranges has a %s: its options contradict each other, or "
                       "it and its policies have no such figure",
                       pf_figure_name(hunt->figure));
    for (size_t i = 0; i < hunt->found && goes_by_lines(hunt); i++) {
        pf_solve_task task = {.wanted = PF_FIGURE_BIT(hunt->figure)};
        PF_TRY(start_machine(hunt, &hunt->nearest[i].options, &hunt->solutions[i], error));
        PF_TRY(hunt->solver->solve(&hunt->solutions[i], &task, error));
    }
    return PF_OK;
}

static void write_search(const search *hunt, pf_json *json) {
    pf_option_list list = hunt->base.game->options;
    pf_solution_write(&hunt->solutions[0], json);
    pf_json_object(json, "target");
    pf_json_string(json, "name", pf_figure_name(hunt->figure));
    pf_json_double(json, "value", hunt->wanted);
    pf_json_object_end(json);
    pf_json_int(json, "tried", (int64_t)hunt->tried);
    pf_json_array(json, "nearest");
    for (size_t i = 0; i < hunt->found; i++) {
        pf_json_object(json, NULL);
        pf_json_object(json, "varied");
        for (size_t option = 0; option < list.count; option++)
            for (size_t varied = 0; varied < hunt->range_count; varied++)
                if (hunt->ranges[varied].option == option)
                    pf_option_write(&list.items[option], hunt->nearest[i].options.values[option],
                                    json, list.items[option].name);
        pf_json_object_end(json);
        pf_solution_write_values(&hunt->solutions[i], json);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

pf_status pf_solve_request_check(const pf_solve_request *request, pf_error *error) {
    if (!request->target && !request->vary_count)
        return pf_solve_check(request->setup, error);
    return read_search(&(search){0}, request, error);
}

pf_status pf_solve_request_run(const pf_solve_request *request, const pf_runner *runner,
                               pf_json *json, pf_error *error) {
    if (!request->target && !request->vary_count) {
        pf_solution solution;
        PF_TRY(pf_solve(request->setup, runner, &solution, error));
        pf_solution_write(&solution, json);
        return PF_OK;
    }
    search hunt = {0};
    PF_TRY(read_search(&hunt, request, error));
    PF_TRY(run_search(&hunt, runner, error));
    write_search(&hunt, json);
    return PF_OK;
}
