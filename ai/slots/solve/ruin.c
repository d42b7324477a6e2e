// Lays out the levels of a ruin, and goes down them. ruin_level.h has the method.
#include "ai/slots/solve/ruin.h"

#include <stdlib.h>

#include "ai/slots/solve/par.h"
#include "ai/slots/solve/ruin_level.h"
#include "ai/solve/running.h"

enum { PLACES = PF_REEL_PLACES };

static pf_ruin_ladder make_ladder(const pf_ruin *ruin) {
    const pf_slots_rules *rules = &ruin->rules;
    int32_t unit = rules->stake;
    for (int line = 0; line < PF_LINES; line++)
        unit = pf_gcd(unit, rules->pays[line]);
    pf_ruin_ladder shape = {
        .unit = unit, .start = (rules->pot - ruin->range.low) / unit, .kept = 1};
    shape.levels = shape.start + 1 + (ruin->range.high - rules->pot) / unit;
    for (unsigned place = 0; place < PLACES; place++) {
        shape.moves[place] = pf_slots_net(rules, pf_par_line_at(place)) / unit;
        if (shape.moves[place] < shape.levels)
            shape.kept = (size_t)pf_max((int64_t)shape.kept, shape.moves[place] + 1);
    }
    shape.drop = rules->stake / unit < shape.levels ? (size_t)(rules->stake / unit) : 1;
    shape.width = shape.drop * PLACES + PF_RUIN_CONSTANTS;
    return shape;
}

pf_ruin_cost pf_ruin_measure(const pf_ruin *ruin) {
    pf_ruin_ladder shape = make_ladder(ruin);
    double block = (double)PLACES * (double)shape.width;
    double blocks = 2 * PLACES; // for solving a level's equations
    for (int place = 0; place < PLACES; place++)
        if (shape.moves[place] > 0 && shape.moves[place] < shape.levels)
            blocks += (double)shape.moves[place];
    return (pf_ruin_cost){(double)shape.levels * blocks * block,
                          ((double)shape.kept + 2) * block * sizeof(double)};
}

static pf_status descend(const pf_ruin_elimination *work, const pf_runner *runner,
                         pf_ruin_result *result, pf_error *error) {
    const pf_ruin_ladder *shape = &work->shape;
    pf_ruin_eliminator *eliminate = PF_SIMD_CHOOSE(pf_ruin_eliminate, pf_simd_chosen());
    for (int place = 0; place < PLACES; place++)
        work->start_form[place] = 1.0 / PLACES;
    for (int64_t level = shape->levels - 1; level >= 0; level--) {
        PF_TRY(pf_solve_report(runner, 1 - (double)(level + 1) / (double)shape->levels, error));
        if (!eliminate(work, level))
            return PF_FAIL(error, PF_REFUSED, "options",
                           "these reels can cycle for ever between bust and bank; set pulls=N for "
                           "the PAR sheet alone");
    }
    const double *constants = work->start_form + shape->width - PF_RUIN_CONSTANTS;
    *result = (pf_ruin_result){constants[PF_RUIN_BUST], constants[PF_RUIN_PULLS],
                               constants[PF_RUIN_GAIN]};
    return PF_OK;
}

pf_status pf_ruin_solve(const pf_ruin *ruin, const pf_matrix *spin, const pf_runner *runner,
                        pf_ruin_result *result, pf_error *error) {
    pf_ruin_elimination work = {.ruin = ruin, .spin = spin, .shape = make_ladder(ruin)};
    size_t width = work.shape.width;
    size_t solved = work.shape.kept * PLACES * width, equations = PLACES * (PLACES + width);
    size_t bytes = (solved + equations + 2 * width) * sizeof(double);
    double *memory = aligned_alloc(PF_RUIN_CONSTANTS * sizeof(double), bytes);
    if (!memory)
        return PF_FAIL_MEMORY(error);
    work.solved = memset(memory, 0, bytes);
    work.equations = work.solved + solved;
    work.form = work.equations + equations;
    work.start_form = work.form + width;
    pf_status status = descend(&work, runner, result, error);
    free(memory);
    return status;
}
