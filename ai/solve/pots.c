#include "ai/solve/pots.h"

#include <math.h>
#include <stdlib.h>

#include "ai/solve/running.h"

enum { MOST_STATES = 4096, MOST_FOLLOWED = 1 << 20, REPORT_EVERY = 64, FOLLOWED_SPANS = 2 };

const double pf_quantile_shares[PF_QUANTILES] = {0.05, 0.25, 0.5, 0.75, 0.95};

void pf_payouts_sum_tails(pf_payouts *payouts) {
    double sum = payouts->beyond;
    for (size_t i = payouts->count; i-- > 0;)
        payouts->items[i].at_least = sum += payouts->items[i].chance;
}

int64_t pf_pots_lowest(const pf_pots *pots) {
    return pots->least + (pots->pot - pots->least) % pots->payouts->unit;
}

size_t pf_pots_count(const pf_pots *pots) {
    int64_t span = pots->highest - pf_pots_lowest(pots);
    return span < 0 ? 0 : (size_t)(span / pots->payouts->unit) + 1;
}

// The most states by which one pull lowers the pot.
static size_t drop_of(const pf_pots *pots) {
    return (size_t)(pots->highest_bet * (pots->payouts->cost / pots->payouts->unit));
}

bool pf_pots_fit(const pf_pots *pots, double multiplications) {
    double count = (double)pf_pots_count(pots);
    return count <= MOST_STATES &&
           count * count * fmin((double)drop_of(pots) / 2, count / 3) <= multiplications &&
           pots->payouts->known_below > pf_max(pots->highest, pots->goal - 1);
}

static void add_values(pf_pots_values *sum, double times, const pf_pots_values *more) {
    sum->bust += times * more->bust;
    sum->goal += times * more->goal;
    sum->endless += times * more->endless;
    sum->pulls += times * more->pulls;
    sum->gain += times * more->gain;
}

// A state's chances to go to each other one, and in `row[count]` to end.
static void fill_row(const pf_pots *pots, size_t state, double *row, pf_pots_values *values) {
    const pf_payouts *payouts = pots->payouts;
    size_t count = pf_pots_count(pots), i = 0;
    int64_t lowest = pf_pots_lowest(pots), pot = lowest + (int64_t)state * payouts->unit,
            bet = pots->bet(pots->context, pot);
    if (!bet) {
        *values = (pf_pots_values){.goal = pot >= pots->goal};
        row[count] = 1;
        return;
    }
    *values =
        (pf_pots_values){.pulls = 1, .gain = (double)bet * (payouts->mean - (double)payouts->cost)};
    for (; i < payouts->count; i++) {
        int64_t after = pot + bet * (payouts->items[i].pay - payouts->cost);
        if (after > pots->highest && after >= pots->goal)
            break;
        bool ends = after < lowest || after > pots->highest;
        row[ends ? count : (size_t)((after - lowest) / payouts->unit)] += payouts->items[i].chance;
        values->bust += after < lowest ? payouts->items[i].chance : 0;
    }
    values->goal = i < payouts->count ? payouts->items[i].at_least : payouts->beyond;
    row[count] += values->goal;
}

// Takes the states out from the lowest up. A pivot is the sum of the ways to leave, so nothing is
// subtracted, and even a tiny chance keeps its digits (Grassmann, Taksar and Heyman).
static pf_status eliminate(const pf_pots *pots, const pf_runner *runner, double *rows,
                           pf_pots_values *values, pf_error *error) {
    size_t count = pf_pots_count(pots), width = count + 1;
    for (size_t state = 0; state < count; state++) {
        if (state % REPORT_EVERY == 0)
            PF_TRY(pf_solve_report(runner, (double)state / (double)count, error));
        double *restrict row = rows + state * width, leaves = 0;
        for (size_t to = state + 1; to < width; to++)
            leaves += row[to];
        pf_pots_values own = leaves > 0 ? values[state] : (pf_pots_values){.endless = 1};
        if (leaves <= 0)
            leaves = row[count] = 1;
        for (size_t to = state + 1; to < width; to++)
            row[to] = row[to] > 1e-150 * leaves ? row[to] / leaves : 0;
        values[state] = (pf_pots_values){0};
        add_values(&values[state], 1 / leaves, &own);
        for (size_t from = state + 1; from < count && from <= state + drop_of(pots); from++) {
            double *restrict other = rows + from * width, share = other[state];
            for (size_t to = state + 1; share > 0 && to < width; to++)
                other[to] += share * row[to];
            add_values(&values[from], share, &values[state]);
        }
    }
    for (size_t state = count; state-- > 0;)
        for (size_t to = state + 1; to < count; to++)
            add_values(&values[state], rows[state * width + to], &values[to]);
    return PF_OK;
}

pf_status pf_pots_solve(const pf_pots *pots, const pf_runner *runner, pf_pots_values *values,
                        pf_error *error) {
    size_t count = pf_pots_count(pots);
    double *rows = calloc(count * (count + 1) + 1, sizeof *rows);
    if (!rows)
        return PF_FAIL_MEMORY(error);
    for (size_t state = 0; state < count; state++)
        fill_row(pots, state, rows + state * (count + 1), &values[state]);
    pf_status status = eliminate(pots, runner, rows, values, error);
    free(rows);
    return status;
}

// The pots that are followed run from below bust to well past the bank, and one more stands for the
// rest.
static size_t count_followed(const pf_pots *pots) {
    int64_t last = pf_min(FOLLOWED_SPANS * pf_max(pots->highest, pots->pot),
                          pots->payouts->known_below - pots->payouts->cost);
    return (size_t)((last - pf_pots_lowest(pots) + pots->payouts->cost) / pots->payouts->unit) + 1;
}

bool pf_pots_can_follow(const pf_pots *pots, uint32_t steps, double multiplications) {
    if (pots->payouts->known_below - pots->payouts->cost <= pf_max(pots->highest, pots->pot) ||
        count_followed(pots) > MOST_FOLLOWED)
        return false;
    return (double)steps * (double)pf_pots_count(pots) *
               fmin((double)pots->payouts->count, (double)count_followed(pots)) <=
           multiplications;
}

typedef struct {
    int64_t first; // the pot of index 0
    size_t count;
    double *now, *next, *ended;
    int64_t *bets, *moves; // by pot, and by pay: in units
} crowd;

static void step(const pf_pots *pots, crowd *all, pf_horizon *horizon) {
    const pf_payouts *payouts = pots->payouts;
    for (size_t at = 0; at < all->count; at++) {
        double chance = all->now[at];
        int64_t bet = all->bets[at];
        all->now[at] = 0;
        if (!bet || chance < 1e-100) {
            all->ended[at] += chance;
            continue;
        }
        size_t i = 0;
        for (size_t to;
             i < payouts->count && (to = at + (size_t)(bet * all->moves[i])) < all->count; i++)
            all->next[to] += chance * payouts->items[i].chance;
        all->next[all->count] +=
            chance * (i < payouts->count ? payouts->items[i].at_least : payouts->beyond);
        horizon->mean += chance * (double)bet * (payouts->mean - (double)payouts->cost);
    }
    for (size_t at = 0; at <= all->count; at++) {
        int64_t pot = all->first + (int64_t)at * payouts->unit;
        (pot < pots->least || pot > pots->bank || at == all->count ? all->ended : all->now)[at] +=
            all->next[at];
        all->next[at] = 0;
    }
}

static void sum_up(const pf_pots *pots, const crowd *all, pf_horizon *horizon) {
    double below = 0;
    size_t found = 0;
    for (size_t at = 0; at <= all->count; at++) {
        int64_t pot = all->first + (int64_t)at * pots->payouts->unit;
        horizon->bust += pot < pots->least ? all->ended[at] : 0;
        horizon->ended += all->ended[at];
        below += all->ended[at] + all->now[at];
        for (; found < PF_QUANTILES && below >= pf_quantile_shares[found] - 1e-12; found++)
            horizon->returns[found] = at < all->count ? (double)(pot - pots->pot) : NAN;
    }
}

pf_status pf_pots_follow(const pf_pots *pots, uint32_t steps, const pf_runner *runner,
                         pf_horizon *horizon, pf_error *error) {
    const pf_payouts *payouts = pots->payouts;
    size_t count = count_followed(pots);
    double *chances = calloc(3 * (count + 1), sizeof *chances);
    int64_t *numbers = calloc(count + payouts->count, sizeof *numbers);
    pf_status status = chances && numbers ? PF_OK : PF_FAIL_MEMORY(error);
    if (status == PF_OK) {
        crowd all = {pf_pots_lowest(pots) - payouts->cost,
                     count,
                     chances,
                     chances + count + 1,
                     chances + 2 * (count + 1),
                     numbers,
                     numbers + count};
        for (size_t at = 0; at < count; at++) {
            int64_t pot = all.first + (int64_t)at * payouts->unit;
            all.bets[at] =
                pot >= pots->least && pot <= pots->highest ? pots->bet(pots->context, pot) : 0;
        }
        for (size_t i = 0; i < payouts->count; i++)
            all.moves[i] = (payouts->items[i].pay - payouts->cost) / payouts->unit;
        all.now[(pots->pot - all.first) / payouts->unit] = 1;
        *horizon = (pf_horizon){0};
        for (uint32_t done = 0; done < steps && status == PF_OK; done++) {
            step(pots, &all, horizon);
            status =
                done % REPORT_EVERY ? PF_OK : pf_solve_report(runner, (double)done / steps, error);
        }
        sum_up(pots, &all, horizon);
    }
    free(chances);
    free(numbers);
    return status;
}
