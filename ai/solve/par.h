// A slot machine's long run: its PAR sheet.
#pragma once

#include "ai/solve/chain.h"
#include "ai/solve/solver.h"

// The line that the reels show at a place.
static inline pf_slots_line pf_par_line_at(unsigned place) {
    uint8_t reels[PF_REELS];
    pf_reels_stand(reels, place);
    return pf_slots_line_of(reels);
}

// The long-run chance of each line and of none, averaged over the starting places.
void pf_par_chances(const pf_matrix *limit, double chances[PF_LINES + 1]);

// The figures up to PF_FIGURE_VOLATILITY_INDEX, which follow from those chances.
void pf_par_figures(const pf_slots_rules *rules, const double chances[PF_LINES + 1],
                    double figures[PF_FIGURES]);

// Adds the whole sheet to a solution.
void pf_par_add(pf_solution *solution, const pf_slots_rules *rules, const pf_matrix *spin);

// The mean return of an episode of `pulls=N`.
double pf_par_fixed_return(const pf_slots_rules *rules, const pf_matrix *spin);
