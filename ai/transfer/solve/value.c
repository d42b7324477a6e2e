// Seat 0 sees both layouts and takes the side that is worth more. A draw starts the game again, so
// the game's value is the one number that, taken as the worth of a draw, gives itself back.
#include "ai/transfer/solve/value.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "ai/solve/running.h"
#include "ai/transfer/solve/layouts.h"
#include "sim/transfer/transfer.h"

enum { MAX_PASSES = 60, LIKELY_PASSES = 4, ROWS_A_REPORT = 8, EVEN_CELLS = 0x5555 };
static const double max_positions = 2e10, settled = 1e-12;

// Seat 0 on the left of a board. On the right, it is as if it had the left of the mirror image.
typedef struct {
    double value;
    bool drawn; // its value is that of a draw, whatever that is
    bool mixes; // its value must be found again when a draw's changes
} board_value;

typedef struct {
    pf_duel duel; // at the start of play
    pf_buffer list;
    const pf_layout_chance *layouts;
    size_t count, first_row;
    pf_side_graph *graphs; // by seat and layout
    board_value *boards;   // by seat 0's layout, seat 1's, and whether seat 0 paints last
    double draw;
    bool solved; // every board, once
    pf_buffer rooms[PF_MAX_SOLVE_THREADS];
    atomic_bool failed;
} solver;

pf_status pf_duel_check_small(const pf_options *options, pf_error *error) {
    pf_duel_rules rules = pf_duel_rules_from(options);
    if (rules.wires > PF_SMALL_WIRES || rules.play_steps > PF_SMALL_STEPS)
        return PF_FAIL(error, PF_LIMIT, "options",
                       "only a small duel can be solved, with at most %d wires and %d play_steps; "
                       "try wires=4 and play_steps=5. At full size, `mixed` is hard to exploit",
                       PF_SMALL_WIRES, PF_SMALL_STEPS);
    return pf_layouts_check(&rules, error);
}

static pf_status make_graphs(solver *work, const pf_runner *runner, pf_error *error) {
    double widths[2][PF_SMALL_STEPS + 1] = {{0}}, positions = 0;
    for (size_t i = 0; i < 2 * work->count && positions <= max_positions; i++) {
        int seat = (int)(i % 2);
        pf_side_graph *graph = &work->graphs[(size_t)seat * work->count + i / 2];
        work->duel.sides[seat] = work->layouts[i / 2].side;
        PF_TRY(pf_solve_report(runner, 0, error));
        PF_TRY(pf_side_graph_make(graph, &work->duel, seat, error));
        for (int step = 0; step <= graph->steps; step++) {
            widths[seat][step] += (double)pf_side_graph_width(graph, step);
            positions += 2 * (double)pf_side_graph_width(graph, step) * widths[!seat][step];
        }
    }
    if (positions > max_positions)
        return PF_FAIL(error, PF_LIMIT, "options",
                       "this duel is too large to solve: it has over %.0e positions; lower "
                       "play_steps or the shots, or set the weights of some elements to 0",
                       max_positions);
    return PF_OK;
}

static board_value *board_at(const solver *work, size_t own, size_t foe, bool paints_last) {
    return &work->boards[(own * work->count + foe) * 2 + paints_last];
}

static void solve_row(void *context, int worker, size_t index) {
    solver *work = context;
    size_t own = work->first_row + index;
    int wires = work->duel.rules.wires;
    for (size_t i = 0; i < 2 * work->count; i++) {
        board_value *known = board_at(work, own, i / 2, i % 2);
        pf_small_board board = {{&work->graphs[own], &work->graphs[work->count + i / 2]},
                                wires,
                                EVEN_CELLS & ((1U << wires) - 1),
                                i % 2,
                                work->draw};
        pf_board_solution solution;
        if (work->solved && !known->mixes)
            known->value = known->drawn ? work->draw : known->value;
        else if (!pf_small_board_solve(&board, &work->rooms[worker], &solution))
            work->failed = true;
        else if (work->solved)
            known->value = solution.value;
        else
            *known = (board_value){solution.value, solution.value == work->draw,
                                   solution.mixes && solution.value > settled &&
                                       solution.value < 1 - settled};
    }
}

typedef struct {
    double value;
    double decided,
        mixed; // the chances of a board that is won or lost for sure; or is neither that nor drawn
} expectation;

static expectation expect(const solver *work) {
    expectation all = {0};
    for (size_t left = 0; left < work->count; left++) {
        for (size_t i = 0; i < 2 * work->count; i++) {
            const pf_layout_chance *a = &work->layouts[left], *b = &work->layouts[i / 2];
            double chance = a->chance * b->chance / 2;
            double value = fmax(board_at(work, left, i / 2, i % 2)->value,
                                board_at(work, b->mirror, a->mirror, !(i % 2))->value);
            bool sure = value < 1e-9 || value > 1 - 1e-9;
            all.value += chance * value;
            all.decided += chance * sure;
            all.mixed += chance * (!sure && fabs(value - work->draw) > 1e-9);
        }
    }
    return all;
}

static pf_status pass(solver *work, const pf_runner *runner, int number, expectation *found,
                      pf_error *error) {
    for (work->first_row = 0; work->first_row < work->count; work->first_row += ROWS_A_REPORT) {
        double done = number + (double)work->first_row / (double)work->count;
        PF_TRY(pf_solve_report(runner, done / fmax(LIKELY_PASSES, done + 1), error));
        pf_solve_in_parallel(
            pf_solve_threads(runner),
            (size_t)pf_min(ROWS_A_REPORT, (int64_t)(work->count - work->first_row)), solve_row,
            work);
    }
    work->solved = true;
    *found = expect(work);
    return work->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

// The secant method, kept within a bracket and short of its ends.
static pf_status settle(solver *work, const pf_runner *runner, pf_duel_table *table,
                        pf_error *error) {
    double low = 0, high = 1, before = 0, moved_before = 0;
    expectation found = {0};
    work->draw = M_SQRT1_2; // no mixture of wins and losses comes to this
    for (int number = 0; number < MAX_PASSES; number++) {
        PF_TRY(pass(work, runner, number, &found, error));
        if (found.decided + found.mixed <= 0)
            return PF_FAIL(error, PF_REFUSED, "options",
                           "with the best play every board is drawn, so this duel never ends");
        if (number == 0)
            table->mixed_rate = found.mixed;
        double moved = found.value - work->draw;
        *(moved > 0 ? &low : &high) = work->draw;
        if (fabs(moved) <= settled || high - low <= settled)
            break;
        double next = number && moved != moved_before
                          ? work->draw - moved * (work->draw - before) / (moved - moved_before)
                          : work->draw + moved / (found.decided + found.mixed);
        before = work->draw;
        moved_before = moved;
        work->draw =
            next >= low && next <= high ? fmin(fmax(next, settled), 1 - settled) : (low + high) / 2;
    }
    table->head.win_rate = found.value > 1 - 10 * settled ? 1
                           : found.value < 10 * settled   ? 0
                                                          : found.value;
    return PF_OK;
}

static pf_status solve(solver *work, const pf_runner *runner, pf_duel_table *table,
                       pf_error *error) {
    if (work->duel.rules.bypass)
        return PF_OK;
    PF_TRY(pf_layouts_list(&work->duel.rules, &work->list, error));
    work->layouts = (const pf_layout_chance *)work->list.data;
    work->count = work->list.size / sizeof *work->layouts;
    work->graphs = calloc(2 * work->count + 1, sizeof *work->graphs);
    work->boards = calloc(2 * work->count * work->count + 1, sizeof *work->boards);
    if (!work->graphs || !work->boards)
        return PF_FAIL_MEMORY(error);
    PF_TRY(make_graphs(work, runner, error));
    return settle(work, runner, table, error);
}

static pf_status build(const pf_policy_table_key *key, const pf_runner *runner,
                       pf_policy_table **built, pf_error *error) {
    pf_transfer game = {0};
    pf_game_transfer.reset(&game, &key->options, 0);
    pf_duel_choose(&game.duel, PF_SIDE_LEFT);
    solver work = {game.duel};
    pf_duel_table table = {{sizeof table, 1}};
    pf_status status = solve(&work, runner, &table, error);
    for (size_t i = 0; work.graphs && i < 2 * work.count; i++)
        pf_buffer_free(&work.graphs[i].nodes);
    for (size_t i = 0; i < PF_COUNT(work.rooms); i++)
        pf_buffer_free(&work.rooms[i]);
    pf_buffer_free(&work.list);
    free(work.graphs);
    free(work.boards);
    PF_TRY(status);
    void *room = *built = malloc(table.head.size);
    if (!room)
        return PF_FAIL_MEMORY(error);
    memcpy(*built, &table, sizeof table);
    return PF_OK;
}

pf_status pf_duel_table_open(const pf_options *options, const pf_runner *runner, const void **table,
                             pf_error *error) {
    PF_TRY(pf_duel_check_small(options, error));
    pf_policy_table_key key = {&pf_game_transfer, *options};
    key.options.values[PF_DUEL_HINTS] = true;
    return pf_policy_table_open(&key, build, runner, table, error);
}
