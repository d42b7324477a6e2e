// The reels as a Markov chain over the 64 ways in which they can stand, and its linear algebra.
#pragma once

#include "sim/slots/reels.h"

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

// Adds to `sum`, which is `width` long, each of 64 rows of that width times its weight.
void pf_rows_add(const double weights[PF_REEL_PLACES], const double *rows, size_t width,
                 double *sum);

// Solves 64 equations in place. Each row holds 64 coefficients and then right-hand sides, which
// become the solutions. Returns false if there is no single solution.
bool pf_rows_solve(double *rows, size_t width);

// The sum of the products of two vectors' entries.
double pf_dot(const double a[PF_REEL_PLACES], const double b[PF_REEL_PLACES]);
