// How the reels stop, pay and fall. It is inline, so that the kernel and the solver play these very
// rules, but only for the claims that may pay.
#pragma once

#include "sim/core/tick.h"
#include "sim/machine/design.h"

// The reels as they stand.
typedef struct {
    uint64_t windows[PF_MACHINE_REELS];
    int stops[PF_MACHINE_REELS]; // after a fall, that of the entry that came in last
} pf_glass;

// A bit for each claim.
typedef struct {
    uint64_t words[PF_DESIGN_LINES / 64];
} pf_claims;

// Each entry of the pay table has a number: a symbol's run, a pattern, or a count of scatters.
enum {
    PF_FIRST_SCATTER_PAY = PF_DESIGN_SYMBOLS * PF_MACHINE_REELS,
    PF_PAY_NUMBERS = PF_FIRST_SCATTER_PAY + PF_DESIGN_CELLS,
};

static inline int pf_pay_number(int symbol, int run) {
    return symbol * PF_MACHINE_REELS + run - 1;
}

// What a solver notes while it plays with only the first `known` reels.
typedef struct {
    int known;
    uint64_t wants[PF_MACHINE_ROWS]; // by row of the next reel: symbols that would add to a run
    // Optional. Is told of each pay.
    void (*paid)(void *context, int number, int64_t coins);
    void *context;
} pf_spin_notes;

// One fall's result. `cells` has a byte for each reel, with a bit for each row that won.
typedef struct {
    int64_t pay;
    uint64_t cells;
    int64_t multiplier;
} pf_fall;

// One spin's, with its cascades.
typedef struct {
    int64_t pay;
    uint32_t free_spins, falls;
} pf_spin;

// Stops the reels. Lemire's method, for several ranges from one word, leaves no bias.
static PF_ALWAYS_INLINE void pf_glass_stop(pf_glass *glass, const pf_spin_rules *spin, int reels,
                                           pf_rng *rng) {
    uint64_t word = 0;
    for (int i = 0, first = 0; i < reels; i++) {
        const pf_reel *reel = &spin->reels[i];
        if (reel->starts_draw) {
            first = i;
            word = (uint64_t)pf_rng_next(rng) << 32;
            word |= pf_rng_next(rng);
        }
        unsigned __int128 product = (unsigned __int128)word * reel->total;
        uint32_t ticket = (uint32_t)(product >> 64);
        int stop = reel->weighted ? 0 : (int)ticket;
        for (; reel->weighted && ticket >= reel->weights[stop]; stop++)
            ticket -= reel->weights[stop];
        glass->stops[i] = stop;
        glass->windows[i] = reel->windows[stop];
        word = (uint64_t)product;
        if (__builtin_expect(word < reel->redraw, 0))
            i = first - 1;
    }
}

static PF_ALWAYS_INLINE void pf_fall_add(pf_fall *fall, pf_spin_notes *notes, int number,
                                         int64_t pay) {
    fall->pay += pay * fall->multiplier;
    if (notes && notes->paid)
        notes->paid(notes->context, number, pay * fall->multiplier);
}

static PF_ALWAYS_INLINE void pf_pay_line(const pf_design *design, const pf_spin_rules *spin,
                                         const pf_glass *glass, int line, pf_fall *fall,
                                         pf_spin_notes *notes) {
    const uint8_t *rows = design->lines[line];
    int reels = notes ? notes->known : design->reel_count, wild = spin->wild, symbol = wild,
        wilds = 0;
    while (wilds < reels && (symbol = pf_window_face(glass->windows[wilds], rows[wilds])) == wild)
        wilds++;
    int run = wilds;
    bool helped = wilds > 0;
    for (; run < reels; run++) {
        int face = pf_window_face(glass->windows[run], rows[run]);
        if (face != symbol && face != wild)
            break;
        helped |= face == wild;
    }
    if (notes && run == reels && reels < design->reel_count)
        notes->wants[rows[reels]] |= symbol == wild ? UINT64_MAX : UINT64_C(1) << symbol;
    int64_t pay =
        (int64_t)design->pays[symbol][run] * (helped && symbol != wild ? spin->wild_multiplier : 1);
    if (wilds && design->pays[wild][wilds] >= pay) {
        symbol = wild;
        run = wilds;
        pay = design->pays[wild][wilds];
    }
    if (!pay)
        return;
    pf_fall_add(fall, notes, pf_pay_number(symbol, run), pay);
    for (int reel = 0; design->fall_count && reel < run; reel++)
        fall->cells |= UINT64_C(1) << (8 * reel + rows[reel]);
}

// A bit for each row of a window that shows a face. Faces are below 128.
static PF_ALWAYS_INLINE unsigned pf_window_rows(const pf_design *design, uint64_t window,
                                                int face) {
    const uint64_t each = UINT64_C(0x0101010101010101);
    uint64_t other =
        ((window ^ (uint64_t)(face & 0x7F) * each) + 0x7F * each) >> 7; // odd in other bytes
    unsigned rows = (unsigned)((~other & each) * UINT64_C(0x0102040810204080) >> 56);
    return face == PF_DESIGN_NO_SYMBOL ? 0 : rows & ((1U << design->rows) - 1);
}

static PF_ALWAYS_INLINE void pf_pay_ways(const pf_design *design, const pf_spin_rules *spin,
                                         const pf_glass *glass, int symbol, pf_fall *fall,
                                         pf_spin_notes *notes) {
    int reels = notes ? notes->known : design->reel_count, run = 0;
    int64_t ways = 1;
    uint64_t cells = 0;
    for (; run < reels; run++) {
        unsigned rows = pf_window_rows(design, glass->windows[run], symbol) |
                        pf_window_rows(design, glass->windows[run], spin->wild);
        if (!rows)
            break;
        cells |= (uint64_t)rows << 8 * run;
        ways *= __builtin_popcount(rows);
    }
    for (int row = 0; notes && run == reels && row < design->rows; row++)
        notes->wants[row] |= UINT64_C(1) << symbol;
    if (!design->pays[symbol][run])
        return;
    pf_fall_add(fall, notes, pf_pay_number(symbol, run), ways * design->pays[symbol][run]);
    fall->cells |= cells;
}

// A pattern's pay before the fall's multiplier, or 0 if it does not show.
static PF_ALWAYS_INLINE int64_t pf_pattern_pay(const pf_design *design, const pf_spin_rules *spin,
                                               const pf_glass *glass, const pf_pattern *pattern) {
    bool helped = false;
    for (int reel = 0; reel < design->reel_count; reel++) {
        uint64_t shown = design->shows[glass->windows[reel]], wanted = pattern->shows[reel];
        if (!wanted || wanted & shown)
            continue;
        bool only_scatter =
            design->scatter != PF_DESIGN_NO_SYMBOL && wanted == UINT64_C(1) << design->scatter;
        if (spin->wild == PF_DESIGN_NO_SYMBOL || !(shown >> spin->wild & 1) || only_scatter)
            return 0;
        helped = true;
    }
    return (int64_t)pattern->pay * (helped ? spin->wild_multiplier : 1);
}

// Pays some of the lines, ways or patterns.
static PF_ALWAYS_INLINE void pf_pay_claims(const pf_design *design, const pf_spin_rules *spin,
                                           const pf_glass *glass, const pf_claims *claims,
                                           pf_fall *fall, pf_spin_notes *notes) {
    int64_t highest = 0;
    int best = 0;
    for (int first = 0; first < design->claim_count; first += 64) {
        for (uint64_t left = claims->words[first / 64]; left; left &= left - 1) {
            int claim = first + __builtin_ctzll(left);
            if (design->kind == PF_PAYS_LINES) {
                pf_pay_line(design, spin, glass, claim, fall, notes);
            } else if (design->kind == PF_PAYS_WAYS) {
                pf_pay_ways(design, spin, glass, claim, fall, notes);
            } else if (notes && notes->known < design->reel_count) {
                notes->wants[0] = UINT64_MAX;
            } else {
                int64_t pay = pf_pattern_pay(design, spin, glass, &design->patterns[claim]);
                best = pay > highest ? claim : best;
                highest = pf_max(highest, pay);
            }
        }
    }
    if (!highest)
        return;
    pf_fall_add(fall, notes, best, highest);
    for (int reel = 0; reel < design->reel_count; reel++)
        fall->cells |= (uint64_t)(design->patterns[best].shows[reel] != 0) << 8 * reel;
}

// The cells of the first reels that show the scatter.
static PF_ALWAYS_INLINE uint64_t pf_scatter_cells(const pf_design *design, const pf_glass *glass,
                                                  int reels) {
    uint64_t cells = 0;
    for (int reel = 0; design->scatter != PF_DESIGN_NO_SYMBOL && reel < reels; reel++) {
        uint64_t rows = pf_window_rows(design, glass->windows[reel], design->scatter);
        if (design->kind == PF_PAYS_PATTERNS)
            rows = design->shows[glass->windows[reel]] >> design->scatter & 1;
        cells |= rows << 8 * reel;
    }
    return cells;
}

// Takes some cells away. The rest fall, and the strip fills the top.
static PF_ALWAYS_INLINE void pf_glass_fall(pf_glass *glass, const pf_spin_rules *spin,
                                           uint64_t cells) {
    for (; cells; cells &= cells - 1) {
        int cell = __builtin_ctzll(cells), index = cell / 8;
        const pf_reel *reel = &spin->reels[index];
        uint64_t window = glass->windows[index], above = (UINT64_C(1) << 8 * (cell % 8)) - 1;
        int stop = glass->stops[index] =
            (glass->stops[index] ? glass->stops[index] : reel->stops) - 1;
        glass->windows[index] = (window & ~above << 8) | (window & above) << 8 | reel->faces[stop];
    }
}

// Finds the claims to look at among the first `reels`. The windows are whole stops until `fallen`.
typedef pf_claims pf_claim_finder(const pf_design *design, const pf_spin_rules *spin,
                                  const pf_glass *glass, int reels, bool fallen);

// The plain rules look at them all.
static inline pf_claims pf_every_claim(const pf_design *design,
                                       __attribute__((unused)) const pf_spin_rules *spin,
                                       __attribute__((unused)) const pf_glass *glass,
                                       __attribute__((unused)) int reels,
                                       __attribute__((unused)) bool fallen) {
    pf_claims claims = {{0}};
    for (int first = 0; first < design->claim_count; first += 64)
        claims.words[first / 64] = UINT64_MAX >> pf_max(first + 64 - design->claim_count, 0);
    return claims;
}

// Plays a spin from where the reels stand. `most_scatters` is optional, and is raised to any
// fall's.
static PF_ALWAYS_INLINE pf_spin pf_spin_play(const pf_design *design, const pf_spin_rules *spin,
                                             pf_glass glass, pf_claim_finder *find,
                                             pf_spin_notes *notes, int *most_scatters) {
    pf_spin result = {0};
    int reels = notes ? notes->known : design->reel_count;
    do {
        pf_fall fall = {.multiplier = spin->multiplier};
        if (design->fall_count)
            fall.multiplier *=
                design->fall_multipliers[pf_min(result.falls, design->fall_count - 1)];
        pf_claims claims = find(design, spin, &glass, reels, result.falls > 0);
        pf_pay_claims(design, spin, &glass, &claims, &fall, notes);
        uint64_t scatters = pf_scatter_cells(design, &glass, reels);
        int count = __builtin_popcountll(scatters);
        if (most_scatters && count > *most_scatters)
            *most_scatters = count;
        if (design->scatter_pays[count] || design->free_spins[count]) {
            pf_fall_add(&fall, notes, PF_FIRST_SCATTER_PAY + count - 1,
                        design->scatter_pays[count]);
            result.free_spins += (uint32_t)design->free_spins[count];
            fall.cells |= scatters;
        }
        result.pay += fall.pay;
        if (!design->fall_count || !fall.cells)
            break;
        pf_glass_fall(&glass, spin, fall.cells);
    } while (++result.falls < PF_DESIGN_ENDLESS_FALLS);
    return result;
}

// The same by the plain rules.
pf_spin pf_spin_plainly(const pf_design *design, int kind, const pf_glass *glass);

// The cells that win where the reels stand.
uint64_t pf_glass_winners(const pf_design *design, const pf_glass *glass);

// Moves to the next way that the reels can stop, from all zeros; false after the last.
bool pf_glass_next(pf_glass *glass, const pf_spin_rules *spin, int reels);

// Puts each reel at its stop in `glass->stops`, and gives the product of their weights.
double pf_glass_show(pf_glass *glass, const pf_spin_rules *spin, int reels);
