// Distributions on 0, 1, 2 and so on as power series, whose products are those of their Fourier
// transforms. Only the first `length` terms are kept, and later ones never change those.
//
// The transform is taken on a circle of radius below 1, so that what wraps round from beyond its
// end is scaled by 10^-12. A chance comes back to within about 10^-13.
#pragma once

#include "sim/core/base.h"

enum { PF_SERIES_ROOM = 4 };

typedef struct {
    double re, im;
} pf_complex;

typedef struct {
    size_t length, size; // a power of two, and PF_SERIES_ROOM times that
    pf_complex *roots;
    double *radii; // the radius to each power
} pf_series;

static inline pf_complex pf_complex_times(pf_complex a, pf_complex b) {
    return (pf_complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static inline pf_complex pf_complex_power(pf_complex base, uint64_t power) {
    pf_complex result = {1, 0};
    // What is so small adds nothing, and would soon be slow to multiply.
    for (; power; power >>= 1, base = pf_complex_times(base, base)) {
        if (base.re * base.re + base.im * base.im < 1e-60)
            return (pf_complex){0, 0};
        if (power & 1)
            result = pf_complex_times(result, base);
    }
    return result;
}

// False without memory. Release it with pf_series_free, either way.
bool pf_series_start(pf_series *series, size_t length);
void pf_series_free(pf_series *series);

// Turns `size` values, which hold real terms and then zeros, into the transform.
void pf_series_forward(const pf_series *series, pf_complex *values);

// Writes the terms of a transform, of which only the points up to size / 2 need be set. What is
// within the rounding error of 0 is 0.
void pf_series_back(const pf_series *series, pf_complex *values, double *terms);
