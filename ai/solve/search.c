// Answers a request to `solve`: for one variant, or for those nearest to a wanted figure.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "ai/solve/running.h"
#include "ai/solve/solver.h"
#include "sim/core/text.h"

enum { NEAREST = 10, REPORT_EVERY = 256 };
// The most variants that are solved in full; or by a solver's shortcut, and of those the costly.
static const double max_solved = 2000, max_by_shortcut = 1e8, max_costly = 1e5;
static const double same_distance = 1e-12;

typedef struct {
    size_t option;
    int32_t low, high;
} range;

typedef struct {
    pf_options options;
    double distance; // from the wanted value
    double change;   // from the given variant, which settles ties
} candidate;

typedef struct {
    pf_solution base; // empty
    size_t figure;
    double wanted;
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
    return shortcut && shortcut->figures & PF_FIGURE_BIT(self->figure);
}

static const char *figure_name(const search *self) {
    return self->base.solver->figures[self->figure].name;
}

static pf_status read_target(search *self, const char *text, pf_error *error) {
    const char *equals = strchr(text, '=');
    char name[PF_NAME_SIZE], *end = NULL;
    self->wanted = equals ? strtod(equals + 1, &end) : 0;
    if (!equals || end == equals + 1 || *end || !isfinite(self->wanted))
        return PF_FAIL(error, PF_INVALID, "target",
                       "target must be NAME=NUMBER, such as rtp=0.95, not '%s'", text);
    snprintf(name, sizeof name, "%.*s", (int)pf_min(equals - text, sizeof name), text);
    pf_guess guess = {.given = name};
    for (self->figure = 0; self->figure < self->base.solver->figure_count; self->figure++) {
        if (strcmp(name, figure_name(self)) == 0)
            return PF_OK;
        pf_guess_offer(&guess, figure_name(self));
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
    PF_TRY(read_target(self, request->target, error));
    PF_TRY(read_ranges(self, request, error));
    PF_TRY(self->base.solver->check(&self->base.setup, 0, error));
    for (size_t index = 0; index < self->variants && !takes_shortcut(self); index++) {
        candidate variant = candidate_at(self, index);
        pf_solution solution;
        if (start_variant(self, &variant.options, &solution, NULL) != PF_OK)
            continue;
        pf_status status =
            self->base.solver->check(&solution.setup, PF_FIGURE_BIT(self->figure), error);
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

// Enters a variant among the nearest, if it is one, and gives its place. `solution` is optional.
static size_t consider(search *self, candidate *variant, double value,
                       const pf_solution *solution) {
    variant->distance = fabs(value - self->wanted);
    self->tried++;
    size_t at = self->found;
    while (at && is_nearer(variant, &self->nearest[at - 1]))
        at--;
    if (at == NEAREST)
        return at;
    self->found += self->found < NEAREST;
    size_t after = self->found - 1 - at;
    memmove(&self->nearest[at + 1], &self->nearest[at], after * sizeof *variant);
    memmove(&self->solutions[at + 1], &self->solutions[at], after * sizeof *solution);
    self->nearest[at] = *variant;
    if (solution)
        self->solutions[at] = *solution;
    return at;
}

static pf_status try_in_full(search *self, candidate *variant, const pf_runner *runner,
                             pf_error *error) {
    pf_solution solution;
    if (start_variant(self, &variant->options, &solution, NULL) != PF_OK)
        return PF_OK;
    pf_buffer details = {0};
    pf_solve_task task = {.wanted = PF_FIGURE_BIT(self->figure),
                          .runner = runner,
                          .details = &(pf_json){.out = &details}};
    pf_status status = self->base.solver->check(&solution.setup, task.wanted, error);
    if (status == PF_OK)
        status = self->base.solver->solve(&solution, &task, error);
    const pf_value *value = pf_solution_find(&solution, figure_name(self));
    if (status == PF_OK && value && consider(self, variant, value->value, &solution) == 0) {
        pf_buffer_free(&self->details);
        self->details = details;
    } else {
        pf_buffer_free(&details);
    }
    return status == PF_REFUSED ? PF_OK : status; // a game without end is no candidate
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
        double value = 0;
        if (!takes_shortcut(self))
            PF_TRY(try_in_full(self, &variant, part, error));
        else if (shortcut->find(self->memory, &variant.options, self->figure, &value))
            consider(self, &variant, value, NULL);
    }
    if (!self->found)
        return PF_FAIL(error, PF_INVALID, "vary",
                       "no variant in these ranges has a %s: its options contradict each other, or "
                       "it and its policies have no such figure",
                       figure_name(self));
    for (size_t i = 0; i < self->found && takes_shortcut(self); i++) {
        pf_solve_task task = {.wanted = PF_FIGURE_BIT(self->figure),
                              .details = i == 0 ? &(pf_json){.out = &self->details} : NULL};
        PF_TRY(start_variant(self, &self->nearest[i].options, &self->solutions[i], error));
        PF_TRY(self->base.solver->solve(&self->solutions[i], &task, error));
    }
    return PF_OK;
}

static void write_search(const search *self, pf_json *json) {
    pf_option_list list = self->base.setup.game->options;
    pf_solution_write(&self->solutions[0], &self->details, json);
    pf_json_object(json, "target");
    pf_json_string(json, "name", figure_name(self));
    pf_json_double(json, "value", self->wanted);
    pf_json_object_end(json);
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
    if (request->target || request->vary_count)
        return read_search(&(search){0}, request, error);
    pf_solution solution;
    PF_TRY(pf_solution_start(&solution, request->setup, error));
    return solution.solver->check(&solution.setup, PF_EVERY_FIGURE, error);
}

static pf_status answer_search(const pf_solve_request *request, const pf_runner *runner,
                               pf_json *json, pf_error *error) {
    search self = {0};
    pf_status status = read_search(&self, request, error);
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
    pf_status status =
        pf_solve_setup(request->setup, runner, &solution, &(pf_json){.out = &details}, error);
    if (status == PF_OK)
        pf_solution_write(&solution, &details, json);
    pf_buffer_free(&details);
    return status;
}
