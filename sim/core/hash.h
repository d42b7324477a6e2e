// Hashes values (with XXH3) in an explicit little-endian encoding, never as a struct's bytes, so
// that the result is the same under every compiler and processor. Start with `pf_hasher_start`.
#pragma once

#include "sim/core/rng.h"

typedef struct {
    uint64_t chained; // the hash of the blocks before this one
    size_t size;
    uint8_t block[512];
} pf_hasher;

// Begins a hash.
PF_API void pf_hasher_start(pf_hasher *hasher);

// Adds the low `width` bytes of a value, 1 to 8.
PF_API void pf_hasher_add(pf_hasher *hasher, uint64_t value, size_t width);

// Adds `size` bytes of integers that are each `width` bytes wide: 1, 2, 4 or 8.
PF_API void pf_hasher_add_array(pf_hasher *hasher, const void *values, size_t size, size_t width);

// Adds a string and its terminator.
PF_API void pf_hasher_add_text(pf_hasher *hasher, const char *text);

// The hash of all that was added.
PF_API uint64_t pf_hasher_finish(const pf_hasher *hasher);

// Add one field of a fixed-width integer type, or a one-dimensional array of them.
#define PF_HASH(hasher, field) pf_hasher_add(hasher, (uint64_t)(field), sizeof(field))
#define PF_HASH_ARRAY(hasher, array)                                                               \
    pf_hasher_add_array(hasher, array, sizeof(array), sizeof((array)[0]))
