// IFF pictures (ILBM, and its kin PBM and ACBM): reading them, and showing them through the chips
// or, where the chips cannot, decoding them directly.
#pragma once

#include "sim/amiga/chips.h"
#include "sim/core/buffer.h"

enum {
    PF_MAX_ILBM_PIXELS = 64 * 1024 * 1024,
    PF_MAX_ILBM_BYTES = 272 * 1024 * 1024, // that a pf_ilbm holds: 32 planes and a mask, padded
    PF_MAX_ILBM_NOTES = 3,
    PF_ILBM_NOTE_SIZE = 160,
};

// How a pixel's bits give its colour.
typedef enum {
    PF_ILBM_PLAIN,
    PF_ILBM_HALF_BRITE,
    PF_ILBM_HAM,
    PF_ILBM_HAM8,
    PF_ILBM_DUAL,
    PF_ILBM_RGB, // 8 planes for each of red, green and blue
} pf_ilbm_mode;

typedef struct {
    int width, height, planes;
    pf_ilbm_mode mode;
    bool second_in_front; // of dual playfields
    bool stray_ham;       // it is marked as HAM, with too few planes to be so
    bool hires, interlaced;
    bool later_screen; // one that only later chips make, such as super-high resolution
    int count;         // of the file's pictures or frames, of which this is the first
    bool animated;

    int colours;         // in a palette
    const char *changes; // the id of the chunk that gives each row its own palette, or NULL
    pf_buffer palettes;  // see pf_ilbm_palette

    size_t row_bytes;                // of one plane
    size_t row_stride, plane_stride; // bytes to the next row, and to the next plane
    pf_buffer body;                  // unpacked
} pf_ilbm;

typedef struct {
    bool through_chips;
    char notes[PF_MAX_ILBM_NOTES][PF_ILBM_NOTE_SIZE]; // what a viewer would want to be told
    int note_count;
} pf_ilbm_report;

// Reads the first picture in a file's bytes. Call pf_ilbm_free, whatever the status.
pf_status pf_ilbm_read(pf_ilbm *picture, const void *bytes, size_t size, pf_error *error);

void pf_ilbm_free(pf_ilbm *picture);

// Makes width x height x 3 bytes: through the chips if they can show the picture, and else
// directly.
pf_status pf_ilbm_show(const pf_ilbm *picture, pf_path path, uint8_t *rgb, pf_ilbm_report *report,
                       pf_error *error);

// Makes the same bytes by the format's rules alone.
void pf_ilbm_decode(const pf_ilbm *picture, uint8_t *rgb);

// One plane of a row.
static inline const uint8_t *pf_ilbm_row(const pf_ilbm *picture, int y, int plane) {
    return (const uint8_t *)picture->body.data + y * picture->row_stride +
           plane * picture->plane_stride;
}

// A row's colours, as 0xRRGGBB. With up to 6 planes they are the chips' own: each byte is its high
// nibble twice.
static inline const uint32_t *pf_ilbm_palette(const pf_ilbm *picture, int y) {
    return (const uint32_t *)(const void *)picture->palettes.data +
           (picture->changes ? y * picture->colours : 0);
}
