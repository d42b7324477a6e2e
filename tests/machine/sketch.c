#include "tests/machine/sketch.h"

enum { ENDLESS = 1000 };

static void put_names(unsigned symbols, char between, pf_buffer *json) {
    pf_buffer_puts(json, symbols ? "\"" : "\"*");
    for (; symbols; symbols &= symbols - 1)
        pf_buffer_printf(json, "%c%.*s", 'a' + __builtin_ctz(symbols),
                         (symbols & (symbols - 1)) != 0, &between);
    pf_buffer_putc(json, '"');
}

static void put_list(const int *values, int count, int plus, pf_buffer *json) {
    for (int i = 0; i < count; i++)
        pf_buffer_printf(json, "%c%d", i ? ',' : '[', values[i] + plus);
    pf_buffer_putc(json, ']');
}

// The last reel has every symbol, so that all may be named.
static void make_reels(const sketch *design, sketch_spin *spin, pf_rng *rng, pf_buffer *json) {
    pf_buffer_puts(json, "\"reels\":[");
    for (int reel = 0; reel < design->reels; reel++) {
        bool whole = reel == design->reels - 1 || design->weighted;
        spin->stops[reel] = design->weighted ? SKETCH_SYMBOLS
                                             : pf_rng_between(rng, whole ? SKETCH_SYMBOLS : 2,
                                                              design->reels > 4 ? 6 : SKETCH_STOPS);
        pf_buffer_printf(json, "%s%c", reel ? "," : "", design->weighted ? '{' : '[');
        for (int stop = 0; stop < spin->stops[reel]; stop++) {
            int symbol =
                whole && stop < SKETCH_SYMBOLS
                    ? stop
                    : pf_rng_between(rng, design->ways && !reel ? 2 : 0, SKETCH_SYMBOLS - 1);
            spin->shows[reel][stop] =
                1U << symbol | (design->patterns && !design->weighted && pf_rng_one_in(rng, 4)
                                    ? 1U << pf_rng_below(rng, SKETCH_SYMBOLS)
                                    : 0);
            spin->weights[reel][stop] = design->weighted ? pf_rng_between(rng, stop == 3, 9) : 1;
            pf_buffer_puts(json, stop ? "," : "");
            put_names(spin->shows[reel][stop], '+', json);
            if (design->weighted)
                pf_buffer_printf(json, ":%d", spin->weights[reel][stop]);
        }
        pf_buffer_putc(json, design->weighted ? '}' : ']');
    }
    pf_buffer_putc(json, ']');
}

static void make_wild(const sketch *design, sketch_spin *spin, pf_rng *rng, pf_buffer *json) {
    spin->wild = (int)pf_rng_below(rng, 2);
    spin->wild_multiplier = design->ways ? 1 : pf_rng_between(rng, 1, 3);
    pf_buffer_printf(json, ",\"wild\":{\"symbol\":\"%c\",\"multiplier\":%d}", 'a' + spin->wild,
                     spin->wild_multiplier);
}

static int one_or_two_symbols(pf_rng *rng) {
    int first = 1 << pf_rng_below(rng, SKETCH_SYMBOLS);
    return first | 1 << pf_rng_below(rng, SKETCH_SYMBOLS);
}

static void make_pays(sketch *design, pf_rng *rng, pf_buffer *json) {
    pf_buffer_puts(json, design->patterns ? ",\"patterns\":["
                         : design->ways   ? ",\"lines\":\"ways\""
                                          : ",\"lines\":[");
    for (int i = 0; i < design->lines; i++) {
        pf_buffer_puts(json, i ? "," : "");
        for (int reel = 0; reel < design->reels; reel++)
            design->line[i][reel] = !design->patterns ? (int)pf_rng_below(rng, design->rows)
                                    : reel && pf_rng_one_in(rng, 3) ? 0
                                                                    : one_or_two_symbols(rng);
        if (!design->patterns) {
            put_list(design->line[i], design->reels, 1, json);
            continue;
        }
        pf_buffer_printf(
            json, "{\"pays\":%d,\"show\":", design->pattern_pays[i] = pf_rng_between(rng, 0, 30));
        for (int reel = 0; reel < design->reels; reel++) {
            pf_buffer_putc(json, reel ? ',' : '[');
            put_names((unsigned)design->line[i][reel], '|', json);
        }
        pf_buffer_puts(json, "]}");
    }
    pf_buffer_puts(json, design->patterns ? "]" : design->ways ? ",\"pays\":{" : "],\"pays\":{");
    for (int symbol = 0; !design->patterns && symbol < SKETCH_SYMBOLS - 1; symbol++) {
        int given = pf_rng_between(rng, (design->reels + 1) / 2, design->reels),
            shortest = pf_rng_between(rng, 1 + design->cascades, 4);
        for (int run = 1; run <= design->reels; run++)
            design->pays[symbol][run] = run > given      ? design->pays[symbol][given]
                                        : run < shortest ? 0
                                                         : pf_rng_between(rng, 0, 4 * run);
        pf_buffer_printf(json, "%s\"%c\":", symbol ? "," : "", 'a' + symbol);
        put_list(&design->pays[symbol][1], given, 0, json);
        pf_buffer_puts(json, symbol == SKETCH_SYMBOLS - 2 ? "}" : "");
    }
}

static void make_features(sketch *design, pf_rng *rng, pf_buffer *json) {
    sketch_spin *paid = &design->spins[0], *free = &design->spins[1];
    if (!pf_rng_one_in(rng, 3))
        make_wild(design, paid, rng, json);
    if (design->scatter != SKETCH_NONE) {
        for (int count = 2 + (design->rows > 1); count <= 4; count++) {
            design->scatter_pays[count - 1] = pf_rng_between(rng, 0, 2) * count;
            design->free_spins[count - 1] = pf_rng_between(rng, 0, 3);
        }
        pf_buffer_printf(json, ",\"scatter\":{\"symbol\":\"%c\",\"pays\":", 'a' + design->scatter);
        put_list(design->scatter_pays, 4, 0, json);
        pf_buffer_puts(json, ",\"free_spins\":");
        put_list(design->free_spins, 4, 0, json);
        pf_buffer_putc(json, '}');
    }
    for (int i = 0; i < 3; i++)
        design->multipliers[i] = design->cascades ? pf_rng_between(rng, 1, 3) : 1;
    if (design->cascades) {
        pf_buffer_puts(json, ",\"cascade\":{\"multipliers\":");
        put_list(design->multipliers, 3, 0, json);
        pf_buffer_putc(json, '}');
    }
    *free = *paid;
    pf_buffer_printf(json, ",\"free\":{\"multiplier\":%d",
                     free->multiplier = pf_rng_between(rng, 1, 3));
    if (pf_rng_one_in(rng, 3))
        make_wild(design, free, rng, json);
    if (pf_rng_one_in(rng, 2)) {
        pf_buffer_putc(json, ',');
        make_reels(design, free, rng, json);
    }
    pf_buffer_putc(json, '}');
}

sketch sketch_make(uint64_t seed, pf_buffer *json) {
    pf_rng rng = pf_rng_seed(seed);
    sketch design = {.ways = seed % 4 == 0,
                     .patterns = seed % 4 == 1,
                     .cascades = seed % 3 == 0,
                     .spins = {{.wild = SKETCH_NONE, .wild_multiplier = 1, .multiplier = 1}}};
    design.reels = pf_rng_between(&rng, 1 + design.ways, SKETCH_REELS);
    design.rows = design.patterns ? 1 : pf_rng_between(&rng, 1, SKETCH_ROWS);
    design.cost = pf_rng_between(&rng, 1, 6);
    design.lines = design.ways ? 0 : pf_rng_between(&rng, 1, seed % 7 ? 6 : SKETCH_LINES);
    design.weighted =
        design.rows == 1 && !design.cascades && !design.ways && pf_rng_one_in(&rng, 2);
    design.scatter = pf_rng_one_in(&rng, 4) ? SKETCH_NONE : SKETCH_SYMBOLS - 1;
    pf_buffer_printf(json, "{\"format\":1,\"cost\":%d,\"rows\":%d,", design.cost, design.rows);
    make_reels(&design, &design.spins[0], &rng, json);
    make_pays(&design, &rng, json);
    make_features(&design, &rng, json);
    pf_buffer_putc(json, '}');
    return design;
}

typedef struct {
    const sketch *design;
    const sketch_spin *spin;
    unsigned shows[SKETCH_REELS][SKETCH_ROWS];
    bool won[SKETCH_REELS][SKETCH_ROWS];
} window;

static bool has(const window *seen, int reel, int row, int symbol) {
    return symbol != SKETCH_NONE && seen->shows[reel][row] >> symbol & 1;
}

static int64_t pay_line(window *seen, const int *rows) {
    const sketch *design = seen->design;
    int wild = seen->spin->wild, wilds = 0, run = 0, best = 0, length = 0;
    while (wilds < design->reels && has(seen, wilds, rows[wilds], wild))
        wilds++;
    if (wilds < design->reels) {
        int symbol = __builtin_ctz(seen->shows[wilds][rows[wilds]]), times = 1;
        for (; run < design->reels &&
               (has(seen, run, rows[run], symbol) || has(seen, run, rows[run], wild));
             run++)
            times = has(seen, run, rows[run], wild) ? seen->spin->wild_multiplier : times;
        best = design->pays[symbol][length = run] * times;
    }
    if (wilds && design->pays[wild][wilds] >= best)
        best = design->pays[wild][length = wilds];
    for (int reel = 0; best && reel < length; reel++)
        seen->won[reel][rows[reel]] = true;
    return best;
}

static int64_t pay_ways(window *seen, int symbol) {
    const sketch *design = seen->design;
    int run = 0, ways = 1;
    for (int count = 1; count && run<design->reels; run += count> 0) {
        count = 0;
        for (int row = 0; row < design->rows; row++)
            count += has(seen, run, row, symbol) || has(seen, run, row, seen->spin->wild);
        ways *= count ? count : 1;
    }
    for (int cell = 0; design->pays[symbol][run] && cell < run * design->rows; cell++) {
        int reel = cell / design->rows, row = cell % design->rows;
        seen->won[reel][row] |=
            has(seen, reel, row, symbol) || has(seen, reel, row, seen->spin->wild);
    }
    return (int64_t)ways * design->pays[symbol][run];
}

static int64_t pay_patterns(window *seen) {
    const sketch *design = seen->design;
    int best = 0, chosen = 0;
    for (int i = 0; i < design->lines; i++) {
        int pay = design->pattern_pays[i], times = 1;
        for (int reel = 0; reel < design->reels; reel++) {
            unsigned wanted = (unsigned)design->line[i][reel];
            if (!wanted || wanted & seen->shows[reel][0])
                continue;
            times = seen->spin->wild_multiplier;
            pay *= has(seen, reel, 0, seen->spin->wild) &&
                   (design->scatter == SKETCH_NONE || wanted != 1U << design->scatter);
        }
        chosen = pay * times > best ? i : chosen;
        best = (int)pf_max(best, (int64_t)pay * times);
    }
    for (int reel = 0; best && reel < design->reels; reel++)
        seen->won[reel][0] |= design->line[chosen][reel] != 0;
    return best;
}

static int64_t pay_window(window *seen, int64_t *free_spins) {
    const sketch *design = seen->design;
    int64_t pay = design->patterns ? pay_patterns(seen) : 0, scatters = 0;
    for (int i = 0; !design->patterns && i < (design->ways ? SKETCH_SYMBOLS : design->lines); i++)
        pay += design->ways ? pay_ways(seen, i) : pay_line(seen, design->line[i]);
    for (int cell = 0; cell < design->reels * design->rows; cell++)
        scatters += has(seen, cell / design->rows, cell % design->rows, design->scatter);
    int entry = (int)pf_min(scatters, 4) - 1;
    if (!scatters || !(design->scatter_pays[entry] || design->free_spins[entry]))
        return pay;
    for (int cell = 0; cell < design->reels * design->rows; cell++)
        seen->won[cell / design->rows][cell % design->rows] |=
            has(seen, cell / design->rows, cell % design->rows, design->scatter);
    *free_spins += design->free_spins[entry];
    return pay + design->scatter_pays[entry];
}

sketch_result sketch_play(const sketch *design, int kind, const int *stops) {
    const sketch_spin *spin = &design->spins[kind];
    window seen = {design, spin};
    int tops[SKETCH_REELS] = {0};
    for (int reel = 0; reel < design->reels; reel++) {
        tops[reel] = stops[reel];
        for (int row = 0; row < design->rows; row++)
            seen.shows[reel][row] = spin->shows[reel][(stops[reel] + row) % spin->stops[reel]];
    }
    sketch_result result = {0};
    for (int fall = 0; fall < ENDLESS; fall++) {
        bool any = false;
        memset(seen.won, 0, sizeof seen.won);
        result.pay += pay_window(&seen, &result.free_spins) * spin->multiplier *
                      design->multipliers[pf_min(fall, 2)];
        for (int reel = 0; design->cascades && reel < design->reels; reel++) {
            int to = design->rows - 1;
            for (int row = to; row >= 0; row--)
                if (!seen.won[reel][row])
                    seen.shows[reel][to--] = seen.shows[reel][row];
            for (; to >= 0; to--, any = true)
                seen.shows[reel][to] =
                    spin->shows[reel][tops[reel] =
                                          (tops[reel] + spin->stops[reel] - 1) % spin->stops[reel]];
        }
        if (!any)
            return result;
    }
    return (sketch_result){.endless = true};
}
