#include "ai/slots/solve/chain.h"

#include <math.h>

enum { PLACES = PF_REEL_PLACES, MAX_SQUARINGS = 64 };
static const double settled = 1e-14; // a change in a chance that is mere rounding
static const double faded = 1e-24;   // what squaring leaves of a place that is left for good

void pf_chain_chances(const uint32_t weights[PF_SYMBOLS], double chances[PF_SYMBOLS]) {
    double total = (double)weights[0] + weights[1] + weights[2] + weights[3];
    for (int way = 0; way < PF_SYMBOLS; way++)
        chances[way] = weights[way] / total;
}

typedef struct {
    double spin[PF_SYMBOLS], go_on[PF_SYMBOLS][PF_SYMBOLS];
} stage_chances;

// Adds every way in which a spin from these reels can go, stage by stage as in pf_reels_spin.
static void add_spins(const pf_reel_rules *rules, const stage_chances *chances, unsigned from,
                      double *row) {
    for (unsigned ways = 0; ways < 1U << 2 * (PF_REELS + rules->first_goes_on); ways++) {
        uint8_t reels[PF_REELS];
        pf_reels_stand(reels, from);
        unsigned left = ways;
        unsigned steps = (unsigned)rules->spin_min + left % PF_SYMBOLS;
        double chance = chances->spin[left % PF_SYMBOLS];
        for (int reel = 0; reel < PF_REELS; reel++) {
            if (reel > 0 || rules->first_goes_on) {
                left /= PF_SYMBOLS;
                unsigned start = reels[reel] + steps - (rules->matching ? reels[0] : 0);
                chance *= chances->go_on[start % PF_SYMBOLS][left % PF_SYMBOLS];
                steps += 1 + left % PF_SYMBOLS;
            }
            reels[reel] = (reels[reel] + steps) % PF_SYMBOLS;
        }
        row[pf_reels_place(reels)] += chance;
    }
}

void pf_chain_spin(const pf_reel_rules *rules, pf_matrix *spin) {
    stage_chances chances;
    uint32_t weights[PF_SYMBOLS];
    pf_reels_spin_weights(rules, weights);
    pf_chain_chances(weights, chances.spin);
    for (int start = 0; start < PF_SYMBOLS; start++) {
        pf_reels_go_on_weights(rules, start, weights);
        pf_chain_chances(weights, chances.go_on[start]);
    }
    *spin = (pf_matrix){0};
    for (unsigned from = 0; from < PLACES; from++)
        add_spins(rules, &chances, from, spin->at[from]);
    for (int to = 0; to < PLACES && !rules->memory; to++) {
        double sum = 0;
        for (int from = 0; from < PLACES; from++)
            sum += spin->at[from][to];
        for (int from = 0; from < PLACES; from++)
            spin->at[from][to] = sum / PLACES;
    }
}

// A chain that stays put half the time has the same limit, and reaches it even if the reels cycle.
void pf_chain_limit(const pf_matrix *spin, pf_matrix *limit) {
    for (int from = 0; from < PLACES; from++)
        for (int to = 0; to < PLACES; to++)
            limit->at[from][to] = (spin->at[from][to] + (from == to)) / 2;
    double change = 1;
    for (int squarings = 0; squarings < MAX_SQUARINGS && change > settled; squarings++) {
        pf_matrix square;
        pf_matrix_multiply(limit, limit, &square);
        change = 0;
        for (int from = 0; from < PLACES; from++)
            for (int to = 0; to < PLACES; to++) {
                double moved = fabs(square.at[from][to] - limit->at[from][to]);
                change = moved > change ? moved : change;
            }
        *limit = square;
    }
    for (int from = 0; from < PLACES; from++)
        for (int to = 0; to < PLACES; to++)
            if (limit->at[from][to] < faded)
                limit->at[from][to] = 0;
}

// Rows are scaled to add up to 1 again, lest repeated squaring magnify the rounding.
void pf_matrix_multiply(const pf_matrix *left, const pf_matrix *right, pf_matrix *product) {
    pf_matrix made = {0};
    for (int from = 0; from < PLACES; from++) {
        double *row = made.at[from], total = 0;
        pf_matrix_rows_add(left->at[from], (const double *)right, PLACES, row);
        for (int to = 0; to < PLACES; to++)
            total += row[to];
        for (int to = 0; to < PLACES; to++)
            row[to] /= total;
    }
    *product = made;
}
