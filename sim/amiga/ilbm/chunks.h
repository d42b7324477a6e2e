// Finds a picture's chunks in an IFF file.
#pragma once

#include "sim/core/error.h"

#define PF_IFF_REFUSE(...) PF_FAIL(error, PF_INVALID, NULL, __VA_ARGS__)

typedef struct {
    const uint8_t *bytes; // NULL for a chunk that is absent
    size_t size;
} pf_iff_span;

typedef enum { PF_IFF_ILBM, PF_IFF_PBM, PF_IFF_ACBM, PF_IFF_PICTURE_TYPES } pf_iff_type;

typedef struct {
    pf_iff_type type;
    pf_iff_span bmhd, cmap, camg, dcol, sham, ctbl, pchg;
    pf_iff_span body; // ABIT, in an ACBM
    bool animated;    // it is a frame of an ANIM
} pf_iff_chunks;

// Finds the first picture, with the properties that it inherits, and counts the pictures.
pf_status pf_iff_find(pf_iff_span file, pf_iff_chunks *first, int *count, pf_error *error);

// Takes the chunk at the start of `rest`, which must have the given id and be whole.
bool pf_iff_take(pf_iff_span *rest, const char *id, pf_iff_span *chunk);

// Drops bytes from the start of a span, or as many as it has.
static inline void pf_iff_skip(pf_iff_span *span, size_t size) {
    size = size < span->size ? size : span->size;
    span->bytes += size;
    span->size -= size;
}

static inline unsigned pf_iff_u16(const uint8_t *at) {
    return (unsigned)at[0] << 8 | at[1];
}

static inline uint32_t pf_iff_u32(const uint8_t *at) {
    return pf_iff_u16(at) << 16 | pf_iff_u16(at + 2);
}
