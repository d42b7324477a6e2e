// The inner loops of the tuned painters, built for each SIMD level. They work on a row's ten blocks
// of 32 pixels, and `blocks` has a bit for each that is to be done. They may do its neighbour too.
#pragma once

#include "sim/amiga/tuned/strips.h"
#include "sim/simd/level.h"

enum {
    PF_BLOCK_PIXELS = 32,
    PF_ALL_BLOCKS = (1 << PF_SCREEN_WIDTH / PF_BLOCK_PIXELS) - 1,
    PF_PLANE_READ_BYTES = 64, // a loop may read this much of each plane's row
    PF_LINE_MARGIN = 64,      // and this far beyond each end of a line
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
    _Alignas(64) uint8_t cover[PF_LINE_BYTES]; // the planes' bits; or 8 for a second playfield
    _Alignas(64) uint8_t index[PF_LINE_BYTES]; // the entry of the colour tables
    bool half_brite;                           // an index may be that of a twin
} pf_chunky;

// A row of a sprite, or of an attached pair.
typedef struct {
    int x;
    uint16_t plane[4];
    uint8_t first_index; // which the pixel's value is added to
    uint8_t hidden_by;   // bits of `cover`
} pf_sprite_row;

typedef uint8_t pf_colour_table[PF_TABLE_ENTRIES];

// The range of brightness in each column, over the rows of one gray row.
typedef struct {
    _Alignas(64) uint8_t darkest[PF_SCREEN_WIDTH + PF_LINE_MARGIN];
    _Alignas(64) uint8_t brightest[PF_SCREEN_WIDTH + PF_LINE_MARGIN];
} pf_ranges;

typedef struct {
    // For each row but the first, at least the blocks that differ from the row above.
    void (*compare)(const pf_planar *planar, int rows, uint16_t *changed);
    // Planar to chunky.
    void (*decode)(const pf_planar *planar, int row, unsigned blocks, pf_chunky *line);
    // Lays a sprite over the line.
    void (*overlay)(const pf_sprite_row *sprite, pf_chunky *line);
    // Looks pixels up in tables of red, green and blue.
    void (*to_rgb)(const pf_chunky *line, unsigned blocks, const pf_colour_table tables[3],
                   uint8_t *rgb);
    // Looks up their brightness, and starts or widens the ranges with it.
    void (*to_ranges)(const pf_chunky *line, unsigned blocks, const pf_colour_table table,
                      bool start, pf_ranges *ranges);
    // `decode` and `to_ranges` at once, for several rows without sprites.
    void (*span)(const pf_planar *planar, int row, int rows, unsigned blocks,
                 const pf_colour_table table, bool start, pf_ranges *ranges);
    // Makes a gray row of PF_GRAY_SIDE bytes.
    void (*shrink)(const pf_ranges *ranges, uint8_t *gray);
} pf_row_loops;

// The first column of a gray patch.
#define PF_PATCH_COLUMN(patch) (((patch)*PF_SCREEN_WIDTH + PF_GRAY_SIDE - 1) / PF_GRAY_SIDE)

PF_SIMD_DECLARE(const pf_row_loops, pf_row_loops);
