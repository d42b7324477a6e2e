// Checks a design, and works out its tables.
#include "sim/machine/design.h"

#include <math.h>

static const double most_stops = 1e25, most_in_a_fall = 1e12; // so that exact sums fit
static const uint64_t most_in_a_draw = UINT64_C(1) << 40;

double pf_design_stops(const pf_design *design, int kind) {
    double stops = 1;
    for (int reel = 0; reel < design->reel_count; reel++)
        stops *= design->spins[kind].reels[reel].total;
    return stops;
}

void pf_design_print_symbols(const pf_design *design, uint64_t symbols, char between,
                             pf_buffer *out) {
    for (; symbols; symbols &= symbols - 1) {
        pf_buffer_puts(out, design->symbols[__builtin_ctzll(symbols)]);
        pf_buffer_fill(out, between, (symbols & (symbols - 1)) != 0);
    }
}

static bool has_symbol(const pf_design *design, int face, int symbol) {
    return symbol != PF_DESIGN_NO_SYMBOL && design->shows[face] >> symbol & 1;
}

static void lay_out_reel(const pf_design *design, pf_reel *reel) {
    reel->total = 0;
    for (int stop = 0; stop < reel->stops; stop++) {
        reel->total += pf_reel_weight(reel, stop);
        reel->windows[stop] = reel->scatters[stop] = 0;
        for (int row = 0; row < design->rows; row++) {
            int face = reel->faces[(stop + row) % reel->stops];
            reel->windows[stop] |= (uint64_t)face << 8 * row;
            reel->scatters[stop] += has_symbol(design, face, design->scatter);
        }
    }
}

static void share_draws(pf_reel *reels, int count) {
    uint64_t product = 1;
    for (int i = 0; i < count; i++) {
        reels[i].starts_draw = product == 1;
        product *= reels[i].total;
        bool last = i + 1 == count || product > most_in_a_draw / reels[i + 1].total;
        reels[i].redraw = last ? (0 - product) % product : 0;
        product = last ? 1 : product;
    }
}

static int shortest_run(const pf_design *design, int symbol) {
    for (int run = 1; run <= design->reel_count; run++)
        if (design->pays[symbol][run])
            return run;
    return 0;
}

// The bits that a face in a cell leaves to a claim. On a line, each bit is for the symbols whose
// numbers end so, and a symbol whose run is long enough by now keeps its bit whatever comes.
static uint16_t claim_of(const pf_design *design, int wild, int reel, int row, int face, int claim,
                         uint16_t paying, uint16_t long_enough) {
    if (design->kind == PF_PAYS_PATTERNS) {
        uint64_t wanted = design->patterns[claim].shows[reel];
        return design->patterns[claim].pay &&
               (!wanted || wanted & design->shows[face] || has_symbol(design, face, wild));
    }
    if (design->kind == PF_PAYS_WAYS) {
        int run = shortest_run(design, claim);
        return run && (run <= reel || face == claim || face == wild);
    }
    if (design->lines[claim][reel] != row)
        return 0;
    return long_enough | (paying & (face == wild ? UINT16_MAX : 1U << face % 16));
}

static void fill_claims(pf_design *design, const pf_spin_rules *spin, int index) {
    const pf_reel *reel = &spin->reels[index];
    size_t stride = (size_t)design->claim_stride;
    uint16_t paying = 0, long_enough = 0, *cell = design->claims + reel->cells_at;
    for (int symbol = 0; symbol < design->symbol_count; symbol++) {
        int run = shortest_run(design, symbol);
        paying |= (run > 0) << symbol % 16;
        long_enough |= (run > 0 && run <= index) << symbol % 16;
    }
    for (int row = 0; row < design->rows; row++)
        for (int face = 0; face < design->face_count; face++, cell += stride)
            for (int claim = 0; claim < design->claim_count; claim++)
                cell[claim] =
                    claim_of(design, spin->wild, index, row, face, claim, paying, long_enough);
    uint16_t *whole = design->claims + reel->claims_at;
    for (int stop = 0; stop < reel->stops; stop++, whole += stride) {
        for (int row = 0; row < design->rows; row++) {
            cell = design->claims + reel->cells_at +
                   (row * design->face_count + pf_window_face(reel->windows[stop], row)) * stride;
            for (size_t claim = 0; claim < stride; claim++)
                whole[claim] |= cell[claim];
        }
    }
}

// Gives the number of entries in `claims`.
static size_t place_claims(pf_design *design) {
    design->claim_count = design->kind == PF_PAYS_WAYS ? design->symbol_count : design->line_count;
    design->claim_stride = (design->claim_count + PF_CLAIM_STEP - 1) & -PF_CLAIM_STEP;
    int reels = design->kind == PF_PAYS_PATTERNS ? design->reel_count : 1;
    for (int symbol = 0; symbol < design->symbol_count; symbol++)
        reels = (int)pf_max(reels, shortest_run(design, symbol));
    size_t used = 0;
    for (pf_spin_rules *spin = design->spins; spin < design->spins + PF_SPIN_KINDS; spin++) {
        spin->claim_reels = reels;
        for (pf_reel *reel = spin->reels; reel < spin->reels + reels; reel++) {
            reel->claims_at = used;
            reel->cells_at = used += (size_t)reel->stops * design->claim_stride;
            used += (size_t)design->rows * design->face_count * design->claim_stride;
        }
    }
    return used;
}

// The most ways that a symbol can have on a reel.
static int most_ways(const pf_design *design, const pf_spin_rules *spin, int index, int symbol) {
    int most = 0;
    for (int stop = 0; stop < spin->reels[index].stops; stop++) {
        int count = 0;
        for (int row = 0; row < design->rows; row++) {
            int face = pf_window_face(spin->reels[index].windows[stop], row);
            count += face == symbol || face == spin->wild;
        }
        most = (int)pf_max(most, count);
    }
    return most;
}

static void note_pay(pf_design *design, int32_t pay, double times) {
    design->top_pay = fmax(design->top_pay, pay * times);
    if (pay > design->cost && (!design->least_gain || pay - design->cost < design->least_gain))
        design->least_gain = pay - design->cost;
}

static void note_pays(pf_design *design, const pf_spin_rules *spin) {
    double times = spin->multiplier;
    for (int i = 0; i < design->fall_count; i++)
        times = fmax(times, (double)spin->multiplier * design->fall_multipliers[i]);
    for (int count = 1; count <= design->reel_count * design->rows; count++)
        note_pay(design, design->scatter_pays[count], times);
    times *= spin->wild_multiplier;
    for (int i = 0; design->kind == PF_PAYS_PATTERNS && i < design->line_count; i++)
        note_pay(design, design->patterns[i].pay, times);
    for (int symbol = 0; symbol < design->symbol_count; symbol++) {
        double ways = 1;
        for (int run = 1; run <= design->reel_count; run++) {
            ways *= design->kind == PF_PAYS_WAYS ? most_ways(design, spin, run - 1, symbol) : 1;
            note_pay(design, design->pays[symbol][run], times * ways);
        }
    }
}

static pf_status finish_spin(pf_design *design, int kind, pf_error *error) {
    pf_spin_rules *spin = &design->spins[kind];
    const char *whose = kind == PF_FREE ? "free: " : "";
    for (int i = 0; i < design->reel_count; i++) {
        lay_out_reel(design, &spin->reels[i]);
        if (!spin->reels[i].total)
            return PF_FAIL(error, PF_INVALID, NULL, "%sreel %d has no stop to land on", whose,
                           i + 1);
        if (spin->reels[i].weighted && (design->rows > 1 || design->fall_count))
            return PF_FAIL(error, PF_INVALID, NULL, "%sreel %d has weights, but %s a strip", whose,
                           i + 1,
                           design->rows > 1 ? "a window of several rows needs" : "cascades need");
    }
    share_draws(spin->reels, design->reel_count);
    if (pf_design_stops(design, kind) > most_stops)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "%sthe reels' weights multiply to %.3g, and the limit is %.0e", whose,
                       pf_design_stops(design, kind), most_stops);
    if (spin->wild != PF_DESIGN_NO_SYMBOL && spin->wild == design->scatter)
        return PF_FAIL(error, PF_INVALID, NULL, "%sthe wild cannot be the scatter too", whose);
    if (design->kind == PF_PAYS_WAYS && spin->wild_multiplier != 1)
        return PF_FAIL(error, PF_INVALID, NULL, "%swild: with ways it has no multiplier", whose);
    for (int stop = 0; design->kind == PF_PAYS_WAYS && stop < spin->reels[0].stops; stop++)
        if (spin->reels[0].faces[stop] == spin->wild && pf_reel_weight(&spin->reels[0], stop))
            return PF_FAIL(error, PF_INVALID, NULL,
                           "%sreel 1, stop %d: with ways, reel 1 has no wild", whose, stop + 1);
    if (kind == PF_PAID || design->has_free_spins)
        note_pays(design, spin);
    return PF_OK;
}

pf_status pf_design_finish(const pf_design *draft, pf_buffer *finished, pf_error *error) {
    pf_buffer_add(finished, draft, sizeof *draft);
    if (finished->failed)
        return PF_FAIL_MEMORY(error);
    pf_design *design = (pf_design *)finished->data;
    design->least_scatters = PF_DESIGN_CELLS + 1;
    design->has_free_spins = false;
    design->top_pay = design->least_gain = 0;
    for (int count = design->reel_count * design->rows; count > 0; count--) {
        design->has_free_spins |= design->free_spins[count] > 0;
        if (design->free_spins[count] || design->scatter_pays[count])
            design->least_scatters = count;
    }
    if (!design->own_free_reels)
        memcpy(design->spins[PF_FREE].reels, design->spins[PF_PAID].reels,
               sizeof design->spins[0].reels);
    PF_TRY(finish_spin(design, PF_PAID, error));
    PF_TRY(finish_spin(design, PF_FREE, error));
    design->least_gain = design->least_gain ? design->least_gain : design->cost;
    size_t claims = place_claims(design);
    if (design->top_pay * (design->claim_count + 1) > most_in_a_fall)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "with its multipliers, one fall might pay %.3g coins, and the limit is %.0e",
                       design->top_pay * (design->claim_count + 1), most_in_a_fall);
    pf_buffer_fill(finished, 0, claims * sizeof *design->claims);
    if (finished->failed)
        return PF_FAIL_MEMORY(error);
    design = (pf_design *)finished->data;
    for (const pf_spin_rules *spin = design->spins; spin < design->spins + PF_SPIN_KINDS; spin++)
        for (int reel = 0; reel < spin->claim_reels; reel++)
            fill_claims(design, spin, reel);
    return PF_OK;
}
