// Chip RAM and the registers of the Amiga's original chip set. Every address wraps inside chip RAM,
// so no value in a register can reach other memory.
#pragma once

#include "sim/amiga/registers.h"

enum {
    PF_CHIP_BYTES = 512 * 1024,
    PF_ADDRESS_MASK = PF_CHIP_BYTES - 2,
    PF_MAX_PLANES = 6,
    PF_SPRITE_CHANNELS = 8,
    PF_COLOUR_REGISTERS = 32,
};

// Which code does the work. All three give the same results.
typedef enum {
    PF_PATH_PLAIN,    // the reference: a pixel, or a blitter word, at a time
    PF_PATH_PORTABLE, // tuned, for any processor
    PF_PATH_AVX2,     // tuned, with AVX2; or with AVX-512, if PLAYFIELD_SIMD's level is that
} pf_path;

// What the chips were asked for that is out of the ordinary.
enum {
    PF_QUIRK_SEVEN_PLANES = 1 << 0, // shown as none
    PF_QUIRK_PRIORITY = 1 << 1,     // a code of 5 to 7, taken as 4
    PF_QUIRK_HIRES = 1 << 2,        // this and the next need a larger picture than the standard one
    PF_QUIRK_INTERLACE = 1 << 3,
    PF_QUIRK_COPPER_HALTED = 1 << 4, // by a MOVE to a register that it may not write
    PF_QUIRK_BUSY_BLITTER = 1 << 5,  // the Copper wrote its registers in the middle of a blit
    PF_QUIRK_FETCH_LIMITS = 1 << 6,  // a fetch was to start before clock $18, or outlast its line
    PF_QUIRK_PLANE_DATA = 1 << 7,    // BPLnDAT was written, other than by the fetch
    PF_QUIRK_HIRES_PLANES = 1 << 8,  // 5 or 6 in high resolution, shown as none
    PF_QUIRK_BROKEN_FETCH = 1 << 9,  // its DMA or its resolution was switched along a line
    PF_QUIRK_SHIFTED_DATA = 1 << 10, // a blit shifted BLTBDAT, with channel B off
    PF_QUIRK_HAM_AND_DUAL = 1 << 11, // taken as dual
};

enum { PF_CHANNEL_C, PF_CHANNEL_B, PF_CHANNEL_A, PF_CHANNEL_D, PF_BLITTER_CHANNELS };

typedef struct {
    uint16_t con0, con1, first_mask, last_mask, size;
    uint32_t pointer[PF_BLITTER_CHANNELS];
    int16_t modulo[PF_BLITTER_CHANNELS];
    uint16_t data[PF_CHANNEL_D];
    bool waiting;   // a blit was started without DMA
    bool zero;      // the last blit's output was all 0
    uint32_t words; // blitted since the reset
    uint32_t dropped;
} pf_blitter;

typedef struct {
    uint32_t pointer;
    uint16_t pos, ctl, data, datb;
} pf_sprite_channel;

typedef struct {
    uint16_t dmacon, copcon, diwstrt, diwstop, ddfstrt, ddfstop, clxcon, clxdat;
    uint16_t bplcon0, bplcon1, bplcon2;
    int16_t plane_modulo[2];
    uint32_t plane[PF_MAX_PLANES];
    uint32_t copper_list[2];
    uint16_t colour[PF_COLOUR_REGISTERS];
    uint32_t new_colours; // a bit for each register written since the last strip was painted
    pf_sprite_channel sprite[PF_SPRITE_CHANNELS];
    unsigned armed; // a bit for each sprite channel
    pf_blitter blitter;
    unsigned quirks;
} pf_registers;

typedef struct {
    pf_path path;
    bool detect_collisions; // CLXDAT costs time, so it is kept only when asked for
    pf_registers reg;
    uint8_t ram[PF_CHIP_BYTES];
    bool avx512; // whether PF_PATH_AVX2 may use it
} pf_chips;

// The quickest path that this processor, and PLAYFIELD_SIMD, allow.
PF_API pf_path pf_chips_best_path(void);

// Chips with all memory and registers 0, for the caller to free(); or NULL without memory.
PF_API pf_chips *pf_chips_create(pf_path path);

// Sets every register to 0, and leaves memory as it is.
PF_API void pf_chips_reset(pf_chips *chips);

// Writes a register. One that the model lacks is ignored.
PF_API void pf_chips_write(pf_chips *chips, unsigned offset, uint16_t value);

// Writes both halves of a pointer.
PF_API void pf_chips_write_pointer(pf_chips *chips, unsigned offset, uint32_t address);

// Reads DMACONR, or reads and clears CLXDAT. The other registers cannot be read, and give 0.
PF_API uint16_t pf_chips_read(pf_chips *chips, unsigned offset);

// Whether a DMA channel, and the master switch, are on.
static inline bool pf_chips_dma(const pf_chips *chips, unsigned channel) {
    return (chips->reg.dmacon & (channel | PF_DMA_MASTER)) == (channel | PF_DMA_MASTER);
}

// Reads a word of chip RAM.
static inline uint16_t pf_chips_peek(const pf_chips *chips, uint32_t address) {
    const uint8_t *at = chips->ram + (address & PF_ADDRESS_MASK);
    return (uint16_t)(at[0] << 8 | at[1]);
}

// Writes a word of chip RAM.
static inline void pf_chips_poke(pf_chips *chips, uint32_t address, uint16_t word) {
    uint8_t *at = chips->ram + (address & PF_ADDRESS_MASK);
    at[0] = (uint8_t)(word >> 8);
    at[1] = (uint8_t)word;
}
