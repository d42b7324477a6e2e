// The steps of reading a picture. Each needs the size and mode that read.c has filled in.
#pragma once

#include "sim/amiga/ilbm.h"
#include "sim/amiga/ilbm/chunks.h"

enum { PF_ILBM_BYTE_PLANES = 8, PF_ILBM_MAX_COLOURS = 1 << PF_ILBM_BYTE_PLANES };

typedef enum { PF_ILBM_UNPACKED, PF_ILBM_BYTE_RUN, PF_ILBM_VERTICAL } pf_ilbm_compression;

// Unpacks the pixels into planes. A PBM may turn out to have more planes than it said.
pf_status pf_ilbm_read_body(pf_ilbm *picture, const pf_iff_chunks *chunks,
                            pf_ilbm_compression compression, bool masked, pf_error *error);

// Reads the palette, or one for each row.
pf_status pf_ilbm_read_palettes(pf_ilbm *picture, const pf_iff_chunks *chunks, pf_error *error);

// Fills in the rows' palettes from a PCHG chunk, given the colours before any change in the first.
pf_status pf_ilbm_read_pchg(const pf_ilbm *picture, pf_iff_span chunk, uint32_t *palettes,
                            pf_error *error);

// A colour of the chips, 0xRGB, as 0xRRGGBB.
static inline uint32_t pf_ilbm_widen(unsigned colour) {
    return ((colour & 0xF00) << 8 | (colour & 0xF0) << 4 | (colour & 0xF)) * 0x11;
}
