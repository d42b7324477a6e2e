// The row loops, a pixel to a lane.
#include "sim/amiga/tuned/row_loops.h"

#include "sim/simd/bytes.h"

// Calls a function with the number of planes as a constant, so that its loops unroll.
#define WITH_PLANES(planes, function, ...)                                                         \
    ((planes) == 1   ? function(1, __VA_ARGS__)                                                    \
     : (planes) == 2 ? function(2, __VA_ARGS__)                                                    \
     : (planes) == 3 ? function(3, __VA_ARGS__)                                                    \
     : (planes) == 4 ? function(4, __VA_ARGS__)                                                    \
     : (planes) == 5 ? function(5, __VA_ARGS__)                                                    \
                     : function(6, __VA_ARGS__))

// A bit for each vector of a row that overlaps one of the blocks, and how far apart bits lie.
PF_SIMD_INLINE unsigned vectors_of(unsigned blocks) {
    if (PF_SIMD_BYTES >= PF_BLOCK_PIXELS)
        return PF_SIMD_BYTES == PF_BLOCK_PIXELS ? blocks : (blocks | blocks >> 1) & 0x155;
    blocks = (blocks | blocks << 8) & 0x00FF00FF;
    blocks = (blocks | blocks << 4) & 0x0F0F0F0F;
    blocks = (blocks | blocks << 2) & 0x33333333;
    return ((blocks | blocks << 1) & 0x55555555) * 3;
}
enum { PIXELS_PER_BIT = PF_SIMD_BYTES < PF_BLOCK_PIXELS ? PF_SIMD_BYTES : PF_BLOCK_PIXELS };

// Removes the first vector from such a set, and returns its column.
PF_SIMD_INLINE size_t take_column(unsigned *vectors) {
    return (size_t)PIXELS_PER_BIT * (size_t)pf_simd_take_lane(vectors);
}

// A plane's row, with the byte that scrolling brings in.
enum { ROW_VECTORS = PF_SCREEN_WIDTH / 8 / PF_SIMD_BYTES + 1 };

PF_SIMD_INLINE void compare_planes(int planes, const pf_planar *planar, int rows,
                                   uint16_t *changed) {
    pf_i32v above[PF_MAX_PLANES][ROW_VECTORS];
    int straddles = (planar->skip[0] | planar->skip[1]) != 0;
    PF_SIMD_UNROLL for (int i = 0; i < planes * ROW_VECTORS; i++) {
        above[i / ROW_VECTORS][i % ROW_VECTORS] =
            pf_simd_load(pf_i32v, planar->plane[i / ROW_VECTORS] + i % ROW_VECTORS * PF_SIMD_BYTES);
    }
    for (int row = 1; row < rows; row++) {
        unsigned words = 0;
        PF_SIMD_UNROLL for (int i = 0; i < ROW_VECTORS; i++) {
            pf_i32v differences = {0};
            PF_SIMD_UNROLL for (int plane = 0; plane < planes; plane++) {
                const uint8_t *at = planar->plane[plane] + row * planar->stride[plane & 1];
                pf_i32v now = pf_simd_load(pf_i32v, at + i * PF_SIMD_BYTES);
                differences |= above[plane][i] ^ now;
                above[plane][i] = now;
            }
            words |= pf_simd_where(differences == 0) << i * PF_SIMD_LANES_32;
        }
        changed[row] = (~words | ~words >> straddles) & PF_ALL_BLOCKS;
    }
}

static void compare(const pf_planar *planar, int rows, uint16_t *changed) {
    WITH_PLANES(planar->planes, compare_planes, planar, rows, changed);
}

// One row's planes.
typedef struct {
    const uint8_t *from[PF_MAX_PLANES];
    pf_simd_bit_reader readers[2];
    pf_i8v first_hides;
} source;

PF_SIMD_INLINE source open_row(int planes, const pf_planar *planar, int row) {
    source in = {
        .readers = {pf_simd_bits_after(planar->skip[0]), pf_simd_bits_after(planar->skip[1])},
        .first_hides = pf_simd_all(pf_i8v, planar->second_in_front ? 0 : -1)};
    PF_SIMD_UNROLL for (int plane = 0; plane < planes; plane++) {
        in.from[plane] = planar->plane[plane] + row * planar->stride[plane & 1];
    }
    return in;
}

// The indexes of a vector's worth of pixels from column x.
PF_SIMD_INLINE pf_i8v decode_at(int planes, bool dual, const source *in, size_t x, pf_i8v *cover) {
    pf_i8v value[2] = {{0}, {0}};
    PF_SIMD_UNROLL for (int plane = planes - 1; plane >= 0; plane--) {
        pf_i8v *sum = &value[dual & plane];
        *sum = pf_simd_shift_in_bits(*sum, in->from[plane] + x / 8, in->readers[plane & 1]);
    }
    *cover = value[0];
    if (!dual)
        return value[0];
    pf_i8v second_shows = (value[1] > 0) & ((value[0] & in->first_hides) == 0);
    *cover =
        pf_simd_pick(second_shows, pf_simd_all(pf_i8v, 1 << PF_SECOND_PLAYFIELD_SHIFT), value[0]);
    return pf_simd_pick(second_shows, value[1] | 8, value[0]);
}

PF_SIMD_INLINE void decode_planes(int planes, bool dual, const pf_planar *planar, int row,
                                  unsigned blocks, pf_chunky *line) {
    const source in = open_row(planes, planar, row);
    for (unsigned vectors = vectors_of(blocks); vectors;) {
        size_t x = take_column(&vectors);
        pf_i8v cover, index = decode_at(planes, dual, &in, x, &cover);
        pf_simd_store(line->cover + PF_LINE_MARGIN + x, cover);
        pf_simd_store(line->index + PF_LINE_MARGIN + x, index);
    }
}

static void decode(const pf_planar *planar, int row, unsigned blocks, pf_chunky *line) {
    if (planar->dual)
        WITH_PLANES(planar->planes, decode_planes, true, planar, row, blocks, line);
    else
        WITH_PLANES(planar->planes, decode_planes, false, planar, row, blocks, line);
}

// A sprite's row is this wide at every level.
typedef int8_t sprite_pixels __attribute__((vector_size(PF_SPRITE_WIDTH), aligned(1), may_alias));

static void overlay(const pf_sprite_row *sprite, pf_chunky *line) {
    typedef uint64_t halves __attribute__((vector_size(PF_SPRITE_WIDTH)));
    const uint64_t each_byte = 0x0101010101010101;
    const sprite_pixels bit = {-128, 64, 32, 16, 8, 4, 2, 1, -128, 64, 32, 16, 8, 4, 2, 1};
    sprite_pixels value = {0};
    PF_SIMD_UNROLL for (int plane = 3; plane >= 0; plane--) {
        uint16_t word = sprite->plane[plane];
        if (plane < 2 || word)
            value -= ((sprite_pixels)(halves){(word >> 8) * each_byte, (word & 0xFF) * each_byte} &
                      bit) == bit;
        value += plane ? value : (sprite_pixels){0};
    }
    sprite_pixels *index = (sprite_pixels *)(line->index + PF_LINE_MARGIN + sprite->x);
    sprite_pixels cover = *(sprite_pixels *)(line->cover + PF_LINE_MARGIN + sprite->x);
    sprite_pixels shows = (value > 0) & ((cover & (int8_t)sprite->hidden_by) == 0);
    *index = pf_simd_blend(shows, value + (int8_t)sprite->first_index, *index);
}

PF_SIMD_INLINE void paint_rgb(bool half_brite, const pf_chunky *line, unsigned blocks,
                              const pf_colour_table tables[3], uint8_t *rgb) {
    for (unsigned vectors = vectors_of(blocks); vectors;) {
        size_t x = take_column(&vectors);
        pf_simd_translate_3(tables, half_brite, line->index + PF_LINE_MARGIN + x, rgb + 3 * x);
    }
}

static void to_rgb(const pf_chunky *line, unsigned blocks, const pf_colour_table tables[3],
                   uint8_t *rgb) {
    if (line->half_brite)
        paint_rgb(true, line, blocks, tables, rgb);
    else
        paint_rgb(false, line, blocks, tables, rgb);
}

PF_SIMD_INLINE void widen(bool start, bool half_brite, const pf_chunky *line, unsigned blocks,
                          const pf_colour_table table, pf_ranges *ranges) {
    for (unsigned vectors = vectors_of(blocks); vectors;) {
        size_t x = take_column(&vectors);
        pf_u8v luma = pf_simd_translate(table, half_brite, line->index + PF_LINE_MARGIN + x);
        uint8_t *darkest = ranges->darkest + x, *brightest = ranges->brightest + x;
        pf_simd_store(darkest, start ? luma : pf_simd_min(luma, pf_simd_load(pf_u8v, darkest)));
        pf_simd_store(brightest, start ? luma : pf_simd_max(luma, pf_simd_load(pf_u8v, brightest)));
    }
}

static void to_ranges(const pf_chunky *line, unsigned blocks, const pf_colour_table table,
                      bool start, pf_ranges *ranges) {
    if (line->half_brite)
        widen(start, true, line, blocks, table, ranges);
    else if (start)
        widen(true, false, line, blocks, table, ranges);
    else
        widen(false, false, line, blocks, table, ranges);
}

PF_SIMD_INLINE void span_planes(int planes, bool dual, const pf_planar *planar, int row, int rows,
                                unsigned blocks, const pf_colour_table table, bool start,
                                pf_ranges *ranges) {
    const source first = open_row(planes, planar, row);
    const pf_u8v stale = pf_simd_all(pf_u8v, start ? UINT8_MAX : 0);
    for (unsigned vectors = vectors_of(blocks); vectors;) {
        size_t x = take_column(&vectors);
        pf_u8v darkest = pf_simd_load(pf_u8v, ranges->darkest + x) | stale;
        pf_u8v brightest = pf_simd_load(pf_u8v, ranges->brightest + x) & ~stale;
        source in = first;
        for (int left = rows; left > 0; left--) {
            pf_i8v cover, index = decode_at(planes, dual, &in, x, &cover);
            pf_u8v luma =
                PF_SIMD_GROUPS_SHUFFLE && (dual || planes <= 4)
                    ? pf_simd_shuffle(pf_simd_load_repeated(table), (pf_u8v)index)
                    : pf_simd_translate(table, planes == PF_MAX_PLANES, (const uint8_t *)&index);
            darkest = pf_simd_min(darkest, luma);
            brightest = pf_simd_max(brightest, luma);
            PF_SIMD_UNROLL for (int plane = 0; plane < planes; plane++) {
                in.from[plane] += planar->stride[plane & 1];
            }
        }
        pf_simd_store(ranges->darkest + x, darkest);
        pf_simd_store(ranges->brightest + x, brightest);
    }
}

static void span(const pf_planar *planar, int row, int rows, unsigned blocks,
                 const pf_colour_table table, bool start, pf_ranges *ranges) {
    if (planar->dual)
        WITH_PLANES(planar->planes, span_planes, true, planar, row, rows, blocks, table, start,
                    ranges);
    else
        WITH_PLANES(planar->planes, span_planes, false, planar, row, rows, blocks, table, start,
                    ranges);
}

#if PF_SIMD_GROUPS_SHUFFLE
// The patches repeat in each quarter of a row, and each group does one quarter.
enum { QUARTER_COLUMNS = PF_SCREEN_WIDTH / 4, QUARTER_PATCHES = PF_GRAY_SIDE / 4 };

// Four patches span at most 16 columns. This sorts those into the patches' first columns, their
// second, their third and their last, which in a patch of three is the third again.
#define AT(p, i, column) (PF_PATCH_COLUMN((p) + (i)) + (column)-PF_PATCH_COLUMN(p))
#define NTH(p, n) AT(p, 0, n), AT(p, 1, n), AT(p, 2, n), AT(p, 3, n)
#define SORTED(p)                                                                                  \
    [p] = {NTH(p, 0), NTH(p, 1), NTH(p, 2), AT(p, 1, -1), AT(p, 2, -1), AT(p, 3, -1), AT(p, 4, -1)}
static const uint8_t sorted_columns[][PF_SIMD_GROUP_BYTES] = {SORTED(0),  SORTED(4),  SORTED(8),
                                                              SORTED(12), SORTED(13), SORTED(17)};

PF_SIMD_INLINE pf_i32v four_patches(const uint8_t *columns, int first) {
    return (pf_i32v)pf_simd_shuffle(
        pf_simd_load_groups(columns + PF_PATCH_COLUMN(first), QUARTER_COLUMNS),
        pf_simd_load_repeated(sorted_columns[first]));
}

PF_SIMD_INLINE pf_i32v extreme(bool brightest, pf_i32v a, pf_i32v b) {
    return (pf_i32v)(brightest ? pf_simd_max((pf_u8v)a, (pf_u8v)b)
                               : pf_simd_min((pf_u8v)a, (pf_u8v)b));
}

// The extremes of eight patches from `first`, and then of eight from `second`. Each step halves the
// columns and merges two vectors.
PF_SIMD_INLINE pf_u8v extremes(bool brightest, const uint8_t *columns, int first, int second) {
    pf_i32v pairs[2];
    PF_SIMD_UNROLL for (int i = 0; i < 2; i++) {
        pf_i32v a = four_patches(columns, i ? second : first);
        pf_i32v b = four_patches(columns, (i ? second : first) + 4);
        pairs[i] = extreme(brightest, pf_simd_zip_32(a, b, false), pf_simd_zip_32(a, b, true));
    }
    return (pf_u8v)extreme(brightest, pf_simd_zip_64(pairs[0], pairs[1], false),
                           pf_simd_zip_64(pairs[0], pairs[1], true));
}

PF_SIMD_INLINE pf_u8v midpoints(const pf_ranges *ranges, int x, int first, int second) {
    return pf_simd_average(extremes(false, ranges->darkest + x, first, second),
                           extremes(true, ranges->brightest + x, first, second));
}

static void shrink(const pf_ranges *ranges, uint8_t *gray) {
    enum { LAST_EIGHT = QUARTER_PATCHES - 8 };
    PF_SIMD_UNROLL for (int quarter = 0; quarter < 4; quarter += PF_SIMD_GROUPS) {
        int x = quarter * QUARTER_COLUMNS;
        uint8_t *out = gray + quarter * QUARTER_PATCHES;
        pf_u8v tail = midpoints(ranges, x, LAST_EIGHT, LAST_EIGHT),
               head = midpoints(ranges, x, 0, 8);
        // Only the tail's second half is in its place; the head covers the first.
        pf_simd_store_groups(out + LAST_EIGHT - 8, QUARTER_PATCHES, tail, ~0U);
        pf_simd_store_groups(out, QUARTER_PATCHES, head, ~0U);
    }
}
#else
static void shrink(const pf_ranges *ranges, uint8_t *gray) {
    _Pragma("GCC unroll 84") for (int patch = 0; patch < PF_GRAY_SIDE; patch++) {
        int64_t darkest = UINT8_MAX, brightest = 0;
        for (int x = PF_PATCH_COLUMN(patch); x < PF_PATCH_COLUMN(patch + 1); x++) {
            darkest = pf_min(darkest, ranges->darkest[x]);
            brightest = pf_max(brightest, ranges->brightest[x]);
        }
        gray[patch] = (uint8_t)((darkest + brightest + 1) / 2);
    }
}
#endif

const pf_row_loops PF_SIMD_NAME(pf_row_loops) = {compare,   decode, overlay, to_rgb,
                                                 to_ranges, span,   shrink};
