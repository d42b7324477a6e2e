// A spin's means, reel by reel. Reels stop independently, and means add up over lines and ways, so
// this takes no time however many stops there are.
#include "ai/machine/analysis.h"

static void add(pf_spin_means *means, int number, double times, double pay) {
    means->times[number] += pay > 0 ? times : 0;
    means->coins[number] += times * pay;
}

// Every row of a reel shows a symbol with the same chance.
static double chance_of(const pf_design *design, const pf_spin_rules *spin, int index, int symbol) {
    if (index == design->reel_count)
        return 0;
    const pf_reel *reel = &spin->reels[index];
    double weight = 0;
    for (int stop = 0; stop < reel->stops; stop++)
        weight += reel->faces[stop] == symbol ? pf_reel_weight(reel, stop) : 0;
    return weight / reel->total;
}

static void add_run(const pf_design *design, const pf_spin_rules *spin, int symbol, int run,
                    int wilds, bool helped, double times, pf_spin_means *means) {
    double pay = (double)design->pays[symbol][run] * (helped ? spin->wild_multiplier : 1);
    if (wilds && design->pays[spin->wild][wilds] >= pay)
        add(means, pf_pay_number(spin->wild, wilds), times,
            (double)design->pays[spin->wild][wilds] * spin->multiplier);
    else
        add(means, pf_pay_number(symbol, run), times, pay * spin->multiplier);
}

static void factor_lines(const pf_design *design, const pf_spin_rules *spin, pf_spin_means *means) {
    int reels = design->reel_count;
    double wild[PF_MACHINE_REELS + 1], own[PF_MACHINE_REELS + 1], all_wild = design->line_count;
    for (int reel = 0; reel <= reels; reel++)
        wild[reel] = chance_of(design, spin, reel, spin->wild);
    for (int symbol = 0; symbol < design->symbol_count; symbol++) {
        for (int reel = 0; reel <= reels; reel++)
            own[reel] = chance_of(design, spin, reel, symbol);
        double leading = design->line_count;
        for (int wilds = 0; wilds < reels && leading > 0 && symbol != spin->wild;
             leading *= wild[wilds++]) {
            double pure = wilds ? 0 : leading * own[wilds],
                   helped = wilds ? leading * own[wilds] : 0;
            for (int run = wilds + 1; run <= reels; run++) {
                double ends = 1 - own[run] - wild[run];
                ends = ends < 1e-12 ? 0 : ends;
                add_run(design, spin, symbol, run, wilds, false, pure * ends, means);
                add_run(design, spin, symbol, run, wilds, true, helped * ends, means);
                helped = helped * (own[run] + wild[run]) + pure * wild[run];
                pure *= own[run];
            }
        }
    }
    for (int reel = 0; reel < reels; reel++)
        all_wild *= wild[reel];
    if (all_wild > 0)
        add(means, pf_pay_number(spin->wild, reels), all_wild,
            (double)design->pays[spin->wild][reels] * spin->multiplier);
}

static void factor_ways(const pf_design *design, const pf_spin_rules *spin, int symbol,
                        pf_spin_means *means) {
    double reaches = 1, ways = 1; // the chance of a run so far, and the mean of its ways or 0
    for (int run = 0; run <= design->reel_count; run++) {
        const pf_reel *reel = run < design->reel_count ? &spin->reels[run] : NULL;
        double none = 0, matches = 0, total = reel ? reel->total : 1;
        for (int stop = 0; reel && stop < reel->stops; stop++) {
            int count = 0;
            for (int row = 0; row < design->rows; row++)
                count += pf_window_face(reel->windows[stop], row) == symbol ||
                         pf_window_face(reel->windows[stop], row) == spin->wild;
            none += count ? 0 : pf_reel_weight(reel, stop);
            matches += (double)count * pf_reel_weight(reel, stop);
        }
        double ends = reel ? none / total : 1;
        if (run && reaches > 0)
            add(means, pf_pay_number(symbol, run), reaches * ends,
                ways / reaches * design->pays[symbol][run] * spin->multiplier);
        reaches *= (total - none) / total;
        ways *= matches / total;
    }
}

void pf_spin_means_factor(const pf_design *design, int kind, pf_spin_means *means) {
    const pf_spin_rules *spin = &design->spins[kind];
    *means = (pf_spin_means){0};
    if (design->kind == PF_PAYS_LINES)
        factor_lines(design, spin, means);
    for (int symbol = 0; design->kind == PF_PAYS_WAYS && symbol < design->symbol_count; symbol++)
        factor_ways(design, spin, symbol, means);
    double chances[PF_DESIGN_CELLS + 1];
    pf_design_scatter_chances(design, kind, chances);
    for (int count = 1; count <= PF_DESIGN_CELLS; count++) {
        int number = PF_FIRST_SCATTER_PAY + count - 1;
        means->times[number] =
            design->scatter_pays[count] || design->free_spins[count] ? chances[count] : 0;
        means->coins[number] = chances[count] * design->scatter_pays[count] * spin->multiplier;
        means->free_spins += chances[count] * design->free_spins[count];
        means->feature_rate += design->free_spins[count] ? chances[count] : 0;
    }
}
