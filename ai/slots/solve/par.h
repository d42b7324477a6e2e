// A slot machine's long run: its PAR sheet.
#pragma once

#include "ai/slots/solve/chain.h"
#include "ai/solve/pots.h"
#include "ai/solve/solver.h"
#include "sim/slots/slots.h"

// The figures of `slots`.
enum {
    PF_FIGURE_HIT_RATE,
    PF_FIGURE_MEAN_PAYOFF,
    PF_FIGURE_NET_PER_PULL,
    PF_FIGURE_JACKPOT,
    PF_FIGURE_RTP,
    PF_FIGURE_STDDEV,
    PF_FIGURE_VOLATILITY_INDEX, // those up to here follow from the lines' chances alone
    PF_FIGURE_CORRELATION,
    PF_FIGURE_LONG_RUN_STDDEV,
    PF_FIGURE_BUST_RATE,
    PF_FIGURE_PULLS,
    PF_FIGURE_RETURN,
    PF_SLOTS_FIGURES,
};

// The line that the reels show at a place.
static inline pf_slots_line pf_par_line_at(unsigned place) {
    uint8_t reels[PF_REELS];
    pf_reels_stand(reels, place);
    return pf_slots_line_of(reels);
}

// The figures that follow from the lines' chances, for a search among pay tables and reels.
extern const pf_solve_shortcut pf_par_shortcut;

// Adds the long run's figures to a solution, and writes `lines` to `details`, which is optional.
// It fills in `payouts`, whose `items` have room for PF_LINES + 1.
void pf_par_add(pf_solution *solution, const pf_slots_rules *rules, const pf_matrix *spin,
                pf_json *details, pf_payouts *payouts);

// The mean return of an episode of `pulls=N`.
double pf_par_fixed_return(const pf_slots_rules *rules, const pf_matrix *spin);
