// Writes a design as JSON, with a line for each reel, pay line and symbol.
#include "proto/machine/file.h"

static void put_string(const char *text, pf_buffer *out) {
    pf_json_string(&(pf_json){.out = out}, NULL, text);
}

// In the order of their names, since a design's numbering depends on its strips.
static uint64_t first_by_name(const pf_design *design, uint64_t symbols) {
    int first = __builtin_ctzll(symbols);
    for (; symbols; symbols &= symbols - 1)
        if (strcmp(design->symbols[__builtin_ctzll(symbols)], design->symbols[first]) < 0)
            first = __builtin_ctzll(symbols);
    return UINT64_C(1) << first;
}

static void put_symbols(const pf_design *design, uint64_t symbols, char between, pf_buffer *out) {
    pf_buffer names = {0};
    pf_design_print_symbols(design, symbols, between, &names);
    put_string(symbols ? pf_buffer_text(&names) : "*", out);
    out->failed |= names.failed;
    pf_buffer_free(&names);
}

// Beyond the first `kept`, entries that repeat the one before them are left out.
static void put_numbers(const int32_t *values, int count, int kept, pf_buffer *out) {
    while (count > kept && values[count - 1] == values[count - 2])
        count--;
    for (int i = 0; i < count; i++)
        pf_buffer_printf(out, "%s%d", i ? ", " : "[", values[i]);
    pf_buffer_putc(out, ']');
}

static void put_reels(const pf_design *design, const pf_reel *reels, pf_buffer *out) {
    pf_buffer_puts(out, "\"reels\": [");
    for (const pf_reel *reel = reels; reel < reels + design->reel_count; reel++) {
        pf_buffer_printf(out, "%s\n  %c", reel == reels ? "" : ",", reel->weighted ? '{' : '[');
        for (int stop = 0; stop < reel->stops; stop++) {
            pf_buffer_puts(out, stop ? ", " : "");
            put_symbols(design, design->shows[reel->faces[stop]], '+', out);
            if (reel->weighted)
                pf_buffer_printf(out, ": %u", reel->weights[stop]);
        }
        pf_buffer_putc(out, reel->weighted ? '}' : ']');
    }
    pf_buffer_putc(out, ']');
}

static void put_patterns(const pf_design *design, pf_buffer *out) {
    pf_buffer_puts(out, ",\n \"patterns\": [");
    for (int i = 0; i < design->line_count; i++) {
        pf_buffer_printf(out, "%s\n  {\"show\": [", i ? "," : "");
        for (int reel = 0; reel < design->reel_count; reel++) {
            pf_buffer_puts(out, reel ? ", " : "");
            put_symbols(design, design->patterns[i].shows[reel], '|', out);
        }
        pf_buffer_printf(out, "], \"pays\": %d}", design->patterns[i].pay);
    }
    pf_buffer_putc(out, ']');
}

static void put_pays(const pf_design *design, pf_buffer *out) {
    pf_buffer_puts(out,
                   design->kind == PF_PAYS_WAYS ? ",\n \"lines\": \"ways\"" : ",\n \"lines\": [");
    for (int line = 0; line < design->line_count; line++) {
        pf_buffer_puts(out, line % 4 ? " " : "\n  ");
        for (int reel = 0; reel < design->reel_count; reel++)
            pf_buffer_printf(out, "%s%d", reel ? ", " : "[", design->lines[line][reel] + 1);
        pf_buffer_puts(out, line + 1 < design->line_count ? "]," : "]]");
    }
    pf_buffer_puts(out, ",\n \"pays\": {");
    for (uint64_t left = design->named; left;) {
        uint64_t symbol = first_by_name(design, left);
        pf_buffer_puts(out, left == design->named ? "\n  " : ",\n  ");
        put_symbols(design, symbol, 0, out);
        pf_buffer_puts(out, ": ");
        put_numbers(&design->pays[__builtin_ctzll(symbol)][1], design->reel_count,
                    design->reel_count, out);
        left ^= symbol;
    }
    pf_buffer_putc(out, '}');
}

static void put_wild(const pf_design *design, const pf_spin_rules *spin, pf_buffer *out) {
    pf_buffer_puts(out, ",\n \"wild\": {\"symbol\": ");
    put_string(design->symbols[spin->wild], out);
    pf_buffer_printf(out, ", \"multiplier\": %d}", spin->wild_multiplier);
}

static void put_features(const pf_design *design, pf_buffer *out) {
    const pf_spin_rules *paid = &design->spins[PF_PAID], *free = &design->spins[PF_FREE];
    int cells = design->reel_count * design->rows;
    if (paid->wild != PF_DESIGN_NO_SYMBOL)
        put_wild(design, paid, out);
    if (design->scatter != PF_DESIGN_NO_SYMBOL) {
        pf_buffer_puts(out, ",\n \"scatter\": {\"symbol\": ");
        put_string(design->symbols[design->scatter], out);
        pf_buffer_puts(out, ", \"pays\": ");
        put_numbers(&design->scatter_pays[1], cells, 1, out);
        pf_buffer_puts(out, ", \"free_spins\": ");
        put_numbers(&design->free_spins[1], cells, 1, out);
        pf_buffer_putc(out, '}');
    }
    if (design->fall_count) {
        pf_buffer_puts(out, ",\n \"cascade\": {\"multipliers\": ");
        put_numbers(design->fall_multipliers, design->fall_count, 1, out);
        pf_buffer_putc(out, '}');
    }
    bool own_wild = free->wild != paid->wild || free->wild_multiplier != paid->wild_multiplier;
    if (!design->has_free_spins && !own_wild && !design->own_free_reels && free->multiplier == 1)
        return;
    pf_buffer_printf(out, ",\n \"free\": {\"multiplier\": %d", free->multiplier);
    if (own_wild)
        put_wild(design, free, out);
    if (design->own_free_reels) {
        pf_buffer_puts(out, ", ");
        put_reels(design, free->reels, out);
    }
    pf_buffer_putc(out, '}');
}

void pf_design_write(const pf_design *design, pf_buffer *out) {
    pf_buffer_printf(out, "{\"format\": %d, \"name\": ", PF_DESIGN_FORMAT);
    put_string(design->name, out);
    if (design->note[0]) {
        pf_buffer_puts(out, ",\n \"note\": ");
        put_string(design->note, out);
    }
    pf_buffer_printf(out, ",\n \"cost\": %d, \"rows\": %d,\n ", design->cost, design->rows);
    put_reels(design, design->spins[PF_PAID].reels, out);
    (design->kind == PF_PAYS_PATTERNS ? put_patterns : put_pays)(design, out);
    put_features(design, out);
    for (uint64_t left = design->blanks; left;) {
        uint64_t symbol = first_by_name(design, left);
        pf_buffer_puts(out, left == design->blanks ? ",\n \"blanks\": [" : ", ");
        put_symbols(design, symbol, 0, out);
        pf_buffer_puts(out, (left ^= symbol) ? "" : "]");
    }
    pf_buffer_puts(out, "}\n");
}
