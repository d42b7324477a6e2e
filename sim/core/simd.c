#include "sim/core/simd.h"

#include <stdlib.h>
#include <string.h>

bool pf_simd_avx2(void) {
#if PF_HAVE_AVX2
    const char *setting = getenv("PLAYFIELD_SIMD");
    if (setting && strcmp(setting, "off") == 0)
        return false;
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}
