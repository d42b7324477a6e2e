// The operations of simd.h on 64 bytes.
#pragma once

#include <immintrin.h>

typedef __m512i pf_x86_ints;
typedef __m512 pf_x86_floats;
#define PF_X86(name) _mm512_##name
#include "sim/simd/x86.h"

// In the condition's own type, so that the compiler keeps a comparison in a mask register. Any
// other condition costs one instruction of ternary logic.
#define PF_SIMD_PICK(condition, yes, no)                                                           \
    pf_simd_blend(condition, (__typeof__(condition))(yes), (__typeof__(condition))(no))

PF_SIMD_INLINE bool pf_simd_any_u8(pf_u8v vector) {
    return _mm512_test_epi32_mask((__m512i)vector, (__m512i)vector);
}

PF_SIMD_INLINE unsigned pf_simd_where_16(pf_i16v condition) {
    return _mm512_movepi16_mask((__m512i)condition);
}

PF_SIMD_INLINE unsigned pf_simd_where_32(pf_i32v condition) {
    return _mm512_movepi32_mask((__m512i)condition);
}

PF_SIMD_INLINE pf_i32v pf_simd_count_greater(pf_i32v count, pf_i32v a, pf_i32v b) {
    __mmask16 greater = _mm512_cmpgt_epi32_mask((__m512i)a, (__m512i)b);
    return (pf_i32v)_mm512_mask_add_epi32((__m512i)count, greater, (__m512i)count,
                                          _mm512_set1_epi32(1));
}

PF_SIMD_INLINE pf_i16v pf_simd_count_bits(pf_u16v bits) {
    return (pf_i16v)_mm512_popcnt_epi16((__m512i)bits);
}

PF_SIMD_INLINE pf_u16v pf_simd_bit_at(pf_i16v place) {
    return (pf_u16v)_mm512_sllv_epi16(_mm512_set1_epi16(1), (__m512i)place);
}

PF_SIMD_INLINE pf_i32v pf_simd_load_widened(const uint16_t *at) {
    return (pf_i32v)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)at));
}

PF_SIMD_INLINE pf_u8v pf_simd_load_repeated(const void *at) {
    return (pf_u8v)_mm512_broadcast_i32x4(_mm_loadu_si128(at));
}

// Masked broadcasts, which unlike insertions need no shuffle unit.
PF_SIMD_INLINE pf_u8v pf_simd_load_groups(const void *first, ptrdiff_t stride) {
    __m512i groups = _mm512_broadcast_i32x4(_mm_loadu_si128(first));
    PF_SIMD_UNROLL for (int group = 1; group < PF_SIMD_GROUPS; group++) {
        const void *at = (const char *)first + group * stride;
        groups = _mm512_mask_broadcast_i32x4(groups, 0xF << 4 * group, _mm_loadu_si128(at));
    }
    return (pf_u8v)groups;
}

PF_SIMD_INLINE void pf_simd_store_groups(void *first, ptrdiff_t stride, pf_u8v groups,
                                         unsigned set) {
    const __m128i parts[] = {_mm512_castsi512_si128((__m512i)groups),
                             _mm512_extracti32x4_epi32((__m512i)groups, 1),
                             _mm512_extracti32x4_epi32((__m512i)groups, 2),
                             _mm512_extracti32x4_epi32((__m512i)groups, 3)};
    PF_SIMD_UNROLL for (int group = 0; group < PF_SIMD_GROUPS; group++) {
        if (set >> 4 * group & 1)
            _mm_storeu_si128((void *)((char *)first + group * stride), parts[group]);
    }
}

PF_SIMD_INLINE pf_i32v pf_simd_look_up_8(const uint32_t table[8], pf_i32v index) {
    __m512i twice = _mm512_broadcast_i32x8(_mm256_loadu_si256((const void *)table));
    return (pf_i32v)_mm512_permutexvar_epi32((__m512i)index, twice);
}

PF_SIMD_INLINE pf_i32v pf_simd_look_up_bytes(const uint8_t *table, int count, pf_i32v index) {
    __m512i entries = _mm512_maskz_loadu_epi8((UINT64_C(1) << count) - 1, table);
    return (pf_i32v)_mm512_maskz_permutexvar_epi8(0x1111111111111111, (__m512i)index, entries);
}
