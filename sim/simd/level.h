// The SIMD levels, and the choice of one at run time. Every level gives the same results.
//
// Meson compiles each of `simd_sources` once for every level. Such a source names what it exports
// with PF_SIMD_NAME, and other code reaches that with PF_SIMD_DECLARE and PF_SIMD_CHOOSE.
#pragma once

#include "sim/core/error.h"

// A processor that has a level has those before it.
typedef enum { PF_SIMD_PORTABLE, PF_SIMD_AVX2, PF_SIMD_AVX512, PF_SIMD_LEVELS } pf_simd_level;

// Applies a macro to each build of a name, in the order of the levels.
#if defined(__x86_64__)
#define PF_SIMD_BUILDS(APPLY, name) APPLY(name##_portable), APPLY(name##_avx2), APPLY(name##_avx512)
#else
#define PF_SIMD_BUILDS(APPLY, name) APPLY(name##_portable)
#endif
#define PF_SIMD_ITSELF(build) build
#define PF_SIMD_ADDRESS(build) &build // NOLINT(bugprone-macro-parentheses)

// Declares every build of an object, or of a function whose type has a name.
#define PF_SIMD_DECLARE(type, name) extern type PF_SIMD_BUILDS(PF_SIMD_ITSELF, name)

// The address of the build for a level that this processor has.
#define PF_SIMD_CHOOSE(name, level)                                                                \
    ((__typeof__(&name##_portable)[]){PF_SIMD_BUILDS(PF_SIMD_ADDRESS, name)}[level])

// A level's name in PLAYFIELD_SIMD.
const char *pf_simd_level_name(pf_simd_level level);

// The highest level that this processor has.
pf_simd_level pf_simd_highest(void);

// The level that PLAYFIELD_SIMD asks for, or the highest if that is unset, unknown or too high.
// It reads the environment, so ask once for each renderer or block of work.
pf_simd_level pf_simd_chosen(void);

// Checks that a value of PLAYFIELD_SIMD, which may be NULL, is a level no higher than `highest`.
// `level` gets the one to use, even if it is not.
pf_status pf_simd_parse(const char *setting, pf_simd_level highest, pf_simd_level *level,
                        pf_error *error);

// Fails if PLAYFIELD_SIMD asks for what pf_simd_chosen cannot give.
pf_status pf_simd_check(pf_error *error);
