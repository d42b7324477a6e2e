// Walks a frame from one change to the next.
#include "sim/amiga/beam.h"

#include "sim/amiga/plain.h"

enum {
    SPRITE_FIRST_LINE = 25,
    SPRITE_FIRST_SLOT = 0x17, // channel n needs the bus until this clock + 4n
    FETCH_EARLIEST = 0x18,
    FETCH_LATEST = 0xD8,
    FETCH_TO_PIXEL = 17,
    LAST_X = 0x1C7, // a window that ends beyond this never closes
    SCREEN_END_LINE = PF_SCREEN_FIRST_LINE + PF_SCREEN_HEIGHT,
};

typedef struct {
    pf_chips *chips;
    int line;
    int next_event; // the nearest later line at which something may change
    bool window_open;
    unsigned active; // sprite channels between their first and last lines
} beam;

static void expect(beam *at, int line) {
    if (line > at->line && line < at->next_event)
        at->next_event = line;
}

static int screen_column(int x) {
    return (int)pf_clamp(x - PF_SCREEN_FIRST_X, 0, PF_SCREEN_WIDTH);
}

static void follow_window(beam *at) {
    const pf_registers *reg = &at->chips->reg;
    int first = reg->diwstrt >> 8, end = reg->diwstop >> 8 | (reg->diwstop & 0x8000 ? 0 : 0x100);
    at->window_open = at->line != end && (at->window_open || at->line == first);
    expect(at, first);
    expect(at, end);
}

// Describes the line's planes, and returns the sprite channels whose turn on the bus they leave.
static unsigned plan_planes(const beam *at, pf_strip *strip) {
    const pf_registers *reg = &at->chips->reg;
    int planes = reg->bplcon0 >> PF_BPL_COUNT_SHIFT & 7;
    int start = (int)pf_max(reg->ddfstrt, FETCH_EARLIEST);
    if (!at->window_open || !pf_chips_dma(at->chips, PF_DMA_PLANES) || planes == 0 ||
        planes > PF_MAX_PLANES || start > FETCH_LATEST)
        return 0xFF;
    int stop = reg->ddfstop < start || reg->ddfstop > FETCH_LATEST ? FETCH_LATEST : reg->ddfstop;
    int end_x = (reg->diwstop & 0xFF) + 0x100;
    strip->left = end_x > LAST_X ? 0 : screen_column(reg->diwstrt & 0xFF);
    strip->right = screen_column(end_x);
    strip->planes = planes;
    strip->mode = reg->bplcon0 & PF_BPL_DUAL                 ? PF_MODE_DUAL
                  : reg->bplcon0 & PF_BPL_HAM && planes >= 5 ? PF_MODE_HAM
                                                             : PF_MODE_SINGLE;
    strip->words = (stop - start + 7) / 8 + 1;
    strip->sprites_x = 2 * start + FETCH_TO_PIXEL - PF_SCREEN_FIRST_X;
    for (int parity = 0; parity < 2; parity++) {
        strip->data_x[parity] = strip->sprites_x + (reg->bplcon1 >> 4 * parity & 15);
        strip->stride[parity] = 2 * strip->words + reg->plane_modulo[parity];
    }
    return (1U << pf_min((start - SPRITE_FIRST_SLOT + 3) / 4, PF_SPRITE_CHANNELS)) - 1;
}

static int first_line_of(const pf_sprite_channel *sprite) {
    return sprite->pos >> 8 | (sprite->ctl & 4) << 6;
}

static int end_line_of(const pf_sprite_channel *sprite) {
    return sprite->ctl >> 8 | (sprite->ctl & 2) << 7;
}

// Starts and stops the sprites, and returns the channels that fetch data on this line.
static unsigned follow_sprites(beam *at, unsigned with_slots) {
    pf_chips *chips = at->chips;
    if (!pf_chips_dma(chips, PF_DMA_SPRITES))
        return 0;
    expect(at, SPRITE_FIRST_LINE);
    if (at->line < SPRITE_FIRST_LINE)
        return 0;
    for (int channel = 0; channel < PF_SPRITE_CHANNELS; channel++) {
        pf_sprite_channel *sprite = &chips->reg.sprite[channel];
        unsigned bit = 1U << channel;
        if (at->line == SPRITE_FIRST_LINE || at->line == end_line_of(sprite)) {
            at->active &= ~bit;
            if (with_slots & bit) {
                sprite->pos = pf_chips_peek(chips, sprite->pointer);
                sprite->ctl = pf_chips_peek(chips, sprite->pointer + 2);
                sprite->pointer = (sprite->pointer + 4) & PF_ADDRESS_MASK;
                chips->reg.armed &= ~bit;
            }
        } else if (at->line == first_line_of(sprite)) {
            at->active |= bit;
        }
        expect(at, first_line_of(sprite));
        expect(at, end_line_of(sprite));
    }
    return at->active & with_slots;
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

static int visible_changes(const pf_late_write *late, int count, pf_late_write *changes) {
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (late[i].offset >= PF_COLOR00 && late[i].offset < PF_REGISTERS_END &&
            late[i].x < PF_SCREEN_WIDTH)
            changes[kept++] = late[i];
    return kept;
}

void pf_beam_run(pf_chips *chips, pf_strip_painter *paint, void *context) {
    pf_copper copper = pf_copper_start(chips);
    pf_late_write late[PF_MAX_LATE_WRITES], changes[PF_MAX_LATE_WRITES];
    chips->reg.new_colours = UINT32_MAX;
    for (beam at = {.chips = chips}; at.line < PF_FRAME_LINES; at.line = at.next_event) {
        int late_count = pf_copper_run_line(&copper, chips, at.line, late);
        at.next_event = late_count || chips->path == PF_PATH_PLAIN ? at.line + 1 : PF_FRAME_LINES;
        expect(&at, copper.time / PF_LINE_CLOCKS);
        expect(&at, PF_SCREEN_FIRST_LINE);
        expect(&at, SCREEN_END_LINE);
        follow_window(&at);

        pf_strip strip = {.chips = chips, .y = at.line - PF_SCREEN_FIRST_LINE, .changes = changes};
        strip.fetching = follow_sprites(&at, plan_planes(&at, &strip));
        chips->reg.armed |= strip.fetching;
        strip.sprites = strip.planes ? chips->reg.armed : 0;
        strip.rows = at.next_event - at.line;
        if (at.line >= PF_SCREEN_FIRST_LINE && at.line < SCREEN_END_LINE) {
            strip.change_count = visible_changes(late, late_count, changes);
            if (chips->detect_collisions)
                chips->reg.clxdat |= pf_plain_collisions(&strip);
            paint(&strip, context);
            chips->reg.new_colours = 0;
        }
        advance(chips, &strip);
        for (int i = 0; i < late_count; i++)
            pf_chips_write(chips, late[i].offset, late[i].value);
    }
}
