#include "ai/arena/standings.h"

#include <math.h>

static const double significance = 0.05;

// The moments of a sum of values, each out of the same `count`.
static pf_moments moments_of(pf_sum values, pf_sum squares, pf_sum count, uint64_t seeds) {
    return (pf_moments){values, count * seeds, squares, count * count * seeds, values * count};
}

// If two players are equally good, each seed's difference is as likely to have the other sign. This
// is the normal form of that test; it holds when one player wins every game, too.
static double sign_flip_p_value(pf_sum differences, pf_sum squares) {
    return squares ? erfc(fabs((double)differences) / sqrt(2 * (double)squares)) : 1;
}

static void compare_returns(pf_comparison *pair, const pf_results *results) {
    size_t a = pair->a;
    size_t b = pair->b;
    pf_sum differences = results->totals[a] - results->totals[b];
    pf_sum squares =
        results->products[a][a] + results->products[b][b] - 2 * results->products[a][b];
    pf_moments moments = moments_of(differences, squares, 1, results->seeds);
    pair->score = pf_estimate_mean(&moments, results->seeds);
    pair->p_value = sign_flip_p_value(differences, squares);
}

static void compare_meetings(pf_comparison *pair, const pf_results *results) {
    pf_moments both = {0};
    pf_moments lead = {0};
    pf_moments seats[PF_MAX_SEATS] = {{0}};
    for (int home = 0; home < PF_VERDICTS; home++) {
        for (int away = 0; away < PF_VERDICTS; away++) {
            uint64_t seeds =
                pair->a < pair->b
                    ? results->meetings[pair->a][pair->b][home][away]
                    : results->meetings[pair->b][pair->a][PF_WON - away][PF_WON - home];
            pf_moments_add(&both, (pf_sample){home + away, 2 * PF_WON}, seeds);
            pf_moments_add(&lead, (pf_sample){home + away - PF_WON, 1}, seeds);
            pf_moments_add(&seats[0], (pf_sample){home, PF_WON}, seeds);
            pf_moments_add(&seats[1], (pf_sample){away, PF_WON}, seeds);
        }
    }
    pair->score = pf_estimate_bounded(&both, results->seeds, 0, 1);
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        pair->seats[seat] = pf_estimate_bounded(&seats[seat], results->seeds, 0, 1);
    pair->p_value = sign_flip_p_value(lead.value, lead.value_squared);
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
