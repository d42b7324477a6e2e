#include "sim/core/hash.h"

#include <string.h>
#include <xxhash.h>

void pf_hasher_start(pf_hasher *hasher) {
    hasher->chained = 0;
    hasher->size = 0;
}

uint64_t pf_hasher_finish(const pf_hasher *hasher) {
    return XXH3_64bits_withSeed(hasher->block, hasher->size, hasher->chained);
}

void pf_hasher_add(pf_hasher *hasher, uint64_t value, size_t width) {
    if (hasher->size + sizeof value > sizeof hasher->block) {
        hasher->chained = pf_hasher_finish(hasher);
        hasher->size = 0;
    }
    uint8_t *at = hasher->block + hasher->size;
    for (size_t i = 0; i < sizeof value; i++) // compiles to one store
        at[i] = (uint8_t)(value >> 8 * i);
    hasher->size += width;
}

void pf_hasher_add_array(pf_hasher *hasher, const void *values, size_t size, size_t width) {
    for (size_t i = 0; i < size / width; i++) {
        uint64_t value = width == 1   ? ((const uint8_t *)values)[i]
                         : width == 2 ? ((const uint16_t *)values)[i]
                         : width == 4 ? ((const uint32_t *)values)[i]
                                      : ((const uint64_t *)values)[i];
        pf_hasher_add(hasher, value, width);
    }
}

void pf_hasher_add_text(pf_hasher *hasher, const char *text) {
    pf_hasher_add_array(hasher, text, strlen(text) + 1, 1);
}
