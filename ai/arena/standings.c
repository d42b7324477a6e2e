#include "ai/arena/standings.h"
#include "ai/arena/ratings.h"

#include <math.h>
#include <stdlib.h>

static const double significance = 0.05;
enum { MOST_EXACT_SEEDS = 1000 };

// The moments of a sum of values, each out of the same `count`.
static pf_moments moments_of(pf_sum values, pf_sum squares, pf_sum count, uint64_t seeds) {
    return (pf_moments){values, count * seeds, squares, count * count * seeds, values * count};
}

// If two players are equally good, each seed's difference is as likely to have the other sign. The
// chance of so large a sum is then never more than 3.18 times a normal variable's (Bentkus and
// Dzindzalieva), however few the seeds that differ.
static double sign_flip_bound(pf_sum differences, pf_sum squares) {
    return squares ? fmin(3.18 * erfc(fabs((double)differences) / sqrt(2 * (double)squares)), 1)
                   : 1;
}

// The chance that so many of `tosses` coins fall heads.
static double heads_chance(int64_t heads, int64_t tosses) {
    int sign = 0;
    return exp(lgamma_r((double)tosses + 1, &sign) - lgamma_r((double)heads + 1, &sign) -
               lgamma_r((double)(tosses - heads) + 1, &sign) - (double)tosses * M_LN2);
}

// The same test, exactly, where every difference is 1 or 2 in size.
static double sign_flip_p_value(int64_t sum, int64_t ones, int64_t twos) {
    if (ones + twos > MOST_EXACT_SEEDS) // half a step corrects for the sum's being whole
        return erfc(fmax(fabs((double)sum) - (ones ? 1 : 2), 0) /
                    sqrt(2 * (double)(ones + 4 * twos)));
    double chances[MOST_EXACT_SEEDS + 1], total = 0;
    for (int64_t i = 0; i <= ones; i++)
        chances[i] = heads_chance(i, ones);
    for (int64_t j = 0; j <= twos; j++) {
        double as_far = 0;
        for (int64_t i = 0; i <= ones; i++)
            as_far += llabs(2 * i - ones + 2 * (2 * j - twos)) >= llabs(sum) ? chances[i] : 0;
        total += as_far * heads_chance(j, twos);
    }
    return fmin(total, 1);
}

static void compare_returns(pf_comparison *pair, const pf_results *results) {
    size_t a = pair->a;
    size_t b = pair->b;
    pf_sum differences = results->totals[a] - results->totals[b];
    pf_sum squares =
        results->products[a][a] + results->products[b][b] - 2 * results->products[a][b];
    pf_moments moments = moments_of(differences, squares, 1, results->seeds);
    pair->score = pf_estimate_mean(&moments, results->seeds);
    pair->p_value = sign_flip_bound(differences, squares);
}

pf_comparison pf_comparison_of(const uint64_t meetings[PF_VERDICTS][PF_VERDICTS], uint64_t total) {
    pf_moments both = {0};
    int64_t lead = 0, sizes[PF_WON + 1] = {0};
    pf_moments seats[PF_MAX_SEATS] = {{0}};
    for (int home = 0; home < PF_VERDICTS; home++) {
        for (int away = 0; away < PF_VERDICTS; away++) {
            uint64_t seeds = meetings[home][away];
            pf_moments_add(&both, (pf_sample){home + away, 2 * PF_WON}, seeds);
            lead += (home + away - PF_WON) * (int64_t)seeds;
            sizes[abs(home + away - PF_WON)] += (int64_t)seeds;
            pf_moments_add(&seats[0], (pf_sample){home, PF_WON}, seeds);
            pf_moments_add(&seats[1], (pf_sample){away, PF_WON}, seeds);
        }
    }
    pf_comparison pair = {.score = pf_estimate_bounded(&both, total, 0, 1),
                          .p_value = sign_flip_p_value(lead, sizes[1], sizes[2])};
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        pair.seats[seat] = pf_estimate_bounded(&seats[seat], total, 0, 1);
    return pair;
}

static void compare_meetings(pf_comparison *pair, const pf_results *results) {
    size_t a = pair->a, b = pair->b;
    uint64_t meetings[PF_VERDICTS][PF_VERDICTS];
    for (int home = 0; home < PF_VERDICTS; home++)
        for (int away = 0; away < PF_VERDICTS; away++)
            meetings[home][away] = a < b ? results->meetings[a][b][home][away]
                                         : results->meetings[b][a][PF_WON - away][PF_WON - home];
    *pair = pf_comparison_of(meetings, results->seeds);
    pair->a = a;
    pair->b = b;
}

// Holm: the smallest p-value left must pass the level divided by the number left.
static void judge_pairs(pf_standings *standings) {
    for (size_t left = standings->pair_count; left > 0; left--) {
        pf_comparison *least = NULL;
        for (pf_comparison *pair = standings->pairs;
             pair < standings->pairs + standings->pair_count; pair++)
            if (!pair->significant && (!least || pair->p_value < least->p_value))
                least = pair;
        if (!least || least->p_value > significance / (double)left)
            return;
        least->significant = true;
    }
}

void pf_ratings_fit(pf_estimate *ratings, const pf_results *results, size_t players) {
    pf_games_won record = {players, results->seeds};
    double seeds = (double)results->seeds;
    for (size_t a = 0; a < players; a++) {
        record.wins[a] = (double)results->totals[a] / PF_WON;
        for (size_t b = 0; b < players; b++) {
            pf_sum spread =
                results->products[a][b] * results->seeds - results->totals[a] * results->totals[b];
            record.games.at[a][b] = 2 * seeds;
            record.covariance.at[a][b] = (double)spread / (seeds - 1) / (PF_WON * PF_WON);
        }
    }
    pf_ratings_of(&record, ratings);
}

void pf_standings_make(pf_standings *standings, const pf_results *results, size_t players,
                       bool contest) {
    *standings = (pf_standings){0};
    for (size_t a = 0; a < players; a++) {
        pf_sum most = contest ? (pf_sum)(players - 1) * 2 * PF_WON : 1;
        pf_moments moments =
            moments_of(results->totals[a], results->products[a][a], most, results->seeds);
        standings->scores[a] = contest ? pf_estimate_bounded(&moments, results->seeds, 0, 1)
                                       : pf_estimate_mean(&moments, results->seeds);
        // Everyone plays everyone equally often, so ratings fall in the same order as totals.
        size_t place = a;
        for (; place > 0 && results->totals[standings->order[place - 1]] < results->totals[a];
             place--)
            standings->order[place] = standings->order[place - 1];
        standings->order[place] = a;
    }
    if (contest)
        pf_ratings_fit(standings->ratings, results, players);
    for (size_t high = 0; high < players; high++) {
        for (size_t low = high + 1; low < players; low++) {
            pf_comparison *pair = &standings->pairs[standings->pair_count++];
            *pair = (pf_comparison){standings->order[high], standings->order[low]};
            (contest ? compare_meetings : compare_returns)(pair, results);
        }
    }
    judge_pairs(standings);
}
