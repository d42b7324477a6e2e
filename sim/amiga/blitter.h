// The blitter. A blit is over as soon as it starts.
#pragma once

#include "sim/amiga/chips.h"

enum {
    PF_MAX_BLIT_WORDS = 64,
    PF_MAX_BLIT_ROWS = 1024,
    PF_MAX_FRAME_BLIT_WORDS = 4000000, // blits past this are dropped, and counted
};

// The value of BLTSIZE for a blit within the limits above.
static inline uint16_t pf_blitter_size(int words, int rows) {
    return (uint16_t)(rows << 6 | (words & 63));
}

// The output for each bit of three inputs: bit 4a + 2b + c of the minterm.
static inline uint64_t pf_blitter_logic(unsigned minterm, uint64_t a, uint64_t b, uint64_t c) {
    uint64_t by_c[4];
    for (unsigned i = 0; i < 4; i++)
        by_c[i] = (minterm >> 2 * i & 1 ? ~c : 0) | (minterm >> 2 * i & 2 ? c : 0);
    uint64_t without_a = by_c[0] ^ (b & (by_c[0] ^ by_c[1]));
    uint64_t with_a = by_c[2] ^ (b & (by_c[2] ^ by_c[3]));
    return without_a ^ (a & (without_a ^ with_a));
}

// Does what a write to BLTSIZE does.
void pf_blitter_start(pf_chips *chips, uint16_t size);

// The tuned blit, which declines any that fills, wraps round chip RAM or overlaps its own sources.
bool pf_blitter_try_wide(pf_chips *chips, int words, int rows);
