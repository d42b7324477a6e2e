// The reels as a Markov chain over the 64 ways in which they can stand.
#pragma once

#include "ai/slots/solve/rows.h"

typedef struct {
    double at[PF_REEL_PLACES][PF_REEL_PLACES];
} pf_matrix;

// The chances of the four ways, from their weights.
void pf_chain_chances(const uint32_t weights[PF_SYMBOLS], double chances[PF_SYMBOLS]);

// The chance that a spin takes the reels from the row's place to the column's.
void pf_chain_spin(const pf_reel_rules *rules, pf_matrix *spin);

// The share of all later pulls that end at the column's place, when they start from the row's.
void pf_chain_limit(const pf_matrix *spin, pf_matrix *limit);

// The product of two matrices of chances, which may be written over either.
void pf_matrix_multiply(const pf_matrix *left, const pf_matrix *right, pf_matrix *product);
