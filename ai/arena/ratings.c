// Bradley-Terry ratings by Newton's method. Games on one seed are correlated, and real policies
// need not follow the model, so the errors are sandwich estimates across seeds.
#include <math.h>

#include "ai/arena/standings.h"

enum { MAX_ROUNDS = 200 };
static const double elo_scale = 400 / M_LN10;
static const double close_enough = 1e-10;

// Each pair is credited with one more game, won half by each. It keeps the rating of a player who
// wins everything finite, and its interval wide.
static const double prior_games = 1;

typedef struct {
    double at[PF_MAX_PLAYERS][PF_MAX_PLAYERS];
} matrix;

// Inverts a positive definite matrix in place, by Gauss-Jordan elimination.
static void invert(matrix *m, size_t size) {
    for (size_t k = 0; k < size; k++) {
        double pivot = m->at[k][k];
        m->at[k][k] = 1;
        for (size_t j = 0; j < size; j++)
            m->at[k][j] /= pivot;
        for (size_t i = 0; i < size; i++) {
            double factor = i == k ? 0 : m->at[i][k];
            m->at[i][k] -= factor;
            for (size_t j = 0; j < size; j++)
                m->at[i][j] -= factor * m->at[k][j];
        }
    }
}

// Gives each player's wins beyond those expected, and the inverse of the information. Adding 1 to
// every entry pins the strengths' sum, which the games leave free.
static matrix linearise(const pf_results *results, size_t players, const double *strengths,
                        double *surplus) {
    double games = 2 * (double)results->seeds + prior_games;
    matrix information = {{{0}}};
    for (size_t a = 0; a < players; a++) {
        surplus[a] = (double)results->totals[a] / PF_WON + (double)(players - 1) * prior_games / 2;
        information.at[a][a] = 1;
        for (size_t b = 0; b < players; b++) {
            if (b == a)
                continue;
            double chance = 1 / (1 + exp(strengths[b] - strengths[a]));
            surplus[a] -= games * chance;
            information.at[a][a] += games * chance * (1 - chance);
            information.at[a][b] = 1 - games * chance * (1 - chance);
        }
    }
    invert(&information, players);
    return information;
}

// The covariance of two players' wins over all the seeds.
static double covariance(const pf_results *results, size_t players, size_t a, size_t b) {
    double n = (double)results->seeds;
    pf_sum spread =
        results->products[a][b] * results->seeds - results->totals[a] * results->totals[b];
    double prior = prior_games / 4 * (a == b ? (double)(players - 1) : -1);
    return (double)spread / (n - 1) / (PF_WON * PF_WON) + prior;
}

void pf_ratings_fit(pf_estimate *ratings, const pf_results *results, size_t players) {
    double strengths[PF_MAX_PLAYERS] = {0};
    double surplus[PF_MAX_PLAYERS] = {0};
    matrix inverse = {{{0}}};
    double largest = 1;
    for (int round = 0; round < MAX_ROUNDS && largest > close_enough; round++) {
        double steps[PF_MAX_PLAYERS] = {0};
        inverse = linearise(results, players, strengths, surplus);
        largest = 0;
        for (size_t a = 0; a < players; a++) {
            for (size_t b = 0; b < players; b++)
                steps[a] += inverse.at[a][b] * surplus[b];
            largest = fmax(largest, fabs(steps[a]));
        }
        for (size_t a = 0; a < players; a++)
            strengths[a] += steps[a] / fmax(largest, 1); // a long step could overshoot
    }
    for (size_t k = 0; k < players; k++) {
        double variance = 0;
        for (size_t a = 0; a < players; a++)
            for (size_t b = 0; b < players; b++)
                variance +=
                    inverse.at[k][a] * covariance(results, players, a, b) * inverse.at[k][b];
        ratings[k] = pf_estimate_around(elo_scale * strengths[k], elo_scale * sqrt(variance),
                                        results->seeds);
    }
}
