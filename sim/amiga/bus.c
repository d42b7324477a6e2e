// A line, slot by slot. Refresh has the first call on the bus, and then planes, sprites, the Copper
// and the blitter, in that order.
#include <string.h>

#include "sim/amiga/beam.h"
#include "sim/amiga/fetch.h"

enum {
    LAST_EARLY_REFRESH = 5, // refresh has the line's last slot, and then 1, 3 and 5
    FETCH_LEAD = 4,         // clocks by which DDFSTRT and DDFSTOP are compared ahead
    PROMPT_PLANE = 3, // on FS-UAE, the one that sees a modulo written in the slot before its own
    NOT_YET = -1,
};

typedef struct {
    pf_beam *beam;
    pf_chips *chips;
    pf_line_events *events;
    int clock;
    int start, end;    // of the fetch, once they are known
    uint16_t mode;     // BPLCON0, as the fetch sees it
    int mode_written;  // the clock of the last write to it
    int16_t modulo[2]; // these two likewise: a fetch misses a write in the slot before
    bool enabled;      // by the window and DMACON
    int whole_planes;  // those that were on when the fetch of the present words began
} bus;

// A plane is shown only if it was on for all of the fetch of its word.
static void latch(bus *line) {
    int planes = pf_fetch_planes(line->chips->reg.bplcon0);
    if (line->whole_planes)
        planes = (int)pf_min(planes, line->whole_planes);
    pf_latch *latched = &line->events->latches[line->events->latch_count++];
    *latched = (pf_latch){pf_write_x(PF_BPL1DAT, line->clock)};
    for (int plane = 0; plane < planes; plane++)
        latched->words[plane] = line->beam->plane_data[plane];
}

static void note_write(bus *line, unsigned offset, uint16_t value) {
    if (offset - PF_BPL1DAT < 2 * PF_MAX_PLANES) {
        line->beam->plane_data[(offset - PF_BPL1DAT) / 2] = value;
        if (offset == PF_BPL1DAT)
            latch(line);
        return;
    }
    pf_beam_write(line->beam, offset, value);
    line->events->writes[line->events->write_count++] =
        (pf_timed_write){(int16_t)line->clock, (uint16_t)offset, value};
}

// Reads a word into a register, and moves the pointer on.
static void fetch(bus *line, uint32_t *pointer, unsigned offset, int step) {
    pf_budget_touch(line->beam->budget, *pointer);
    note_write(line, offset, pf_chips_peek(line->chips, *pointer));
    *pointer = (*pointer + step) & PF_ADDRESS_MASK;
}

static int word_clocks(const bus *line) {
    return line->mode & PF_BPL_HIRES ? PF_BLOCK_CLOCKS / 2 : PF_BLOCK_CLOCKS;
}

static void follow_fetch(bus *line) {
    pf_registers *reg = &line->chips->reg;
    int ahead = line->clock + FETCH_LEAD;
    if (line->clock == line->mode_written + PF_MODE_DELAY)
        line->mode = reg->bplcon0;
    if (line->clock % 2 == 0) {
        memcpy(line->modulo, reg->plane_modulo, sizeof line->modulo);
        line->enabled = line->beam->rows_open && pf_chips_dma(line->chips, PF_DMA_PLANES);
    }
    if (line->start != NOT_YET && !((line->clock - line->start) & (word_clocks(line) - 1)))
        line->whole_planes = pf_fetch_planes(line->mode);
    if (line->start == NOT_YET) {
        if (ahead == pf_max(reg->ddfstrt, PF_FETCH_EARLIEST) && ahead <= PF_FETCH_LATEST &&
            line->enabled)
            line->start = ahead;
    } else if (line->end == NOT_YET && (ahead == reg->ddfstop || ahead >= PF_FETCH_LATEST)) {
        line->end = pf_fetch_end(line->start, (int)pf_min(ahead, PF_FETCH_LATEST));
    }
}

static int plane_at(const bus *line, int clock) {
    bool running = line->start != NOT_YET && clock >= line->start &&
                   (line->end == NOT_YET || clock < line->end) && line->enabled;
    return running ? pf_fetch_plane_at(line->mode, clock - line->start) : PF_NO_PLANE;
}

static bool fetch_plane(bus *line) {
    pf_registers *reg = &line->chips->reg;
    int plane = plane_at(line, line->clock);
    if (plane == PF_NO_PLANE)
        return false;
    bool last = line->end != NOT_YET && line->clock + word_clocks(line) >= line->end;
    int modulo = (plane == PROMPT_PLANE ? reg->plane_modulo : line->modulo)[plane & 1];
    fetch(line, &reg->plane[plane], PF_BPL1DAT + 2 * plane, 2 + (last ? modulo : 0));
    return true;
}

// Planes take all of the sprites' slots from their start, even those that they do not use.
static bool is_lost_to_planes(const bus *line) {
    if (line->start == NOT_YET || pf_fetch_spares(line->start, line->clock))
        return false;
    return pf_fetch_planes(line->chips->reg.bplcon0) || plane_at(line, line->clock) != PF_NO_PLANE;
}

static bool fetch_sprite(bus *line) {
    pf_beam *beam = line->beam;
    int slot = line->clock - PF_SPRITE_FIRST_SLOT, channel = slot / 4;
    if (slot < 0 || slot % 2 || channel >= PF_SPRITE_CHANNELS || !pf_beam_has_sprites(beam))
        return false;
    bool controls = pf_beam_follow_sprite(beam, channel);
    bool wanted =
        (controls || beam->active >> channel & 1) && pf_chips_dma(line->chips, PF_DMA_SPRITES);
    if (!wanted || is_lost_to_planes(line))
        return false;
    fetch(line, &line->chips->reg.sprite[channel].pointer,
          (controls ? PF_SPR0POS : PF_SPR0DATA) + 8 * channel + slot % 4, 2);
    return true;
}

// The writes whose effect is not modelled exactly.
static unsigned quirks_of(const bus *line, unsigned offset, uint16_t value) {
    const pf_registers *reg = &line->chips->reg;
    pf_fetch_span span = pf_fetch_span_of(reg);
    unsigned switched = value & (value & PF_DMA_SET ? ~reg->dmacon : reg->dmacon);
    bool breaks = (offset == PF_BPLCON0 && (value ^ reg->bplcon0) & PF_BPL_HIRES) ||
                  (offset == PF_DMACON && switched & (PF_DMA_MASTER | PF_DMA_PLANES));
    if (breaks && line->beam->rows_open && line->clock + FETCH_LEAD > span.start &&
        line->clock < span.end)
        return PF_QUIRK_BROKEN_FETCH;
    if (offset < PF_COP1LC && line->beam->blit.busy)
        return PF_QUIRK_BUSY_BLITTER;
    return offset - PF_BPL1DAT < 2 * PF_MAX_PLANES ? PF_QUIRK_PLANE_DATA : 0;
}

static void move(bus *line, unsigned offset, uint16_t value) {
    pf_beam *beam = line->beam;
    pf_registers *reg = &line->chips->reg;
    if (!pf_copper_may_write(line->chips, offset)) {
        reg->quirks |= PF_QUIRK_COPPER_HALTED;
        beam->copper.phase = PF_COPPER_STOPPED;
        return;
    }
    int next_plane = plane_at(line, line->clock + 1);
    if (next_plane != PF_NO_PLANE && (offset & ~2U) == PF_BPL1PT + 4U * next_plane)
        return; // the fetch has the pointer in hand, and the write is lost
    reg->quirks |= quirks_of(line, offset, value);
    note_write(line, offset, value);
    if (offset == PF_BPLCON0)
        line->mode_written = line->clock;
    else if (offset == PF_BLTSIZE)
        beam->blit = pf_blit_begin(&reg->blitter);
    else if (offset == PF_DIWSTRT || offset == PF_DIWSTOP)
        beam->rows_open = pf_beam_in_window(beam);
    else if (offset == PF_DMACON && !pf_chips_dma(line->chips, PF_DMA_COPPER))
        beam->copper.phase = PF_COPPER_STOPPED;
}

static void run_copper(bus *line) {
    pf_beam *beam = line->beam;
    pf_copper *copper = &beam->copper;
    if (copper->phase <= PF_COPPER_SECOND_WORD)
        pf_budget_touch(beam->budget, copper->address);
    if (pf_copper_step(copper, line->chips, beam->line, line->clock, beam->blit.busy))
        move(line, copper->first & 0x1FE, copper->second);
}

static pf_bus_user run_slot(bus *line) {
    pf_beam *beam = line->beam;
    int clock = line->clock;
    bool blits =
        beam->blit.busy && !beam->blit.resting && pf_chips_dma(line->chips, PF_DMA_BLITTER);
    beam->blit.resting = false;
    follow_fetch(line);
    if (clock == PF_LINE_CLOCKS - 1 || (clock % 2 && clock <= LAST_EARLY_REFRESH))
        return PF_BUS_REFRESH;
    if (fetch_sprite(line))
        return PF_BUS_SPRITES;
    bool coppers_turn = pf_copper_slot_from(clock) == clock;
    if (fetch_plane(line)) {
        if (coppers_turn && beam->copper.phase == PF_COPPER_JUMPING)
            run_copper(line);
        return PF_BUS_PLANES;
    }
    bool asks = coppers_turn || clock == PF_COPPER_LAST_SLOT - 1; // it takes $E0, and wastes it
    bool copper_reads = asks && beam->copper.phase < PF_COPPER_PAUSING;
    if (blits && !copper_reads)
        pf_blit_step(&beam->blit, line->chips);
    if (coppers_turn)
        run_copper(line);
    return copper_reads ? PF_BUS_COPPER : blits ? PF_BUS_BLITTER : PF_BUS_FREE;
}

void pf_bus_run_line(pf_beam *beam, pf_line_events *events) {
    pf_registers *reg = &beam->chips->reg;
    bus line = {beam,
                beam->chips,
                events,
                .mode = reg->bplcon0,
                .mode_written = -PF_MODE_DELAY,
                .start = NOT_YET,
                .end = NOT_YET};
    events->write_count = events->latch_count = 0;
    beam->rows_open = pf_beam_in_window(beam);
    for (; line.clock < PF_LINE_CLOCKS; line.clock++) {
        pf_bus_user user = run_slot(&line);
        if (beam->budget)
            beam->budget->slots[beam->line][line.clock] = (uint8_t)user;
    }
    if (line.start != NOT_YET && pf_fetch_planes(line.mode) && !pf_fetch_is_within_limits(reg))
        reg->quirks |= PF_QUIRK_FETCH_LIMITS;
}
