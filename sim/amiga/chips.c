// What a write to each register does.
#include "sim/amiga/chips.h"

#include <stdlib.h>

#include "sim/amiga/beam.h"
#include "sim/simd/level.h"

pf_path pf_chips_best_path(void) {
    return pf_simd_chosen() >= PF_SIMD_AVX2 ? PF_PATH_AVX2 : PF_PATH_PORTABLE;
}

pf_chips *pf_chips_create(pf_path path) {
    pf_chips *chips = calloc(1, sizeof *chips);
    if (chips) {
        chips->path = path;
        chips->avx512 = pf_simd_chosen() == PF_SIMD_AVX512;
    }
    return chips;
}

void pf_chips_reset(pf_chips *chips) {
    chips->reg = (pf_registers){0};
}

static bool within(unsigned offset, unsigned first, unsigned bytes) {
    return offset - first < bytes;
}

// Writes half of one of an array of pointers; `offset` counts from the first.
static void write_half(uint32_t *pointer, unsigned offset, uint16_t value) {
    uint32_t whole =
        offset & 2 ? (*pointer & 0xFFFF0000) | value : (*pointer & 0xFFFF) | (uint32_t)value << 16;
    *pointer = whole & PF_ADDRESS_MASK;
}

static int16_t as_modulo(uint16_t value) {
    return (int16_t)(value & 0xFFFE);
}

static void write_sprite(pf_registers *reg, unsigned offset, uint16_t value) {
    unsigned number = (offset - PF_SPR0POS) / 8;
    pf_sprite_channel *sprite = &reg->sprite[number];
    switch (offset - 8 * number) {
    case PF_SPR0POS:
        sprite->pos = value;
        break;
    case PF_SPR0CTL:
        sprite->ctl = value;
        reg->armed &= ~(1U << number);
        break;
    case PF_SPR0DATA:
        sprite->data = value;
        reg->armed |= 1U << number;
        break;
    default:
        sprite->datb = value;
    }
}

static void write_blitter(pf_blitter *blitter, unsigned offset, uint16_t value) {
    if (offset == PF_BLTCON0)
        blitter->con0 = value;
    else if (offset == PF_BLTCON1)
        blitter->con1 = value;
    else if (offset == PF_BLTAFWM)
        blitter->first_mask = value;
    else if (offset == PF_BLTALWM)
        blitter->last_mask = value;
    else if (offset < PF_BLTSIZE)
        write_half(&blitter->pointer[(offset - PF_BLTCPT) / 4], offset, value);
    else if (offset == PF_BLTSIZE)
        blitter->size = value;
    else if (within(offset, PF_BLTCMOD, 2 * PF_BLITTER_CHANNELS))
        blitter->modulo[(offset - PF_BLTCMOD) / 2] = as_modulo(value);
    else if (within(offset, PF_BLTCDAT, 2 * PF_CHANNEL_D))
        blitter->data[(offset - PF_BLTCDAT) / 2] = value;
}

static void write_dmacon(pf_registers *reg, uint16_t value) {
    uint16_t bits = value & 0x07FF;
    reg->dmacon = value & PF_DMA_SET ? reg->dmacon | bits : reg->dmacon & ~bits;
}

// The machine shifts BLTBDAT once, as it is written, and not for each word.
static unsigned blit_quirks(const pf_blitter *blitter) {
    bool b_matters = (blitter->con0 ^ blitter->con0 >> 2) & 0x33;
    bool shifts = blitter->con1 >> PF_BLIT_SHIFT && !(blitter->con1 & PF_BLIT_LINE);
    return b_matters && shifts && !(blitter->con0 & PF_BLIT_USE_B) ? PF_QUIRK_SHIFTED_DATA : 0;
}

static unsigned mode_quirks(uint16_t bplcon0) {
    int planes = bplcon0 >> PF_BPL_COUNT_SHIFT & 7;
    return (planes > PF_MAX_PLANES ? PF_QUIRK_SEVEN_PLANES : 0) |
           (planes != pf_fetch_planes(bplcon0) ? PF_QUIRK_HIRES_PLANES : 0) |
           (bplcon0 & PF_BPL_HAM && bplcon0 & PF_BPL_DUAL ? PF_QUIRK_HAM_AND_DUAL : 0) |
           (bplcon0 & PF_BPL_HIRES ? PF_QUIRK_HIRES : 0) |
           (bplcon0 & PF_BPL_INTERLACE ? PF_QUIRK_INTERLACE : 0);
}

static void write_control(pf_registers *reg, unsigned offset, uint16_t value) {
    switch (offset) {
    case PF_COPCON:
        reg->copcon = value;
        break;
    case PF_DIWSTRT:
        reg->diwstrt = value;
        break;
    case PF_DIWSTOP:
        reg->diwstop = value;
        break;
    case PF_DDFSTRT:
        reg->ddfstrt = value & 0xFC;
        break;
    case PF_DDFSTOP:
        reg->ddfstop = value & 0xFC;
        break;
    case PF_DMACON:
        write_dmacon(reg, value);
        break;
    case PF_CLXCON:
        reg->clxcon = value;
        break;
    case PF_BPLCON0:
        reg->bplcon0 = value;
        reg->quirks |= mode_quirks(value);
        break;
    case PF_BPLCON1:
        reg->bplcon1 = value;
        break;
    case PF_BPLCON2:
        reg->bplcon2 = value;
        if ((value & 7) > PF_BPL_BEHIND_SPRITES || (value >> 3 & 7) > PF_BPL_BEHIND_SPRITES)
            reg->quirks |= PF_QUIRK_PRIORITY;
        break;
    case PF_BPL1MOD:
    case PF_BPL2MOD:
        reg->plane_modulo[offset == PF_BPL2MOD] = as_modulo(value);
        break;
    default:
        break;
    }
}

void pf_registers_write(pf_registers *reg, unsigned offset, uint16_t value) {
    if (pf_registers_write_colour(reg, offset, value))
        return;
    if (within(offset, PF_BPL1PT, 4 * PF_MAX_PLANES)) {
        write_half(&reg->plane[(offset - PF_BPL1PT) / 4], offset, value);
    } else if (within(offset, PF_SPR0PT, 4 * PF_SPRITE_CHANNELS)) {
        write_half(&reg->sprite[(offset - PF_SPR0PT) / 4].pointer, offset, value);
    } else if (within(offset, PF_SPR0POS, 8 * PF_SPRITE_CHANNELS)) {
        write_sprite(reg, offset, value);
    } else if (within(offset, PF_COP1LC, PF_COPJMP1 - PF_COP1LC)) {
        write_half(&reg->copper_list[(offset - PF_COP1LC) / 4], offset, value);
    } else if (within(offset, PF_BLTCON0, PF_COP1LC - PF_BLTCON0)) {
        write_blitter(&reg->blitter, offset, value);
        reg->quirks |= offset == PF_BLTSIZE ? blit_quirks(&reg->blitter) : 0;
    } else {
        write_control(reg, offset, value);
    }
}

void pf_chips_write(pf_chips *chips, unsigned offset, uint16_t value) {
    offset &= 0x1FE;
    pf_registers_write(&chips->reg, offset, value);
    if (within(offset, PF_BPL1DAT, 2 * PF_MAX_PLANES))
        chips->reg.quirks |= PF_QUIRK_PLANE_DATA;
    if (offset == PF_BLTSIZE || (offset == PF_DMACON && chips->reg.blitter.waiting))
        pf_blitter_start(chips, chips->reg.blitter.size);
}

void pf_chips_write_pointer(pf_chips *chips, unsigned offset, uint32_t address) {
    pf_chips_write(chips, offset, (uint16_t)(address >> 16));
    pf_chips_write(chips, offset + 2, (uint16_t)address);
}

uint16_t pf_chips_read(pf_chips *chips, unsigned offset) {
    pf_registers *reg = &chips->reg;
    if (offset == PF_DMACONR)
        return reg->dmacon | (reg->blitter.waiting ? PF_DMA_BLIT_BUSY : 0) |
               (reg->blitter.zero ? PF_DMA_BLIT_ZERO : 0);
    if (offset != PF_CLXDAT)
        return 0;
    uint16_t collisions = reg->clxdat | 0x8000;
    reg->clxdat = 0;
    return collisions;
}
