// The inner loops of the tuned painters, in AVX2 and in portable C. They work on a row's ten blocks
// of 32 pixels, and `blocks` has a bit for each that is to be done.
#pragma once

#include "sim/amiga/beam.h"
#include "sim/core/simd.h"

enum {
    PF_BLOCK_PIXELS = 32,
    PF_ALL_BLOCKS = (1 << PF_SCREEN_WIDTH / PF_BLOCK_PIXELS) - 1,
    PF_PLANE_READ_BYTES = 48, // a kernel may read this much of each plane's row
    PF_LINE_MARGIN = 32,      // and this far beyond each end of a line
    PF_LINE_BYTES = PF_SCREEN_WIDTH + 2 * PF_LINE_MARGIN,
    PF_TABLE_ENTRIES = 2 * PF_COLOUR_REGISTERS, // with the half-brite twins
    PF_SECOND_PLAYFIELD_SHIFT = 3,
};

// Rows of planes that cover the screen. Arrays of two are for the odd and the even planes.
typedef struct {
    const uint8_t *plane[PF_MAX_PLANES]; // the byte that holds the first row's column 0
    int skip[2];                         // the bits of that byte that are left of column 0
    ptrdiff_t stride[2];
    int planes;
    bool dual, second_in_front;
} pf_planar;

// A row with a byte for each pixel, from PF_LINE_MARGIN on.
typedef struct {
    _Alignas(32) uint8_t cover[PF_LINE_BYTES]; // the planes' bits; a second playfield's are above
    _Alignas(32) uint8_t index[PF_LINE_BYTES]; // the entry of the colour tables
} pf_chunky;

// A row of a sprite, or of an attached pair.
typedef struct {
    int x;
    uint16_t plane[4];
    uint8_t first_index; // which the pixel's value is added to
    uint8_t hidden_by;   // bits of `cover`
} pf_sprite_row;

typedef struct {
    _Alignas(32) uint8_t entry[PF_TABLE_ENTRIES];
} pf_table;

// The range of brightness in each column, over the rows of one gray row.
typedef struct {
    _Alignas(32) uint8_t darkest[PF_SCREEN_WIDTH + PF_LINE_MARGIN];
    _Alignas(32) uint8_t brightest[PF_SCREEN_WIDTH + PF_LINE_MARGIN];
} pf_ranges;

typedef struct {
    // For each row but the first, at least the blocks that differ from the row above.
    void (*compare)(const pf_planar *planar, int rows, uint16_t *changed);
    // Planar to chunky.
    void (*decode)(const pf_planar *planar, int row, unsigned blocks, pf_chunky *line);
    // Lays a sprite over the line.
    void (*overlay)(const pf_sprite_row *sprite, pf_chunky *line);
    // Looks pixels up in tables of red, green and blue.
    void (*to_rgb)(const pf_chunky *line, unsigned blocks, const pf_table tables[3], uint8_t *rgb);
    // Looks up their brightness, and starts or widens the ranges with it.
    void (*to_ranges)(const pf_chunky *line, unsigned blocks, const pf_table *table, bool start,
                      pf_ranges *ranges);
    // Makes a gray row of PF_GRAY_SIDE bytes.
    void (*shrink)(const pf_ranges *ranges, uint8_t *gray);
} pf_kernels;

// The first column or row of a gray patch.
#define PF_PATCH_COLUMN(patch) (((patch)*PF_SCREEN_WIDTH + PF_GRAY_SIDE - 1) / PF_GRAY_SIDE)
#define PF_PATCH_ROW(patch) (((patch)*PF_SCREEN_HEIGHT + PF_GRAY_SIDE - 1) / PF_GRAY_SIDE)

// The first column of the lowest block in a set.
static inline int pf_first_block_x(unsigned blocks) {
    return PF_BLOCK_PIXELS * __builtin_ctz(blocks);
}

extern const pf_kernels pf_portable_kernels;
#if PF_HAVE_AVX2
extern const pf_kernels pf_avx2_kernels; // its look-ups know only the first 32 entries
#endif
