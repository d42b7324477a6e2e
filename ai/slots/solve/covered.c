// Pots fall as well as rise, so no order solves them in one pass. Gauss-Seidel sweeps go down
// through seat 1's pots, which carries every gain, and all of seat 0's losses, the whole way in one
// sweep. Threads run successive sweeps a few rows apart, so the result is that of one thread to the
// last bit.
#include "ai/slots/solve/covered.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "ai/slots/solve/covered_turn.h"
#include "ai/solve/running.h"

enum {
    FALL = 2, // the most that a turn takes from a pot
    // Ties this far past the goal count as alike: it would take 32 more in a row to tell them
    // apart.
    TIE_ROWS = 64,
    BATCH_SWEEPS = 8, // between checks, and so the most threads that have work
    MAX_SWEEPS = 40000,
};
static const double settled = 1e-12;      // the largest change in a last sweep
static const double same_win_rate = 1e-9; // between the bounds from below and from above
static const double max_updates = 1e11;   // of single values, before giving up

typedef struct {
    pf_covered_machine machine;
    pf_reel_values verdicts[2]; // seat 0 has lost, or won
    const pf_covered_race *race;
    pf_covered_grid grid;
    int layers; // 2 if it matters whether the middle reel was seen; layer 0 is that it was
    pf_reel_values *values; // by seat, pair of pots and layer
    const pf_covered_weigher *weigher;

    pthread_mutex_t lock; // over `rows_done`
    pthread_cond_t advanced;
    int32_t rows_done[BATCH_SWEEPS];
    double squared_change[BATCH_SWEEPS];
} solver;

static pf_covered_grid grid_of(const pf_take_rules *rules) {
    int32_t climb = (int32_t)pf_max(rules->pay_pair, rules->pay_triple);
    return (pf_covered_grid){rules->target + 1, climb, rules->target + 1 + climb + TIE_ROWS};
}

// A pair's number. Rows past the goal hold only what seat 0 can reach from a tie.
static size_t pair_of(const pf_covered_grid *grid, int32_t first, int32_t second) {
    size_t width = (size_t)grid->goal + (size_t)grid->climb;
    if (second < grid->goal)
        return (size_t)second * width + (size_t)first;
    size_t tie_width = (size_t)grid->climb + FALL + 1;
    return (size_t)grid->goal * width + (size_t)(second - grid->goal) * tie_width +
           (size_t)(first - second + FALL);
}

static size_t pair_count(const pf_covered_grid *grid) {
    return pair_of(grid, grid->rows - FALL, grid->rows);
}

static int layers_of(const pf_covered_race *race) {
    for (int seat = 0; seat < 2 && !race->rules.reveal; seat++) {
        const pf_covered_player *player = &race->players[seat];
        if (memcmp(player->simple[false], player->simple[true], sizeof player->simple[0]) != 0)
            return 2;
    }
    return 1;
}

double pf_covered_size(const pf_covered_race *race) {
    pf_covered_grid grid = grid_of(&race->rules);
    return 2.0 * (double)pair_count(&grid) * layers_of(race) * PF_REEL_PLACES;
}

const pf_take_choices *pf_covered_look_up(const pf_covered_table *table, int seat,
                                          const int32_t pots[2]) {
    int32_t excess = (int32_t)pf_max(0, pots[1] - (table->grid.rows - 1));
    return &table->choices[2 * pair_of(&table->grid, pots[0] - excess, pots[1] - excess) + seat];
}

static pf_reel_values *values_at(const solver *work, int seat, int32_t first, int32_t second) {
    size_t pair = (size_t)seat * pair_count(&work->grid) + pair_of(&work->grid, first, second);
    return &work->values[pair * (size_t)work->layers];
}

// The values once a seat has ended its turn with `pot`.
static const pf_reel_values *after_turn(const solver *work, int seat, const int32_t pots[2],
                                        int32_t pot, int layer) {
    if (seat == 0)
        return values_at(work, 1, pot, pots[1]) + layer;
    if (pf_race_is_won(pots[0], pot, work->grid.goal))
        return &work->verdicts[pots[0] > pot];
    int32_t excess = (int32_t)pf_max(0, pot - (work->grid.rows - 1));
    return values_at(work, 0, pots[0] - excess, pot - excess) + layer;
}

static inline pf_covered_turn turn_at(const solver *work, int seat, const int32_t pots[2],
                                      int layer) {
    const pf_take_rules *rules = &work->race->rules;
    const pf_covered_player *player = &work->race->players[seat];
    int32_t spun = pots[seat] - pf_take_cost(pots[seat]), shown = spun - pf_take_cost(spun);
    int blind = work->layers - 1;
    pf_covered_turn turn = {
        .taken = {after_turn(work, seat, pots, spun, blind),
                  after_turn(work, seat, pots, spun + rules->pay_pair, blind)},
        .uncovered = {after_turn(work, seat, pots, shown, 0),
                      after_turn(work, seat, pots, shown + rules->pay_pair, 0),
                      after_turn(work, seat, pots, shown + rules->pay_triple, 0)},
        .way = PF_CHOOSES_AS_TOLD,
        .told = &player->simple[!layer][pf_take_cost(spun)],
    };
    if (player->way == PF_UNCOVERS_TO_WIN)
        turn.way = seat ? PF_CHOOSES_LOW : PF_CHOOSES_HIGH;
    else if (player->way == PF_UNCOVERS_BY_COIN)
        turn.way = PF_CHOOSES_BY_COIN;
    else if (player->way == PF_UNCOVERS_BY_TABLE)
        turn.told = pf_covered_look_up(player->table, seat, pots);
    return turn;
}

// Seat 0's pots at which a seat's turn can start, in a row.
static pf_pot_range row_range(const pf_covered_grid *grid, int seat, int32_t row) {
    pf_pot_range range =
        row < grid->goal ? (pf_pot_range){0, grid->goal - 1} : (pf_pot_range){row, row};
    if (seat == 1)
        range = (pf_pot_range){(int32_t)pf_max(0, range.low - FALL), range.high + grid->climb};
    return range;
}

static double sweep_row(const solver *work, int32_t row) {
    double most = 0;
    for (int seat = 1; seat >= 0; seat--) {
        pf_pot_range range = row_range(&work->grid, seat, row);
        for (int32_t first = range.low; first <= range.high; first++)
            for (int layer = 0; layer < work->layers; layer++) {
                pf_covered_turn turn = turn_at(work, seat, (int32_t[]){first, row}, layer);
                double change = work->weigher->weigh(&work->machine, &turn,
                                                     values_at(work, seat, first, row) + layer);
                most = change > most ? change : most;
            }
    }
    return most;
}

static void sweep(void *context, int worker, size_t index) {
    (void)worker;
    solver *work = context;
    int32_t rows = work->grid.rows, lag = (int32_t)pf_max(work->grid.climb, FALL) + 1;
    double most = 0;
    for (int32_t done = 0; done <= rows; done++) {
        pthread_mutex_lock(&work->lock);
        work->rows_done[index] = done;
        pthread_cond_broadcast(&work->advanced);
        while (index && work->rows_done[index - 1] < pf_min(done + lag, rows))
            pthread_cond_wait(&work->advanced, &work->lock);
        pthread_mutex_unlock(&work->lock);
        if (done < rows)
            most = fmax(most, sweep_row(work, rows - 1 - done));
    }
    work->squared_change[index] = most;
}

static pf_status refuse_endless(pf_error *error) {
    return PF_FAIL(error, PF_REFUSED, "options",
                   "this race lasts too long to solve, and may never end: under these options and "
                   "policies the pots hardly climb");
}

static bool are_too_many(const pf_covered_race *race, double sweeps) {
    return sweeps >= MAX_SWEEPS || sweeps * pf_covered_size(race) > max_updates;
}

// A sweep carries values through about a round. Games that get there by luck alone have lengths
// with a long tail, which takes many times their mean to die away.
static double likely_sweeps(const pf_covered_race *race) {
    return race->rounds * (race->climbs ? 1.5 : 8);
}

pf_status pf_covered_check_length(const pf_covered_race *race, pf_error *error) {
    return are_too_many(race, likely_sweeps(race)) ? refuse_endless(error) : PF_OK;
}

static void fill(pf_reel_values *values, size_t count, double value) {
    for (size_t i = 0; i < count; i++)
        for (int place = 0; place < PF_SYMBOLS * PF_SYMBOLS; place++)
            values[i].at[place / PF_SYMBOLS][place % PF_SYMBOLS] = (pf_quad){0} + value;
}

// Sweeps from a first guess until the values settle, and gives their mean at the start.
static pf_status iterate(solver *work, double guess, const pf_runner *runner, double *win_rate,
                         pf_error *error) {
    double size = pf_covered_size(work->race), change = 1, done = 0;
    fill(work->values, (size_t)size / PF_REEL_PLACES, guess);
    for (int sweeps = 0; change > settled; sweeps += BATCH_SWEEPS) {
        if (are_too_many(work->race, sweeps))
            return refuse_endless(error);
        // The changes hardly shrink until values have been carried from the goal to empty pots.
        done = fmax(done, fmin(sweeps / likely_sweeps(work->race), 0.5));
        done = fmax(done, log(change) / log(settled));
        PF_TRY(pf_solve_report(runner, done, error));
        memset(work->rows_done, 0, sizeof work->rows_done);
        pf_solve_in_parallel(pf_solve_threads(runner), BATCH_SWEEPS, sweep, work);
        change = sqrt(work->squared_change[BATCH_SWEEPS - 1]);
    }
    const pf_reel_values *start = values_at(work, 0, work->race->rules.pot, work->race->rules.pot);
    *win_rate = 0;
    for (int place = 0; place < PF_REEL_PLACES; place++)
        *win_rate += start->at[place / 16][place / 4 % 4][place % 4] / PF_REEL_PLACES;
    return PF_OK;
}

// A race that never ends keeps the first guess as its value. So where that is possible, guesses of
// 0 and of 1 must both lead to the same answer.
static pf_status find_win_rate(solver *work, const pf_runner *runner, double *win_rate,
                               pf_error *error) {
    if (!work->race->may_stall)
        return iterate(work, 0.5, runner, win_rate, error);
    pf_solve_stage stage;
    double below;
    PF_TRY(iterate(work, 0, pf_solve_stage_start(&stage, runner, 0, 2), &below, error));
    PF_TRY(iterate(work, 1, pf_solve_stage_start(&stage, runner, 1, 2), win_rate, error));
    return fabs(*win_rate - below) <= same_win_rate ? PF_OK : refuse_endless(error);
}

static pf_status draw_table(const solver *work, double win_rate, pf_covered_table **drawn,
                            pf_error *error) {
    size_t size = sizeof **drawn + 2 * pair_count(&work->grid) * sizeof(pf_take_choices);
    pf_covered_table *table = *drawn = calloc(1, size);
    if (!table)
        return PF_FAIL_MEMORY(error);
    *table = (pf_covered_table){{size, win_rate}, work->grid};
    for (int32_t row = 0; row < work->grid.rows; row++)
        for (int seat = 0; seat < 2; seat++) {
            pf_pot_range range = row_range(&work->grid, seat, row);
            bool chooses = work->race->players[seat].way == PF_UNCOVERS_TO_WIN;
            for (int32_t first = range.low; chooses && first <= range.high; first++) {
                pf_covered_turn turn = turn_at(work, seat, (int32_t[]){first, row}, 0);
                table->choices[2 * pair_of(&work->grid, first, row) + seat] =
                    work->weigher->choose(&work->machine, &turn);
            }
        }
    return PF_OK;
}

pf_status pf_covered_solve(const pf_covered_race *race, const pf_runner *runner, double *win_rate,
                           pf_covered_table **table, pf_error *error) {
    solver work = {
        .race = race,
        .grid = grid_of(&race->rules),
        .layers = layers_of(race),
        .values =
            aligned_alloc(sizeof(pf_reel_values), (size_t)pf_covered_size(race) * sizeof(double)),
        .weigher = PF_SIMD_CHOOSE(pf_covered_weigher, pf_simd_chosen()),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .advanced = PTHREAD_COND_INITIALIZER,
    };
    if (!work.values)
        return PF_FAIL_MEMORY(error);
    pf_covered_machine_make(&race->rules, &work.machine);
    fill(&work.verdicts[true], 1, 1);
    pf_status status = find_win_rate(&work, runner, win_rate, error);
    if (status == PF_OK && table)
        status = draw_table(&work, *win_rate, table, error);
    free(work.values);
    pthread_cond_destroy(&work.advanced);
    pthread_mutex_destroy(&work.lock);
    return status;
}
