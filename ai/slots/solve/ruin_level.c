// The compiler turns these loops into each SIMD level's instructions.
#include "ai/slots/solve/ruin_level.h"

#include "sim/simd/simd.h"

enum { PLACES = PF_REEL_PLACES };

static double *solved_level(const pf_ruin_elimination *work, int64_t level) {
    return work->solved + (size_t)level % work->shape.kept * PLACES * work->shape.width;
}

// Turns a form whose highest level is `level` into one that starts a level lower.
static void substitute(const pf_ruin_elimination *work, int64_t level, double *form) {
    size_t lower = (work->shape.drop - 1) * PLACES;
    double highest[PLACES];
    memcpy(highest, form, sizeof highest);
    memmove(form, form + PLACES, lower * sizeof *form);
    memset(form + lower, 0, sizeof highest);
    pf_matrix_rows_add(highest, solved_level(work, level), work->shape.width, form);
}

// Adds the results of an episode that ends on a level, which may lie off the ladder.
static void add_ending(const pf_ruin_elimination *work, int64_t level, double chance,
                       double *constants) {
    int64_t gain = (level - work->shape.start) * work->shape.unit;
    constants[PF_RUIN_BUST] += work->ruin->rules.pot + gain <= 0 ? chance : 0;
    constants[PF_RUIN_GAIN] += chance * (double)gain;
}

// Adds, to each equation of a level, the pull that ends with the reels at `place`.
static void add_pull(const pf_ruin_elimination *work, int64_t level, int place) {
    const pf_ruin_ladder *shape = &work->shape;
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
            for (int i = 0; i < PF_RUIN_CONSTANTS; i++)
                constants[i] += chance * form[coefficients + i];
        }
    }
}

__attribute__((flatten)) bool PF_SIMD_NAME(pf_ruin_eliminate)(const pf_ruin_elimination *work,
                                                              int64_t level) {
    size_t width = work->shape.width, row_width = PLACES + width;
    memset(work->equations, 0, PLACES * row_width * sizeof(double));
    for (int place = 0; place < PLACES; place++)
        add_pull(work, level, place);
    for (int from = 0; from < PLACES; from++) {
        double *row = work->equations + from * row_width;
        double *constants = row + row_width - PF_RUIN_CONSTANTS;
        constants[PF_RUIN_PULLS] += work->ruin->pulling;
        add_ending(work, level, 1 - work->ruin->pulling, constants);
        for (int to = 0; to < PLACES; to++) // the level's own unknowns go to the left-hand side
            row[to] = (from == to) - row[to];
    }
    if (!pf_matrix_rows_solve(work->equations, row_width))
        return false;
    for (int from = 0; from < PLACES; from++)
        memcpy(solved_level(work, level) + from * width,
               work->equations + from * row_width + PLACES, width * sizeof(double));
    if (level <= work->shape.start)
        substitute(work, level, work->start_form);
    return true;
}
