#include "sim/simd/level.h"

#include <stdlib.h>
#include <string.h>

static const char *const names[PF_SIMD_LEVELS] = {"portable", "avx2", "avx512"};

const char *pf_simd_level_name(pf_simd_level level) {
    return names[level];
}

// These are the instructions that meson.build lets each level use.
pf_simd_level pf_simd_highest(void) {
#if defined(__x86_64__)
#define HAS __builtin_cpu_supports
    if (!(HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt")))
        return PF_SIMD_PORTABLE;
    if (!(HAS("avx512f") && HAS("avx512bw") && HAS("avx512dq") && HAS("avx512vl") &&
          HAS("avx512vbmi") && HAS("avx512bitalg")))
        return PF_SIMD_AVX2;
    return PF_SIMD_AVX512;
#else
    return PF_SIMD_PORTABLE;
#endif
}

pf_status pf_simd_parse(const char *setting, pf_simd_level highest, pf_simd_level *level,
                        pf_error *error) {
    *level = highest;
    if (!setting || !*setting || strcmp(setting, "on") == 0)
        return PF_OK;
    pf_simd_level asked = PF_SIMD_PORTABLE;
    if (strcmp(setting, "off") != 0)
        while (asked < PF_SIMD_LEVELS && strcmp(setting, names[asked]) != 0)
            asked++;
    if (asked == PF_SIMD_LEVELS)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "PLAYFIELD_SIMD is '%.40s', but must be portable, avx2 or avx512", setting);
    if (asked > highest)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "PLAYFIELD_SIMD is '%s', but the highest level of this processor is %s",
                       setting, names[highest]);
    *level = asked;
    return PF_OK;
}

pf_simd_level pf_simd_chosen(void) {
    pf_simd_level level;
    pf_simd_parse(getenv("PLAYFIELD_SIMD"), pf_simd_highest(), &level, NULL);
    return level;
}

pf_status pf_simd_check(pf_error *error) {
    pf_simd_level level;
    return pf_simd_parse(getenv("PLAYFIELD_SIMD"), pf_simd_highest(), &level, error);
}
