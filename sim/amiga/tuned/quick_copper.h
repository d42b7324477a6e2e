// Runs the Copper over a whole line at once, if each of its writes has the same effect as one made
// before the line or after it, or else changes a colour.
#pragma once

#include "sim/amiga/beam.h"

enum { PF_MAX_LINE_MOVES = PF_LINE_CLOCKS / 4 + 1 };

typedef struct {
    pf_timed_write items[PF_MAX_LINE_MOVES];
    int count;
} pf_moves;

typedef struct {
    pf_moves before, after;
    pf_moves along; // to colours, with screen columns for times; they are among `after` too
} pf_line_moves;

// Whether planes are to be fetched on the beam's line, if BPLCON0 asks for any.
static inline bool pf_beam_fetches(const pf_beam *beam) {
    return pf_beam_in_window(beam) && pf_chips_dma(beam->chips, PF_DMA_PLANES) &&
           beam->chips->reg.ddfstrt <= PF_FETCH_LATEST;
}

// A line before which the Copper will do nothing, from `line` on.
static inline int pf_copper_wakes(const pf_copper *copper, int line) {
    bool waits = copper->phase == PF_COPPER_COMPARING && (copper->second & 0x7F01) == 0x7F00;
    if (waits && !(copper->first == 0xFFFF && copper->second == 0xFFFE))
        return (int)pf_max(line, (line & ~0xFF) | copper->first >> 8);
    return waits || copper->phase == PF_COPPER_STOPPED ? PF_FRAME_LINES : line;
}

// Moves the Copper on by the beam's line, and sorts its writes without making them. Returns false,
// with nothing changed, if the line needs the plain path. `span` is the one that the registers
// give.
bool pf_quick_copper_run(pf_beam *beam, pf_fetch_span span, pf_line_moves *moves);

// Whether strips can show a mode.
static inline bool pf_strips_show(uint16_t bplcon0) {
    return !(bplcon0 & (PF_BPL_HIRES | PF_BPL_HAM));
}
