// The custom chips' registers, as offsets from $DFF000, and the bits within them.
#pragma once

#include "sim/core/error.h"

// A pointer is two registers, the high word first.
enum {
    PF_DMACONR = 0x002,
    PF_CLXDAT = 0x00E,
    PF_COPCON = 0x02E,
    PF_BLTCON0 = 0x040,
    PF_BLTCON1 = 0x042,
    PF_BLTAFWM = 0x044,
    PF_BLTALWM = 0x046,
    PF_BLTCPT = 0x048,
    PF_BLTBPT = 0x04C,
    PF_BLTAPT = 0x050,
    PF_BLTDPT = 0x054,
    PF_BLTSIZE = 0x058,
    PF_BLTCMOD = 0x060,
    PF_BLTBMOD = 0x062,
    PF_BLTAMOD = 0x064,
    PF_BLTDMOD = 0x066,
    PF_BLTCDAT = 0x070,
    PF_BLTBDAT = 0x072,
    PF_BLTADAT = 0x074,
    PF_COP1LC = 0x080,
    PF_COP2LC = 0x084,
    PF_COPJMP1 = 0x088,
    PF_COPJMP2 = 0x08A,
    PF_DIWSTRT = 0x08E,
    PF_DIWSTOP = 0x090,
    PF_DDFSTRT = 0x092,
    PF_DDFSTOP = 0x094,
    PF_DMACON = 0x096,
    PF_CLXCON = 0x098,
    PF_BPL1PT = 0x0E0, // 4 bytes for each plane
    PF_BPLCON0 = 0x100,
    PF_BPLCON1 = 0x102,
    PF_BPLCON2 = 0x104,
    PF_BPL1MOD = 0x108,
    PF_BPL2MOD = 0x10A,
    PF_BPL1DAT = 0x110, // 2 bytes for each plane
    PF_SPR0PT = 0x120,  // 4 bytes for each channel
    PF_SPR0POS = 0x140, // this and the next three: 8 bytes for each channel
    PF_SPR0CTL = 0x142,
    PF_SPR0DATA = 0x144,
    PF_SPR0DATB = 0x146,
    PF_COLOR00 = 0x180, // 2 bytes for each colour
    PF_REGISTERS_END = 0x1C0,
};

enum { // DMACON
    PF_DMA_SET = 0x8000,
    PF_DMA_BLIT_BUSY = 0x4000,
    PF_DMA_BLIT_ZERO = 0x2000,
    PF_DMA_MASTER = 0x0200,
    PF_DMA_PLANES = 0x0100,
    PF_DMA_COPPER = 0x0080,
    PF_DMA_BLITTER = 0x0040,
    PF_DMA_SPRITES = 0x0020,
    PF_DMA_ALL = 0x03E0,
};

enum { // BPLCON0 and BPLCON2
    PF_BPL_HIRES = 0x8000,
    PF_BPL_COUNT_SHIFT = 12,
    PF_BPL_HAM = 0x0800,
    PF_BPL_DUAL = 0x0400,
    PF_BPL_INTERLACE = 0x0004,
    PF_BPL_PF2PRI = 0x0040,
    PF_BPL_BEHIND_SPRITES = 4, // the highest priority code
};

enum { // BLTCON0, whose low byte is the minterm, and BLTCON1
    PF_BLIT_SHIFT = 12,
    PF_BLIT_USE_A = 0x0800,
    PF_BLIT_USE_B = 0x0400,
    PF_BLIT_USE_C = 0x0200,
    PF_BLIT_USE_D = 0x0100,
    PF_BLIT_FILL_EXCLUSIVE = 0x10,
    PF_BLIT_FILL_INCLUSIVE = 0x08,
    PF_BLIT_FILL_CARRY = 0x04,
    PF_BLIT_DESCENDING = 0x02,
    PF_BLIT_LINE = 0x01,
    PF_LINE_NEGATIVE = 0x40,
    PF_LINE_X_IS_LONG = 0x10,
    PF_LINE_SHORT_DECREASES = 0x08,
    PF_LINE_LONG_DECREASES = 0x04,
    PF_LINE_ONE_DOT = 0x02,
};

enum {
    PF_MINTERM_CLEAR = 0x00,
    PF_MINTERM_C_NOT_A = 0x0A,
    PF_MINTERM_COOKIE_CUT = 0xCA,
    PF_MINTERM_COPY_A = 0xF0,
    PF_MINTERM_A_OR_C = 0xFA,
};

enum { PF_COPPER_DANGER = 0x02, PF_SPRITE_ATTACH = 0x80 }; // COPCON; SPRnCTL

enum { // the standard screen of 320 by 256
    PF_STANDARD_DIWSTRT = 0x2C81,
    PF_STANDARD_DIWSTOP = 0x2CC1,
    PF_STANDARD_DDFSTRT = 0x38,
    PF_STANDARD_DDFSTOP = 0xD0,
    PF_SCROLLING_DDFSTRT = 0x30, // a word earlier
    PF_SCREEN_FIRST_LINE = 0x2C,
    PF_SCREEN_FIRST_X = 0x81,
};

typedef struct {
    unsigned offset;
    bool is_pointer; // the name stands for both halves, and takes a whole address
} pf_register;

// Finds a register that can be written, by its name in the hardware manual, in either case.
PF_API pf_status pf_register_find(const char *name, pf_register *found, pf_error *error);
