// The Copper, which writes registers in step with the beam. Time along a line counts colour clocks,
// of two pixels each. Every clock is one slot on the bus, and the Copper may have the even ones
// that the planes leave. A MOVE takes two of them, a jump two more, and a WAIT or a SKIP at least
// four.
#pragma once

#include "sim/amiga/chips.h"

enum {
    PF_FRAME_LINES = 313, // the short field of an interlaced picture has one fewer
    PF_LINE_CLOCKS = 227,
    PF_COPPER_LAST_SLOT = 0xE1, // in place of $E0, as a line's length is odd
};

typedef enum {
    PF_COPPER_FIRST_WORD,
    PF_COPPER_SECOND_WORD,
    PF_COPPER_STARTING_JUMP,
    PF_COPPER_JUMPING, // which it does even in a slot that the planes have
    PF_COPPER_PAUSING, // from here on it takes its turn, but leaves the bus to the blitter
    PF_COPPER_COMPARING,
    PF_COPPER_STOPPED,
} pf_copper_phase;

typedef struct {
    pf_copper_phase phase;
    uint32_t address;
    uint16_t first, second; // the instruction
    bool skipping;
} pf_copper;

// A write to a register, and when along its line it is made.
typedef struct {
    int16_t time;
    uint16_t offset, value;
} pf_timed_write;

// The first of the Copper's slots from a clock on; or PF_LINE_CLOCKS.
static inline int pf_copper_slot_from(int clock) {
    if (clock < PF_COPPER_LAST_SLOT - 2)
        return clock + (clock & 1);
    return clock <= PF_COPPER_LAST_SLOT ? PF_COPPER_LAST_SLOT : PF_LINE_CLOCKS;
}

// Whether the beam has come to the place of a WAIT or SKIP. The Copper looks one slot ahead, and
// in its last slot sees clock 0 of the same line.
static inline bool pf_copper_has_reached(const pf_copper *copper, int line, int clock) {
    unsigned compared = (copper->second & 0x7FFEU) | 0x8000U;
    unsigned beam = (unsigned)((line & 0xFF) << 8 | (clock == PF_COPPER_LAST_SLOT ? 0 : clock + 2));
    return (beam & compared) >= (copper->first & compared);
}

// Whether the Copper may write a register. If not, it halts until the next frame.
static inline bool pf_copper_may_write(const pf_chips *chips, unsigned offset) {
    return offset >= (chips->reg.copcon & PF_COPPER_DANGER ? PF_BLTCON0 : PF_COP1LC);
}

static inline uint16_t pf_copper_fetch(pf_copper *copper, const pf_chips *chips) {
    copper->address += 2;
    return pf_chips_peek(chips, copper->address - 2);
}

static inline bool pf_copper_decode(pf_copper *copper, const pf_chips *chips) {
    unsigned offset = copper->first & 0x1FE;
    bool skipped = copper->skipping;
    copper->skipping = false;
    copper->phase = copper->first & 1 ? PF_COPPER_PAUSING : PF_COPPER_FIRST_WORD;
    if (copper->first & 1)
        return false;
    if (!skipped && (offset == PF_COPJMP1 || offset == PF_COPJMP2)) {
        copper->phase = PF_COPPER_STARTING_JUMP;
        return false;
    }
    return !skipped || !pf_copper_may_write(chips, offset);
}

static inline void pf_copper_compare(pf_copper *copper, int line, int clock, bool blitting) {
    bool reached =
        pf_copper_has_reached(copper, line, clock) && (!blitting || copper->second & 0x8000);
    bool is_skip = copper->second & 1;
    if (is_skip ? clock != PF_COPPER_LAST_SLOT : reached) {
        copper->skipping = is_skip && reached;
        copper->phase = PF_COPPER_FIRST_WORD;
    }
}

// Gives the Copper a slot, and says whether it makes a MOVE in it, of `second` to `first`.
static inline bool pf_copper_step(pf_copper *copper, const pf_chips *chips, int line, int clock,
                                  bool blitting) {
    switch (copper->phase) {
    case PF_COPPER_FIRST_WORD:
        copper->first = pf_copper_fetch(copper, chips);
        copper->phase = PF_COPPER_SECOND_WORD;
        break;
    case PF_COPPER_SECOND_WORD:
        copper->second = pf_copper_fetch(copper, chips);
        return pf_copper_decode(copper, chips);
    case PF_COPPER_STARTING_JUMP:
        copper->phase = PF_COPPER_JUMPING;
        break;
    case PF_COPPER_JUMPING:
        copper->address = chips->reg.copper_list[(copper->first & 0x1FE) == PF_COPJMP2];
        copper->phase = PF_COPPER_FIRST_WORD;
        break;
    case PF_COPPER_PAUSING:
        copper->phase = PF_COPPER_COMPARING;
        break;
    case PF_COPPER_COMPARING:
        pf_copper_compare(copper, line, clock, blitting);
        break;
    case PF_COPPER_STOPPED:
        break;
    }
    return false;
}
