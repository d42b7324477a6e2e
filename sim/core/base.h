// Small things that every part of Playfield uses.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sim/core/version.h"

// Marks what libplayfield exports. All else in it is hidden.
#ifdef __cplusplus
#define PF_API extern "C" __attribute__((visibility("default")))
#else
#define PF_API extern __attribute__((visibility("default")))
#endif

// The number of elements in an array.
#define PF_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Marks a function whose arguments the compiler checks as it does printf's.
#define PF_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))

// Room for the name of a game, option, action, policy or vector entry, with its terminator.
enum { PF_NAME_SIZE = 48 };

// The smaller of two numbers.
static inline int64_t pf_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

// The larger of two numbers.
static inline int64_t pf_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

// The number nearest to `value` in low..high.
static inline int64_t pf_clamp(int64_t value, int64_t low, int64_t high) {
    return pf_min(pf_max(value, low), high);
}

// -1, 0 or 1.
static inline int pf_sign(int64_t value) {
    return (value > 0) - (value < 0);
}
