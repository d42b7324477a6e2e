// Sixteen bytes of each of PF_SIMD_LANES_32 records, such as episodes, with a record to a lane.
#pragma once

#include "sim/simd/simd.h"

typedef struct {
    pf_i32v word[4];
} pf_simd_quad;

// Turns lanes into words, or back, within each group.
PF_SIMD_INLINE pf_simd_quad pf_simd_transpose(pf_simd_quad in) {
    pf_i32v low01 = pf_simd_zip_32(in.word[0], in.word[1], false);
    pf_i32v high01 = pf_simd_zip_32(in.word[0], in.word[1], true);
    pf_i32v low23 = pf_simd_zip_32(in.word[2], in.word[3], false);
    pf_i32v high23 = pf_simd_zip_32(in.word[2], in.word[3], true);
    return (pf_simd_quad){{pf_simd_zip_64(low01, low23, false), pf_simd_zip_64(low01, low23, true),
                           pf_simd_zip_64(high01, high23, false),
                           pf_simd_zip_64(high01, high23, true)}};
}

// Reads from records that lie `stride` bytes apart.
PF_SIMD_INLINE pf_simd_quad pf_simd_load_quad(const void *first, size_t stride) {
    pf_simd_quad rows;
    PF_SIMD_UNROLL for (size_t i = 0; i < 4; i++) {
        rows.word[i] =
            (pf_i32v)pf_simd_load_groups((const char *)first + i * stride, (ptrdiff_t)(4 * stride));
    }
    return pf_simd_transpose(rows);
}

// Writes to the records of a set of lanes.
PF_SIMD_INLINE void pf_simd_store_quad(void *first, size_t stride, pf_simd_quad quad,
                                       unsigned set) {
    pf_simd_quad rows = pf_simd_transpose(quad);
    PF_SIMD_UNROLL for (size_t i = 0; i < 4; i++) {
        pf_simd_store_groups((char *)first + i * stride, (ptrdiff_t)(4 * stride),
                             (pf_u8v)rows.word[i], set >> i);
    }
}

// How far up its word the byte at an offset lies.
static inline int pf_simd_byte_shift(size_t at) {
    return 8 * (int)(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 3 - at % 4 : at % 4);
}

// Each record's byte at an offset, as an int8_t.
PF_SIMD_INLINE pf_i32v pf_simd_get_byte(const pf_simd_quad *quad, size_t at) {
    return (pf_i32v)((pf_u32v)quad->word[at / 4] << (24 - pf_simd_byte_shift(at))) >> 24;
}

// The same as a uint8_t.
PF_SIMD_INLINE pf_i32v pf_simd_get_unsigned(const pf_simd_quad *quad, size_t at) {
    return (pf_i32v)((pf_u32v)quad->word[at / 4] >> pf_simd_byte_shift(at) & 0xFF);
}

// Sets that byte to the lowest of `value`.
PF_SIMD_INLINE void pf_simd_set_byte(pf_simd_quad *quad, size_t at, pf_i32v value) {
    int shift = pf_simd_byte_shift(at);
    quad->word[at / 4] = (pf_i32v)pf_simd_blend(0xFFU << shift, (pf_u32v)value << shift,
                                                (pf_u32v)quad->word[at / 4]);
}
