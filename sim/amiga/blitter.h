// The blitter. A blit from outside is made at once, between frames. One that the Copper starts
// takes its time, in the slots that the other chips leave.
#pragma once

#include "sim/amiga/chips.h"
#include "sim/simd/level.h"

enum {
    PF_MAX_BLIT_WORDS = 64,
    PF_MAX_BLIT_ROWS = 1024,
    PF_MAX_FRAME_BLIT_WORDS = 4000000, // blits past this are dropped, and counted
};

// The value of BLTSIZE for a blit within the limits above.
static inline uint16_t pf_blitter_size(int words, int rows) {
    return (uint16_t)(rows << 6 | (words & 63));
}

// Does what a write to BLTSIZE does.
void pf_blitter_start(pf_chips *chips, uint16_t size);

// A blit under way. A zeroed one is over.
typedef struct {
    bool busy, resting; // it rests for one clock, whoever has the bus
    int words, rows;    // a line has a row for each pixel
    int word, row;
    int slots; // until the next word is made or, after the last, the blit is over
    uint16_t previous_a, previous_b;
    bool carry, new_row; // of a fill; of a line
} pf_blit;

// Starts the blit that the registers describe, which waits for its slots.
pf_blit pf_blit_begin(pf_blitter *blitter);

// Gives a blit one free slot.
void pf_blit_step(pf_blit *blit, pf_chips *chips);

// How many free slots the blit that the registers describe would take.
uint32_t pf_blitter_slots(const pf_blitter *blitter);

// The SIMD level of the tuned paths.
static inline pf_simd_level pf_chips_level(const pf_chips *chips) {
    if (chips->path != PF_PATH_AVX2)
        return PF_SIMD_PORTABLE;
    return chips->avx512 ? PF_SIMD_AVX512 : PF_SIMD_AVX2;
}

// Makes a common kind of blit many words at a time, and says whether it did.
typedef bool pf_tuned_blit(pf_chips *chips, int words, int rows);
PF_SIMD_DECLARE(pf_tuned_blit, pf_blitter_try_tuned);
