// The observations of `machine`.
#include <inttypes.h>
#include <stdio.h>

#include "sim/core/text.h"
#include "sim/machine/roll.h"

static const char *const statuses[] = {"playing", "bust", "bank_broken", "stopped", "pulls_done"};
static const char *const vector_names[PF_MACHINE_VECTOR_SIZE - PF_DESIGN_CELLS] = {
    "pot", "gain", "pulls_done", "top_bet", "bet", "win", "free_spins", "falls"};

enum { FULL_WIN = 20, FULL_FREE_SPINS = 50, FULL_FALLS = 10, CELL_LETTERS = 8, PAYS_SHOWN = 14 };

uint64_t pf_machine_winners(const pf_machine_view *view) {
    pf_glass glass = {0};
    memcpy(glass.windows, view->windows, sizeof glass.windows);
    return view->pulls ? pf_glass_winners(pf_machine_design(&view->rules), &glass) : 0;
}

void pf_machine_news(const pf_machine_view *view, char news[PF_NAME_SIZE]) {
    static const char *const ends[] = {NULL, "Bust", "The bank is broken", "Stopped",
                                       "That was the last pull"};
    if (view->status != PF_MACHINE_PLAYING)
        snprintf(news, PF_NAME_SIZE, "%s", ends[view->status]);
    else if (view->free_spins)
        snprintf(news, PF_NAME_SIZE, "%" PRIu32 " free spins: won %" PRId64, view->free_spins,
                 view->win);
    else if (view->falls)
        snprintf(news, PF_NAME_SIZE, "%" PRIu32 " fall%s: won %" PRId64, view->falls,
                 view->falls > 1 ? "s" : "", view->win);
    else if (view->win)
        snprintf(news, PF_NAME_SIZE, "Won %" PRId64, view->win);
    else
        snprintf(news, PF_NAME_SIZE, "%s", view->pulls ? "No win" : "Pull to play");
}

void pf_machine_print_ascii(const char *name, int most, pf_buffer *out) {
    for (uint32_t character = 0; *name && most > 0; most--) {
        name += pf_max((int64_t)pf_utf8_decode(name, strlen(name), &character), 1);
        pf_buffer_putc(out, (char)(character >= ' ' && character <= '~' ? character : '?'));
    }
}

void pf_machine_write_state(const void *seen, int seat, pf_json *json) {
    (void)seat;
    const pf_machine_view *view = seen;
    const pf_design *design = pf_machine_design(&view->rules);
    pf_buffer name = {0};
    pf_json_string(json, "design", design->name);
    pf_json_array(json, "reels");
    for (int reel = 0; reel < design->reel_count; reel++) {
        pf_json_array(json, NULL);
        for (int row = 0; row < design->rows; row++, name.size = 0) {
            pf_design_print_symbols(design, design->shows[pf_window_face(view->windows[reel], row)],
                                    '+', &name);
            pf_json_string(json, NULL, pf_buffer_text(&name));
        }
        pf_json_array_end(json);
    }
    pf_json_array_end(json);
    pf_buffer_free(&name);
    pf_json_int(json, "pot", view->pot);
    pf_json_int(json, "cost", view->rules.cost);
    pf_json_int(json, "top_bet", pf_machine_top_bet(view));
    pf_json_int(json, "bet", view->bet);
    pf_json_int(json, "win", view->win);
    pf_json_int(json, "free_spins", view->free_spins);
    pf_json_int(json, "falls", view->falls);
    pf_json_int(json, "pulls", view->pulls);
    pf_json_string(json, "status", statuses[view->status]);
}

static float share(int64_t part, int64_t whole) {
    return whole ? (float)pf_clamp(part, -whole, whole) / (float)whole : 0;
}

void pf_machine_write_vector(const void *seen, int seat, float *vector) {
    (void)seat;
    const pf_machine_view *view = seen;
    const pf_machine_rules *rules = &view->rules;
    const pf_design *design = pf_machine_design(rules);
    const float entries[PF_COUNT(vector_names)] = {
        share(view->pot, rules->bank + 1),
        share(view->pot - rules->pot, rules->bank + 1),
        share(view->pulls, rules->pulls),
        share(pf_machine_top_bet(view), rules->max_bet),
        share(view->bet, rules->max_bet),
        share(view->win, (int64_t)FULL_WIN * view->bet * rules->cost),
        share(view->free_spins, FULL_FREE_SPINS),
        share(view->falls, FULL_FALLS),
    };
    memcpy(vector, entries, sizeof entries);
    vector += PF_COUNT(entries);
    memset(vector, 0, PF_DESIGN_CELLS * sizeof *vector);
    for (int reel = 0; reel < design->reel_count; reel++)
        for (int row = 0; row < design->rows; row++)
            vector[reel * PF_MACHINE_ROWS + row] =
                share(pf_window_face(view->windows[reel], row) + 1, design->face_count);
}

void pf_machine_name_vector(size_t index, char name[PF_NAME_SIZE]) {
    size_t cell = index - PF_COUNT(vector_names);
    if (index < PF_COUNT(vector_names))
        snprintf(name, PF_NAME_SIZE, "%s", vector_names[index]);
    else
        snprintf(name, PF_NAME_SIZE, "reel_%zu_row_%zu", cell / PF_MACHINE_ROWS + 1,
                 cell % PF_MACHINE_ROWS + 1);
}

static void put_symbols(const pf_design *design, uint64_t symbols, char between, int letters,
                        pf_buffer *out) {
    pf_buffer name = {0};
    size_t start = out->size;
    pf_design_print_symbols(design, symbols, between, &name);
    pf_machine_print_ascii(symbols ? pf_buffer_text(&name) : "any", letters, out);
    pf_buffer_fill(out, ' ', (size_t)letters - (out->size - start));
    pf_buffer_free(&name);
}

static void put_pays(const pf_design *design, pf_buffer *out) {
    int shown = 0;
    for (int i = 0;
         design->kind == PF_PAYS_PATTERNS && i < design->line_count && shown++ < PAYS_SHOWN; i++) {
        for (int reel = 0; reel < design->reel_count; reel++) {
            put_symbols(design, design->patterns[i].shows[reel], '|',
                        design->reel_count > 5 ? 7 : 12, out);
            pf_buffer_putc(out, ' ');
        }
        pf_buffer_printf(out, "%d\n", design->patterns[i].pay);
    }
    for (int symbol = 0; symbol < design->symbol_count; symbol++) {
        const int32_t *pays =
            symbol == design->scatter ? design->scatter_pays : design->pays[symbol];
        if (!pays[design->reel_count] || shown++ >= PAYS_SHOWN)
            continue;
        put_symbols(design, UINT64_C(1) << symbol, 0, CELL_LETTERS, out);
        for (int run = 1; run <= design->reel_count; run++)
            pf_buffer_printf(out, " %8d", pays[run]);
        pf_buffer_putc(out, '\n');
    }
    pf_buffer_puts(out, shown > PAYS_SHOWN ? "and more\n" : "");
}

static void put_special(const pf_design *design, int symbol, const char *what, pf_buffer *out) {
    if (symbol == PF_DESIGN_NO_SYMBOL)
        return;
    pf_machine_print_ascii(design->symbols[symbol], PF_DESIGN_NAME_SIZE, out);
    pf_buffer_printf(out, " %s.\n", what);
}

static void write_text(const pf_machine_view *view, bool spinning, pf_buffer *out) {
    const pf_design *design = pf_machine_design(&view->rules);
    uint64_t winners = spinning ? 0 : pf_machine_winners(view);
    char news[PF_NAME_SIZE] = "The reels spin";
    pf_machine_print_ascii(design->name[0] ? design->name : "Slot machine", sizeof design->name,
                           out);
    pf_buffer_puts(out, "\n\n");
    for (int row = 0; row < design->rows; row++) {
        for (int reel = 0; reel < design->reel_count; reel++) {
            pf_buffer_puts(out, winners >> (8 * reel + row) & 1 ? "|*" : "| ");
            put_symbols(design, design->shows[pf_window_face(view->windows[reel], row)], '+',
                        design->reel_count > 6 ? 7 : 11, out);
        }
        pf_buffer_puts(out, "|\n");
    }
    if (!spinning)
        pf_machine_news(view, news);
    pf_buffer_printf(out, "\n%s.\nPot %" PRId64 ", after %" PRIu32 " pulls.\n", news, view->pot,
                     view->pulls);
    if (view->status == PF_MACHINE_PLAYING)
        pf_buffer_printf(out, "A pull costs %d times the bet, which may be 1 to %d.%s\n",
                         view->rules.cost, pf_machine_top_bet(view),
                         view->rules.pulls ? "" : " Or stop.");
    if (design->kind == PF_PAYS_LINES)
        pf_buffer_printf(out, "\nPays on each of %d lines, by the length of the run from reel 1:\n",
                         design->line_count);
    else
        pf_buffer_puts(out, design->kind == PF_PAYS_WAYS
                                ? "\nPays for each way, by the length of the run from reel 1:\n"
                                : "\nOnly the highest of these pays:\n");
    put_pays(design, out);
    put_special(design, design->spins[PF_PAID].wild, "is wild", out);
    put_special(design, design->scatter,
                design->has_free_spins ? "counts anywhere, and wins free spins" : "counts anywhere",
                out);
}

void pf_machine_write_text(const void *seen, int seat, pf_buffer *out) {
    (void)seat;
    write_text(seen, false, out);
}

void pf_machine_write_pose(const void *shown, int seat, pf_buffer *out) {
    (void)seat;
    const pf_machine_pose *pose = shown;
    write_text(&pose->view, pose->spinning, out);
}
