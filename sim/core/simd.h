// Chooses vector code at run time. Every vector path has a portable twin with the same results.
#pragma once

#include "sim/core/base.h"

// Vector code stands inside `#if PF_HAVE_AVX2`, in functions marked PF_AVX2.
#if defined(__x86_64__)
#define PF_HAVE_AVX2 1
#define PF_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define PF_HAVE_AVX2 0
#endif

// Whether PF_AVX2 functions may run: the processor has them, and PLAYFIELD_SIMD is not "off".
// It reads the environment, so ask once for each renderer or block of work.
bool pf_simd_avx2(void);
