// Bradley-Terry ratings by Newton's method. Games on one seed are correlated, and real policies
// need not follow the model, so the errors are sandwich estimates across seeds.
#include <math.h>

#include "ai/arena/ratings.h"

enum { MAX_ROUNDS = 200 };
static const double elo_scale = 400 / M_LN10;
static const double close_enough = 1e-10;

// Each pair is credited with one more game, won half by each. It keeps the rating of a player who
// wins everything finite, and its interval wide.
static const double prior_games = 1;

// Inverts a positive definite matrix in place, by Gauss-Jordan elimination.
static void invert(pf_square *m, size_t size) {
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
static void linearise(const pf_games_won *record, const double *strengths, double *surplus,
                      pf_square *information) {
    for (size_t a = 0; a < record->players; a++) {
        surplus[a] = record->wins[a] + (double)(record->players - 1) * prior_games / 2;
        information->at[a][a] = 1;
        for (size_t b = 0; b < record->players; b++) {
            if (b == a)
                continue;
            double games = record->games.at[a][b] + prior_games;
            double chance = 1 / (1 + exp(strengths[b] - strengths[a]));
            surplus[a] -= games * chance;
            information->at[a][a] += games * chance * (1 - chance);
            information->at[a][b] = 1 - games * chance * (1 - chance);
        }
    }
    invert(information, record->players);
}

static double covariance(const pf_games_won *record, size_t a, size_t b) {
    return record->covariance.at[a][b] +
           prior_games / 4 * (a == b ? (double)(record->players - 1) : -1);
}

void pf_ratings_of(const pf_games_won *record, pf_estimate *ratings) {
    size_t players = record->players;
    double strengths[PF_MAX_RATED] = {0};
    double surplus[PF_MAX_RATED] = {0};
    pf_square inverse = {{{0}}};
    double largest = 1;
    for (int round = 0; round < MAX_ROUNDS && largest > close_enough; round++) {
        double steps[PF_MAX_RATED] = {0};
        linearise(record, strengths, surplus, &inverse);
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
                variance += inverse.at[k][a] * covariance(record, a, b) * inverse.at[k][b];
        ratings[k] =
            pf_estimate_around(elo_scale * strengths[k], elo_scale * sqrt(variance), record->seeds);
    }
}
