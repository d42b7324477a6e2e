// Which slots of a line the planes and sprites are fetched in. Planes are fetched in blocks of 8
// clocks, from DDFSTRT to the first block that starts at or after DDFSTOP.
#pragma once

#include "sim/amiga/copper.h"

enum {
    PF_BLOCK_CLOCKS = 8,
    PF_FETCH_EARLIEST = 0x18,
    PF_FETCH_LATEST = 0xD8,
    PF_MODE_DELAY = 4, // clocks until a write to BPLCON0 changes what is fetched
    PF_MAX_HIRES_PLANES = 4,
    PF_NO_PLANE = -1,
    PF_SPRITE_FIRST_LINE = 25,
    PF_SPRITE_FIRST_SLOT = 0x15, // channel n has this clock + 4n, and the one two later
};

// How many planes a value of BPLCON0 has fetched and shown.
static inline int pf_fetch_planes(uint16_t bplcon0) {
    int planes = bplcon0 >> PF_BPL_COUNT_SHIFT & 7;
    return planes > (bplcon0 & PF_BPL_HIRES ? PF_MAX_HIRES_PLANES : PF_MAX_PLANES) ? 0 : planes;
}

// The plane, from 0, that is fetched at a clock of a block; or PF_NO_PLANE.
static inline int pf_fetch_plane_at(uint16_t bplcon0, int clock) {
    static const int order[2][PF_BLOCK_CLOCKS] = {{PF_NO_PLANE, 3, 5, 1, PF_NO_PLANE, 2, 4, 0},
                                                  {3, 1, 2, 0, 3, 1, 2, 0}};
    int plane = order[bplcon0 >> 15][clock % PF_BLOCK_CLOCKS];
    return plane < pf_fetch_planes(bplcon0) ? plane : PF_NO_PLANE;
}

// Whether a value of BPLCON0 may take slots that the Copper could have.
static inline bool pf_fetch_crowds_copper(uint16_t bplcon0) {
    return bplcon0 >> PF_BPL_COUNT_SHIFT > 4; // as is any in high resolution
}

// Whether a fetch that starts at a clock leaves a sprite's slot to it.
static inline bool pf_fetch_spares(int start, int slot) {
    return slot < start - 1;
}

// The clocks of a line over which its planes are fetched, if no register changes meanwhile.
typedef struct {
    int start, end;
} pf_fetch_span;

static inline int pf_fetch_end(int start, int stop) {
    return start + ((stop - start + 2 * PF_BLOCK_CLOCKS - 1) & -PF_BLOCK_CLOCKS);
}

static inline pf_fetch_span pf_fetch_span_of(const pf_registers *reg) {
    int start = (int)pf_max(reg->ddfstrt, PF_FETCH_EARLIEST);
    int stop =
        reg->ddfstop <= start || reg->ddfstop > PF_FETCH_LATEST ? PF_FETCH_LATEST : reg->ddfstop;
    return (pf_fetch_span){start, pf_fetch_end(start, stop)};
}

// Whether the fetch starts late enough, and ends within its line.
static inline bool pf_fetch_is_within_limits(const pf_registers *reg) {
    return reg->ddfstrt >= PF_FETCH_EARLIEST && pf_fetch_span_of(reg).end < PF_LINE_CLOCKS;
}

// The first slot from a clock on that the planes leave to the Copper; or PF_LINE_CLOCKS.
static inline int pf_fetch_copper_slot(pf_fetch_span span, uint16_t bplcon0, int clock) {
    clock = pf_copper_slot_from(clock);
    while (clock >= span.start && clock < span.end && clock < PF_LINE_CLOCKS &&
           pf_fetch_plane_at(bplcon0, clock - span.start) != PF_NO_PLANE)
        clock = pf_copper_slot_from(clock + 1);
    return clock;
}
