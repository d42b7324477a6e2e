// The operations of simd.h on one group, in plain C. A compiler turns most of these loops into
// single instructions of SSE2 or NEON.
#pragma once

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#define PF_SIMD_PICK(condition, yes, no)                                                           \
    pf_simd_pick_u8((pf_u8v)(condition), (pf_u8v)(yes), (pf_u8v)(no))

// Returns `result` with an expression of `lane` in each lane.
#define PF_SIMD_BY_LANE(type, expression)                                                          \
    type result;                                                                                   \
    PF_SIMD_UNROLL for (size_t lane = 0; lane < sizeof result / sizeof result[0]; lane++)          \
        result[lane] = (expression);                                                               \
    return result

PF_SIMD_INLINE pf_u8v pf_simd_pick_u8(pf_u8v condition, pf_u8v yes, pf_u8v no) {
    return pf_simd_blend(condition, yes, no);
}

PF_SIMD_INLINE bool pf_simd_any_u8(pf_u8v vector) {
    return ((pf_u64v)vector)[0] | ((pf_u64v)vector)[1];
}

// Every x86-64 processor has these instructions, but compilers do not find them.
#if defined(__SSE2__)
PF_SIMD_INLINE unsigned pf_simd_where_16(pf_i16v condition) {
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16((__m128i)condition, (__m128i){0}));
}

PF_SIMD_INLINE unsigned pf_simd_where_32(pf_i32v condition) {
    return (unsigned)_mm_movemask_ps((__m128)condition);
}

PF_SIMD_INLINE pf_u16v pf_simd_multiply_high(pf_u16v a, pf_u16v b) {
    return (pf_u16v)_mm_mulhi_epu16((__m128i)a, (__m128i)b);
}
#else
PF_SIMD_INLINE unsigned pf_simd_where_16(pf_i16v condition) {
    pf_u64v halves = (pf_u64v)(condition & (pf_i16v){1, 2, 4, 8, 16, 32, 64, 128});
    return (unsigned)((halves[0] | halves[1]) * 0x0001000100010001U >> 48);
}

PF_SIMD_INLINE unsigned pf_simd_where_32(pf_i32v condition) {
    pf_u64v halves = (pf_u64v)(condition & (pf_i32v){1, 2, 4, 8});
    return (unsigned)((halves[0] | halves[1]) * 0x0000000100000001U >> 32);
}

PF_SIMD_INLINE pf_u16v pf_simd_multiply_high(pf_u16v a, pf_u16v b) {
    PF_SIMD_BY_LANE(pf_u16v, (uint32_t)a[lane] * b[lane] >> 16);
}
#endif

PF_SIMD_INLINE pf_i32v pf_simd_min_i32(pf_i32v a, pf_i32v b) {
    return pf_simd_pick(a < b, a, b);
}

PF_SIMD_INLINE pf_i32v pf_simd_max_i32(pf_i32v a, pf_i32v b) {
    return pf_simd_pick(a > b, a, b);
}

PF_SIMD_INLINE pf_u8v pf_simd_min_u8(pf_u8v a, pf_u8v b) {
    return pf_simd_pick(a < b, a, b);
}

PF_SIMD_INLINE pf_u8v pf_simd_max_u8(pf_u8v a, pf_u8v b) {
    return pf_simd_pick(a > b, a, b);
}

PF_SIMD_INLINE pf_u8v pf_simd_average(pf_u8v a, pf_u8v b) {
    return (a | b) - ((a ^ b) >> 1);
}

PF_SIMD_INLINE pf_i32v pf_simd_count_greater(pf_i32v count, pf_i32v a, pf_i32v b) {
    return count - (a > b);
}

PF_SIMD_INLINE pf_i16v pf_simd_count_bits(pf_u16v bits) {
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    bits = (bits + (bits >> 4)) & 0x0F0F;
    return (pf_i16v)((bits + (bits >> 8)) & 0x1F);
}

PF_SIMD_INLINE pf_u16v pf_simd_bit_at(pf_i16v place) {
    pf_u16v bit = (pf_u16v)(place & 1) + 1;
    bit = pf_simd_pick((place & 2) == 0, bit, bit << 2);
    bit = pf_simd_pick((place & 4) == 0, bit, bit << 4);
    return pf_simd_pick((place & 8) == 0, bit, bit << 8) & (pf_u16v)(place >= 0);
}

PF_SIMD_INLINE pf_i32v pf_simd_load_widened(const uint16_t *at) {
    return (pf_i32v){at[0], at[1], at[2], at[3]};
}

PF_SIMD_INLINE pf_u8v pf_simd_load_repeated(const void *at) {
    return pf_simd_load(pf_u8v, at);
}

PF_SIMD_INLINE pf_u8v pf_simd_load_groups(const void *first, ptrdiff_t stride) {
    (void)stride;
    return pf_simd_load(pf_u8v, first);
}

PF_SIMD_INLINE void pf_simd_store_groups(void *first, ptrdiff_t stride, pf_u8v groups,
                                         unsigned set) {
    (void)stride;
    if (set & 1)
        pf_simd_store(first, groups);
}

PF_SIMD_INLINE pf_i32v pf_simd_zip_32(pf_i32v a, pf_i32v b, bool high) {
    return high ? (pf_i32v){a[2], b[2], a[3], b[3]} : (pf_i32v){a[0], b[0], a[1], b[1]};
}

PF_SIMD_INLINE pf_i32v pf_simd_zip_64(pf_i32v a, pf_i32v b, bool high) {
    return (pf_i32v)(pf_i64v){((pf_i64v)a)[high], ((pf_i64v)b)[high]};
}

PF_SIMD_INLINE pf_u8v pf_simd_shuffle(pf_u8v table, pf_u8v index) {
    PF_SIMD_BY_LANE(pf_u8v, table[index[lane] & 15]);
}

PF_SIMD_INLINE pf_i32v pf_simd_look_up_4(pf_i32v table, pf_i32v index) {
    pf_i32v odd = (index & 1) == 1, high = (index & 2) == 2;
    pf_i32v first = pf_simd_all(pf_i32v, table[0]), third = pf_simd_all(pf_i32v, table[2]);
    first ^= odd & (first ^ table[1]);
    third ^= odd & (third ^ table[3]);
    return first ^ (high & (first ^ third));
}

PF_SIMD_INLINE pf_i32v pf_simd_look_up_8(const uint32_t table[8], pf_i32v index) {
    index &= 7;
    return (pf_i32v)(pf_u32v){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

PF_SIMD_INLINE pf_i32v pf_simd_look_up_bytes(const uint8_t *table, int count, pf_i32v index) {
    index &= (index >= 0) & (index < count);
    return (pf_i32v){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}
