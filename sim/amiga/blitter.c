// The blitter as the hardware manual tells it, a word at a time, and its line mode.
#include "sim/amiga/blitter.h"

static const uint16_t uses[PF_BLITTER_CHANNELS] = {PF_BLIT_USE_C, PF_BLIT_USE_B, PF_BLIT_USE_A,
                                                   PF_BLIT_USE_D};

// Each bit of the output is bit 4a + 2b + c of the minterm.
static uint16_t combine(unsigned minterm, unsigned a, unsigned b, unsigned c) {
    unsigned by_c[4];
    for (unsigned i = 0; i < 4; i++)
        by_c[i] = (minterm >> 2 * i & 1 ? ~c : 0) | (minterm >> 2 * i & 2 ? c : 0);
    unsigned without_a = (~b & by_c[0]) | (b & by_c[1]), with_a = (~b & by_c[2]) | (b & by_c[3]);
    return (uint16_t)((~a & without_a) | (a & with_a));
}

static void advance(pf_blitter *blitter, int channel, int bytes) {
    if (blitter->con0 & uses[channel])
        blitter->pointer[channel] = (blitter->pointer[channel] + bytes) & PF_ADDRESS_MASK;
}

static uint16_t read_source(const pf_chips *chips, int channel) {
    const pf_blitter *blitter = &chips->reg.blitter;
    return blitter->con0 & uses[channel] ? pf_chips_peek(chips, blitter->pointer[channel])
                                         : blitter->data[channel];
}

static uint16_t shift(uint16_t *previous, uint16_t word, int by, bool descending) {
    uint32_t shifted = descending ? ((uint32_t)word << 16 | *previous) >> (16 - by)
                                  : ((uint32_t)*previous << 16 | word) >> by;
    *previous = word;
    return (uint16_t)shifted;
}

static uint16_t fill(uint16_t word, bool *carry, bool exclusive) {
    uint16_t inside = word; // each bit becomes the parity of itself and those to its right
    for (int span = 1; span < 16; span *= 2)
        inside ^= (uint16_t)(inside << span);
    if (*carry)
        inside = ~inside;
    *carry = inside >> 15;
    return exclusive ? inside : inside | word;
}

static void blit_area(pf_chips *chips, int words, int rows) {
    pf_blitter *blitter = &chips->reg.blitter;
    bool descending = blitter->con1 & PF_BLIT_DESCENDING;
    bool fills = descending && blitter->con1 & (PF_BLIT_FILL_EXCLUSIVE | PF_BLIT_FILL_INCLUSIVE);
    int direction = descending ? -1 : 1;
    uint16_t previous_a = 0, previous_b = 0;
    for (int row = 0; row < rows; row++) {
        bool carry = blitter->con1 & PF_BLIT_FILL_CARRY;
        for (int word = 0; word < words; word++) {
            uint16_t a = read_source(chips, PF_CHANNEL_A), b = read_source(chips, PF_CHANNEL_B);
            if (word == 0)
                a &= blitter->first_mask;
            if (word == words - 1)
                a &= blitter->last_mask;
            a = shift(&previous_a, a, blitter->con0 >> PF_BLIT_SHIFT, descending);
            b = shift(&previous_b, b, blitter->con1 >> PF_BLIT_SHIFT, descending);
            uint16_t d = combine(blitter->con0, a, b, read_source(chips, PF_CHANNEL_C));
            if (fills)
                d = fill(d, &carry, blitter->con1 & PF_BLIT_FILL_EXCLUSIVE);
            blitter->zero &= d == 0;
            if (blitter->con0 & PF_BLIT_USE_D)
                pf_chips_poke(chips, blitter->pointer[PF_CHANNEL_D], d);
            for (int channel = 0; channel < PF_BLITTER_CHANNELS; channel++)
                advance(blitter, channel, 2 * direction);
        }
        for (int channel = 0; channel < PF_BLITTER_CHANNELS; channel++)
            advance(blitter, channel, blitter->modulo[channel] * direction);
    }
}

// Leaves the registers ready to go on with the same line. Places count in pixels from address 0.
static void blit_line(pf_chips *chips, int length) {
    pf_blitter *blitter = &chips->reg.blitter;
    const pf_blitter was = *blitter;
    bool x_is_long = was.con1 & PF_LINE_X_IS_LONG, negative = was.con1 & PF_LINE_NEGATIVE;
    int down = 8 * was.modulo[PF_CHANNEL_C];
    int long_step = (x_is_long ? 1 : down) * (was.con1 & PF_LINE_LONG_DECREASES ? -1 : 1);
    int short_step = (x_is_long ? down : 1) * (was.con1 & PF_LINE_SHORT_DECREASES ? -1 : 1);
    uint32_t place = 8 * was.pointer[PF_CHANNEL_C] + (was.con0 >> PF_BLIT_SHIFT);
    uint32_t target = was.pointer[PF_CHANNEL_D], error = was.pointer[PF_CHANNEL_A];
    unsigned pattern_bit = was.con1 >> PF_BLIT_SHIFT, dot = was.data[PF_CHANNEL_A] & was.first_mask;
    uint16_t any = 0;
    for (bool new_row = true; length > 0; length--) {
        uint16_t b = was.data[PF_CHANNEL_B] >> (pattern_bit-- & 15) & 1 ? 0xFFFF : 0;
        uint16_t c =
            was.con0 & PF_BLIT_USE_C ? pf_chips_peek(chips, place / 8) : was.data[PF_CHANNEL_C];
        uint16_t d = combine(was.con0, dot >> (place & 15), b, c);
        any |= d;
        if (was.con0 & PF_BLIT_USE_D && (new_row || !(was.con1 & PF_LINE_ONE_DOT)))
            pf_chips_poke(chips, target, d);
        new_row = !x_is_long || !negative;
        place += long_step + (negative ? 0 : short_step);
        error += was.modulo[negative ? PF_CHANNEL_B : PF_CHANNEL_A];
        negative = error & 0x8000;
        target = place / 8 & PF_ADDRESS_MASK;
    }
    blitter->zero = any == 0;
    blitter->pointer[PF_CHANNEL_A] = error & PF_ADDRESS_MASK;
    blitter->pointer[PF_CHANNEL_C] = blitter->pointer[PF_CHANNEL_D] = target;
    blitter->con0 = (uint16_t)(place << PF_BLIT_SHIFT | (was.con0 & 0x0FFF));
    blitter->con1 = (uint16_t)(pattern_bit << PF_BLIT_SHIFT | (negative ? PF_LINE_NEGATIVE : 0) |
                               (was.con1 & 0x0FFF & ~PF_LINE_NEGATIVE));
}

void pf_blitter_start(pf_chips *chips, uint16_t size) {
    pf_blitter *blitter = &chips->reg.blitter;
    blitter->size = size;
    blitter->waiting = !pf_chips_dma(chips, PF_DMA_BLITTER);
    if (blitter->waiting)
        return;
    int words = size & 63 ? size & 63 : PF_MAX_BLIT_WORDS;
    int rows = size >> 6 ? size >> 6 : PF_MAX_BLIT_ROWS;
    if (blitter->words + words * rows > PF_MAX_FRAME_BLIT_WORDS) {
        blitter->dropped++;
        return;
    }
    blitter->words += words * rows;
    blitter->zero = true;
    if (blitter->con1 & PF_BLIT_LINE)
        blit_line(chips, rows);
    else if (chips->path == PF_PATH_PLAIN ||
             !PF_SIMD_CHOOSE(pf_blitter_try_tuned, pf_chips_level(chips))(chips, words, rows))
        blit_area(chips, words, rows);
}
