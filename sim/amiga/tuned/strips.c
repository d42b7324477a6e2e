// Walks a frame from one change to the next.
#include "sim/amiga/tuned/strips.h"

#include "sim/amiga/tuned/quick_copper.h"

enum { SCREEN_END_LINE = PF_SCREEN_FIRST_LINE + PF_SCREEN_HEIGHT };

typedef struct {
    pf_beam beam;
    pf_strip_painter *paint;
    void *context;
    pf_strip strip;     // the plan, which outlasts changes to colours
    pf_fetch_span span; // only a plain line can change these two
    bool may_be_quick;
    int planned_until; // the line at which it ends; 0 if there is none
} walk;

static void expect(walk *at, int line) {
    if (line > at->beam.line && line < at->planned_until)
        at->planned_until = line;
}

static int screen_column(int x) {
    return (int)pf_clamp(x - PF_SCREEN_FIRST_X, 0, PF_SCREEN_WIDTH);
}

// Returns the x from which the window is open on this line.
static int follow_window(walk *at) {
    pf_beam *beam = &at->beam;
    const pf_registers *reg = &beam->chips->reg;
    beam->rows_open = pf_beam_in_window(beam);
    expect(at, pf_window_first_line(reg));
    expect(at, pf_window_end_line(reg));
    bool was_open = beam->columns_open, opens = pf_window_first_x(reg) >= PF_FIRST_COMPARED_X;
    beam->columns_open = (was_open || opens) && pf_window_end_x(reg) >= PF_LINE_PIXELS;
    if (beam->columns_open != was_open)
        expect(at, beam->line + 1);
    return was_open ? 0 : opens ? pf_window_first_x(reg) : PF_LINE_PIXELS;
}

// Describes the line's planes, and returns the clock at which they take the bus.
static int plan_planes(walk *at, int open_x) {
    const pf_registers *reg = &at->beam.chips->reg;
    pf_strip *strip = &at->strip;
    strip->planes = pf_beam_fetches(&at->beam) ? pf_fetch_planes(reg->bplcon0) : 0;
    if (!strip->planes)
        return PF_LINE_CLOCKS;
    pf_fetch_span span = at->span;
    int latch_x = pf_write_x(PF_BPL1DAT, span.start + PF_BLOCK_CLOCKS - 1);
    strip->right = screen_column(pf_window_end_x(reg));
    strip->left = (int)pf_min(screen_column((int)pf_max(open_x, latch_x)), strip->right);
    strip->dual = reg->bplcon0 & PF_BPL_DUAL;
    strip->words = (span.end - span.start) / PF_BLOCK_CLOCKS;
    for (int parity = 0; parity < 2; parity++) {
        int earliest = latch_x + 1 - PF_SCREEN_FIRST_X, delay = reg->bplcon1 >> 4 * parity;
        strip->data_x[parity] = earliest + ((delay - earliest) & 15);
        strip->stride[parity] = 2 * strip->words + reg->plane_modulo[parity];
    }
    return span.start;
}

static void fetch_sprite_words(pf_beam *beam, int channel, unsigned offset, int words) {
    uint32_t *pointer = &beam->chips->reg.sprite[channel].pointer;
    for (int word = 0; word < words; word++, *pointer = (*pointer + 2) & PF_ADDRESS_MASK)
        pf_beam_write(beam, offset + 8 * channel + 2 * word, pf_chips_peek(beam->chips, *pointer));
}

static void plan_sprite(walk *at, int channel, int fetch_start) {
    pf_beam *beam = &at->beam;
    int slot = PF_SPRITE_FIRST_SLOT + 4 * channel;
    int words = pf_fetch_spares(fetch_start, slot) + pf_fetch_spares(fetch_start, slot + 2);
    bool controls = pf_beam_follow_sprite(beam, channel), active = beam->active >> channel & 1;
    if (active && words == 2) {
        at->strip.fetching |= 1U << channel;
    } else if ((controls || active) && words) {
        fetch_sprite_words(beam, channel, controls ? PF_SPR0POS : PF_SPR0DATA, words);
        if (beam->active >> channel & 1)
            expect(at, beam->line + 1);
    }
    expect(at, pf_sprite_first_line(&beam->chips->reg.sprite[channel]));
    expect(at, pf_sprite_end_line(&beam->chips->reg.sprite[channel]));
}

static void plan_sprites(walk *at, int fetch_start) {
    pf_chips *chips = at->beam.chips;
    bool has_dma = pf_chips_dma(chips, PF_DMA_SPRITES);
    unsigned in_use = has_dma | at->beam.active;
    for (int channel = 0; !has_dma && channel < PF_SPRITE_CHANNELS; channel++)
        in_use |= chips->reg.sprite[channel].pos | chips->reg.sprite[channel].ctl;
    if (!in_use)
        return;
    expect(at, PF_SPRITE_FIRST_LINE);
    for (int channel = 0; pf_beam_has_sprites(&at->beam) && channel < PF_SPRITE_CHANNELS; channel++)
        plan_sprite(at, channel, has_dma ? fetch_start : 0);
    chips->reg.armed |= at->strip.fetching;
}

static void plan(walk *at) {
    pf_beam *beam = &at->beam;
    at->strip = (pf_strip){beam->chips};
    at->planned_until = beam->lines;
    expect(at, PF_SCREEN_FIRST_LINE);
    expect(at, SCREEN_END_LINE);
    plan_sprites(at, plan_planes(at, follow_window(at)));
    if (beam->rows_open || beam->active)
        expect(at, beam->lines - 1);
    at->strip.sprites = at->strip.planes ? beam->chips->reg.armed : 0;
}

// Leaves in BPLnDAT what the plan's last row did.
static void end_plan(walk *at) {
    const pf_chips *chips = at->beam.chips;
    for (int plane = 0; at->planned_until && plane < at->strip.planes; plane++)
        at->beam.plane_data[plane] =
            pf_chips_peek(chips, chips->reg.plane[plane] - chips->reg.plane_modulo[plane & 1] - 2);
    at->planned_until = 0;
}

static void make_moves(walk *at, const pf_moves *moves) {
    pf_registers *reg = &at->beam.chips->reg;
    for (const pf_timed_write *move = moves->items; move < moves->items + moves->count; move++) {
        if (!pf_registers_write_colour(reg, move->offset, move->value)) {
            end_plan(at);
            pf_beam_write(&at->beam, move->offset, move->value);
        }
    }
}

// Moves the pointers past what a strip fetched.
static void advance(pf_chips *chips, const pf_strip *strip) {
    for (int plane = 0; plane < strip->planes; plane++)
        chips->reg.plane[plane] = pf_strip_plane(strip, plane, strip->rows);
    for (unsigned rest = strip->fetching; rest; rest &= rest - 1) {
        int channel = __builtin_ctz(rest);
        pf_sprite_channel *sprite = &chips->reg.sprite[channel];
        sprite->data = pf_strip_sprite_word(strip, channel, strip->rows - 1, 0);
        sprite->datb = pf_strip_sprite_word(strip, channel, strip->rows - 1, 1);
        sprite->pointer = (sprite->pointer + 4 * strip->rows) & PF_ADDRESS_MASK;
    }
}

static void show(walk *at, pf_strip *strip, int line) {
    if (line < PF_SCREEN_FIRST_LINE || line >= SCREEN_END_LINE)
        return;
    strip->y = line - PF_SCREEN_FIRST_LINE;
    at->paint(strip, at->context);
    at->beam.chips->reg.new_colours = 0;
}

static void run_strip(walk *at, const pf_line_moves *moves) {
    pf_beam *beam = &at->beam;
    make_moves(at, &moves->before);
    if (beam->line >= at->planned_until) {
        end_plan(at);
        plan(at);
    }
    int next = beam->line + 1;
    if (!moves->after.count)
        next = (int)pf_min(at->planned_until, pf_copper_wakes(&beam->copper, next));
    at->strip.rows = next - beam->line;
    at->strip.changes = moves->along.items;
    at->strip.change_count = moves->along.count;
    show(at, &at->strip, beam->line);
    at->strip.continues = true;
    advance(beam->chips, &at->strip);
    make_moves(at, &moves->after);
    beam->line = next;
}

static void take_stock(walk *at) {
    const pf_chips *chips = at->beam.chips;
    at->span = pf_fetch_span_of(&chips->reg);
    at->may_be_quick = chips->path != PF_PATH_PLAIN && !chips->detect_collisions &&
                       !at->beam.blit.busy && pf_fetch_is_within_limits(&chips->reg);
}

static void run_plain_line(walk *at) {
    pf_line_colours colours;
    end_plan(at);
    pf_beam_run_line(&at->beam, colours);
    pf_strip strip = {at->beam.chips, .rows = 1, .colours = colours + 2 * PF_SCREEN_FIRST_X};
    show(at, &strip, at->beam.line - 1);
    take_stock(at);
}

// Sorts the line's MOVEs, and says whether a strip can show it.
static bool is_quick(walk *at, pf_line_moves *moves) {
    pf_beam *beam = &at->beam;
    moves->before.count = moves->along.count = moves->after.count = 0;
    if (!at->may_be_quick)
        return false;
    if (pf_copper_wakes(&beam->copper, beam->line) == beam->line)
        return pf_quick_copper_run(beam, at->span, moves);
    return pf_strips_show(beam->chips->reg.bplcon0) || !pf_beam_fetches(beam);
}

void pf_strips_run(pf_chips *chips, pf_strip_painter *paint, void *context) {
    walk at = {{chips}, paint, context};
    pf_line_moves moves;
    chips->reg.new_colours = UINT32_MAX;
    pf_beam_start_frame(&at.beam, PF_FRAME_LINES);
    for (take_stock(&at); at.beam.line < PF_FRAME_LINES;) {
        if (is_quick(&at, &moves))
            run_strip(&at, &moves);
        else
            run_plain_line(&at);
    }
}
