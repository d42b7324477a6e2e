#include "sim/amiga/tuned/quick_copper.h"

#include "sim/amiga/renderer.h"

enum {
    LEFT_X = PF_SCREEN_FIRST_X,
    RIGHT_X = PF_SCREEN_FIRST_X + PF_SCREEN_WIDTH,
    LAST_EVEN_SLOT = PF_COPPER_LAST_SLOT - 3,
};

typedef enum { BEFORE, AFTER, TOO_HARD } effect;

static effect by_time(bool early, bool late) {
    return early ? BEFORE : late ? AFTER : TOO_HARD;
}

// When a write that is not to a colour takes effect. On a line with no fetch, `span` is empty.
static effect effect_of(unsigned offset, int clock, pf_fetch_span span, uint16_t mode) {
    int x = pf_write_x(offset, clock), planes = pf_fetch_planes(mode);
    bool fetched = clock >= span.end;
    if (offset >= PF_REGISTERS_END)
        return AFTER;
    if (offset >= PF_SPR0PT)
        return by_time(clock < PF_SPRITE_FIRST_SLOT, x >= RIGHT_X);
    if (offset - PF_BPL1PT < 4 * PF_MAX_PLANES)
        return by_time(clock < span.start, fetched || (int)(offset - PF_BPL1PT) / 4 >= planes);
    switch (offset) {
    case PF_BPLCON0:
        return by_time(clock + PF_MODE_DELAY <= span.start, fetched && x >= RIGHT_X);
    case PF_BPLCON1:
        return by_time(clock < span.start + PF_BLOCK_CLOCKS, x >= RIGHT_X || !planes);
    case PF_BPLCON2:
        return by_time(x <= LEFT_X, x >= RIGHT_X || !planes);
    case PF_BPL1MOD:
    case PF_BPL2MOD:
        return by_time(clock < span.end - PF_BLOCK_CLOCKS, fetched || !planes);
    default:
        return TOO_HARD;
    }
}

static void add(pf_moves *moves, int time, unsigned offset, uint16_t value) {
    moves->items[moves->count++] = (pf_timed_write){(int16_t)time, (uint16_t)offset, value};
}

static void add_colour(pf_line_moves *moves, int clock, unsigned offset, uint16_t value) {
    int x = pf_write_x(PF_COLOR00, clock);
    add(x <= LEFT_X ? &moves->before : &moves->after, clock, offset, value);
    if (x > LEFT_X && x < RIGHT_X)
        add(&moves->along, x - LEFT_X, offset, value);
}

// Takes whole instructions while they are of the common kinds, which are WAITs with no mask and
// MOVEs to colours, and while they end by `limit`, up to which no slot is contested. Returns the
// Copper's next slot.
static inline int hurry(pf_copper *copper, const pf_chips *chips, int line, int clock, int limit,
                        pf_line_moves *moves) {
    for (;;) {
        if (copper->phase == PF_COPPER_COMPARING && copper->second == 0xFFFE) {
            int ahead = (copper->first >> 8) - (line & 0xFF);
            if (ahead > 0)
                return PF_LINE_CLOCKS;
            clock = (int)pf_max(clock, ahead ? 0 : (copper->first & 0xFE) - 2);
            if (clock >= limit)
                return pf_copper_slot_from(clock);
            clock += 2;
        } else if (copper->phase != PF_COPPER_FIRST_WORD || copper->skipping) {
            return pf_copper_wakes(copper, line) > line ? PF_LINE_CLOCKS : clock;
        }
        uint32_t address = copper->address;
        unsigned first = pf_chips_peek(chips, address);
        for (; clock + 4 <= limit && (first & ~0x3EU) == PF_COLOR00; clock += 4, address += 4) {
            add_colour(moves, clock + 2, first, pf_chips_peek(chips, address + 2));
            first = pf_chips_peek(chips, address + 4);
        }
        if (!(first & 1) || clock + 6 > limit) {
            copper->phase = PF_COPPER_FIRST_WORD;
            copper->address = address;
            return clock;
        }
        *copper = (pf_copper){PF_COPPER_COMPARING, address + 4, (uint16_t)first,
                              pf_chips_peek(chips, address + 2)};
        clock += 6;
    }
}

// Sorts a MOVE, and says whether it could.
static bool add_move(pf_line_moves *moves, const pf_copper *copper, int clock, pf_fetch_span span,
                     uint16_t *mode) {
    unsigned offset = copper->first & 0x1FE;
    if (offset - PF_COLOR00 < 2 * PF_COLOUR_REGISTERS) {
        add_colour(moves, clock, offset, copper->second);
        return true;
    }
    effect when = effect_of(offset, clock, span, *mode);
    if (when == BEFORE && offset == PF_BPLCON0)
        *mode = copper->second;
    add(when == BEFORE ? &moves->before : &moves->after, clock, offset, copper->second);
    return when != TOO_HARD;
}

static bool run_line(pf_beam *beam, pf_fetch_span span, uint16_t *mode, pf_line_moves *moves) {
    pf_copper *copper = &beam->copper;
    for (int clock = 0;;) {
        bool crowded = pf_fetch_crowds_copper(*mode);
        int limit = crowded ? (int)pf_min(span.start, LAST_EVEN_SLOT) : LAST_EVEN_SLOT;
        clock = hurry(copper, beam->chips, beam->line, clock, limit, moves);
        if (crowded && copper->phase != PF_COPPER_JUMPING)
            clock = pf_fetch_copper_slot(span, *mode, clock);
        if (clock >= PF_LINE_CLOCKS)
            return true;
        if (pf_copper_step(copper, beam->chips, beam->line, clock, false) &&
            !add_move(moves, copper, clock, span, mode))
            return false;
        clock = pf_copper_slot_from(clock + 1);
    }
}

bool pf_quick_copper_run(pf_beam *beam, pf_fetch_span span, pf_line_moves *moves) {
    const pf_copper before = beam->copper;
    const pf_fetch_span never = {2 * PF_LINE_CLOCKS, 2 * PF_LINE_CLOCKS};
    uint16_t mode = beam->chips->reg.bplcon0;
    bool fetches = pf_beam_fetches(beam);
    if (run_line(beam, fetches ? span : never, &mode, moves) && (!fetches || pf_strips_show(mode)))
        return true;
    beam->copper = before;
    return false;
}
