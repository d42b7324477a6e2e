// The kernels in AVX2, a block to a register.
#include "sim/amiga/tuned/kernels.h"

#if PF_HAVE_AVX2
#include <immintrin.h>
#include <string.h>

#define INLINE PF_AVX2 static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 12")

// Calls a function with the number of planes as a constant, so that its loops unroll.
#define WITH_PLANES(planes, function, ...)                                                         \
    ((planes) == 1   ? function(1, __VA_ARGS__)                                                    \
     : (planes) == 2 ? function(2, __VA_ARGS__)                                                    \
     : (planes) == 3 ? function(3, __VA_ARGS__)                                                    \
     : (planes) == 4 ? function(4, __VA_ARGS__)                                                    \
     : (planes) == 5 ? function(5, __VA_ARGS__)                                                    \
                     : function(6, __VA_ARGS__))

INLINE __m256i load(const void *at) {
    return _mm256_loadu_si256(at);
}

INLINE __m256i load_twice(const void *at) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(at));
}

INLINE void store(void *at, __m256i bytes) {
    _mm256_storeu_si256(at, bytes);
}

INLINE void compare_planes(int planes, const pf_planar *planar, int rows, uint16_t *changed) {
    __m256i head[PF_MAX_PLANES];
    __m128i tail[PF_MAX_PLANES];
    int straddles = (planar->skip[0] | planar->skip[1]) != 0;
    UNROLLED for (int plane = 0; plane < planes; plane++) {
        head[plane] = load(planar->plane[plane]);
        tail[plane] = _mm_loadu_si128((const void *)(planar->plane[plane] + sizeof(__m256i)));
    }
    for (int row = 1; row < rows; row++) {
        __m256i heads = _mm256_setzero_si256();
        __m128i tails = _mm_setzero_si128();
        UNROLLED for (int plane = 0; plane < planes; plane++) {
            const uint8_t *at = planar->plane[plane] + row * planar->stride[plane & 1];
            __m256i new_head = load(at);
            __m128i new_tail = _mm_loadu_si128((const void *)(at + sizeof(__m256i)));
            heads |= head[plane] ^ new_head;
            tails |= tail[plane] ^ new_tail;
            head[plane] = new_head;
            tail[plane] = new_tail;
        }
        unsigned words =
            ~(_mm256_movemask_ps((__m256)_mm256_cmpeq_epi32(heads, _mm256_setzero_si256())) |
              _mm_movemask_ps((__m128)_mm_cmpeq_epi32(tails, _mm_setzero_si128())) << 8);
        changed[row] = (words | words >> straddles) & PF_ALL_BLOCKS;
    }
}

PF_AVX2 static void compare(const pf_planar *planar, int rows, uint16_t *changed) {
    WITH_PLANES(planar->planes, compare_planes, planar, rows, changed);
}

// For each pixel from the left, its byte and its bit. Reading these from further on is all that
// fine scrolling costs.
#define EIGHT(byte) byte, byte, byte, byte, byte, byte, byte, byte
#define BITS 128, 64, 32, 16, 8, 4, 2, 1
static const uint8_t byte_of_pixel[] = {EIGHT(0), EIGHT(1), EIGHT(2), EIGHT(3), EIGHT(4)};
static const uint8_t bit_of_pixel[] = {BITS, BITS, BITS, BITS, BITS};

INLINE void decode_planes(int planes, bool dual, const pf_planar *planar, int row, unsigned blocks,
                          pf_chunky *line) {
    const __m256i zero = _mm256_setzero_si256();
    const __m256i first_hides = planar->second_in_front ? zero : ~zero;
    const uint8_t *from[PF_MAX_PLANES];
    __m256i byte[2], bit[2];
    for (int parity = 0; parity < 2; parity++) {
        byte[parity] = load(byte_of_pixel + planar->skip[parity]);
        bit[parity] = load(bit_of_pixel + planar->skip[parity]);
    }
    UNROLLED for (int plane = 0; plane < planes; plane++) {
        from[plane] = planar->plane[plane] + row * planar->stride[plane & 1];
    }
    for (; blocks; blocks &= blocks - 1) {
        size_t x = (size_t)pf_first_block_x(blocks);
        __m256i value[2] = {zero, zero};
        UNROLLED for (int plane = planes - 1; plane >= 0; plane--) {
            long long eight_bytes;
            memcpy(&eight_bytes, from[plane] + x / 8, sizeof eight_bytes);
            __m256i bytes = _mm256_shuffle_epi8(_mm256_set1_epi64x(eight_bytes), byte[plane & 1]);
            __m256i set = _mm256_cmpeq_epi8(bytes & bit[plane & 1], bit[plane & 1]);
            __m256i *sum = &value[dual & plane];
            *sum = _mm256_sub_epi8(_mm256_add_epi8(*sum, *sum), set);
        }
        __m256i index = value[0];
        if (dual) {
            __m256i shows =
                _mm256_cmpgt_epi8(value[1], zero) & _mm256_cmpeq_epi8(value[0] & first_hides, zero);
            index = _mm256_blendv_epi8(index, value[1] | _mm256_set1_epi8(8), shows);
            value[0] |= _mm256_slli_epi16(value[1], PF_SECOND_PLAYFIELD_SHIFT);
        }
        store(line->cover + PF_LINE_MARGIN + x, value[0]);
        store(line->index + PF_LINE_MARGIN + x, index);
    }
}

PF_AVX2 static void decode(const pf_planar *planar, int row, unsigned blocks, pf_chunky *line) {
    if (planar->dual)
        WITH_PLANES(planar->planes, decode_planes, true, planar, row, blocks, line);
    else
        WITH_PLANES(planar->planes, decode_planes, false, planar, row, blocks, line);
}

PF_AVX2 static void overlay(const pf_sprite_row *sprite, pf_chunky *line) {
    const __m128i zero = _mm_setzero_si128(), bit = _mm_loadu_si128((const void *)bit_of_pixel);
    const __m128i byte = _mm_setr_epi8(EIGHT(1), EIGHT(0));
    __m128i value = zero;
    UNROLLED for (int plane = 3; plane >= 0; plane--) {
        __m128i bytes = _mm_shuffle_epi8(_mm_set1_epi16((short)sprite->plane[plane]), byte);
        value = _mm_sub_epi8(_mm_add_epi8(value, value), _mm_cmpeq_epi8(bytes & bit, bit));
    }
    void *index = line->index + PF_LINE_MARGIN + sprite->x;
    __m128i cover = _mm_loadu_si128((const void *)(line->cover + PF_LINE_MARGIN + sprite->x));
    __m128i shows = _mm_cmpgt_epi8(value, zero) &
                    _mm_cmpeq_epi8(cover & _mm_set1_epi8((char)sprite->hidden_by), zero);
    value = _mm_add_epi8(value, _mm_set1_epi8((char)sprite->first_index));
    _mm_storeu_si128(index, _mm_blendv_epi8(_mm_loadu_si128(index), value, shows));
}

typedef struct {
    __m256i low, high;
} wide_table;

INLINE wide_table load_table(const pf_table *table) {
    return (wide_table){load_twice(table->entry), load_twice(table->entry + 16)};
}

INLINE __m256i look_up(wide_table table, __m256i index) {
    return _mm256_blendv_epi8(_mm256_shuffle_epi8(table.low, index),
                              _mm256_shuffle_epi8(table.high, index), _mm256_slli_epi16(index, 3));
}

// Byte `at` of 16 pixels' RGB comes from pixel at / 3 of one component, and from no other.
#define FROM(component, at) ((at) % 3 == (component) ? (at) / 3 : 0x80)
#define FROM_4(c, at) FROM(c, at), FROM(c, (at) + 1), FROM(c, (at) + 2), FROM(c, (at) + 3)
#define FROM_16(c, at) FROM_4(c, at), FROM_4(c, (at) + 4), FROM_4(c, (at) + 8), FROM_4(c, (at) + 12)
#define FROM_48(c) FROM_16(c, 0), FROM_16(c, 16), FROM_16(c, 32)
static const uint8_t interleave[3][48] = {{FROM_48(0)}, {FROM_48(1)}, {FROM_48(2)}};

PF_AVX2 static void to_rgb(const pf_chunky *line, unsigned blocks, const pf_table tables[3],
                           uint8_t *rgb) {
    const wide_table wide[3] = {load_table(&tables[0]), load_table(&tables[1]),
                                load_table(&tables[2])};
    for (; blocks; blocks &= blocks - 1) {
        int x = pf_first_block_x(blocks);
        __m256i index = load(line->index + PF_LINE_MARGIN + x), third[3] = {0};
        UNROLLED for (int component = 0; component < 3; component++) {
            __m256i bytes = look_up(wide[component], index);
            UNROLLED for (int i = 0; i < 3; i++) {
                third[i] |= _mm256_shuffle_epi8(bytes, load_twice(&interleave[component][16 * i]));
            }
        }
        store(rgb + 3 * x, _mm256_permute2x128_si256(third[0], third[1], 0x20));
        store(rgb + 3 * x + 32, _mm256_blend_epi32(third[2], third[0], 0xF0));
        store(rgb + 3 * x + 64, _mm256_permute2x128_si256(third[1], third[2], 0x31));
    }
}

INLINE void widen(bool start, const pf_chunky *line, unsigned blocks, wide_table table,
                  pf_ranges *ranges) {
    for (; blocks; blocks &= blocks - 1) {
        int x = pf_first_block_x(blocks);
        __m256i luma = look_up(table, load(line->index + PF_LINE_MARGIN + x));
        store(ranges->darkest + x, start ? luma : _mm256_min_epu8(luma, load(ranges->darkest + x)));
        store(ranges->brightest + x,
              start ? luma : _mm256_max_epu8(luma, load(ranges->brightest + x)));
    }
}

PF_AVX2 static void to_ranges(const pf_chunky *line, unsigned blocks, const pf_table *table,
                              bool start, pf_ranges *ranges) {
    if (start)
        widen(true, line, blocks, load_table(table), ranges);
    else
        widen(false, line, blocks, load_table(table), ranges);
}

// Four patches span at most 16 columns. This sorts those into the patches' first columns, their
// second, their third and their last, which in a patch of three is the third again.
#define AT(p, column) (PF_PATCH_COLUMN(p) + (column)-PF_PATCH_COLUMN((p) / 4 * 4))
#define NTH(p, n) AT(p, n), AT((p) + 1, n), AT((p) + 2, n), AT((p) + 3, n)
#define LAST(p) AT(p, PF_PATCH_COLUMN((p) + 1) - PF_PATCH_COLUMN(p) - 1)
#define GROUP(p)                                                                                   \
    NTH(p, 0), NTH(p, 1), NTH(p, 2), LAST(p), LAST((p) + 1), LAST((p) + 2), LAST((p) + 3)
#define HALVES(p)                                                                                  \
    { GROUP(p), GROUP((p) + UPPER_PATCH) }
#define SIXTEEN(p) HALVES(p), HALVES((p) + 4), HALVES((p) + 8), HALVES((p) + 12)

// A register's lower half does patches 0 to 47, and its upper half the last 48.
enum { HALF_PATCHES = 48, UPPER_PATCH = PF_GRAY_SIDE - HALF_PATCHES };
static const uint8_t sorted_columns[][32] = {SIXTEEN(0), SIXTEEN(16), SIXTEEN(32)};

INLINE __m256i load_group(const uint8_t *columns, int first) {
    return _mm256_shuffle_epi8(
        _mm256_loadu2_m128i((const void *)(columns + PF_PATCH_COLUMN(first + UPPER_PATCH)),
                            (const void *)(columns + PF_PATCH_COLUMN(first))),
        load(sorted_columns[first / 4]));
}

INLINE __m256i extreme(bool brightest, __m256i a, __m256i b) {
    return brightest ? _mm256_max_epu8(a, b) : _mm256_min_epu8(a, b);
}

// The extremes of 16 patches in each half. Each step halves the columns and merges two registers.
INLINE __m256i extremes(bool brightest, const uint8_t *columns, int first) {
    __m256i pairs[2];
    UNROLLED for (int i = 0; i < 2; i++) {
        __m256i a = load_group(columns, first + 8 * i), b = load_group(columns, first + 8 * i + 4);
        pairs[i] = extreme(brightest, _mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
    }
    return extreme(brightest, _mm256_unpacklo_epi64(pairs[0], pairs[1]),
                   _mm256_unpackhi_epi64(pairs[0], pairs[1]));
}

PF_AVX2 static void shrink(const pf_ranges *ranges, uint8_t *gray) {
    UNROLLED for (int at = 0; at < HALF_PATCHES; at += 16) {
        _mm256_storeu2_m128i((void *)(gray + UPPER_PATCH + at), (void *)(gray + at),
                             _mm256_avg_epu8(extremes(false, ranges->darkest, at),
                                             extremes(true, ranges->brightest, at)));
    }
}

const pf_kernels pf_avx2_kernels = {compare, decode, overlay, to_rgb, to_ranges, shrink};
#endif
