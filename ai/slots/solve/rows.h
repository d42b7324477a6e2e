// Linear algebra on 64 rows, one for each place of the reels. It is inline, so a caller that is
// built for a SIMD level gets it at that level. Sums have a fixed order, so results are the same.
#pragma once

#include <math.h>

#include "sim/slots/reels.h"

#define PF_LEAST_PIVOT 1e-12

// Adds to `sum`, which is `width` long, each of 64 rows of that width times its weight. It takes
// four at a time, so that the sum is loaded and stored a quarter as often.
static inline void pf_matrix_rows_add(const double weights[PF_REEL_PLACES],
                                      const double *restrict rows, size_t width,
                                      double *restrict sum) {
    for (int row = 0; row < PF_REEL_PLACES; row += 4, rows += 4 * width) {
        double a = weights[row], b = weights[row + 1], c = weights[row + 2], d = weights[row + 3];
        if (a == 0 && b == 0 && c == 0 && d == 0)
            continue;
        for (size_t i = 0; i < width; i++)
            sum[i] += (a * rows[i] + b * rows[width + i]) +
                      (c * rows[2 * width + i] + d * rows[3 * width + i]);
    }
}

// Clears a row's entry in column `from` with a multiple of the pivot row.
static inline void pf_matrix_row_subtract(double *restrict row, const double *restrict pivot,
                                          size_t from, size_t width) {
    double times = row[from];
    if (times != 0)
        for (size_t i = from & ~(size_t)3; i < width; i++) // the pivot row is 0 before `from`
            row[i] -= times * pivot[i];
}

// Solves 64 equations in place, by Gauss-Jordan elimination with partial pivoting. Each row holds
// 64 coefficients and then right-hand sides, which become the solutions. False if they are not
// unique.
static inline bool pf_matrix_rows_solve(double *rows, size_t width) {
    for (size_t column = 0; column < PF_REEL_PLACES; column++) {
        double *pivot = rows + column * width, *largest = pivot;
        for (size_t row = column + 1; row < PF_REEL_PLACES; row++)
            if (fabs(rows[row * width + column]) > fabs(largest[column]))
                largest = rows + row * width;
        if (fabs(largest[column]) < PF_LEAST_PIVOT)
            return false;
        double scale = 1 / largest[column];
        for (size_t i = column; i < width; i++) {
            double scaled = largest[i] * scale;
            largest[i] = pivot[i];
            pivot[i] = scaled;
        }
        for (size_t row = 0; row < PF_REEL_PLACES; row++)
            if (row != column)
                pf_matrix_row_subtract(rows + row * width, pivot, column, width);
    }
    return true;
}

// The sum of the products of two vectors' entries.
static inline double pf_dot(const double a[PF_REEL_PLACES], const double b[PF_REEL_PLACES]) {
    double sum = 0;
    for (int place = 0; place < PF_REEL_PLACES; place++)
        sum += a[place] * b[place];
    return sum;
}
