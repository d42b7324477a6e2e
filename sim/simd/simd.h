// SIMD vectors as wide as the level's registers, for the sources that are compiled at every level.
//
// C's operators work lane by lane, and `vector[lane]` is one lane. A comparison gives a
// *condition*: -1 in the lanes where it holds, and 0 elsewhere. A cast between vectors keeps the
// bits. A *group* is 16 bytes of a vector, and a *set* has a bit for each lane.
//
// A source whose work has a fixed size defines PF_SIMD_MAX_BYTES, as 32, before any #include. It
// gets vectors no wider than that, and still the level's instructions.
#pragma once

#include <string.h>

#include "sim/simd/level.h"

#if defined(PF_SIMD_MAX_BYTES) && PF_SIMD_MAX_BYTES < PF_SIMD_LEVEL_BYTES
#define PF_SIMD_BYTES PF_SIMD_MAX_BYTES
#else
#define PF_SIMD_BYTES PF_SIMD_LEVEL_BYTES
#endif

// This level's build of a name.
#define PF_SIMD_NAME(name) PF_SIMD_JOIN(name, PF_SIMD_SUFFIX)
#define PF_SIMD_JOIN(name, suffix) PF_SIMD_PASTE(name, suffix)
#define PF_SIMD_PASTE(name, suffix) name##suffix

// Opens a function whose vectors are to stay in registers.
#define PF_SIMD_INLINE static inline __attribute__((always_inline))

// Precedes a short loop whose counter is to be a constant in each round.
#define PF_SIMD_UNROLL _Pragma("GCC unroll 16")

// The lanes in a vector, by their size in bits.
enum {
    PF_SIMD_LANES_16 = PF_SIMD_BYTES / 2,
    PF_SIMD_LANES_32 = PF_SIMD_BYTES / 4,
    PF_SIMD_LANES_64 = PF_SIMD_BYTES / 8,
    PF_SIMD_GROUP_BYTES = 16,
    PF_SIMD_GROUPS = PF_SIMD_BYTES / PF_SIMD_GROUP_BYTES,
};

typedef int8_t pf_i8v __attribute__((vector_size(PF_SIMD_BYTES)));
typedef uint8_t pf_u8v __attribute__((vector_size(PF_SIMD_BYTES)));
typedef int16_t pf_i16v __attribute__((vector_size(PF_SIMD_BYTES)));
typedef uint16_t pf_u16v __attribute__((vector_size(PF_SIMD_BYTES)));
typedef int32_t pf_i32v __attribute__((vector_size(PF_SIMD_BYTES)));
typedef uint32_t pf_u32v __attribute__((vector_size(PF_SIMD_BYTES)));
typedef int64_t pf_i64v __attribute__((vector_size(PF_SIMD_BYTES)));
typedef uint64_t pf_u64v __attribute__((vector_size(PF_SIMD_BYTES)));
typedef float pf_f32v __attribute__((vector_size(PF_SIMD_BYTES)));
typedef double pf_f64v __attribute__((vector_size(PF_SIMD_BYTES)));

typedef uint8_t pf_simd_unaligned
    __attribute__((vector_size(PF_SIMD_BYTES), aligned(1), may_alias));

// A vector of a type, with one value in every lane.
#define pf_simd_all(type, value) ((__typeof__(((type){0})[0]))(value) - (type){0})

// Reads a vector of a type from any address, and writes one.
#define pf_simd_load(type, at) ((type) * (const pf_simd_unaligned *)(at))
#define pf_simd_store(at, vector) ((void)(*(pf_simd_unaligned *)(at) = (pf_u8v)(vector)))

// `yes` in the lanes where a condition holds, and `no` in the others. All have lanes of one size.
// It may evaluate `condition` twice.
#define pf_simd_pick(condition, yes, no) ((__typeof__(yes))PF_SIMD_PICK((condition), (yes), (no)))

// The same bit by bit, for any mask.
#define pf_simd_blend(mask, yes, no) (((yes) & (mask)) | ((no) & ~(mask)))

// Whether any bit of a vector is set.
#define pf_simd_any(vector) pf_simd_any_u8((pf_u8v)(vector))

// The set of the 32-bit or 16-bit lanes in which a condition holds.
#define pf_simd_where(condition)                                                                   \
    (sizeof((condition)[0]) == 4 ? pf_simd_where_32((pf_i32v)(condition))                          \
                                 : pf_simd_where_16((pf_i16v)(condition)))

// The smaller and the larger, lane by lane.
#define pf_simd_min(a, b) _Generic((a), pf_i32v : pf_simd_min_i32, pf_u8v : pf_simd_min_u8)(a, b)
#define pf_simd_max(a, b) _Generic((a), pf_i32v : pf_simd_max_i32, pf_u8v : pf_simd_max_u8)(a, b)

// What a level's header defines, with PF_SIMD_PICK.
PF_SIMD_INLINE bool pf_simd_any_u8(pf_u8v vector);
PF_SIMD_INLINE unsigned pf_simd_where_16(pf_i16v condition);
PF_SIMD_INLINE unsigned pf_simd_where_32(pf_i32v condition);
PF_SIMD_INLINE pf_i32v pf_simd_min_i32(pf_i32v a, pf_i32v b);
PF_SIMD_INLINE pf_i32v pf_simd_max_i32(pf_i32v a, pf_i32v b);
PF_SIMD_INLINE pf_u8v pf_simd_min_u8(pf_u8v a, pf_u8v b);
PF_SIMD_INLINE pf_u8v pf_simd_max_u8(pf_u8v a, pf_u8v b);

// The means of bytes, rounded up.
PF_SIMD_INLINE pf_u8v pf_simd_average(pf_u8v a, pf_u8v b);

// Adds 1 to `count` where `a` is greater than `b`.
PF_SIMD_INLINE pf_i32v pf_simd_count_greater(pf_i32v count, pf_i32v a, pf_i32v b);

// The number of bits that are set in each lane.
PF_SIMD_INLINE pf_i16v pf_simd_count_bits(pf_u16v bits);

// 1 << place for the places 0 to 15, and 0 for -1.
PF_SIMD_INLINE pf_u16v pf_simd_bit_at(pf_i16v place);

// The high halves of the products.
PF_SIMD_INLINE pf_u16v pf_simd_multiply_high(pf_u16v a, pf_u16v b);

// Reads PF_SIMD_LANES_32 numbers into 32-bit lanes.
PF_SIMD_INLINE pf_i32v pf_simd_load_widened(const uint16_t *at);

// Reads one group into all, reads groups that lie `stride` bytes apart, and writes such groups.
// Group n is written if bit 4 * n of `set` is.
PF_SIMD_INLINE pf_u8v pf_simd_load_repeated(const void *at);
PF_SIMD_INLINE pf_u8v pf_simd_load_groups(const void *first, ptrdiff_t stride);
PF_SIMD_INLINE void pf_simd_store_groups(void *first, ptrdiff_t stride, pf_u8v groups,
                                         unsigned set);

// In each group, lanes of `a` and `b` in turn: those of its low half, or of its high half.
PF_SIMD_INLINE pf_i32v pf_simd_zip_32(pf_i32v a, pf_i32v b, bool high);
PF_SIMD_INLINE pf_i32v pf_simd_zip_64(pf_i32v a, pf_i32v b, bool high);

// In each group, the bytes of `table` that `index` names, each below 16.
PF_SIMD_INLINE pf_u8v pf_simd_shuffle(pf_u8v table, pf_u8v index);

// Each lane's entry in a pf_simd_table_4, by its index modulo 4.
PF_SIMD_INLINE pf_i32v pf_simd_look_up_4(pf_i32v table, pf_i32v index);

// Each lane's entry among eight, by its index modulo 8.
PF_SIMD_INLINE pf_i32v pf_simd_look_up_8(const uint32_t table[8], pf_i32v index);

// Each lane's entry among 16 to 32 bytes. An index outside them gives any number.
PF_SIMD_INLINE pf_i32v pf_simd_look_up_bytes(const uint8_t *table, int count, pf_i32v index);

#if PF_SIMD_BYTES == 64
#include "sim/simd/avx512.h"
#elif PF_SIMD_BYTES == 32
#include "sim/simd/avx2.h"
#else
#include "sim/simd/portable.h"
#endif

// A table for pf_simd_look_up_4.
PF_SIMD_INLINE pf_i32v pf_simd_table_4(int32_t a, int32_t b, int32_t c, int32_t d) {
    return (pf_i32v)pf_simd_load_repeated((const int32_t[]){a, b, c, d});
}

// The nearest numbers in low..high.
PF_SIMD_INLINE pf_i32v pf_simd_clamp(pf_i32v value, int32_t low, int32_t high) {
    return pf_simd_min(pf_simd_max(value, pf_simd_all(pf_i32v, low)), pf_simd_all(pf_i32v, high));
}

// The set of the first `count` lanes, which are 1 to 32.
static inline unsigned pf_simd_first_lanes(int count) {
    return ~0U >> (32 - count);
}

// Removes the lowest lane from a set that is not empty, and returns it.
static inline int pf_simd_take_lane(unsigned *set) {
    int lane = __builtin_ctz(*set);
    *set &= *set - 1;
    return lane;
}
