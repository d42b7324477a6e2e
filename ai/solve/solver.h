// What a game's solver is, and what the solvers share.
#pragma once

#include "ai/solve/solve.h"

// Every figure that some solver gives.
typedef enum {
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
    PF_FIGURE_WIN_RATE,
    PF_FIGURE_RETURN,
    PF_FIGURE_GAIN_PER_TURN,
    PF_FIGURES,
} pf_figure;

// A set of figures.
#define PF_FIGURE_BIT(figure) (1U << (figure))
enum {
    PF_EVERY_FIGURE = PF_FIGURE_BIT(PF_FIGURES) - 1,
    PF_LENGTH_FIGURES = PF_FIGURE_BIT(PF_FIGURE_BUST_RATE) | PF_FIGURE_BIT(PF_FIGURE_PULLS) |
                        PF_FIGURE_BIT(PF_FIGURE_RETURN),
    PF_CONTEST_FIGURES = PF_FIGURE_BIT(PF_FIGURE_WIN_RATE) | PF_FIGURE_BIT(PF_FIGURE_RETURN),
};

typedef struct {
    unsigned wanted; // the figures that must be found, if the setup has them; others may be too
    bool quick;      // leave out those that are slow, or that the step cap would change
    const pf_runner *runner;
} pf_solve_task;

// Both functions are given a setup in which every seat has a policy.
typedef struct {
    const pf_game *game;
    unsigned figures;
    const pf_policy_kind *optimal; // or NULL
    pf_status (*check)(const pf_setup *setup, unsigned wanted, pf_error *error);
    // Adds to a solution that holds its setup. Unless the task is quick, that passed `check`.
    pf_status (*solve)(pf_solution *solution, const pf_solve_task *task, pf_error *error);
} pf_solver;

extern const pf_solver pf_solver_slots, pf_solver_double_dare, pf_solver_take_it;

// Finds a setup's solver, and starts an empty solution with every seat filled.
pf_status pf_solution_start(pf_solution *solution, const pf_setup *setup, const pf_solver **solver,
                            pf_error *error);

// A figure's name.
const char *pf_figure_name(pf_figure figure);

// Adds a figure.
void pf_solution_add(pf_solution *solution, pf_figure figure, double value);

// Adds `win_rate`, and the `return` that follows from it.
void pf_solution_add_contest(pf_solution *solution, double win_rate);

// Adds a constant sentence.
void pf_solution_warn(pf_solution *solution, const char *warning);

// Whether figures of whole episodes may be added, given a rough mean of their ticks. If many would
// meet the step cap, a quick task leaves them out, and any other gets a warning.
bool pf_solution_admits(pf_solution *solution, const pf_solve_task *task, double ticks);

// Writes the fields `options` and `values`.
void pf_solution_write_values(const pf_solution *solution, pf_json *json);

// Refuses a policy that a solver does not know.
pf_status pf_solve_unknown_policy(const pf_policy *policy, pf_error *error);

// The greatest common divisor, for counting points in the largest unit that will do.
static inline int32_t pf_gcd(int32_t a, int32_t b) {
    return b ? pf_gcd(b, a % b) : a;
}
