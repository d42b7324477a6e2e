#include "tests/support/levels.h"

#include <stdlib.h>

bool use_level(pf_simd_level level) {
    bool has = level <= pf_simd_highest();
    if (has)
        setenv("PLAYFIELD_SIMD", pf_simd_level_name(level), 1);
    else
        unsetenv("PLAYFIELD_SIMD");
    return has;
}
