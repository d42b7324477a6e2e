#include "sim/amiga/tuned/quick_copper.h"

#include "sim/amiga/renderer.h"

enum { LEFT_X = PF_SCREEN_FIRST_X, RIGHT_X = PF_SCREEN_FIRST_X + PF_SCREEN_WIDTH };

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

// The first clock at which a Copper that is comparing may go on.
static int end_of_wait(const pf_copper *copper, int line, int clock) {
    if (pf_copper_wakes(copper, line) > line)
        return PF_LINE_CLOCKS;
    bool exact = (copper->second & 0x7FFF) == 0x7FFE && copper->first >> 8 == (line & 0xFF);
    return exact ? (int)pf_max(clock, (copper->first & 0xFE) - 2) : clock;
}

bool pf_quick_copper_run(pf_beam *beam, pf_line_moves *moves) {
    const pf_chips *chips = beam->chips;
    pf_copper copper = beam->copper;
    uint16_t mode = chips->reg.bplcon0;
    bool fetches = pf_beam_fetches(beam);
    pf_fetch_span span = fetches ? pf_fetch_span_of(&chips->reg)
                                 : (pf_fetch_span){2 * PF_LINE_CLOCKS, 2 * PF_LINE_CLOCKS};
    for (int clock = 0, line = beam->line;; clock++) {
        if (copper.phase == PF_COPPER_COMPARING)
            clock = end_of_wait(&copper, line, clock);
        clock = pf_fetch_copper_slot(span, mode, clock);
        if (clock == PF_LINE_CLOCKS)
            break;
        if (!pf_copper_step(&copper, chips, line, clock, false))
            continue;
        unsigned offset = copper.first & 0x1FE;
        if (offset - PF_COLOR00 < 2 * PF_COLOUR_REGISTERS) {
            add_colour(moves, clock, offset, copper.second);
            continue;
        }
        effect when = effect_of(offset, clock, span, mode);
        if (when == TOO_HARD)
            return false;
        if (when == BEFORE && offset == PF_BPLCON0)
            mode = copper.second;
        add(when == BEFORE ? &moves->before : &moves->after, clock, offset, copper.second);
    }
    if (fetches && !pf_strips_show(mode))
        return false;
    beam->copper = copper;
    return true;
}
