// e^x from + and * alone, since each C library rounds its own differently.
#pragma once

#include <string.h>

#include "sim/core/base.h"

// Within 2 parts in 10^7. It has no branch, so a loop over it is vectorised. NaN gives about 0.
static inline float pf_exp(float x) {
    const float limit = 80, rounder = 0x1.8p23F; // adding it leaves a whole number in the low bits
    x = x > -limit ? x : -limit;
    x = x < limit ? x : limit;
    float shifted = x * 1.44269504F + rounder, twos = shifted - rounder;
    float r = x - twos * 0.693359375F + twos * 2.12194440e-4F; // ln 2 in two parts
    float series = 1.0F / 120 + r * (1.0F / 720 + r * (1.0F / 5040));
    series = 1 + r * (1 + r * (1.0F / 2 + r * (1.0F / 6 + r * (1.0F / 24 + r * series))));
    uint32_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    bits = (bits + 127) << 23;
    float power;
    memcpy(&power, &bits, sizeof power);
    return series * power;
}
