// The kernels in plain C, eight pixels to a 64-bit word.
#include <endian.h>
#include <string.h>

#include "sim/amiga/tuned/kernels.h"

static const uint64_t each_byte = 0x0101010101010101;

static const uint8_t *row_of(const pf_planar *planar, int plane, int row) {
    return planar->plane[plane] + row * planar->stride[plane & 1];
}

static void compare(const pf_planar *planar, int rows, uint16_t *changed) {
    for (int row = 1; row < rows; row++) {
        unsigned words = 0;
        for (int plane = 0; plane < planar->planes; plane++) {
            const uint8_t *now = row_of(planar, plane, row), *was = row_of(planar, plane, row - 1);
            for (int word = 0; word <= PF_SCREEN_WIDTH / PF_BLOCK_PIXELS; word++)
                words |= (unsigned)(memcmp(now + 4 * word, was + 4 * word, 4) != 0) << word;
        }
        changed[row] =
            (words | (planar->skip[0] | planar->skip[1] ? words >> 1 : 0)) & PF_ALL_BLOCKS;
    }
}

// A byte of 0 or 1 for each bit, the highest bit in the lowest byte.
static uint64_t spread(uint8_t bits) {
    return bits * UINT64_C(0x8040201008040201) >> 7 & each_byte;
}

// 0xFF in each byte, of at most 7, that is not 0.
static uint64_t opaque(uint64_t pixels) {
    return ((pixels + 7 * each_byte) >> 3 & each_byte) * 0xFF;
}

static void store(uint8_t *at, uint64_t pixels) {
    pixels = htole64(pixels);
    memcpy(at, &pixels, sizeof pixels);
}

static void decode_eight(const pf_planar *planar, int row, int x, pf_chunky *line) {
    uint64_t value[2] = {0, 0};
    for (int plane = 0; plane < planar->planes; plane++) {
        const uint8_t *at = row_of(planar, plane, row) + x / 8;
        uint64_t bits = spread((uint8_t)((at[0] << 8 | at[1]) >> (8 - planar->skip[plane & 1])));
        value[planar->dual & plane] |= bits << (plane >> planar->dual);
    }
    uint64_t second = opaque(value[1]) & (planar->second_in_front ? UINT64_MAX : ~opaque(value[0]));
    store(line->cover + PF_LINE_MARGIN + x, value[0] | value[1] << PF_SECOND_PLAYFIELD_SHIFT);
    store(line->index + PF_LINE_MARGIN + x,
          (value[0] & ~second) | ((value[1] | 8 * each_byte) & second));
}

static void decode(const pf_planar *planar, int row, unsigned blocks, pf_chunky *line) {
    for (; blocks; blocks &= blocks - 1)
        for (int x = 0; x < PF_BLOCK_PIXELS; x += 8)
            decode_eight(planar, row, pf_first_block_x(blocks) + x, line);
}

static void overlay(const pf_sprite_row *sprite, pf_chunky *line) {
    for (int pixel = 0; pixel < PF_SPRITE_WIDTH; pixel++) {
        int at = PF_LINE_MARGIN + sprite->x + pixel, value = 0;
        for (int plane = 0; plane < 4; plane++)
            value |= (sprite->plane[plane] >> (15 - pixel) & 1) << plane;
        if (value && !(line->cover[at] & sprite->hidden_by))
            line->index[at] = (uint8_t)(sprite->first_index + value);
    }
}

static void to_rgb(const pf_chunky *line, unsigned blocks, const pf_table tables[3], uint8_t *rgb) {
    for (; blocks; blocks &= blocks - 1) {
        for (int x = pf_first_block_x(blocks), end = x + PF_BLOCK_PIXELS; x < end; x++) {
            int index = line->index[PF_LINE_MARGIN + x];
            rgb[3 * x] = tables[0].entry[index];
            rgb[3 * x + 1] = tables[1].entry[index];
            rgb[3 * x + 2] = tables[2].entry[index];
        }
    }
}

static void to_ranges(const pf_chunky *line, unsigned blocks, const pf_table *table, bool start,
                      pf_ranges *ranges) {
    for (; blocks; blocks &= blocks - 1) {
        for (int x = pf_first_block_x(blocks), end = x + PF_BLOCK_PIXELS; x < end; x++) {
            uint8_t luma = table->entry[line->index[PF_LINE_MARGIN + x]];
            ranges->darkest[x] = start ? luma : (uint8_t)pf_min(luma, ranges->darkest[x]);
            ranges->brightest[x] = start ? luma : (uint8_t)pf_max(luma, ranges->brightest[x]);
        }
    }
}

static void shrink(const pf_ranges *ranges, uint8_t *gray) {
    for (int patch = 0; patch < PF_GRAY_SIDE; patch++) {
        int64_t darkest = UINT8_MAX, brightest = 0;
        for (int x = PF_PATCH_COLUMN(patch); x < PF_PATCH_COLUMN(patch + 1); x++) {
            darkest = pf_min(darkest, ranges->darkest[x]);
            brightest = pf_max(brightest, ranges->brightest[x]);
        }
        gray[patch] = (uint8_t)((darkest + brightest + 1) / 2);
    }
}

const pf_kernels pf_portable_kernels = {compare, decode, overlay, to_rgb, to_ranges, shrink};
