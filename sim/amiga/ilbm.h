// IFF ILBM pictures of 1 to 6 planes: reading them, and showing them through the chips.
#pragma once

#include "sim/amiga/chips.h"
#include "sim/core/buffer.h"

enum { PF_MAX_ILBM_PIXELS = 64 * 1024 * 1024 };

typedef enum {
    PF_ILBM_PLAIN,
    PF_ILBM_HALF_BRITE,
    PF_ILBM_HAM,
    PF_ILBM_DUAL,
} pf_ilbm_mode;

typedef struct {
    int width, height, planes;
    pf_ilbm_mode mode;
    uint16_t palette[2 * PF_COLOUR_REGISTERS]; // each byte's high nibble
    size_t row_bytes, line_bytes;              // of one plane, and of all with any mask
    pf_buffer body;                            // unpacked and interleaved
} pf_ilbm;

// Reads a file's bytes. The caller frees `picture->body`, whatever the status.
pf_status pf_ilbm_read(pf_ilbm *picture, const void *bytes, size_t size, pf_error *error);

// Shows the picture a screenful at a time, into width x height x 3 bytes.
pf_status pf_ilbm_show(const pf_ilbm *picture, pf_path path, uint8_t *rgb, pf_error *error);
