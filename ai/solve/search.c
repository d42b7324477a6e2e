// Answers a request to `solve`: for one variant, or for those nearest to a wanted figure.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "ai/solve/running.h"
#include "ai/solve/target.h"

enum { NEAREST = 10, REPORT_EVERY = 256 };
// The most variants that are solved in full; or by a solver's shortcut, and of those the costly.
static const double max_solved = 2000, max_by_shortcut = 1e8, max_costly = 1e5;
static const double same_distance = 1e-9;

typedef struct {
    size_t option;
    int32_t low, high;
} range;

typedef struct {
    pf_options options;
    double distance; // from the targets
    double change;   // from the given variant, which settles ties
} candidate;

typedef struct {
    pf_solution base; // empty
    const pf_solve_request *request;
    pf_targets targets;
    range ranges[PF_MAX_OPTIONS]; // the first runs fastest; the costly ones come last
    size_t range_count, variants;

    candidate nearest[NEAREST];
    pf_solution solutions[NEAREST]; // of `nearest`, unless the search takes the shortcut
    pf_buffer details;              // of the first of those
    void *memory;                   // the shortcut's
    size_t found, tried;
} search;

static bool takes_shortcut(const search *self) {
    const pf_solve_shortcut *shortcut = self->base.solver->shortcut;
    return shortcut && !(self->targets.figures & ~shortcut->figures);
}

// That of the first target that is slow to find, or else of the last.
static const char *figure_name(const search *self) {
    const pf_solver *solver = self->base.solver;
    size_t i = 0;
    while (i + 1 < self->targets.count && solver->shortcut &&
           solver->shortcut->figures & PF_FIGURE_BIT(self->targets.items[i].figure))
        i++;
    return solver->figures[self->targets.items[i].figure].name;
}

static const pf_designer *designer_of(const search *self) {
    const pf_designer *designer = self->base.solver->designer;
    for (size_t i = 0; designer && i < self->request->vary_count; i++)
        if (designer->takes(self->request->vary[i]))
            return designer;
    return NULL;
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

static pf_status read_ranges(search *self, const pf_solve_request *request, pf_error *error) {
    pf_option_list list = self->base.setup.game->options;
    const pf_solve_shortcut *shortcut = self->base.solver->shortcut;
    double variants = 1, costly = 1;
    for (size_t i = 0; i < request->vary_count; i++) {
        range read;
        PF_TRY(read_range(list, request->vary[i], &read, error));
        const char *name = list.items[read.option].name;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (self->ranges[earlier].option == read.option)
                return PF_FAIL(error, PF_INVALID, "vary", "%s is varied twice", name);
        bool cheap = shortcut && shortcut->is_cheap(name);
        size_t at = cheap ? 0 : i;
        memmove(&self->ranges[at + 1], &self->ranges[at], (i - at) * sizeof read);
        self->ranges[at] = read;
        variants *= read.high - read.low + 1.0;
        costly *= cheap ? 1 : read.high - read.low + 1.0;
    }
    double most = takes_shortcut(self) ? max_by_shortcut : max_solved;
    bool too_costly = shortcut && takes_shortcut(self) && costly > max_costly;
    if (too_costly || variants > most)
        return PF_FAIL(error, PF_LIMIT, "vary",
                       "the ranges make %.0f %s, and the limit for %s is %.0f; narrow them",
                       too_costly ? costly : variants, too_costly ? shortcut->costly : "variants",
                       figure_name(self), too_costly ? max_costly : most);
    self->range_count = request->vary_count;
    self->variants = (size_t)variants;
    return PF_OK;
}

// The options of variant `index`, and how far they are from the given ones.
static candidate candidate_at(const search *self, size_t index) {
    candidate made = {.options = self->base.setup.options};
    for (size_t i = 0; i < self->range_count; i++) {
        const range *varied = &self->ranges[i];
        size_t span = (size_t)(varied->high - varied->low) + 1;
        int32_t *value = &made.options.values[varied->option], given = *value;
        *value = varied->low + (int32_t)(index % span);
        made.change += fabs((double)*value - given) / (double)span;
        index /= span;
    }
    return made;
}

// Starts the solution for other options. It fails if they contradict each other.
static pf_status start_variant(const search *self, const pf_options *options, pf_solution *solution,
                               pf_error *error) {
    pf_setup setup;
    PF_TRY(pf_setup_init(&setup, self->base.setup.game, options, error));
    memcpy(setup.policies, self->base.setup.policies, sizeof setup.policies);
    return pf_solution_start(solution, &setup, error);
}

static pf_status read_search(search *self, const pf_solve_request *request, pf_error *error) {
    if (!request->target)
        return PF_FAIL(error, PF_INVALID, "vary", "vary needs a target, such as rtp=0.95");
    if (!request->vary_count)
        return PF_FAIL(error, PF_INVALID, "target",
                       "target needs at least one option to vary, as KEY=LO..HI");
    PF_TRY(pf_solution_start(&self->base, request->setup, error));
    PF_TRY(pf_targets_read(request->target, self->base.solver, &self->targets, error));
    self->request = request;
    if (designer_of(self))
        return designer_of(self)->search(request, &self->base, &self->targets, NULL, NULL, error);
    PF_TRY(read_ranges(self, request, error));
    PF_TRY(self->base.solver->check(&self->base.setup, 0, error));
    for (size_t index = 0; index < self->variants && !takes_shortcut(self); index++) {
        candidate variant = candidate_at(self, index);
        pf_solution solution;
        if (start_variant(self, &variant.options, &solution, NULL) != PF_OK)
            continue;
        pf_status status = self->base.solver->check(&solution.setup, self->targets.figures, error);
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

// Enters a variant among the nearest, if it is one and has every figure. `solution` is optional.
static void consider(search *self, candidate *variant, const double *values,
                     const pf_solution *solution) {
    variant->distance = pf_targets_distance(&self->targets, values, NULL);
    if (isnan(variant->distance))
        return;
    self->tried++;
    size_t at = self->found;
    while (at && is_nearer(variant, &self->nearest[at - 1]))
        at--;
    if (at == NEAREST)
        return;
    self->found += self->found < NEAREST;
    size_t after = self->found - 1 - at;
    memmove(&self->nearest[at + 1], &self->nearest[at], after * sizeof *variant);
    memmove(&self->solutions[at + 1], &self->solutions[at], after * sizeof *solution);
    self->nearest[at] = *variant;
    if (solution)
        self->solutions[at] = *solution;
}

static pf_status try_in_full(search *self, candidate *variant, const pf_runner *runner,
                             pf_error *error) {
    pf_solution solution;
    if (start_variant(self, &variant->options, &solution, NULL) != PF_OK)
        return PF_OK;
    pf_solve_task task = {.wanted = self->targets.figures, .runner = runner};
    pf_status status = self->base.solver->check(&solution.setup, task.wanted, error);
    if (status == PF_OK)
        status = self->base.solver->solve(&solution, &task, error);
    double values[PF_MAX_VALUES];
    pf_solution_spread(&solution, values);
    if (status == PF_OK)
        consider(self, variant, values, &solution);
    return status == PF_REFUSED ? PF_OK : status; // a game without end is no candidate
}

static void try_quickly(search *self, candidate *variant) {
    double values[PF_MAX_VALUES];
    if (self->base.solver->shortcut->find(self->memory, &variant->options, values))
        consider(self, variant, values, NULL);
}

static pf_status run_search(search *self, const pf_runner *runner, pf_error *error) {
    const pf_solve_shortcut *shortcut = self->base.solver->shortcut;
    if (takes_shortcut(self) && !(self->memory = calloc(1, shortcut->memory_size)))
        return PF_FAIL_MEMORY(error);
    for (size_t index = 0; index < self->variants; index++) {
        candidate variant = candidate_at(self, index);
        pf_solve_stage stage;
        const pf_runner *part = pf_solve_stage_start(&stage, runner, index, self->variants);
        if (!takes_shortcut(self) || index % REPORT_EVERY == 0)
            PF_TRY(pf_solve_report(part, 0, error));
        if (takes_shortcut(self))
            try_quickly(self, &variant);
        else
            PF_TRY(try_in_full(self, &variant, part, error));
    }
    if (!self->found)
        return PF_FAIL(error, PF_INVALID, "vary",
                       "no variant in these ranges has a %s: its options contradict each other, or "
                       "it and its policies have no such figure",
                       figure_name(self));
    for (size_t i = 0; i < self->found && (i == 0 || takes_shortcut(self)); i++) {
        pf_solve_task task = {.wanted = self->targets.figures,
                              .details = i == 0 ? &(pf_json){.out = &self->details} : NULL,
                              .horizons = self->request->horizons,
                              .horizon_count = self->request->horizon_count};
        PF_TRY(start_variant(self, &self->nearest[i].options, &self->solutions[i], error));
        PF_TRY(self->base.solver->solve(&self->solutions[i], &task, error));
    }
    return PF_OK;
}

static void write_search(const search *self, pf_json *json) {
    pf_option_list list = self->base.setup.game->options;
    pf_solution_write(&self->solutions[0], &self->details, json);
    pf_targets_write(&self->targets, &self->solutions[0], json);
    pf_json_int(json, "tried", (int64_t)self->tried);
    pf_json_array(json, "nearest");
    for (size_t i = 0; i < self->found; i++) {
        pf_json_object(json, NULL);
        pf_json_object(json, "varied");
        for (size_t option = 0; option < list.count; option++)
            for (size_t varied = 0; varied < self->range_count; varied++)
                if (self->ranges[varied].option == option)
                    pf_option_write(&list.items[option], self->nearest[i].options.values[option],
                                    json, list.items[option].name);
        pf_json_object_end(json);
        pf_solution_write_values(&self->solutions[i], json);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

pf_status pf_solve_request_check(const pf_solve_request *request, pf_error *error) {
    if ((request->target || request->vary_count) && request->shard.count)
        return PF_FAIL(error, PF_INVALID, "shard", "a search cannot be split into shards");
    if (request->target || request->vary_count)
        return read_search(&(search){0}, request, error);
    pf_solution solution;
    PF_TRY(pf_solution_start(&solution, request->setup, error));
    if ((request->shard.count || request->shard_count) && !solution.solver->solve_shard)
        return PF_FAIL(error, PF_INVALID, "shard", "solve takes no 'shard' for %s",
                       request->setup->game->name);
    return solution.solver->check(&solution.setup, PF_EVERY_FIGURE, error);
}

static pf_status answer_search(const pf_solve_request *request, const pf_runner *runner,
                               pf_json *json, pf_error *error) {
    search self = {0};
    pf_status status = read_search(&self, request, error);
    if (status == PF_OK && designer_of(&self))
        return designer_of(&self)->search(request, &self.base, &self.targets, runner, json, error);
    if (status == PF_OK)
        status = run_search(&self, runner, error);
    if (status == PF_OK)
        write_search(&self, json);
    pf_buffer_free(&self.details);
    free(self.memory);
    return status;
}

pf_status pf_solve_request_run(const pf_solve_request *request, const pf_runner *runner,
                               pf_json *json, pf_error *error) {
    if (request->target || request->vary_count)
        return answer_search(request, runner, json, error);
    pf_solution solution;
    pf_buffer details = {0};
    PF_TRY(pf_solve_request_check(request, error));
    PF_TRY(pf_solution_start(&solution, request->setup, error));
    pf_solve_task task = {PF_EVERY_FIGURE,
                          false,
                          runner,
                          &(pf_json){.out = &details},
                          request->horizons,
                          request->horizon_count,
                          request->shards,
                          request->shard_count};
    pf_status status = request->shard.count
                           ? solution.solver->solve_shard(&solution.setup, request->shard, runner,
                                                          task.details, error)
                           : solution.solver->solve(&solution, &task, error);
    if (status == PF_OK)
        pf_solution_write(&solution, &details, json);
    pf_buffer_free(&details);
    return status;
}
