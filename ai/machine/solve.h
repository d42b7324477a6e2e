// The solver of `machine`.
#pragma once

#include "ai/machine/analysis.h"
#include "ai/solve/solver.h"
#include "ai/solve/target.h"

enum {
    PF_MACHINE_RTP,
    PF_MACHINE_BASE_RTP,
    PF_MACHINE_FEATURE_RATE,
    PF_MACHINE_FREE_SPINS, // those up to here need no census, unless pf_census_counts_pays
    PF_MACHINE_HIT_RATE,
    PF_MACHINE_STDDEV,
    PF_MACHINE_VOLATILITY_INDEX,
    PF_MACHINE_LARGEST_SPIN,
    PF_MACHINE_LARGEST_WIN,
    PF_MACHINE_ROUND_FIGURES,
    PF_MACHINE_BUST_RATE = PF_MACHINE_ROUND_FIGURES,
    PF_MACHINE_AHEAD_RATE,
    PF_MACHINE_PULLS,
    PF_MACHINE_RETURN,
    PF_MACHINE_FIGURES,
};

enum { PF_MACHINE_FACTORED = PF_FIGURE_BIT(PF_MACHINE_FREE_SPINS + 1) - 1 };

// The figures of a round. One that is not known, or has no limit, is not finite.
void pf_machine_figures(const pf_design *design, const pf_analysis *analysis,
                        double values[PF_MACHINE_ROUND_FIGURES]);

// Writes `design`, `stops`, `pays` and, if `payouts` is not NULL, `distribution`.
void pf_machine_write_par(const pf_design *design, const pf_analysis *analysis,
                          const pf_payouts *payouts, pf_json *json);

// The search among designs.
extern const pf_designer pf_machine_designer;
