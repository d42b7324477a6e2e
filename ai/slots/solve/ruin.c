// The pots that play can reach are numbered as *levels*, and each level has 64 unknowns, one for
// each place of the reels. A win climbs many levels, but a loss drops only a few. So, going down
// from the top, each level's unknowns can be written in terms of the few levels just below it, and
// the bottom level's are plain numbers. This is block elimination; unlike iteration, it is no
// slower for a fair machine, whose episodes are very long.
//
// A *form* is such an expression: 64 coefficients for each of `drop` levels, the highest first, and
// then a constant for each of the three results.
#include "ai/slots/solve/ruin.h"

#include <stdlib.h>

#include "ai/slots/solve/par.h"
#include "ai/solve/running.h"
#include "sim/core/simd.h"

enum { PLACES = PF_REEL_PLACES };
enum { BUST, PULLS, GAIN, CONSTANTS = 4 }; // one is spare, so that rows stay aligned

typedef struct {
    int64_t unit;          // points between levels
    int64_t levels, start; // how many there are, and the one that play starts on
    int64_t moves[PLACES]; // the levels that a pull to each place climbs; negative for a loss
    size_t drop;           // the most levels that a loss passes while play goes on
    size_t kept;           // solved levels that a win can still reach, and one more
    size_t width;          // of a form
} ladder;

typedef struct {
    const pf_ruin *ruin;
    const pf_matrix *spin;
    ladder shape;
    double *solved;    // 64 forms for each of the last `kept` levels
    double *equations; // 64 rows: coefficients for the level in hand, and then a form
    double *form, *start_form;
} elimination;

static ladder make_ladder(const pf_ruin *ruin) {
    const pf_slots_rules *rules = &ruin->rules;
    int32_t unit = rules->stake;
    for (int line = 0; line < PF_LINES; line++)
        unit = pf_gcd(unit, rules->pays[line]);
    ladder shape = {.unit = unit, .start = (rules->pot - ruin->range.low) / unit, .kept = 1};
    shape.levels = shape.start + 1 + (ruin->range.high - rules->pot) / unit;
    for (unsigned place = 0; place < PLACES; place++) {
        shape.moves[place] = pf_slots_net(rules, pf_par_line_at(place)) / unit;
        if (shape.moves[place] < shape.levels)
            shape.kept = (size_t)pf_max((int64_t)shape.kept, shape.moves[place] + 1);
    }
    shape.drop = rules->stake / unit < shape.levels ? (size_t)(rules->stake / unit) : 1;
    shape.width = shape.drop * PLACES + CONSTANTS;
    return shape;
}

pf_ruin_cost pf_ruin_measure(const pf_ruin *ruin) {
    ladder shape = make_ladder(ruin);
    double block = (double)PLACES * (double)shape.width;
    double blocks = 2 * PLACES; // for solving a level's equations
    for (int place = 0; place < PLACES; place++)
        if (shape.moves[place] > 0 && shape.moves[place] < shape.levels)
            blocks += (double)shape.moves[place];
    return (pf_ruin_cost){(double)shape.levels * blocks * block,
                          ((double)shape.kept + 2) * block * sizeof(double)};
}

static double *solved_level(const elimination *work, int64_t level) {
    return work->solved + (size_t)level % work->shape.kept * PLACES * work->shape.width;
}

// Turns a form whose highest level is `level` into one that starts a level lower.
static void substitute(const elimination *work, int64_t level, double *form) {
    size_t lower = (work->shape.drop - 1) * PLACES;
    double highest[PLACES];
    memcpy(highest, form, sizeof highest);
    memmove(form, form + PLACES, lower * sizeof *form);
    memset(form + lower, 0, sizeof highest);
    pf_matrix_rows_add(highest, solved_level(work, level), work->shape.width, form);
}

// Adds the results of an episode that ends on a level, which may lie off the ladder.
static void add_ending(const elimination *work, int64_t level, double chance, double *constants) {
    int64_t gain = (level - work->shape.start) * work->shape.unit;
    constants[BUST] += work->ruin->rules.pot + gain <= 0 ? chance : 0;
    constants[GAIN] += chance * (double)gain;
}

// Adds, to each equation of a level, the pull that ends with the reels at `place`.
static void add_pull(const elimination *work, int64_t level, int place) {
    const ladder *shape = &work->shape;
    size_t coefficients = shape->drop * PLACES, row_width = PLACES + shape->width;
    int64_t reached = level + shape->moves[place];
    bool ends = reached < 0 || reached >= shape->levels;
    double *form = work->form;
    if (!ends && reached > level) {
        memcpy(form, solved_level(work, reached) + place * shape->width,
               shape->width * sizeof *form);
        for (int64_t above = reached - 1; above > level; above--)
            substitute(work, above, form);
    }
    for (int from = 0; from < PLACES; from++) {
        double *row = work->equations + from * row_width;
        double *constants = row + PLACES + coefficients;
        double chance = work->ruin->pulling * work->spin->at[from][place];
        if (ends) {
            add_ending(work, reached, chance, constants);
        } else if (reached < level) {
            row[coefficients + place] += chance;
        } else {
            for (size_t i = 0; i < coefficients; i++)
                row[i] += chance * form[i];
            for (int i = 0; i < CONSTANTS; i++)
                constants[i] += chance * form[coefficients + i];
        }
    }
}

static bool solve_level(const elimination *work, int64_t level) {
    size_t width = work->shape.width, row_width = PLACES + width;
    memset(work->equations, 0, PLACES * row_width * sizeof(double));
    for (int place = 0; place < PLACES; place++)
        add_pull(work, level, place);
    for (int from = 0; from < PLACES; from++) {
        double *row = work->equations + from * row_width;
        double *constants = row + row_width - CONSTANTS;
        constants[PULLS] += work->ruin->pulling;
        add_ending(work, level, 1 - work->ruin->pulling, constants);
        for (int to = 0; to < PLACES; to++) // the level's own unknowns go to the left-hand side
            row[to] = (from == to) - row[to];
    }
    if (!pf_matrix_rows_solve(work->equations, row_width))
        return false;
    for (int from = 0; from < PLACES; from++)
        memcpy(solved_level(work, level) + from * width,
               work->equations + from * row_width + PLACES, width * sizeof(double));
    return true;
}

#if PF_HAVE_AVX2
PF_AVX2 __attribute__((flatten)) static bool solve_level_with_avx2(const elimination *work,
                                                                   int64_t level) {
    return solve_level(work, level);
}
#else
#define solve_level_with_avx2 solve_level
#endif

static pf_status descend(const elimination *work, const pf_runner *runner, pf_ruin_result *result,
                         pf_error *error) {
    const ladder *shape = &work->shape;
    bool avx2 = pf_simd_avx2();
    for (int place = 0; place < PLACES; place++)
        work->start_form[place] = 1.0 / PLACES;
    for (int64_t level = shape->levels - 1; level >= 0; level--) {
        PF_TRY(pf_solve_report(runner, 1 - (double)(level + 1) / (double)shape->levels, error));
        if (!(avx2 ? solve_level_with_avx2 : solve_level)(work, level))
            return PF_FAIL(error, PF_REFUSED, "options",
                           "these reels can cycle for ever between bust and bank; set pulls=N for "
                           "the PAR sheet alone");
        if (level <= shape->start)
            substitute(work, level, work->start_form);
    }
    const double *constants = work->start_form + shape->width - CONSTANTS;
    *result = (pf_ruin_result){constants[BUST], constants[PULLS], constants[GAIN]};
    return PF_OK;
}

pf_status pf_ruin_solve(const pf_ruin *ruin, const pf_matrix *spin, const pf_runner *runner,
                        pf_ruin_result *result, pf_error *error) {
    elimination work = {.ruin = ruin, .spin = spin, .shape = make_ladder(ruin)};
    size_t width = work.shape.width;
    size_t solved = work.shape.kept * PLACES * width, equations = PLACES * (PLACES + width);
    size_t bytes = (solved + equations + 2 * width) * sizeof(double);
    double *memory = aligned_alloc(CONSTANTS * sizeof(double), bytes);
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
