// The plain spin, and the checks that need it.
#include "sim/machine/spin.h"

enum { CHECKED_SPINS = 40000, CHECKED_FALLS = 400000 };

pf_spin pf_spin_plainly(const pf_design *design, int kind, const pf_glass *glass) {
    return pf_spin_play(design, &design->spins[kind], *glass, pf_every_claim, NULL, NULL);
}

static void note_line(void *paid, int number, __attribute__((unused)) int64_t coins) {
    *(int *)paid = number % PF_MACHINE_REELS + 1;
}

uint64_t pf_glass_winners(const pf_design *design, const pf_glass *glass) {
    const pf_spin_rules *spin = &design->spins[PF_PAID];
    pf_fall fall = {.multiplier = 1};
    pf_claims all = pf_every_claim(design, spin, glass, 0, false);
    pf_pay_claims(design, spin, glass, &all, &fall, NULL);
    // A line's cells are only kept for cascades.
    for (int line = 0; design->kind == PF_PAYS_LINES && line < design->line_count; line++) {
        int run = 0;
        pf_pay_line(design, spin, glass, line, &fall,
                    &(pf_spin_notes){design->reel_count, .paid = note_line, .context = &run});
        for (int reel = 0; reel < run; reel++)
            fall.cells |= UINT64_C(1) << (8 * reel + design->lines[line][reel]);
    }
    uint64_t scatters = pf_scatter_cells(design, glass, design->reel_count);
    int count = __builtin_popcountll(scatters);
    return fall.cells | (design->scatter_pays[count] || design->free_spins[count] ? scatters : 0);
}

bool pf_glass_next(pf_glass *glass, const pf_spin_rules *spin, int reels) {
    for (int i = reels - 1; i >= 0; i--) {
        glass->stops[i] = glass->stops[i] + 1 < spin->reels[i].stops ? glass->stops[i] + 1 : 0;
        glass->windows[i] = spin->reels[i].windows[glass->stops[i]];
        if (glass->stops[i])
            return true;
    }
    return false;
}

double pf_glass_show(pf_glass *glass, const pf_spin_rules *spin, int reels) {
    double weight = 1;
    for (int i = 0; i < reels; i++) {
        glass->windows[i] = spin->reels[i].windows[glass->stops[i]];
        weight *= pf_reel_weight(&spin->reels[i], glass->stops[i]);
    }
    return weight;
}

void pf_design_scatter_chances(const pf_design *design, int kind,
                               double chances[PF_DESIGN_CELLS + 1]) {
    memset(chances, 0, (PF_DESIGN_CELLS + 1) * sizeof *chances);
    chances[0] = 1;
    for (int i = 0; i < design->reel_count; i++) {
        const pf_reel *reel = &design->spins[kind].reels[i];
        double weights[PF_MACHINE_ROWS + 1] = {0};
        for (int stop = 0; stop < reel->stops; stop++)
            weights[reel->scatters[stop]] += pf_reel_weight(reel, stop);
        for (int count = (i + 1) * design->rows; count >= 0; count--) {
            double sum = 0;
            for (int here = 0; here <= design->rows && here <= count; here++)
                sum += chances[count - here] * weights[here];
            chances[count] = sum / reel->total;
        }
    }
}

pf_status pf_design_endless_cascade(const pf_design *design, int kind, const int *stops,
                                    pf_error *error) {
    pf_buffer places = {0};
    for (int i = 0; i < design->reel_count; i++)
        pf_buffer_printf(&places, "%s%d", i ? ", " : "", stops[i] + 1);
    pf_error_set(error, PF_INVALID, NULL,
                 "cascade: it may go on for ever; a %s spin that lands on the stops %s still wins "
                 "after %d falls",
                 kind == PF_FREE ? "free" : "paid", pf_buffer_text(&places),
                 PF_DESIGN_ENDLESS_FALLS);
    pf_buffer_free(&places);
    return PF_INVALID;
}

pf_status pf_design_endless_free_spins(double mean, pf_error *error) {
    return PF_FAIL(error, PF_INVALID, NULL,
                   "scatter: free spins may go on for ever, since each wins %.4g more on average; "
                   "that must be below 1",
                   mean);
}

// Gives the mean of the free spins that are won. Strips that are much alike are likeliest to win
// for ever when they stand level, so those stops come before a sample.
static pf_status try_cascades(const pf_design *design, int kind, double *mean, pf_error *error) {
    const pf_spin_rules *spin = &design->spins[kind];
    bool all = pf_design_stops(design, kind) <= CHECKED_SPINS;
    int level = all ? 0 : spin->reels[0].stops;
    int spins = all ? (int)pf_design_stops(design, kind) : CHECKED_SPINS, played = 0;
    pf_rng rng = pf_rng_seed(0);
    pf_glass glass = {0};
    double won = 0;
    for (int i = -level, falls = 0; i < spins && (all || falls < CHECKED_FALLS); i++) {
        for (int reel = 0; i < 0 && reel < design->reel_count; reel++)
            glass.stops[reel] = (i + level) % spin->reels[reel].stops;
        if (all)
            pf_glass_next(&glass, spin, design->reel_count);
        else if (i >= 0)
            pf_glass_stop(&glass, spin, design->reel_count, &rng);
        pf_glass_show(&glass, spin, design->reel_count);
        pf_spin result = pf_spin_plainly(design, kind, &glass);
        if (result.falls == PF_DESIGN_ENDLESS_FALLS)
            return pf_design_endless_cascade(design, kind, glass.stops, error);
        falls += (int)result.falls;
        won += i >= 0 ? result.free_spins : 0;
        played += i >= 0;
    }
    *mean = played ? won / played : 0;
    return PF_OK;
}

pf_status pf_design_check_ending(const pf_design *design, pf_error *error) {
    double means[PF_SPIN_KINDS] = {0};
    for (int kind = PF_PAID; kind == PF_PAID || (kind == PF_FREE && means[PF_PAID] > 0); kind++) {
        double chances[PF_DESIGN_CELLS + 1], at_once = 0;
        pf_design_scatter_chances(design, kind, chances);
        for (int count = 1; count <= PF_DESIGN_CELLS; count++)
            at_once += chances[count] * design->free_spins[count];
        if (design->fall_count)
            PF_TRY(try_cascades(design, kind, &means[kind], error));
        means[kind] = at_once > means[kind] ? at_once : means[kind];
    }
    return means[PF_FREE] > 1 - 1e-12 ? pf_design_endless_free_spins(means[PF_FREE], error) : PF_OK;
}
