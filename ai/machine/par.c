// The parts of a design's PAR sheet that are not single figures.
#include "ai/machine/solve.h"
#include "proto/machine/file.h"

enum { MOST_LISTED = 20000 };

static void write_pay(const pf_design *design, int number, pf_json *json) {
    if (number >= PF_FIRST_SCATTER_PAY) {
        int count = number - PF_FIRST_SCATTER_PAY + 1;
        pf_json_string(json, "symbol", design->symbols[design->scatter]);
        pf_json_int(json, "count", count);
        pf_json_int(json, "pays", design->scatter_pays[count]);
        pf_json_int(json, "free_spins", design->free_spins[count]);
    } else if (design->kind == PF_PAYS_PATTERNS) {
        pf_json_int(json, "pattern", number + 1);
        pf_json_int(json, "pays", design->patterns[number].pay);
    } else {
        int symbol = number / PF_MACHINE_REELS, run = number % PF_MACHINE_REELS + 1;
        pf_json_string(json, "symbol", design->symbols[symbol]);
        pf_json_int(json, "count", run);
        pf_json_int(json, "pays", design->pays[symbol][run]);
    }
}

// A pay that the table has is listed even if it cannot come up.
static bool is_listed(const pf_design *design, const pf_spin_means *means, int number) {
    if (number >= PF_FIRST_SCATTER_PAY)
        return means->times[number] > 0;
    if (design->kind == PF_PAYS_PATTERNS)
        return number < design->line_count;
    return number % PF_MACHINE_REELS < design->reel_count &&
           design->pays[number / PF_MACHINE_REELS][number % PF_MACHINE_REELS + 1];
}

static void write_pays(const pf_design *design, const pf_analysis *analysis, pf_json *json) {
    const double spins[PF_SPIN_KINDS] = {1, pf_analysis_figures(analysis).free_spins};
    pf_json_array(json, "pays");
    for (int kind = 0; kind < PF_SPIN_KINDS && spins[kind] > 0; kind++) {
        const pf_spin_means *means = &analysis->means[kind];
        for (int number = 0; number < PF_PAY_NUMBERS; number++) {
            if (!is_listed(design, means, number))
                continue;
            pf_json_object(json, NULL);
            pf_json_string(json, "spin", kind == PF_FREE ? "free" : "paid");
            write_pay(design, number, json);
            pf_json_double(json, "chance", means->times[number]);
            pf_json_double(json, "share", spins[kind] * means->coins[number] / design->cost);
            pf_json_object_end(json);
        }
    }
    pf_json_array_end(json);
}

static void write_distribution(const pf_payouts *payouts, pf_json *json) {
    size_t count = (size_t)pf_min((int64_t)payouts->count, MOST_LISTED);
    pf_json_object(json, "distribution");
    pf_json_array(json, "pays");
    for (size_t i = 0; i < count; i++)
        pf_json_int(json, NULL, payouts->items[i].pay);
    pf_json_array_end(json);
    pf_json_array(json, "chances");
    for (size_t i = 0; i < count; i++)
        pf_json_double(json, NULL, payouts->items[i].chance);
    pf_json_array_end(json);
    if (count < payouts->count || payouts->known_below < INT64_MAX) {
        pf_json_object(json, "beyond");
        pf_json_int(json, "pay",
                    count < payouts->count ? payouts->items[count].pay : payouts->known_below);
        pf_json_double(json, "chance",
                       count < payouts->count ? payouts->items[count].at_least : payouts->beyond);
        pf_json_object_end(json);
    }
    pf_json_object_end(json);
}

void pf_machine_write_par(const pf_design *design, const pf_analysis *analysis,
                          const pf_payouts *payouts, pf_json *json) {
    pf_buffer text = {0};
    pf_design_write(design, &text);
    for (size_t i = 0; i < text.size; i++) // a result is one line
        text.data[i] = (char)(text.data[i] == '\n' ? ' ' : text.data[i]);
    pf_json_raw(json, "design", pf_buffer_text(&text), text.size);
    json->out->failed |= text.failed;
    pf_buffer_free(&text);
    pf_json_double(json, "stops", pf_design_stops(design, PF_PAID));
    write_pays(design, analysis, json);
    if (payouts)
        write_distribution(payouts, json);
}
