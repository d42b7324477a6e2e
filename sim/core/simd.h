// For the sources that have a single AVX2 twin.
#pragma once

#include "sim/simd/level.h"

#if defined(__x86_64__)
#define PF_HAVE_AVX2 1
#define PF_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define PF_HAVE_AVX2 0
#endif

// Whether PF_AVX2 functions may run.
static inline bool pf_simd_avx2(void) {
    return pf_simd_chosen() >= PF_SIMD_AVX2;
}
