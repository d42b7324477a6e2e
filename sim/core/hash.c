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

// A block ends when the widest value would not fit. Gives the bytes that are left before that.
static size_t make_room(pf_hasher *hasher) {
    size_t last_start = sizeof hasher->block - sizeof(uint64_t);
    if (hasher->size > last_start) {
        hasher->chained = pf_hasher_finish(hasher);
        hasher->size = 0;
    }
    return last_start - hasher->size;
}

void pf_hasher_add(pf_hasher *hasher, uint64_t value, size_t width) {
    make_room(hasher);
    uint8_t *at = hasher->block + hasher->size;
    for (size_t i = 0; i < sizeof value; i++) // compiles to one store
        at[i] = (uint8_t)(value >> 8 * i);
    hasher->size += width;
}

// Copies as many values at a time as pf_hasher_add would put in the block.
void pf_hasher_add_array(pf_hasher *hasher, const void *values, size_t size, size_t width) {
    const uint8_t *next = values;
    size_t whole = ~(width - 1); // rounds down to whole values
    for (size_t left = size & whole, part; left; left -= part, next += part) {
        part = (make_room(hasher) & whole) + width;
        part = part < left ? part : left;
        uint8_t *at = hasher->block + hasher->size;
        if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
            memcpy(at, next, part);
        else
            for (size_t i = 0; i < part; i++)
                at[i] = next[i ^ (width - 1)];
        hasher->size += part;
    }
}

void pf_hasher_add_text(pf_hasher *hasher, const char *text) {
    pf_hasher_add_array(hasher, text, strlen(text) + 1, 1);
}
