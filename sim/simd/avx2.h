// The operations of simd.h on 32 bytes.
#pragma once

#include <immintrin.h>

typedef __m256i pf_x86_ints;
typedef __m256 pf_x86_floats;
#define PF_X86(name) _mm256_##name
#include "sim/simd/x86.h"

#define PF_SIMD_PICK(condition, yes, no)                                                           \
    _mm256_blendv_epi8((__m256i)(no), (__m256i)(yes), (__m256i)(condition))

PF_SIMD_INLINE bool pf_simd_any_u8(pf_u8v vector) {
    return !_mm256_testz_si256((__m256i)vector, (__m256i)vector);
}

PF_SIMD_INLINE unsigned pf_simd_where_16(pf_i16v condition) {
    return (unsigned)_mm_movemask_epi8(
        _mm_packs_epi16(_mm256_castsi256_si128((__m256i)condition),
                        _mm256_extracti128_si256((__m256i)condition, 1)));
}

PF_SIMD_INLINE unsigned pf_simd_where_32(pf_i32v condition) {
    return (unsigned)_mm256_movemask_ps((__m256)condition);
}

PF_SIMD_INLINE pf_i32v pf_simd_count_greater(pf_i32v count, pf_i32v a, pf_i32v b) {
    return count - (a > b);
}

PF_SIMD_INLINE pf_i16v pf_simd_count_bits(pf_u16v bits) {
    static const uint8_t in_nibble[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    pf_u8v table = pf_simd_load_repeated(in_nibble);
    pf_u8v in_byte = pf_simd_shuffle(table, (pf_u8v)(bits & 0x0F0F)) +
                     pf_simd_shuffle(table, (pf_u8v)(bits >> 4 & 0x0F0F));
    return (pf_i16v)_mm256_maddubs_epi16((__m256i)in_byte, _mm256_set1_epi8(1));
}

// The high byte looks 8 places further on, modulo 16. An index with its top bit set gives 0.
PF_SIMD_INLINE pf_u16v pf_simd_bit_at(pf_i16v place) {
    static const uint8_t low_byte[PF_SIMD_GROUP_BYTES] = {1, 2, 4, 8, 16, 32, 64, 128};
    pf_u16v index = ((pf_u16v)place | (pf_u16v)place << 8) ^ 0x0800;
    return (pf_u16v)pf_simd_shuffle(pf_simd_load_repeated(low_byte), (pf_u8v)index);
}

PF_SIMD_INLINE pf_i32v pf_simd_load_widened(const uint16_t *at) {
    return (pf_i32v)_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)at));
}

PF_SIMD_INLINE pf_u8v pf_simd_load_repeated(const void *at) {
    return (pf_u8v)_mm256_broadcastsi128_si256(_mm_loadu_si128(at));
}

PF_SIMD_INLINE pf_u8v pf_simd_load_groups(const void *first, ptrdiff_t stride) {
    return (pf_u8v)_mm256_loadu2_m128i((const void *)((const char *)first + stride), first);
}

PF_SIMD_INLINE void pf_simd_store_groups(void *first, ptrdiff_t stride, pf_u8v groups,
                                         unsigned set) {
    if (set & 1)
        _mm_storeu_si128(first, _mm256_castsi256_si128((__m256i)groups));
    if (set & 1 << 4)
        _mm_storeu_si128((void *)((char *)first + stride),
                         _mm256_extracti128_si256((__m256i)groups, 1));
}

PF_SIMD_INLINE pf_i32v pf_simd_look_up_8(const uint32_t table[8], pf_i32v index) {
    return (pf_i32v)_mm256_permutevar8x32_epi32(pf_simd_load(__m256i, table), (__m256i)index);
}

// In two overlapping halves.
PF_SIMD_INLINE pf_i32v pf_simd_look_up_bytes(const uint8_t *table, int count, pf_i32v index) {
    int second = count - PF_SIMD_GROUP_BYTES;
    pf_u8v low = pf_simd_shuffle(pf_simd_load_repeated(table), (pf_u8v)index);
    pf_u8v high = pf_simd_shuffle(pf_simd_load_repeated(table + second), (pf_u8v)(index - second));
    return 0xFF & pf_simd_pick(index < PF_SIMD_GROUP_BYTES, (pf_i32v)low, (pf_i32v)high);
}
