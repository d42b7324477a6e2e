// The blitter as the hardware manual tells it, a word at a time, and its line mode.
#include "sim/amiga/blitter.h"

enum { STARTING_SLOTS = 2, LINE_PIXEL_SLOTS = 4 };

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

static bool fills(const pf_blitter *blitter) {
    return blitter->con1 & (PF_BLIT_FILL_EXCLUSIVE | PF_BLIT_FILL_INCLUSIVE) &&
           !(blitter->con1 & PF_BLIT_LINE);
}

static inline void blit_word(pf_chips *chips, pf_blit *blit) {
    pf_blitter *blitter = &chips->reg.blitter;
    bool descending = blitter->con1 & PF_BLIT_DESCENDING, last = blit->word == blit->words - 1;
    uint16_t a = read_source(chips, PF_CHANNEL_A), b = read_source(chips, PF_CHANNEL_B);
    if (blit->word == 0) {
        a &= blitter->first_mask;
        blit->carry = blitter->con1 & PF_BLIT_FILL_CARRY;
    }
    if (last)
        a &= blitter->last_mask;
    a = shift(&blit->previous_a, a, blitter->con0 >> PF_BLIT_SHIFT, descending);
    b = shift(&blit->previous_b, b, blitter->con1 >> PF_BLIT_SHIFT, descending);
    uint16_t d = combine(blitter->con0, a, b, read_source(chips, PF_CHANNEL_C));
    if (fills(blitter))
        d = fill(d, &blit->carry, blitter->con1 & PF_BLIT_FILL_EXCLUSIVE);
    blitter->zero &= d == 0;
    if (blitter->con0 & PF_BLIT_USE_D)
        pf_chips_poke(chips, blitter->pointer[PF_CHANNEL_D], d);
    for (int channel = 0; channel < PF_BLITTER_CHANNELS; channel++)
        advance(blitter, channel,
                (2 + (last ? blitter->modulo[channel] : 0)) * (descending ? -1 : 1));
    blit->word = last ? 0 : blit->word + 1;
    blit->row += last;
}

// Leaves the registers ready to go on with the same line. Places count in pixels from address 0.
static void blit_line(pf_chips *chips, pf_blit *blit, int length) {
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
    bool new_row = blit->new_row;
    for (int left = length; left > 0; left--) {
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
    blit->new_row = new_row;
    blit->row += length;
    blitter->zero &= any == 0;
    blitter->pointer[PF_CHANNEL_A] = error & PF_ADDRESS_MASK;
    blitter->pointer[PF_CHANNEL_C] = blitter->pointer[PF_CHANNEL_D] = target;
    blitter->con0 = (uint16_t)(place << PF_BLIT_SHIFT | (was.con0 & 0x0FFF));
    blitter->con1 = (uint16_t)(pattern_bit << PF_BLIT_SHIFT | (negative ? PF_LINE_NEGATIVE : 0) |
                               (was.con1 & 0x0FFF & ~PF_LINE_NEGATIVE));
}

static pf_blit blit_of(uint16_t size) {
    return (pf_blit){.words = size & 63 ? size & 63 : PF_MAX_BLIT_WORDS,
                     .rows = size >> 6 ? size >> 6 : PF_MAX_BLIT_ROWS,
                     .new_row = true};
}

// Out of line, to keep the way to the tuned blits short.
__attribute__((noinline)) static void blit_plainly(pf_chips *chips) {
    pf_blit blit = blit_of(chips->reg.blitter.size);
    if (chips->reg.blitter.con1 & PF_BLIT_LINE)
        blit_line(chips, &blit, blit.rows);
    while (blit.row < blit.rows)
        blit_word(chips, &blit);
}

void pf_blitter_start(pf_chips *chips, uint16_t size) {
    pf_blitter *blitter = &chips->reg.blitter;
    blitter->size = size;
    blitter->waiting = !pf_chips_dma(chips, PF_DMA_BLITTER);
    if (blitter->waiting)
        return;
    int words = blit_of(size).words, rows = blit_of(size).rows;
    if (blitter->words + words * rows > PF_MAX_FRAME_BLIT_WORDS) {
        blitter->dropped++;
        return;
    }
    blitter->words += words * rows;
    blitter->zero = true;
    if (blitter->con1 & PF_BLIT_LINE || chips->path == PF_PATH_PLAIN ||
        !PF_SIMD_CHOOSE(pf_blitter_try_tuned, pf_chips_level(chips))(chips, words, rows))
        blit_plainly(chips);
}

// A word takes two slots, one more for channel B, and one more to write D after reading C or
// filling.
static int word_slots(const pf_blitter *blitter) {
    if (blitter->con1 & PF_BLIT_LINE)
        return LINE_PIXEL_SLOTS;
    bool slow_d =
        blitter->con0 & PF_BLIT_USE_D && (blitter->con0 & PF_BLIT_USE_C || fills(blitter));
    return 2 + !!(blitter->con0 & PF_BLIT_USE_B) + slow_d;
}

// A blit that only reads is over at its last read, which without C comes a slot early.
static int next_slots(const pf_blit *blit, const pf_blitter *blitter) {
    bool last = blit->row == blit->rows - 1 && blit->word == blit->words - 1;
    return word_slots(blitter) - (last && !(blitter->con0 & (PF_BLIT_USE_C | PF_BLIT_USE_D)));
}

pf_blit pf_blit_begin(pf_blitter *blitter) {
    pf_blit blit = blit_of(blitter->size);
    blit.busy = blit.resting = blitter->waiting = blitter->zero = true;
    blit.slots = STARTING_SLOTS + next_slots(&blit, blitter);
    return blit;
}

void pf_blit_step(pf_blit *blit, pf_chips *chips) {
    pf_blitter *blitter = &chips->reg.blitter;
    blitter->waiting = false;
    if (--blit->slots > 0)
        return;
    if (blit->row == blit->rows) {
        blit->busy = false;
        return;
    }
    if (blitter->con1 & PF_BLIT_LINE)
        blit_line(chips, blit, 1);
    else
        blit_word(chips, blit);
    blitter->words++;
    blit->slots = next_slots(blit, blitter);
    if (blit->row == blit->rows) {
        blit->busy = blitter->con0 & PF_BLIT_USE_D; // whose last word is still to be written
        blit->resting = !fills(blitter) || blitter->con0 & PF_BLIT_USE_C;
        blit->slots = blit->resting ? 1 : 2;
    }
}

uint32_t pf_blitter_slots(const pf_blitter *blitter) {
    pf_blit blit = blit_of(blitter->size);
    int steps = blit.rows * (blitter->con1 & PF_BLIT_LINE ? 1 : blit.words);
    return (uint32_t)(STARTING_SLOTS + steps * word_slots(blitter) + 1);
}
