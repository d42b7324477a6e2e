// The solver of `transfer`, and its policy `optimal`, which solves each position as it comes.
#include <math.h>

#include "ai/solve/solver.h"
#include "ai/transfer/solve/value.h"
#include "sim/transfer/transfer.h"

// Without memory, it waits.
static pf_board_solution solve_position(const pf_duel *duel, double draw) {
    pf_side_graph graphs[2] = {{0}};
    pf_buffer room = {0};
    pf_board_solution solution;
    pf_small_board board = {{&graphs[PF_PLAYER], &graphs[PF_ROBOT]},
                            duel->rules.wires,
                            pf_duel_cells(duel, duel->player_side),
                            duel->first != duel->player_side,
                            draw};
    if (pf_side_graph_make(&graphs[PF_PLAYER], duel, PF_PLAYER, NULL) != PF_OK ||
        pf_side_graph_make(&graphs[PF_ROBOT], duel, PF_ROBOT, NULL) != PF_OK ||
        !pf_small_board_solve(&board, &room, &solution))
        solution = (pf_board_solution){.chances = {{1}, {1}}};
    pf_buffer_free(&graphs[PF_PLAYER].nodes);
    pf_buffer_free(&graphs[PF_ROBOT].nodes);
    pf_buffer_free(&room);
    return solution;
}

void pf_duel_optimal_chances(const pf_turn *turn, double chances[PF_DUEL_ACTIONS]) {
    const pf_duel *duel = turn->view;
    // A sure win must stay better than a draw, or a seat that cannot lose might draw for ever.
    double draw =
        fmin(fmax(((const pf_policy_table *)turn->policy->table)->win_rate, 1e-9), 1 - 1e-9);
    memset(chances, 0, PF_DUEL_ACTIONS * sizeof *chances);
    if (duel->rules.bypass) {
        chances[PF_DUEL_NOOP] = 1;
    } else if (duel->phase == PF_PHASE_PLAY) {
        pf_board_solution solution = solve_position(duel, draw);
        memcpy(chances, solution.chances[turn->seat], sizeof solution.chances[0]);
    } else {
        pf_duel left = *duel, right = *duel;
        pf_duel_choose(&left, PF_SIDE_LEFT);
        pf_duel_choose(&right, PF_SIDE_RIGHT);
        chances[solve_position(&right, draw).value > solve_position(&left, draw).value
                    ? PF_DUEL_RIGHT
                    : PF_DUEL_LEFT] = 1;
    }
}

static uint16_t act(const pf_turn *turn) {
    double chances[PF_DUEL_ACTIONS], left = pf_rng_next(turn->rng) * 0x1p-32;
    pf_duel_optimal_chances(turn, chances);
    uint16_t chosen = PF_DUEL_NOOP;
    for (uint16_t action = 0; action < PF_DUEL_ACTIONS && left >= 0; left -= chances[action++])
        chosen = chances[action] > 0 ? action : chosen;
    return chosen;
}

static pf_status prepare(pf_policy *policy, const pf_options *options, int seat, pf_error *error) {
    (void)seat;
    return pf_duel_table_open(options, NULL, &policy->table, error);
}

const pf_policy_kind pf_policy_transfer_optimal = {
    .name = "optimal",
    .help = "Plays the exact equilibrium of a duel that is small enough to solve.",
    .game = "transfer",
    .version = 1,
    .slow = true,
    .prepare = prepare,
    .release = pf_policy_table_release,
    .act = act,
};

enum { WIN_RATE, RETURN, MIXED_RATE };
static const pf_figure figures[] = {
    [WIN_RATE] = {"win_rate", "seat 0's chance to win"},
    [RETURN] = {"return", "seat 0's mean return from an episode"},
    [MIXED_RATE] = {"mixed_rate", "the share of boards whose result the best play leaves to luck"},
};

static bool is_optimal(const pf_setup *setup, int seat) {
    return setup->policies[seat].kind == &pf_policy_transfer_optimal;
}

static pf_status check(const pf_setup *setup, unsigned wanted, pf_error *error) {
    (void)wanted;
    for (int seat = PF_PLAYER; seat <= PF_ROBOT; seat++)
        if (!is_optimal(setup, seat))
            return pf_solve_unknown_policy(&setup->policies[seat], error);
    return pf_duel_check_small(&setup->options, error);
}

static pf_status build_tables(const pf_setup *setup, const pf_runner *runner, pf_error *error) {
    const void *table = NULL;
    if (is_optimal(setup, PF_PLAYER) || is_optimal(setup, PF_ROBOT))
        PF_TRY(pf_duel_table_open(&setup->options, runner, &table, error));
    pf_policy_table_release(table);
    return PF_OK;
}

// A quick task comes from `odds`, whose policies have needed the table already.
static pf_status solve(pf_solution *solution, const pf_solve_task *task, pf_error *error) {
    const void *held = NULL;
    PF_TRY(pf_duel_table_open(&solution->setup.options, task->runner, &held, error));
    const pf_duel_table *table = held;
    if (pf_solution_admits(solution, task,
                           10.0 * solution->setup.options.values[PF_DUEL_PLAY_STEPS])) {
        pf_solution_add(solution, WIN_RATE, table->head.win_rate);
        pf_solution_add(solution, RETURN, 2 * table->head.win_rate - 1);
    }
    pf_solution_add(solution, MIXED_RATE, table->mixed_rate);
    pf_policy_table_release(table);
    return PF_OK;
}

const pf_solver pf_solver_transfer = {
    .game = &pf_game_transfer,
    .figures = figures,
    .figure_count = PF_COUNT(figures),
    .optimal = "optimal",
    .check = check,
    .solve = solve,
    .build_tables = build_tables,
};
