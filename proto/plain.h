// The inner loop of reading JSON.
#pragma once

#include <endian.h>
#include <stdint.h>
#include <string.h>

// Passes over the bytes of a string that need no thought, eight at a time while it can.
static inline const char *pf_skip_plain(const char *at, const char *end) {
    const uint64_t ones = 0x0101010101010101U;
    for (; end - at >= 8; at += 8) {
        uint64_t word;
        memcpy(&word, at, sizeof word);
        word = le64toh(word);
        uint64_t special = word | (word - ones * ' ') | ((word ^ ones * '"') - ones) |
                           ((word ^ ones * '\\') - ones);
        if (special & ones * 0x80) // a borrow may mark later bytes falsely, but never the first
            return at + __builtin_ctzll(special & ones * 0x80) / 8;
    }
    while (at < end && (signed char)*at >= ' ' && *at != '"' && *at != '\\')
        at++;
    return at;
}
