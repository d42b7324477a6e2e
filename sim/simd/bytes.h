// Operations that fill a vector with bytes: from a stream of bits, and from a table.
#pragma once

#include "sim/simd/simd.h"

// Whether pf_simd_shuffle is one instruction.
#define PF_SIMD_GROUPS_SHUFFLE (PF_SIMD_BYTES > 16)

// Where each lane finds its bit, in a stream that has the highest bit of each byte first.
typedef struct {
    pf_u8v byte, bit;
    int skip;
} pf_simd_bit_reader;

// A reader that passes over the first 0 to 7 bits.
PF_SIMD_INLINE pf_simd_bit_reader pf_simd_bits_after(int skip) {
#define PF_EIGHT(byte) byte, byte, byte, byte, byte, byte, byte, byte
#define PF_BITS 128, 64, 32, 16, 8, 4, 2, 1
    static const uint8_t byte[] = {PF_EIGHT(0), PF_EIGHT(1), PF_EIGHT(2), PF_EIGHT(3), PF_EIGHT(4),
                                   PF_EIGHT(5), PF_EIGHT(6), PF_EIGHT(7), PF_EIGHT(8)};
    static const uint8_t bit[] = {PF_BITS, PF_BITS, PF_BITS, PF_BITS, PF_BITS,
                                  PF_BITS, PF_BITS, PF_BITS, PF_BITS};
    int from = PF_SIMD_GROUPS_SHUFFLE ? skip : 0;
    return (pf_simd_bit_reader){pf_simd_load(pf_u8v, byte + from), pf_simd_load(pf_u8v, bit + from),
                                skip};
}

// Doubles each lane and adds its bit. It may read 16 bytes.
PF_SIMD_INLINE pf_i8v pf_simd_shift_in_bits(pf_i8v value, const uint8_t *at,
                                            pf_simd_bit_reader reader) {
#if PF_SIMD_GROUPS_SHUFFLE
    pf_u8v bytes = pf_simd_shuffle(pf_simd_load_repeated(at), reader.byte);
#else
    const uint64_t each_byte = 0x0101010101010101;
    unsigned bits = (unsigned)(at[0] << 16 | at[1] << 8 | at[2]) << reader.skip;
    pf_u8v bytes =
        (pf_u8v)(pf_u64v){(bits >> 16 & 0xFF) * each_byte, (bits >> 8 & 0xFF) * each_byte};
#endif
#if PF_SIMD_BYTES == 64
    __m512i twice = (__m512i)(value + value);
    return (pf_i8v)_mm512_mask_add_epi8(twice,
                                        _mm512_test_epi8_mask((__m512i)bytes, (__m512i)reader.bit),
                                        twice, _mm512_set1_epi8(1));
#else
    return value + value - ((bytes & reader.bit) == reader.bit);
#endif
}

// The entries for a vector's worth of indexes, which are below 32, or with `whole` below 64.
PF_SIMD_INLINE pf_u8v pf_simd_translate(const uint8_t table[64], bool whole,
                                        const uint8_t *indexes) {
#if PF_SIMD_BYTES == 64
    (void)whole;
    return (pf_u8v)_mm512_permutexvar_epi8(pf_simd_load(__m512i, indexes),
                                           pf_simd_load(__m512i, table));
#elif PF_SIMD_BYTES == 32
    // This level's pick looks only at the highest bit of each byte.
    pf_u8v index = pf_simd_load(pf_u8v, indexes), half[2];
    PF_SIMD_UNROLL for (int i = 0; i < 2; i++) {
        half[i] = pf_simd_pick((pf_u16v)index << 3,
                               pf_simd_shuffle(pf_simd_load_repeated(table + 32 * i + 16), index),
                               pf_simd_shuffle(pf_simd_load_repeated(table + 32 * i), index));
    }
    return whole ? pf_simd_pick((pf_u16v)index << 2, half[1], half[0]) : half[0];
#else
    (void)whole;
    uint64_t low = 0, high = 0;
    PF_SIMD_UNROLL for (int lane = 0; lane < 8; lane++) {
        int shift = 8 * (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 7 - lane : lane);
        low |= (uint64_t)table[indexes[lane]] << shift;
        high |= (uint64_t)table[indexes[8 + lane]] << shift;
    }
    return (pf_u8v)(pf_u64v){low, high};
#endif
}

// Byte `at` of 16 triples belongs to triple at / 3, and comes from one of three vectors.
#define PF_FROM(vector, at) ((at) % 3 == (vector) ? (at) / 3 : 0x80)
#define PF_FROM_4(v, at)                                                                           \
    PF_FROM(v, at), PF_FROM(v, (at) + 1), PF_FROM(v, (at) + 2), PF_FROM(v, (at) + 3)
#define PF_FROM_16(v, at)                                                                          \
    PF_FROM_4(v, at), PF_FROM_4(v, (at) + 4), PF_FROM_4(v, (at) + 8), PF_FROM_4(v, (at) + 12)
#define PF_FROM_48(v, at) PF_FROM_16(v, at), PF_FROM_16(v, (at) + 16), PF_FROM_16(v, (at) + 32)
#define PF_FROM_192(v) PF_FROM_48(v, 0), PF_FROM_48(v, 48), PF_FROM_48(v, 96), PF_FROM_48(v, 144)

// For each of a vector's worth of indexes, writes its entries in three tables.
PF_SIMD_INLINE void pf_simd_translate_3(const uint8_t tables[3][64], bool whole,
                                        const uint8_t *indexes, uint8_t *out) {
#if PF_SIMD_GROUPS_SHUFFLE
    static const uint8_t from[3][192] = {{PF_FROM_192(0)}, {PF_FROM_192(1)}, {PF_FROM_192(2)}};
    pf_u8v third[3] = {{0}};
    PF_SIMD_UNROLL for (int table = 0; table < 3; table++) {
        pf_u8v bytes = pf_simd_translate(tables[table], whole, indexes);
        PF_SIMD_UNROLL for (int i = 0; i < 3; i++) {
#if PF_SIMD_BYTES == 64
            __m512i order = pf_simd_load(__m512i, &from[table][64 * i]);
            third[i] = (pf_u8v)_mm512_mask_permutexvar_epi8(
                (__m512i)third[i], UINT64_C(0x9249249249249249) << (table + 2 * i) % 3, order,
                (__m512i)bytes);
#else
            third[i] |= pf_simd_shuffle(bytes, pf_simd_load_repeated(&from[table][16 * i]));
#endif
        }
    }
#if PF_SIMD_BYTES == 64
    PF_SIMD_UNROLL for (int i = 0; i < 3; i++) {
        pf_simd_store(out + 64 * i, third[i]);
    }
#else
    pf_simd_store(out, _mm256_permute2x128_si256((__m256i)third[0], (__m256i)third[1], 0x20));
    pf_simd_store(out + 32, _mm256_blend_epi32((__m256i)third[2], (__m256i)third[0], 0xF0));
    pf_simd_store(out + 64, _mm256_permute2x128_si256((__m256i)third[1], (__m256i)third[2], 0x31));
#endif
#else
    (void)whole;
    PF_SIMD_UNROLL for (int lane = 0; lane < PF_SIMD_BYTES; lane++) {
        uint8_t index = indexes[lane];
        for (int table = 0; table < 3; table++)
            out[3 * lane + table] = tables[table][index];
    }
#endif
}
