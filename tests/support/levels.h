// Runs tests and benchmarks at every SIMD level that the processor has.
#pragma once

#include "sim/simd/level.h"

// Runs a statement with PLAYFIELD_SIMD set to each level in turn, and then unsets it.
#define FOR_EACH_LEVEL(level)                                                                      \
    for (pf_simd_level level = PF_SIMD_PORTABLE; use_level(level) && (level) < PF_SIMD_LEVELS;     \
         (level)++)

// Sets PLAYFIELD_SIMD to a level if the processor has it, and else unsets it and returns false.
bool use_level(pf_simd_level level);
