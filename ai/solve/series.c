#include "ai/solve/series.h"

#include <math.h>
#include <stdlib.h>

static const double wrapped_share = 1e-12, rounding = 2e-16;

bool pf_series_start(pf_series *series, size_t length) {
    size_t size = PF_SERIES_ROOM * length;
    *series = (pf_series){length, size, malloc(size * sizeof(pf_complex)),
                          malloc(length * sizeof(double))};
    if (!series->roots || !series->radii)
        return false;
    // Each pass has its roots side by side, from `roots[half]` on.
    pf_complex *roots = series->roots + size / 2;
    for (size_t i = 0; i < size / 4; i++) {
        double angle = 2 * M_PI * (double)i / (double)size;
        roots[i] = (pf_complex){cos(angle), sin(angle)};
        roots[i + size / 4] = (pf_complex){-roots[i].im, roots[i].re};
    }
    for (size_t i = size / 2; i-- > 1;)
        series->roots[i] = series->roots[2 * i];
    for (size_t i = 0; i < length; i++)
        series->radii[i] = exp(log(wrapped_share) * (double)i / (double)size);
    return true;
}

void pf_series_free(pf_series *series) {
    free(series->roots);
    free(series->radii);
}

// Cooley and Tukey's, in place.
static void transform(const pf_series *series, pf_complex *values) {
    size_t size = series->size;
    for (size_t i = 1, mirrored = 0; i < size; i++) {
        mirrored ^= size - (size >> (__builtin_ctzll(i) + 1));
        if (i < mirrored) {
            pf_complex kept = values[i];
            values[i] = values[mirrored];
            values[mirrored] = kept;
        }
    }
    for (size_t half = 1; half < size; half *= 2) {
        for (pf_complex *low = values; low < values + size; low += 2 * half) {
            for (size_t i = 0; i < half; i++) {
                pf_complex a = low[i], b = pf_complex_times(low[half + i], series->roots[half + i]);
                low[i] = (pf_complex){a.re + b.re, a.im + b.im};
                low[half + i] = (pf_complex){a.re - b.re, a.im - b.im};
            }
        }
    }
}

void pf_series_forward(const pf_series *series, pf_complex *values) {
    for (size_t i = 0; i < series->length; i++)
        values[i].re *= series->radii[i];
    transform(series, values);
}

// The terms are real, so the upper points are the conjugates of the lower; and the transform of the
// conjugates is the inverse.
void pf_series_back(const pf_series *series, pf_complex *values, double *terms) {
    double scale = fabs(values[0].re);
    for (size_t i = 1; i < series->size / 2; i++) {
        values[series->size - i] = values[i];
        values[i].im = -values[i].im;
    }
    transform(series, values);
    for (size_t i = 0; i < series->length; i++) {
        double term = values[i].re / (double)series->size;
        terms[i] = term > rounding * scale ? term / series->radii[i] : 0;
    }
}
