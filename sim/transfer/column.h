// A byte for each row of a board, the top one first, in one register of any processor.
//
// C's operators work row by row. A comparison gives a *condition*: 255 where it holds, and else 0.
#pragma once

#include <string.h>

#include "sim/views/transfer_board.h"

typedef uint8_t pf_column __attribute__((vector_size(PF_MAX_WIRES)));

#if defined(__clang__)
#define PF_COLUMN_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PF_COLUMN_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (pf_column){__VA_ARGS__})
#endif

static inline pf_column pf_column_all(int value) {
    return (uint8_t)value - (pf_column){0};
}

static inline pf_column pf_column_load(const uint8_t bytes[PF_MAX_WIRES]) {
    pf_column column;
    memcpy(&column, bytes, sizeof column);
    return column;
}

static inline void pf_column_store(uint8_t bytes[PF_MAX_WIRES], pf_column column) {
    memcpy(bytes, &column, sizeof column);
}

// The condition that a row has this value.
static inline pf_column pf_column_is(pf_column column, int value) {
    return (pf_column)(column == (uint8_t)value);
}

static inline pf_column pf_column_pick(pf_column condition, pf_column yes, pf_column no) {
    return (yes & condition) | (no & ~condition);
}

// Gives each row what the one above it has, and the top one 0.
static inline pf_column pf_column_from_above(pf_column column) {
    return PF_COLUMN_SHUFFLE((pf_column){0}, column, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
                             27, 28, 29, 30);
}

// Gives each row what the one below it has, and the last 0.
static inline pf_column pf_column_from_below(pf_column column) {
    return PF_COLUMN_SHUFFLE(column, (pf_column){0}, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14,
                             15, 16);
}

typedef uint64_t pf_column_halves __attribute__((vector_size(PF_MAX_WIRES)));
#define PF_COLUMN_BITS ((pf_column){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128})
#define PF_EACH_BYTE UINT64_C(0x0101010101010101)

// The condition that a row is in a set.
static inline pf_column pf_column_in(pf_rows rows) {
    pf_column_halves bytes = {(rows & 0xFFU) * PF_EACH_BYTE, (unsigned)(rows >> 8) * PF_EACH_BYTE};
    return (pf_column)(((pf_column)bytes & PF_COLUMN_BITS) == PF_COLUMN_BITS);
}

// The set of the rows where a condition holds.
static inline pf_rows pf_column_where(pf_column condition) {
    pf_column_halves bits = (pf_column_halves)(condition & PF_COLUMN_BITS);
    return (pf_rows)(bits[0] * PF_EACH_BYTE >> 56 | bits[1] * PF_EACH_BYTE >> 56 << 8);
}
