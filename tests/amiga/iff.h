// Builds IFF files a chunk at a time, and shows them.
#pragma once

#include "sim/amiga/ilbm.h"
#include "tests/support/test.h"

#define BYTES(text) text, sizeof(text) - 1

enum { IFF_MOST_PIXELS = 1400 * 620 };
enum {
    IFF_LACE = 0x4,
    IFF_HALF_BRITE = 0x80,
    IFF_DUAL = 0x400,
    IFF_HAM = 0x800,
    IFF_HIRES = 0x8000
};

extern pf_buffer iff_file;

// What iff_show last gave. The picture's buffers have been freed.
extern pf_ilbm iff_picture;
extern pf_ilbm_report iff_report;
extern uint8_t iff_rgb[3 * IFF_MOST_PIXELS];

// Empties the file.
void iff_clear(void);

// Opens a chunk, or with eight letters, such as "FORMILBM", a group. Until it is closed, its size
// follows what is added.
void iff_open(const char *id);
void iff_close(void);

void iff_add(const void *bytes, size_t size);
void iff_add_word(unsigned word);

// Whole chunks.
void iff_chunk(const char *id, const void *bytes, size_t size);
void iff_bmhd(int width, int height, int planes, int compression);
void iff_camg(uint32_t mode);
void iff_body(const uint8_t *pixels, int width, int height, int planes); // unpacked, interleaved

// Starts a file that is one ILBM, and leaves its FORM open.
void iff_start(int width, int height, int planes, int compression);

// Reads the file's first `size` bytes, and shows them unless they are too many pixels.
pf_status iff_show_part(size_t size, pf_path path);
pf_status iff_show(void);

// A pixel of what was shown, as 0xRRGGBB.
uint32_t iff_pixel(int x, int y);

// The ways of giving each row its own colours.
typedef enum {
    IFF_SHAM,
    IFF_CTBL,
    IFF_PCHG,
    IFF_PCHG_BIG,
    IFF_PCHG_HUFFMAN,
    IFF_CHANGE_KINDS
} iff_changes;

// Adds a chunk for `rows` palettes of `colours` words of 0xRGB. A PCHG starts from black.
void iff_add_palettes(iff_changes kind, const uint16_t *palettes, int colours, int rows);
