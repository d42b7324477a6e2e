// Searches for a design that meets some targets. It turns a few knobs at a time, solves each
// variant exactly, and goes on from one that is nearer, or seldom from one that is not. It is
// repeatable.
#include <math.h>
#include <stdlib.h>

#include "ai/machine/knobs.h"
#include "ai/machine/solve.h"
#include "ai/solve/running.h"
#include "proto/machine/file.h"
#include "sim/machine/machine.h"

enum {
    MOST_VARIANTS = 100000,
    LEAST_VARIANTS = 50,
    PATIENCE = 150,
    ROUND_VARIANTS = 3000,
    MOST_TURNS = 3
};
static const double most_work = 1e9,
                    overhead_work = 2e4; // in positions: for all variants; for each

typedef struct {
    pf_buffer finished; // a pf_design
    double values[PF_MAX_VALUES], distance;
    bool met;
} variant;

typedef struct {
    const pf_targets *targets;
    const pf_design *given;
    pf_knobs knobs;
    pf_rng rng;
    pf_runner runner; // it only asks whether to go on
    const pf_runner *whole;
    pf_design *draft;
    variant current, best;
    double work, spent; // for one census; so far
    size_t tried;
} search;

static const pf_design *design_of(const variant *one) {
    return (const pf_design *)one->finished.data;
}

static bool go_on(void *context, __attribute__((unused)) double done) {
    const search *self = context;
    return pf_solve_report(
               self->whole,
               fmin(fmax(self->spent / most_work, (double)self->tried / MOST_VARIANTS), 1),
               NULL) == PF_OK;
}

// `hit_rate` is that of the variant, if it is known without a census, and else NaN.
static pf_status measure(search *self, variant *made, double hit_rate, pf_error *error) {
    const pf_design *design = design_of(made);
    unsigned known =
        PF_MACHINE_FACTORED | (isnan(hit_rate) ? 0 : PF_FIGURE_BIT(PF_MACHINE_HIT_RATE));
    bool counts = pf_census_counts_pays(design) || self->targets->figures & ~known;
    pf_census censuses[PF_SPIN_KINDS] = {0};
    pf_analysis *analysis = NULL;
    self->spent += overhead_work + (counts ? self->work : 0);
    pf_status status =
        counts ? pf_analysis_count(censuses, design, (pf_shard){0}, &self->runner, error)
               : pf_solve_report(&self->runner, 0, error);
    if (status == PF_OK)
        status = pf_analysis_make(design, counts ? censuses : NULL, &analysis, error);
    if (status == PF_OK) {
        pf_machine_figures(design, analysis, made->values);
        made->values[PF_MACHINE_HIT_RATE] = counts ? made->values[PF_MACHINE_HIT_RATE] : hit_rate;
        made->distance = pf_targets_distance(self->targets, made->values, &made->met);
    }
    free(analysis);
    pf_census_free(&censuses[PF_PAID]);
    pf_census_free(&censuses[PF_FREE]);
    return status;
}

static void copy_variant(variant *to, const variant *from) {
    pf_buffer room = to->finished;
    room.size = 0;
    pf_buffer_add(&room, from->finished.data, from->finished.size);
    *to = *from;
    to->finished = room;
}

static bool is_better(const variant *one, const variant *other) {
    return one->met != other->met ? one->met : one->distance < other->distance;
}

static pf_status try_draft(search *self, double hit_rate, bool forced, bool *taken,
                           pf_error *error) {
    variant made = {0};
    self->tried++;
    pf_status status = pf_design_finish(self->draft, &made.finished, error);
    if (status == PF_OK)
        status = measure(self, &made, hit_rate, error);
    if ((*taken = status == PF_OK && isfinite(made.distance) &&
                  (forced || is_better(&made, &self->current))))
        copy_variant(&self->current, &made);
    if (*taken && (!self->best.finished.size || is_better(&made, &self->best)))
        copy_variant(&self->best, &made);
    pf_buffer_free(&made.finished);
    return self->current.finished.failed || self->best.finished.failed ? PF_FAIL_MEMORY(error)
                                                                       : status;
}

// A longer run must not come to pay less than a shorter one, and a symbol must stay on some reel.
static bool is_sound(const search *self, const pf_knob *knob) {
    pf_knob other = *knob;
    if (knob->kind != PF_KNOB_PAY) {
        for (other.place = 0; other.place < self->draft->reel_count; other.place++)
            if (pf_knob_get(&other, self->draft))
                return true;
        return false;
    }
    for (int step = -1; knob->place > 0 && step <= 1; step += 2) {
        other.place = knob->place + step;
        if (other.place <= self->draft->reel_count &&
            step * (pf_knob_get(&other, self->draft) - pf_knob_get(knob, self->draft)) < 0 &&
            step * (pf_knob_get(&other, self->given) - pf_knob_get(knob, self->given)) >= 0)
            return false;
    }
    return true;
}

// The usual step for a number: 1 below 20, then 5, and from 100 on about a tenth of it.
static int32_t round_step(int32_t value) {
    int32_t step = 1;
    for (int times = 5; value >= 4 * step * times && (times == 5 || value >= 10 * step * times);
         times = 7 - times)
        step *= times;
    return step;
}

// Turns one knob, in round steps at first. It clears `same_hits` unless the same spins still pay.
static bool turn(search *self, bool *same_hits) {
    const pf_knob *knob =
        pf_knobs_at(&self->knobs, pf_rng_below(&self->rng, (uint32_t)self->knobs.count));
    int32_t now = pf_knob_get(knob, self->draft), step = round_step(now);
    while (step > 1 && self->tried > ROUND_VARIANTS && pf_rng_one_in(&self->rng, 2))
        step = round_step(step);
    int32_t value = (int32_t)pf_clamp(now + (pf_rng_one_in(&self->rng, 2) ? step : -step),
                                      knob->low, knob->high);
    *same_hits &= knob->kind == PF_KNOB_FREE_COUNT || (knob->kind == PF_KNOB_PAY && now && value);
    return value != now && pf_knob_set(knob, self->draft, value, &self->rng) &&
           is_sound(self, knob);
}

static pf_status start(search *self, pf_error *error) {
    *self->draft = *self->given;
    for (size_t i = 0; i < self->knobs.count; i++) {
        const pf_knob *knob = pf_knobs_at(&self->knobs, i);
        if (!pf_knob_set(knob, self->draft,
                         (int32_t)pf_clamp(pf_knob_get(knob, self->draft), knob->low, knob->high),
                         &self->rng))
            return PF_FAIL(error, PF_INVALID, "vary",
                           "these counts leave a reel with no stops, or with more than %d",
                           PF_DESIGN_STOPS);
    }
    bool taken = false;
    PF_TRY(
        pf_design_blame(try_draft(self, NAN, true, &taken, error), error, "within these ranges"));
    return taken ? PF_OK
                 : PF_FAIL(error, PF_INVALID, "target",
                           "this design lacks one of the targets' figures");
}

static pf_status climb(search *self, pf_error *error) {
    PF_TRY(start(self, error));
    for (size_t round = 0, failures = 0; !self->best.met && round < MOST_VARIANTS &&
                                         (self->spent < most_work || self->tried < LEAST_VARIANTS);
         round++) {
        bool sound = true, same_hits = true, taken = false;
        *self->draft = *design_of(&self->current);
        for (uint32_t turns = 1 + pf_rng_below(&self->rng, MOST_TURNS); sound && turns; turns--)
            sound = turn(self, &same_hits);
        if (!sound)
            continue;
        pf_status status =
            try_draft(self, same_hits ? self->current.values[PF_MACHINE_HIT_RATE] : NAN,
                      failures >= PATIENCE, &taken, error);
        if (status != PF_OK &&
            status != PF_INVALID) // a design that is refused is only no candidate
            return status;
        failures = taken ? 0 : failures + 1;
    }
    return PF_OK;
}

static void write_changes(const search *self, const pf_solution *solution, pf_json *json) {
    pf_buffer key = {0};
    pf_json_int(json, "tried", (int64_t)self->tried);
    pf_json_array(json, "nearest");
    pf_json_object(json, NULL);
    pf_json_object(json, "varied");
    pf_json_object_end(json);
    pf_solution_write_values(solution, json);
    pf_json_object_end(json);
    pf_json_array_end(json);
    pf_json_array(json, "changes");
    for (const pf_knob *knob = pf_knobs_at(&self->knobs, 0);
         knob < pf_knobs_at(&self->knobs, self->knobs.count); knob++, key.size = 0) {
        if (pf_knob_get(knob, self->given) == pf_knob_get(knob, design_of(&self->best)))
            continue;
        pf_knob_print(knob, self->given, &key);
        pf_json_object(json, NULL);
        pf_json_string(json, "key", pf_buffer_text(&key));
        pf_json_int(json, "from", pf_knob_get(knob, self->given));
        pf_json_int(json, "to", pf_knob_get(knob, design_of(&self->best)));
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
    pf_buffer_free(&key);
}

// The best design is read back from its own file, and solved as any other.
static pf_status write_best(search *self, const pf_solve_request *request, const pf_solution *base,
                            pf_json *json, pf_error *error) {
    pf_buffer text = {0}, details = {0};
    const pf_asset *asset = NULL;
    pf_solution solution = *base;
    pf_design_write(design_of(&self->best), &text);
    pf_status status = text.failed
                           ? PF_FAIL_MEMORY(error)
                           : pf_asset_load(&pf_design_file, text.data, text.size, &asset, error);
    if (status == PF_OK) {
        pf_solve_task task = {PF_EVERY_FIGURE, .runner = &self->runner,
                              .details = &(pf_json){.out = &details}, .horizons = request->horizons,
                              .horizon_count = request->horizon_count};
        solution.setup.options.values[PF_MACHINE_FILE] = asset->id;
        solution.setup.options.values[PF_MACHINE_DESIGN] = 0;
        status = solution.solver->solve(&solution, &task, error);
    }
    if (status == PF_OK) {
        pf_solution_write(&solution, &details, json);
        pf_targets_write(self->targets, &solution, json);
        write_changes(self, &solution, json);
    }
    pf_asset_release(asset);
    pf_buffer_free(&text);
    pf_buffer_free(&details);
    return status;
}

static pf_status prepare(search *self, const pf_solve_request *request, pf_error *error) {
    if (self->targets->figures >> PF_MACHINE_ROUND_FIGURES)
        return PF_FAIL(error, PF_INVALID, "target",
                       "a design can only be tuned to the figures of a round, such as rtp, "
                       "hit_rate and stddev");
    for (size_t i = 0; i < request->vary_count; i++)
        PF_TRY(pf_knobs_add(&self->knobs, self->given, request->vary[i], error));
    self->work = pf_analysis_work(self->given);
    if ((pf_census_counts_pays(self->given) ||
         self->targets->figures & ~(unsigned)PF_MACHINE_FACTORED) &&
        self->work > most_work)
        return PF_FAIL(error, PF_LIMIT, "target",
                       "each variant takes about %.0e positions to count, and the limit is %.0e",
                       self->work, most_work);
    return PF_OK;
}

static pf_status run(const pf_solve_request *request, const pf_solution *base,
                     const pf_targets *targets, const pf_runner *runner, pf_json *json,
                     pf_error *error) {
    pf_machine_rules rules = pf_machine_rules_make(&base->setup.options);
    search self = {targets,
                   pf_machine_design(&rules),
                   .rng = pf_rng_seed(1),
                   .runner = {pf_solve_threads(runner), go_on, &self},
                   .whole = runner,
                   .draft = malloc(sizeof(pf_design))};
    pf_status status = self.draft ? prepare(&self, request, error) : PF_FAIL_MEMORY(error);
    if (status == PF_OK && json)
        status = climb(&self, error);
    if (status == PF_OK && json)
        status = write_best(&self, request, base, json, error);
    pf_buffer_free(&self.knobs.items);
    pf_buffer_free(&self.current.finished);
    pf_buffer_free(&self.best.finished);
    free(self.draft);
    return status;
}

const pf_designer pf_machine_designer = {pf_knobs_take, run};
