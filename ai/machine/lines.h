// Pays a glass's lines, a line to a lane: pf_pay_line without its branches. Define
// PF_SIMD_MAX_BYTES as 32 first.
#pragma once

#include "ai/machine/claims.h"

enum { PF_LINES_AT_ONCE = 32, PF_USUAL_PAYING_LINES = 3, PF_LINE_OUTCOMES = 32 };

// A design's lines and one kind of spin, laid out for that.
typedef struct {
    const pf_design *design;
    const pf_spin_rules *spin;
    uint8_t rows[PF_MACHINE_REELS][PF_DESIGN_LINES];
    int64_t wild_pays[PF_MACHINE_REELS + 1];
    // An outcome is twice the run, and 1 more if a wild helps.
    int64_t pays[PF_DESIGN_SYMBOLS][PF_LINE_OUTCOMES];
} pf_line_table;

// What each of PF_LINES_AT_ONCE lines shows. One more line shows nothing.
typedef struct {
    uint8_t symbols[PF_LINES_AT_ONCE + 1], outcomes[PF_LINES_AT_ONCE + 1];
    uint8_t wilds[PF_LINES_AT_ONCE + 1];
} pf_line_runs;

// `table` starts as zeros.
static inline void pf_line_table_fill(pf_line_table *table, const pf_design *design, int kind) {
    int wild = design->spins[kind].wild;
    table->design = design;
    table->spin = &design->spins[kind];
    for (int line = 0; line < design->line_count; line++)
        for (int reel = 0; reel < design->reel_count; reel++)
            table->rows[reel][line] = design->lines[line][reel];
    for (int run = 0; run <= design->reel_count; run++) {
        table->wild_pays[run] = wild == PF_DESIGN_NO_SYMBOL ? 0 : design->pays[wild][run];
        for (int symbol = 0; symbol < design->symbol_count; symbol++) {
            int64_t pay = design->pays[symbol][run];
            table->pays[symbol][2 * run] = pay;
            table->pays[symbol][2 * run + 1] =
                symbol == wild ? pay : pay * table->spin->wild_multiplier;
        }
    }
}

PF_SIMD_INLINE void pf_line_runs_find(pf_line_runs *found, const pf_line_table *table,
                                      const uint16_t *stops, int reels, int first) {
    const pf_spin_rules *spin = table->spin;
    const pf_u8v wild = pf_simd_all(pf_u8v, spin->wild), all = pf_simd_all(pf_u8v, UINT8_MAX);
    PF_SIMD_UNROLL for (int lane = 0; lane < PF_LINES_AT_ONCE; lane += PF_SIMD_BYTES) {
        pf_u8v symbol = wild, leading = all, alive = all, run = {0}, wilds = {0}, helped = {0};
        PF_SIMD_UNROLL for (int i = 0; i < reels; i++) {
            // Only the first eight of the sixteen bytes are looked at.
            pf_u8v face = pf_simd_shuffle(pf_simd_load_repeated(&spin->reels[i].windows[stops[i]]),
                                          pf_simd_load(pf_u8v, &table->rows[i][first + lane]));
            pf_u8v is_wild = (pf_u8v)(face == wild);
            symbol = pf_simd_blend(leading, face, symbol);
            leading &= is_wild;
            alive &= (pf_u8v)(face == symbol) | is_wild;
            helped |= alive & is_wild;
            wilds -= leading;
            run -= alive;
        }
        pf_simd_store(found->symbols + lane, symbol);
        pf_simd_store(found->outcomes + lane, run + run - helped);
        pf_simd_store(found->wilds + lane, wilds);
    }
}

// Takes the lowest line from a set, and gives its pay; or 0 if the set is empty.
PF_SIMD_INLINE int64_t pf_line_runs_take(const pf_line_runs *found, const pf_line_table *table,
                                         uint32_t *lines) {
    int line = __builtin_ctzll(*lines | UINT64_C(1) << PF_LINES_AT_ONCE);
    *lines &= *lines - 1;
    return pf_max(table->pays[found->symbols[line]][found->outcomes[line]],
                  table->wild_pays[found->wilds[line]]);
}

// A spin without cascades, with its scatters. `found` starts as zeros.
PF_SIMD_INLINE pf_spin pf_lines_spin(pf_line_runs *found, const pf_line_table *table,
                                     pf_design_size size, const uint16_t *stops) {
    const pf_design *design = table->design;
    const pf_spin_rules *spin = table->spin;
    int scatters = 0;
    PF_SIMD_UNROLL for (int i = 0; i < size.reels; i++) {
        scatters += spin->reels[i].scatters[stops[i]];
    }
    int64_t pay = design->scatter_pays[scatters];
    for (int first = 0; first < size.claims; first += PF_LINES_AT_ONCE) {
        uint32_t lines = 0;
        for (int lane = 0; lane < PF_LINES_AT_ONCE && first + lane < size.claims;
             lane += PF_SIMD_LANES_16) {
            pf_u16v left = pf_claims_at_stops(design, spin, size, stops, first + lane);
            lines |= (~pf_simd_where(left == 0) & pf_simd_first_lanes(PF_SIMD_LANES_16)) << lane;
        }
        pf_line_runs_find(found, table, stops, size.reels, first);
        PF_SIMD_UNROLL for (int i = 0; i < PF_USUAL_PAYING_LINES; i++) {
            pay += pf_line_runs_take(found, table, &lines);
        }
        while (lines)
            pay += pf_line_runs_take(found, table, &lines);
    }
    return (pf_spin){pay * spin->multiplier, (uint32_t)design->free_spins[scatters]};
}
