// Reads a design from JSON. Symbols are numbered as the reels first show them.
#include <stdio.h>

#include "proto/machine/file.h"
#include "sim/core/text.h"

#define AT(call, ...) PF_TRY(pf_design_blame(call, error, __VA_ARGS__))
#define REFUSE(...) PF_FAIL(error, PF_INVALID, NULL, __VA_ARGS__)

enum { RARE_STOPS = 2, LEAST_MISSPELT_LETTERS = 4 };

static const pf_field fields[] = {
    {"format", PF_FIELD_INT, .min = 1, .max = INT32_MAX},
    {"name", PF_FIELD_STRING, .max = sizeof((pf_design *)0)->name - 1},
    {"note", PF_FIELD_STRING, .max = sizeof((pf_design *)0)->note - 1},
    {"cost", PF_FIELD_INT, .required = true, .min = 1, .max = PF_DESIGN_MAX_COST},
    {"rows", PF_FIELD_INT, .min = 1, .max = PF_MACHINE_ROWS},
    {"reels", PF_FIELD_ARRAY, .required = true},
    {"lines", PF_FIELD_ANY},
    {"pays", PF_FIELD_OBJECT},
    {"patterns", PF_FIELD_ARRAY},
    {"wild", PF_FIELD_OBJECT},
    {"scatter", PF_FIELD_OBJECT},
    {"free", PF_FIELD_OBJECT},
    {"cascade", PF_FIELD_OBJECT},
    {"blanks", PF_FIELD_ARRAY},
    {0},
};

#define MULTIPLIER                                                                                 \
    { "multiplier", PF_FIELD_INT, .min = 1, .max = PF_DESIGN_MAX_MULTIPLIER }

static pf_status check_list(const cJSON *list, const char *what, int most, pf_error *error) {
    if (!cJSON_IsArray(list))
        return pf_field_fail(list, what, "a list", error);
    if (!list->child || cJSON_GetArraySize(list) > most)
        return REFUSE("there are %d %s, and there must be 1 to %d", cJSON_GetArraySize(list), what,
                      most);
    return PF_OK;
}

static pf_status check_name(const char *name, size_t size, pf_error *error) {
    if (!size || size >= PF_DESIGN_NAME_SIZE)
        return REFUSE("a symbol's name has 1 to %d bytes, not %zu", PF_DESIGN_NAME_SIZE - 1, size);
    for (size_t at = 0; at < size;) {
        uint32_t character = 0;
        bool edge = at == 0;
        at += (size_t)pf_max((int64_t)pf_utf8_decode(name + at, size - at, &character), 1);
        bool space = character == ' ' || character == 0xA0,
             hidden = character == 0xFEFF || (character >= 0x200B && character <= 0x200D);
        if (pf_utf8_is_control(character) || hidden ||
            (character < 0x80 && strchr("+|*", (int)character)) || (space && (edge || at == size)))
            return REFUSE(
                "the name '%.*s' has a space at its end, an invisible character, or one of + | *",
                (int)size, name);
    }
    return PF_OK;
}

// Only reels may `add` a symbol.
static pf_status find_symbol(pf_design *design, const char *name, size_t size, bool add,
                             int *symbol, pf_error *error) {
    PF_TRY(check_name(name, size, error));
    char given[PF_DESIGN_NAME_SIZE] = "";
    memcpy(given, name, size);
    for (*symbol = 0; *symbol < design->symbol_count; ++*symbol)
        if (strcmp(design->symbols[*symbol], given) == 0)
            return PF_OK;
    if (!add) {
        pf_guess guess = {.given = given};
        for (int known = 0; known < design->symbol_count; known++)
            pf_guess_offer(&guess, design->symbols[known]);
        return pf_guess_fail(&guess, "symbol", NULL, error);
    }
    if (design->symbol_count == PF_DESIGN_SYMBOLS)
        return REFUSE("'%s' is one more symbol than the limit of %d", given, PF_DESIGN_SYMBOLS);
    memcpy(design->symbols[design->symbol_count++], given, sizeof given);
    design->shows[*symbol] = UINT64_C(1) << *symbol;
    design->face_count = (int)pf_max(design->face_count, design->symbol_count);
    return PF_OK;
}

static pf_status find_named(pf_design *design, const cJSON *value, int *symbol, pf_error *error) {
    const char *name = NULL;
    PF_TRY(pf_read_string(value, "symbol", &name, error));
    return find_symbol(design, name, strlen(name), false, symbol, error);
}

// Reads "bell+bar" on a reel, or "bell|bar" in a pattern.
static pf_status find_symbols(pf_design *design, const char *names, const char *between,
                              uint64_t *symbols, pf_error *error) {
    for (*symbols = 0;; names++) {
        size_t size = strcspn(names, between);
        int symbol = 0;
        PF_TRY(find_symbol(design, names, size, *between == '+', &symbol, error));
        *symbols |= UINT64_C(1) << symbol;
        if (!*(names += size))
            return PF_OK;
    }
}

static pf_status find_face(pf_design *design, const char *name, uint8_t *face, pf_error *error) {
    uint64_t symbols = 0;
    PF_TRY(find_symbols(design, name, "+", &symbols, error));
    for (*face = 0; *face < design->face_count; ++*face)
        if (design->shows[*face] == symbols)
            return PF_OK;
    if (design->kind != PF_PAYS_PATTERNS)
        return REFUSE("a stop with several symbols, such as '%s', needs patterns", name);
    if (design->face_count == PF_DESIGN_FACES)
        return REFUSE("there may be %d kinds of stop with several symbols",
                      PF_DESIGN_FACES - PF_DESIGN_SYMBOLS);
    *face = (uint8_t)pf_max(design->face_count, PF_DESIGN_SYMBOLS);
    design->face_count = *face + 1;
    design->shows[*face] = symbols;
    return PF_OK;
}

static pf_status read_stop(pf_design *design, const cJSON *stop, pf_reel *reel, pf_error *error) {
    const char *name = stop->string;
    int64_t weight = 0;
    uint8_t face = 0;
    PF_TRY(reel->weighted ? pf_read_int(stop, name, 0, PF_DESIGN_MAX_WEIGHT, &weight, error)
                          : pf_read_string(stop, "symbol", &name, error));
    PF_TRY(find_face(design, name, &face, error));
    if (reel->weighted && memchr(reel->faces, face, (size_t)reel->stops))
        return REFUSE("'%s' is given twice", name);
    if (reel->weighted)
        reel->weights[reel->stops] = (uint32_t)weight;
    reel->faces[reel->stops++] = face;
    return PF_OK;
}

static pf_status read_reels(pf_design *design, const cJSON *list, pf_reel *reel, pf_error *error) {
    PF_TRY(check_list(list, "reels", PF_MACHINE_REELS, error));
    if (design->reel_count && design->reel_count != cJSON_GetArraySize(list))
        return REFUSE("there are %d reels, but paid spins have %d", cJSON_GetArraySize(list),
                      design->reel_count);
    design->reel_count = 0;
    for (const cJSON *strip = list->child; strip; strip = strip->next, reel++) {
        int number = ++design->reel_count;
        if (!(reel->weighted = cJSON_IsObject(strip)))
            AT(check_list(strip, "stops", PF_DESIGN_STOPS, error), "reel %d", number);
        for (const cJSON *stop = strip->child; stop; stop = stop->next) {
            int place = reel->stops + 1;
            AT(read_stop(design, stop, reel, error), "reel %d, stop %d", number, place);
        }
    }
    return PF_OK;
}

// Fills `count` values from a list whose last entry stands for the rest. No list leaves them be.
static pf_status read_numbers(const cJSON *list, int count, int64_t least, int64_t most,
                              int32_t *values, pf_error *error) {
    if (!list)
        return PF_OK;
    PF_TRY(check_list(list, "entries", count, error));
    const cJSON *item = list->child;
    for (int i = 0; i < count; i++, item = item->next ? item->next : item) {
        int64_t value = 0;
        char name[PF_NAME_SIZE];
        snprintf(name, sizeof name, "entry %d", i + 1);
        PF_TRY(pf_read_int(item, name, least, most, &value, error));
        values[i] = (int32_t)value;
    }
    return PF_OK;
}

static pf_status read_line(const pf_design *design, const cJSON *line, uint8_t *rows,
                           pf_error *error) {
    if (!cJSON_IsArray(line) || cJSON_GetArraySize(line) != design->reel_count)
        return REFUSE("it must list a row for each of the %d reels", design->reel_count);
    int reel = 0;
    for (const cJSON *item = line->child; item; item = item->next) {
        int64_t row = 0;
        PF_TRY(pf_read_int(item, "row", INT32_MIN, INT32_MAX, &row, error));
        if (row < 1 || row > design->rows)
            return REFUSE("row %d on reel %d is outside the window, whose rows are 1 to %d",
                          (int)row, reel + 1, design->rows);
        rows[reel++] = (uint8_t)(row - 1);
    }
    return PF_OK;
}

static pf_status read_lines(pf_design *design, const cJSON *lines, pf_error *error) {
    if (!lines && design->rows == 1) {
        design->line_count = 1;
        return PF_OK;
    }
    if (lines && cJSON_IsString(lines) && strcmp(lines->valuestring, "ways") == 0) {
        design->kind = PF_PAYS_WAYS;
        return PF_OK;
    }
    if (!cJSON_IsArray(lines))
        return REFUSE("'lines' must be a list of lines, or \"ways\"");
    PF_TRY(check_list(lines, "lines", PF_DESIGN_LINES, error));
    for (const cJSON *line = lines->child; line; line = line->next, design->line_count++)
        AT(read_line(design, line, design->lines[design->line_count], error), "line %d",
           design->line_count + 1);
    return PF_OK;
}

static pf_status read_pays(pf_design *design, const cJSON *pays, uint64_t *named, pf_error *error) {
    if (!pays)
        return REFUSE("a design needs 'pays' or 'patterns'");
    for (const cJSON *entry = pays->child; entry; entry = entry->next) {
        int symbol = 0;
        AT(find_symbol(design, entry->string, strlen(entry->string), false, &symbol, error),
           "pays");
        if (*named >> symbol & 1)
            return REFUSE("pays: '%s' is given twice", entry->string);
        if (symbol == design->scatter)
            return REFUSE("pays: '%s' is the scatter, whose pays go under 'scatter'",
                          entry->string);
        *named |= UINT64_C(1) << symbol;
        AT(read_numbers(entry, PF_MACHINE_REELS, 0, PF_DESIGN_MAX_PAY, &design->pays[symbol][1],
                        error),
           "pays of '%s'", entry->string);
    }
    return PF_OK;
}

static pf_status read_pattern(pf_design *design, const cJSON *object, pf_pattern *pattern,
                              uint64_t *named, pf_error *error) {
    static const pf_field own[] = {
        {"show", PF_FIELD_ARRAY, .required = true},
        {"pays", PF_FIELD_INT, .required = true, .min = 0, .max = PF_DESIGN_MAX_PAY},
        {0}};
    if (!cJSON_IsObject(object))
        return pf_field_fail(object, "pattern", "an object", error);
    PF_TRY(pf_fields_check(object, own, "field", error));
    if (cJSON_GetArraySize(pf_get(object, "show")) != design->reel_count)
        return REFUSE("'show' must have an entry for each of the %d reels", design->reel_count);
    pattern->pay = (int32_t)pf_get_int(object, "pays", 0);
    uint64_t *shows = pattern->shows;
    for (const cJSON *item = pf_get(object, "show")->child; item; item = item->next) {
        const char *names = NULL;
        PF_TRY(pf_read_string(item, "show", &names, error));
        if (strcmp(names, "*") != 0)
            PF_TRY(find_symbols(design, names, "|", shows, error));
        *named |= *shows++;
    }
    return PF_OK;
}

static pf_status read_patterns(pf_design *design, const cJSON *root, uint64_t *named,
                               pf_error *error) {
    if (pf_get(root, "lines") || pf_get(root, "pays") || design->rows > 1)
        return REFUSE("patterns take the place of 'lines' and 'pays', and need one row");
    PF_TRY(check_list(pf_get(root, "patterns"), "patterns", PF_DESIGN_LINES, error));
    for (const cJSON *item = pf_get(root, "patterns")->child; item;
         item = item->next, design->line_count++)
        AT(read_pattern(design, item, &design->patterns[design->line_count], named, error),
           "pattern %d", design->line_count + 1);
    return PF_OK;
}

static pf_status read_wild(pf_design *design, const cJSON *wild, pf_spin_rules *spin,
                           pf_error *error) {
    const pf_field own[] = {
        {"symbol", PF_FIELD_STRING, .required = spin->wild == PF_DESIGN_NO_SYMBOL},
        MULTIPLIER,
        {0}};
    if (!wild)
        return PF_OK;
    PF_TRY(pf_fields_check(wild, own, "field", error));
    spin->wild_multiplier = (int32_t)pf_get_int(wild, "multiplier", 1);
    return pf_get(wild, "symbol") ? find_named(design, pf_get(wild, "symbol"), &spin->wild, error)
                                  : PF_OK;
}

static pf_status read_scatter(pf_design *design, const cJSON *scatter, pf_error *error) {
    static const pf_field own[] = {{"symbol", PF_FIELD_STRING, .required = true},
                                   {"pays", PF_FIELD_ARRAY},
                                   {"free_spins", PF_FIELD_ARRAY},
                                   {0}};
    design->scatter = PF_DESIGN_NO_SYMBOL;
    if (!scatter)
        return PF_OK;
    PF_TRY(pf_fields_check(scatter, own, "field", error));
    PF_TRY(find_named(design, pf_get(scatter, "symbol"), &design->scatter, error));
    AT(read_numbers(pf_get(scatter, "pays"), PF_DESIGN_CELLS, 0, PF_DESIGN_MAX_PAY,
                    &design->scatter_pays[1], error),
       "pays");
    AT(read_numbers(pf_get(scatter, "free_spins"), PF_DESIGN_CELLS, 0, PF_DESIGN_MAX_FREE_SPINS,
                    &design->free_spins[1], error),
       "free_spins");
    return PF_OK;
}

static pf_status read_cascade(pf_design *design, const cJSON *cascade, pf_error *error) {
    static const pf_field own[] = {{"multipliers", PF_FIELD_ARRAY}, {0}};
    if (!cascade)
        return PF_OK;
    PF_TRY(pf_fields_check(cascade, own, "field", error));
    const cJSON *list = pf_get(cascade, "multipliers");
    design->fall_multipliers[0] = 1;
    design->fall_count = list ? cJSON_GetArraySize(list) : 1;
    return read_numbers(list, PF_DESIGN_MULTIPLIERS, 1, PF_DESIGN_MAX_MULTIPLIER,
                        design->fall_multipliers, error);
}

static pf_status read_spins(pf_design *design, const cJSON *root, pf_error *error) {
    static const pf_field own[] = {
        {"reels", PF_FIELD_ARRAY}, {"wild", PF_FIELD_OBJECT}, MULTIPLIER, {0}};
    const cJSON *changes = pf_get(root, "free");
    pf_spin_rules *paid = &design->spins[PF_PAID], *free = &design->spins[PF_FREE];
    PF_TRY(read_reels(design, pf_get(root, "reels"), paid->reels, error));
    AT(pf_fields_check(changes, own, "field", error), "free");
    if ((design->own_free_reels = pf_get(changes, "reels")))
        AT(read_reels(design, pf_get(changes, "reels"), free->reels, error), "free");
    paid->wild = PF_DESIGN_NO_SYMBOL;
    paid->wild_multiplier = paid->multiplier = 1;
    AT(read_wild(design, pf_get(root, "wild"), paid, error), "wild");
    free->wild = paid->wild;
    free->wild_multiplier = paid->wild_multiplier;
    free->multiplier = (int32_t)pf_get_int(changes, "multiplier", 1);
    AT(read_wild(design, pf_get(changes, "wild"), free, error), "free: wild");
    return PF_OK;
}

// A symbol that nothing names is a blank, unless it is rare and nearly the name of another.
static pf_status check_spelling(const pf_design *design, int symbol, pf_error *error) {
    const char *name = design->symbols[symbol];
    // Letters outside ASCII can look the same as others and yet differ in every byte.
    for (const char *at = name; *at; at++)
        if (*at & 0x80)
            return REFUSE("reels: nothing pays for '%s'; spell it with the same characters as in "
                          "the pays, or list it in 'blanks'",
                          name);
    pf_guess guess = {.given = name};
    for (int other = 0; other < design->symbol_count; other++)
        if (other != symbol)
            pf_guess_offer(&guess, design->symbols[other]);
    bool numbered = strpbrk(name, "0123456789") && strpbrk(guess.nearest, "0123456789");
    if (!guess.nearest[0] || guess.distance > 1 ||
        (guess.distance &&
         (numbered ||
          pf_max((int64_t)strlen(name), (int64_t)strlen(guess.nearest)) < LEAST_MISSPELT_LETTERS)))
        return PF_OK;
    int stops = 0, first = 0, first_stop = 0;
    for (int i = PF_SPIN_KINDS * PF_MACHINE_REELS - 1; i >= 0; i--) {
        const pf_reel *reel = &design->spins[i / PF_MACHINE_REELS].reels[i % PF_MACHINE_REELS];
        for (int stop = reel->stops - 1; stop >= 0; stop--) {
            if (design->shows[reel->faces[stop]] >> symbol & 1) {
                stops++;
                first = i;
                first_stop = stop;
            }
        }
    }
    if (stops > RARE_STOPS)
        return PF_OK;
    return REFUSE(
        "%sreel %d, stop %d: nothing pays for '%s'; did you mean '%s'? If not, list it in 'blanks'",
        first >= PF_MACHINE_REELS ? "free: " : "", first % PF_MACHINE_REELS + 1, first_stop + 1,
        name, guess.nearest);
}

static pf_status read_blanks(pf_design *design, const cJSON *list, uint64_t named,
                             pf_error *error) {
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        int symbol = 0;
        AT(find_named(design, item, &symbol, error), "blanks");
        if (named >> symbol & 1)
            return REFUSE("blanks: '%s' has pays", design->symbols[symbol]);
        design->blanks |= UINT64_C(1) << symbol;
    }
    for (int symbol = 0; symbol < design->symbol_count; symbol++) {
        bool special = symbol == design->scatter || symbol == design->spins[PF_PAID].wild ||
                       symbol == design->spins[PF_FREE].wild;
        if (!special && !((named | design->blanks) >> symbol & 1))
            PF_TRY(check_spelling(design, symbol, error));
    }
    design->named = named;
    return PF_OK;
}

pf_status pf_design_read(const cJSON *root, pf_design *design, pf_error *error) {
    if (!cJSON_IsObject(root))
        return pf_field_fail(root, "design", "an object", error);
    if (cJSON_GetNumberValue(pf_get(root, "format")) > PF_DESIGN_FORMAT)
        return REFUSE("this design's format is newer than %d, which this Playfield reads",
                      PF_DESIGN_FORMAT);
    PF_TRY(pf_fields_check(root, fields, "field", error));
    snprintf(design->name, sizeof design->name, "%s", pf_get_string(root, "name", ""));
    snprintf(design->note, sizeof design->note, "%s", pf_get_string(root, "note", ""));
    design->cost = (int32_t)pf_get_int(root, "cost", 1);
    design->rows = (int)pf_get_int(root, "rows", 1);
    design->kind = pf_get(root, "patterns") ? PF_PAYS_PATTERNS : PF_PAYS_LINES;
    PF_TRY(read_spins(design, root, error));
    AT(read_scatter(design, pf_get(root, "scatter"), error), "scatter");
    AT(read_cascade(design, pf_get(root, "cascade"), error), "cascade");
    uint64_t named = 0;
    if (design->kind == PF_PAYS_PATTERNS) {
        PF_TRY(read_patterns(design, root, &named, error));
    } else {
        PF_TRY(read_lines(design, pf_get(root, "lines"), error));
        PF_TRY(read_pays(design, pf_get(root, "pays"), &named, error));
    }
    return read_blanks(design, pf_get(root, "blanks"), named, error);
}
