// Finds the claims that may pay, a claim to a lane. Define PF_SIMD_MAX_BYTES as 32 first.
#pragma once

#include "sim/machine/spin.h"
#include "sim/simd/simd.h"

_Static_assert(PF_CLAIM_STEP % PF_SIMD_LANES_16 == 0, "claims fill whole vectors");

// What a reel leaves of a vector's worth of claims.
PF_SIMD_INLINE pf_u16v pf_claims_left(const pf_design *design, const pf_reel *reel, int stop,
                                      uint64_t window, bool fallen, int first) {
    size_t stride = (size_t)design->claim_stride;
    if (!fallen)
        return pf_simd_load(pf_u16v,
                            design->claims + reel->claims_at + (size_t)stop * stride + first);
    const uint16_t *cells = design->claims + reel->cells_at + first;
    pf_u16v left = {0};
    for (int row = 0; row < design->rows; row++, window >>= 8, cells += design->face_count * stride)
        left |= pf_simd_load(pf_u16v, cells + (window & 0xFF) * stride);
    return left;
}

// A pf_claim_finder.
static inline pf_claims pf_find_claims(const pf_design *design, const pf_spin_rules *spin,
                                       const pf_glass *glass, int reels, bool fallen) {
    pf_claims claims = {{0}};
    reels = reels < spin->claim_reels ? reels : spin->claim_reels;
    for (int first = 0; first < design->claim_count; first += PF_SIMD_LANES_16) {
        pf_u16v left = pf_simd_all(pf_u16v, UINT16_MAX);
        for (int i = 0; i < reels; i++)
            left &= pf_claims_left(design, &spin->reels[i], glass->stops[i], glass->windows[i],
                                   fallen, first);
        uint64_t live = ~pf_simd_where(left == 0) & pf_simd_first_lanes(PF_SIMD_LANES_16);
        claims.words[first / 64] |= live << first % 64;
    }
    return claims;
}

// A design's reels, those that decide whether a spin pays, and its claims' stride. Loops are
// unrolled for those that are constants.
typedef struct {
    int reels, claim_reels, claims;
} pf_design_size;

// What the reels of a spin leave of a vector's worth of claims.
PF_SIMD_INLINE pf_u16v pf_claims_at_stops(const pf_design *design, const pf_spin_rules *spin,
                                          pf_design_size size, const uint16_t *stops, int first) {
    pf_u16v left = pf_simd_all(pf_u16v, UINT16_MAX);
    PF_SIMD_UNROLL for (int i = 0; i < size.reels; i++) {
        if (i < size.claim_reels)
            left &= pf_simd_load(pf_u16v, design->claims + spin->reels[i].claims_at +
                                              (size_t)stops[i] * (size_t)size.claims + first);
    }
    return left;
}
