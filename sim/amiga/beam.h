// The beam's way down a frame, and what the chips carry from one line to the next. A line has two
// halves, as the machine has two chips: bus.c shares out its slots and fetches, as Agnus does, and
// pixels.c makes pixels of what was fetched and written, as Denise does. They are the plain path.
#pragma once

#include "sim/amiga/blitter.h"
#include "sim/amiga/budget.h"
#include "sim/amiga/fetch.h"

enum {
    PF_LINE_PIXELS = 0x1C8, // x counts them, as DIWSTRT does; a window that ends later never closes
    PF_FIRST_COMPARED_X = 2, // and one that starts earlier never opens
    PF_SPRITE_WIDTH = 16,
};

typedef struct {
    pf_chips *chips;
    int line, lines; // the present one, and how many the frame has
    pf_copper copper;
    pf_blit blit;                       // the one that the Copper started
    bool rows_open, columns_open;       // the window
    unsigned active;                    // sprite channels between their first and last lines
    uint16_t plane_data[PF_MAX_PLANES]; // BPLnDAT
    pf_budget *budget;                  // where to record the use of the bus, or NULL
} pf_beam;

// A word of each plane, which a write to BPL1DAT sends on its way to the shift registers.
typedef struct {
    int x;
    uint16_t words[PF_MAX_PLANES];
} pf_latch;

// What a line's slots did to the picture, in order. A slot does at most one thing.
typedef struct {
    pf_timed_write writes[PF_LINE_CLOCKS];
    pf_latch latches[PF_LINE_CLOCKS];
    int write_count, latch_count;
} pf_line_events;

// A line as 12-bit colours in high resolution: pixel x is entries 2x and 2x + 1.
typedef uint16_t pf_line_colours[2 * PF_LINE_PIXELS];

// Stores a write, without starting the blit that it may ask for.
void pf_registers_write(pf_registers *reg, unsigned offset, uint16_t value);

// The same if the register is a colour; says whether it is.
static inline bool pf_registers_write_colour(pf_registers *reg, unsigned offset, uint16_t value) {
    unsigned index = (offset - PF_COLOR00) / 2;
    if (index >= PF_COLOUR_REGISTERS)
        return false;
    reg->colour[index] = value & 0xFFF;
    reg->new_colours |= 1U << index;
    return true;
}

// Goes back to line 0, where the Copper starts again.
void pf_beam_start_frame(pf_beam *beam, int lines);

// Stores a write on the beam's line. A sprite's lines are compared both before and after it.
void pf_beam_write(pf_beam *beam, unsigned offset, uint16_t value);

// Runs a line, and moves on to the next.
void pf_beam_run_line(pf_beam *beam, pf_line_colours colours);

// The first half of that.
void pf_bus_run_line(pf_beam *beam, pf_line_events *events);

// The second half, from the registers as the line found them. Returns the collisions.
uint16_t pf_pixels_run_line(pf_beam *beam, const pf_registers *before, const pf_line_events *events,
                            pf_line_colours colours);

// The x from which a write shows, when it is made in the slot at a clock.
static inline int pf_write_x(unsigned offset, int clock) {
    enum { WINDOW_DELAY = 7, USUAL_DELAY = 2 };
    bool at_once = offset >= PF_COLOR00 || offset == PF_BPLCON2;
    bool window = offset == PF_DIWSTRT || offset == PF_DIWSTOP;
    return 2 * clock + (at_once ? 0 : window ? WINDOW_DELAY : USUAL_DELAY);
}

static inline int pf_window_first_line(const pf_registers *reg) {
    return reg->diwstrt >> 8;
}

static inline int pf_window_end_line(const pf_registers *reg) {
    return reg->diwstop >> 8 | (reg->diwstop & 0x8000 ? 0 : 0x100);
}

static inline int pf_window_first_x(const pf_registers *reg) {
    return reg->diwstrt & 0xFF;
}

static inline int pf_window_end_x(const pf_registers *reg) {
    return (reg->diwstop & 0xFF) + 0x100;
}

// Whether the window is open on the beam's line. The chips test for equality, and not for a range.
// Nothing is fetched on a frame's last line, or before a Copper list has set DIWSTRT.
static inline bool pf_beam_in_window(const pf_beam *beam) {
    const pf_registers *reg = &beam->chips->reg;
    return beam->line != pf_window_end_line(reg) && beam->line != beam->lines - 1 &&
           (beam->rows_open || (beam->line == pf_window_first_line(reg) && reg->diwstrt));
}

static inline int pf_sprite_first_line(const pf_sprite_channel *sprite) {
    return sprite->pos >> 8 | (sprite->ctl & 4) << 6;
}

static inline int pf_sprite_end_line(const pf_sprite_channel *sprite) {
    return sprite->ctl >> 8 | (sprite->ctl & 2) << 7;
}

// Whether the sprites have slots on the beam's line.
static inline bool pf_beam_has_sprites(const pf_beam *beam) {
    return beam->line >= PF_SPRITE_FIRST_LINE && beam->line != beam->lines - 1;
}

// Starts or stops a channel at its lines, even without DMA. Says whether it is to
// fetch its next control words.
static inline bool pf_beam_follow_sprite(pf_beam *beam, int channel) {
    const pf_sprite_channel *sprite = &beam->chips->reg.sprite[channel];
    bool ends = beam->line == PF_SPRITE_FIRST_LINE || beam->line == pf_sprite_end_line(sprite);
    if (ends)
        beam->active &= ~(1U << channel);
    else if (beam->line == pf_sprite_first_line(sprite))
        beam->active |= 1U << channel;
    return ends;
}

// The x of a sprite's left edge.
static inline int pf_sprite_x(const pf_sprite_channel *sprite) {
    return ((sprite->pos & 0xFF) << 1 | (sprite->ctl & 1)) + 1;
}
