// A player's pot as a Markov chain, where pulls are independent and the bet follows from the pot.
#pragma once

#include "ai/batch/batch.h"

typedef struct {
    int64_t pay;
    double chance, at_least; // of this pay; of this or more
} pf_payout;

// What one pull gives back, in coins at a bet of 1.
typedef struct {
    pf_payout *items; // rising
    size_t count;
    int64_t cost, unit;  // the unit divides the cost and every pay
    int64_t known_below; // pays from here on are not listed,
    double beyond;       // and have this chance in all
    double mean, stddev, skew;
    bool independent; // if not, `stddev` allows for that in the long run
} pf_payouts;

// The largest unit that divides both.
static inline int64_t pf_payouts_unit(int64_t unit, int64_t pay) {
    return pay ? pf_payouts_unit(pay, unit % pay) : unit; // NOLINT(misc-no-recursion)
}

// Sets each item's `at_least`.
void pf_payouts_sum_tails(pf_payouts *payouts);

typedef struct {
    const pf_payouts *payouts;
    int64_t pot;     // at the start
    int64_t least;   // below this it is bust
    int64_t highest; // above this the player stops
    int64_t bank;    // and above this the game ends by itself
    int64_t goal;    // an episode that ends with this much counts in `goal`
    int64_t highest_bet;
    int64_t (*bet)(const void *context, int64_t pot); // or 0 to stop
    const void *context;
} pf_pots;

// The chances of each kind of end from one pot, and the means of what is to come.
typedef struct {
    double bust, goal, endless, pulls, gain;
} pf_pots_values;

// The states are the pots that can be played from, `unit` apart.
int64_t pf_pots_lowest(const pf_pots *pots);
size_t pf_pots_count(const pf_pots *pots);

// Whether enough of the payouts is known, and solving takes at most so many multiplications.
bool pf_pots_fit(const pf_pots *pots, double multiplications);

// Fills in the values of every state. `runner` may be NULL.
pf_status pf_pots_solve(const pf_pots *pots, const pf_runner *runner, pf_pots_values *values,
                        pf_error *error);

enum { PF_QUANTILES = 5 };
extern const double pf_quantile_shares[PF_QUANTILES]; // 5%, 25%, 50%, 75% and 95%

// How episodes stand after some steps, of which stopping takes one.
typedef struct {
    double bust, ended, mean;
    double returns[PF_QUANTILES]; // NaN for one that lies too far past the bank
} pf_horizon;

// Whether pf_pots_follow takes at most so many multiplications.
bool pf_pots_can_follow(const pf_pots *pots, uint32_t steps, double multiplications);

// Follows the chance of every pot, step by step.
pf_status pf_pots_follow(const pf_pots *pots, uint32_t steps, const pf_runner *runner,
                         pf_horizon *horizon, pf_error *error);
