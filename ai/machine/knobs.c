#include "ai/machine/knobs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const kind_names[] = {"counts", "free_counts", "pays"};

enum { PLACING_TRIES = 8 };

static int kind_of(const char *vary) {
    for (int kind = 0; kind < (int)PF_COUNT(kind_names); kind++)
        if (strncmp(vary, kind_names[kind], strlen(kind_names[kind])) == 0 &&
            strchr(".=", vary[strlen(kind_names[kind])]))
            return kind;
    return -1;
}

bool pf_knobs_take(const char *vary) {
    return kind_of(vary) >= 0;
}

static pf_reel *reel_of(const pf_knob *knob, const pf_design *design) {
    return (pf_reel *)&design->spins[knob->kind == PF_KNOB_FREE_COUNT ? PF_FREE : PF_PAID]
        .reels[knob->place];
}

static int32_t *pay_of(const pf_knob *knob, const pf_design *design) {
    if (knob->place < 0)
        return (int32_t *)&design->patterns[knob->subject].pay;
    return (int32_t *)&(knob->subject == design->scatter
                            ? design->scatter_pays
                            : design->pays[knob->subject])[knob->place];
}

int32_t pf_knob_get(const pf_knob *knob, const pf_design *design) {
    if (knob->kind == PF_KNOB_PAY)
        return *pay_of(knob, design);
    const pf_reel *reel = reel_of(knob, design);
    uint32_t count = 0;
    for (int stop = 0; stop < reel->stops; stop++)
        count += reel->faces[stop] == knob->subject ? pf_reel_weight(reel, stop) : 0;
    return (int32_t)count;
}

// A new stop goes, if it can, where no window will show its symbol twice.
static void insert_stop(pf_reel *reel, int rows, int face, pf_rng *rng) {
    int place = 0;
    for (int tries = 0, crowded = true; crowded && tries < PLACING_TRIES; tries++) {
        place = (int)pf_rng_below(rng, (uint32_t)reel->stops + 1);
        crowded = false;
        for (int near = 1 - rows; near < rows - 1; near++)
            crowded |=
                reel->faces[(place + near + PF_MACHINE_ROWS * reel->stops) % reel->stops] == face;
    }
    memmove(reel->faces + place + 1, reel->faces + place, (size_t)(reel->stops++ - place));
    reel->faces[place] = (uint8_t)face;
}

static void remove_stop(pf_reel *reel, int face, int count, pf_rng *rng) {
    int place = 0;
    for (int left = (int)pf_rng_below(rng, (uint32_t)count);
         reel->faces[place] != face || left-- > 0;)
        place++;
    memmove(reel->faces + place, reel->faces + place + 1, (size_t)(--reel->stops - place));
}

bool pf_knob_set(const pf_knob *knob, pf_design *draft, int32_t value, pf_rng *rng) {
    if (knob->kind == PF_KNOB_PAY) {
        // The last entry stands for all greater counts.
        bool last = knob->subject == draft->scatter && knob->place == draft->reel_count;
        int32_t *pay = pay_of(knob, draft), before = *pay;
        for (int i = 0; i == 0 || (last && knob->place + i <= PF_DESIGN_CELLS && pay[i] == before);
             i++)
            pay[i] = value;
        draft->named |= (uint64_t)(knob->place > 0 && knob->subject != draft->scatter)
                        << knob->subject % PF_DESIGN_SYMBOLS;
        draft->blanks &= ~draft->named;
        return true;
    }
    pf_reel *reel = reel_of(knob, draft);
    if (reel->weighted) {
        const uint8_t *found = memchr(reel->faces, knob->subject, (size_t)reel->stops);
        int stop = found ? (int)(found - reel->faces) : reel->stops++;
        reel->faces[stop] = (uint8_t)knob->subject;
        reel->weights[stop] = (uint32_t)value;
        return true;
    }
    int count = pf_knob_get(knob, draft), stops = reel->stops + value - count;
    if (stops < 1 || stops > PF_DESIGN_STOPS)
        return false;
    for (; count < value; count++)
        insert_stop(reel, draft->rows, knob->subject, rng);
    for (; count > value; count--)
        remove_stop(reel, knob->subject, count, rng);
    return true;
}

void pf_knob_print(const pf_knob *knob, const pf_design *design, pf_buffer *out) {
    pf_buffer_printf(out, "%s.", kind_names[knob->kind]);
    if (knob->place < 0) {
        pf_buffer_printf(out, "%d", knob->subject + 1);
        return;
    }
    pf_design_print_symbols(design, design->shows[knob->subject], '+', out);
    pf_buffer_printf(out, ".%d", knob->place + (knob->kind != PF_KNOB_PAY));
}

typedef struct {
    const char *key;
    size_t key_size;
    double ends[2];
    bool percent, matched;
} range;

static bool read_range(const char *vary, range *read) {
    const char *equals = strrchr(vary, '='), *dots = equals ? strstr(equals, "..") : NULL;
    if (!dots)
        return false;
    *read = (range){vary, (size_t)(equals - vary), .percent = dots[-1] == '%'};
    const char *starts[] = {equals + 1, dots + 2};
    for (size_t i = 0; i < 2; i++) {
        size_t digits = strspn(starts[i], "0123456789");
        const char *after = starts[i] + digits + read->percent;
        if (!digits || digits > 9 || (read->percent && after[-1] != '%') ||
            (i ? *after != '\0' : after != dots))
            return false;
        read->ends[i] = (double)strtol(starts[i], NULL, 10);
    }
    return read->ends[0] <= read->ends[1];
}

// A key that names many knobs leaves alone those that are 0.
static void offer(pf_knobs *knobs, const pf_design *design, range *wanted, pf_knob knob) {
    pf_buffer key = {0};
    pf_knob_print(&knob, design, &key);
    const char *text = pf_buffer_text(&key);
    int32_t now = pf_knob_get(&knob, design);
    bool named = strncmp(text, wanted->key, wanted->key_size) == 0 &&
                 (!text[wanted->key_size] || (text[wanted->key_size] == '.' && now));
    pf_buffer_free(&key);
    if (!named)
        return;
    double scale = wanted->percent ? now / 100.0 : 1;
    double most = knob.kind == PF_KNOB_PAY           ? PF_DESIGN_MAX_PAY
                  : reel_of(&knob, design)->weighted ? PF_DESIGN_MAX_WEIGHT
                                                     : PF_DESIGN_STOPS;
    knob.low = (int32_t)fmin(ceil(wanted->ends[0] * scale - 1e-9), most);
    knob.high = (int32_t)fmin(fmax(floor(wanted->ends[1] * scale + 1e-9), knob.low), most);
    wanted->matched = true;
    for (pf_knob *old = (pf_knob *)knobs->items.data; old && old < pf_knobs_at(knobs, knobs->count);
         old++) {
        if (old->kind == knob.kind && old->subject == knob.subject && old->place == knob.place) {
            *old = knob;
            return;
        }
    }
    pf_buffer_add(&knobs->items, &knob, sizeof knob);
    knobs->count = knobs->items.size / sizeof knob;
}

pf_status pf_knobs_add(pf_knobs *knobs, const pf_design *design, const char *vary,
                       pf_error *error) {
    int kind = kind_of(vary);
    range wanted;
    if (kind < 0)
        return PF_FAIL(
            error, PF_INVALID, "vary",
            "a search varies either options or a design's counts and pays, so not '%s' too", vary);
    if (!read_range(vary, &wanted))
        return PF_FAIL(
            error, PF_INVALID, "vary",
            "vary must be KEY=LOW..HIGH, such as counts=1..8 or pays.bell=50%%..200%%, not '%s'",
            vary);
    if (kind == PF_KNOB_FREE_COUNT && !design->own_free_reels)
        return PF_FAIL(error, PF_INVALID, "vary",
                       "this design's free spins have no reels of their own; vary counts");
    for (int i = 0;
         kind == PF_KNOB_PAY && design->kind == PF_PAYS_PATTERNS && i < design->line_count; i++)
        offer(knobs, design, &wanted, (pf_knob){PF_KNOB_PAY, i, -1});
    for (int face = 0; face < design->face_count; face++) {
        bool pays = face < design->symbol_count &&
                    (design->kind != PF_PAYS_PATTERNS || face == design->scatter);
        for (int reel = 0;
             design->shows[face] && (kind != PF_KNOB_PAY || pays) && reel < design->reel_count;
             reel++)
            offer(knobs, design, &wanted,
                  (pf_knob){(pf_knob_kind)kind, face, reel + (kind == PF_KNOB_PAY)});
    }
    if (!wanted.matched)
        return PF_FAIL(
            error, PF_INVALID, "vary",
            "'%.*s' names nothing in this design; keys are such as %s, %s.SYMBOL and %s.SYMBOL.%s",
            (int)wanted.key_size, vary, kind_names[kind], kind_names[kind], kind_names[kind],
            kind == PF_KNOB_PAY ? "RUN" : "REEL");
    return knobs->items.failed ? PF_FAIL_MEMORY(error) : PF_OK;
}
