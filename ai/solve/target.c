#include "ai/solve/target.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/core/text.h"

static const double usual_tolerance = 1e-3;

static pf_status find_figure(const pf_solver *solver, const char *name, size_t *figure,
                             pf_error *error) {
    pf_guess guess = {.given = name};
    for (*figure = 0; *figure < solver->figure_count; ++*figure) {
        if (strcmp(name, solver->figures[*figure].name) == 0)
            return PF_OK;
        pf_guess_offer(&guess, solver->figures[*figure].name);
    }
    return pf_guess_fail(&guess, "figure", "target", error);
}

static pf_status read_one(const char *text, const pf_solver *solver, pf_targets *targets,
                          pf_error *error) {
    const char *equals = strchr(text, '=');
    char name[PF_NAME_SIZE], *end = NULL;
    double value = equals ? strtod(equals + 1, &end) : 0,
           tolerance = usual_tolerance * (value != 0 ? fabs(value) : 1);
    bool read = equals && end != equals + 1;
    if (read && (strncmp(end, "+-", 2) == 0 || strncmp(end, "\u00B1", 2) == 0))
        tolerance = strtod(end + 2, &end);
    if (!read || *end || !isfinite(value) || !isfinite(tolerance) || tolerance <= 0)
        return PF_FAIL(error, PF_INVALID, "target",
                       "target must be NAME=NUMBER, such as rtp=0.95 or rtp=0.95+-0.001, not '%s'",
                       text);
    snprintf(name, sizeof name, "%.*s", (int)pf_min(equals - text, sizeof name), text);
    size_t figure = 0;
    PF_TRY(find_figure(solver, name, &figure, error));
    if (targets->figures & PF_FIGURE_BIT(figure))
        return PF_FAIL(error, PF_INVALID, "target", "%s has two targets", name);
    if (targets->count == PF_MAX_TARGETS)
        return PF_FAIL(error, PF_INVALID, "target", "there may be %d targets", PF_MAX_TARGETS);
    targets->figures |= PF_FIGURE_BIT(figure);
    targets->items[targets->count++] = (__typeof__(targets->items[0])){figure, value, tolerance};
    return PF_OK;
}

pf_status pf_targets_read(const char *text, const pf_solver *solver, pf_targets *targets,
                          pf_error *error) {
    for (*targets = (pf_targets){0};; text++) {
        char one[4 * PF_NAME_SIZE];
        size_t size = strcspn(text, ",");
        snprintf(one, sizeof one, "%.*s", (int)size, text);
        PF_TRY(read_one(one, solver, targets, error));
        if (!*(text += size))
            return PF_OK;
    }
}

double pf_targets_distance(const pf_targets *targets, const double *values, bool *met) {
    double sum = 0;
    bool all = true;
    for (size_t i = 0; i < targets->count; i++) {
        double miss = (values[targets->items[i].figure] - targets->items[i].value) /
                      targets->items[i].tolerance;
        sum += miss * miss;
        all = all && fabs(miss) <= 1;
    }
    if (met)
        *met = all;
    return sqrt(sum);
}

void pf_solution_spread(const pf_solution *solution, double values[PF_MAX_VALUES]) {
    for (size_t figure = 0; figure < solution->solver->figure_count; figure++) {
        const pf_value *found = pf_solution_find(solution, solution->solver->figures[figure].name);
        values[figure] = found ? found->value : NAN;
    }
}

static void write_one(const pf_targets *targets, size_t index, const pf_solver *solver,
                      pf_json *json, const char *key) {
    pf_json_object(json, key);
    pf_json_string(json, "name", solver->figures[targets->items[index].figure].name);
    pf_json_double(json, "value", targets->items[index].value);
    if (!key)
        pf_json_double(json, "tolerance", targets->items[index].tolerance);
    pf_json_object_end(json);
}

void pf_targets_write(const pf_targets *targets, const pf_solution *solution, pf_json *json) {
    double values[PF_MAX_VALUES];
    bool met = false;
    pf_solution_spread(solution, values);
    pf_targets_distance(targets, values, &met);
    write_one(targets, 0, solution->solver, json, "target");
    pf_json_array(json, "targets");
    for (size_t i = 0; i < targets->count; i++)
        write_one(targets, i, solution->solver, json, NULL);
    pf_json_array_end(json);
    pf_json_bool(json, "met", met);
}
