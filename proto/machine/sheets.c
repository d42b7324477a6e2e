// Turns a spreadsheet's tables into a design's JSON. Each table is known by its row of headings.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "proto/csv.h"
#include "proto/machine/file.h"

#define REFUSE(row, format, ...)                                                                   \
    PF_FAIL(error, PF_INVALID, NULL, "line %d: " format, (row)->line, __VA_ARGS__)

enum { SETTINGS, REELS, FREE_REELS, LINES, PAYS, PATTERNS, TABLES, NO_TABLE = TABLES };
enum {
    NAME,
    NOTE,
    COST,
    ROWS,
    WAYS,
    WILD,
    WILD_MULTIPLIER,
    SCATTER,
    FREE_SPINS,
    FREE_MULTIPLIER,
    FREE_WILD,
    FREE_WILD_MULTIPLIER,
    CASCADE,
    BLANKS,
    SETTING_COUNT
};

static const char *const setting_names[SETTING_COUNT] = {"name",
                                                         "note",
                                                         "cost",
                                                         "rows",
                                                         "lines",
                                                         "wild",
                                                         "wild multiplier",
                                                         "scatter",
                                                         "free spins",
                                                         "free multiplier",
                                                         "free wild",
                                                         "free wild multiplier",
                                                         "cascade",
                                                         "blanks"};

typedef struct {
    const pf_csv_row *headings, *end;
    int first, reels; // the column of reel 1, and how many there are
} table;

typedef struct {
    table tables[TABLES];
    const pf_csv_row *settings[SETTING_COUNT];
    pf_json json;
} workbook;

static bool is(const char *cell, const char *word) {
    return strcasecmp(cell, word) == 0;
}

// Whether a heading is "reel 3", "Reel3" or "R3", after a prefix.
static bool names_reel(const char *cell, const char *prefix, int number) {
    if (strncasecmp(cell, prefix, strlen(prefix)) != 0 ||
        tolower((unsigned char)cell[strlen(prefix)]) != 'r')
        return false;
    cell += strlen(prefix);
    cell += strncasecmp(cell, "reel", 4) == 0 ? 4 : 1;
    cell += strspn(cell, " _#");
    char digits[PF_NAME_SIZE];
    snprintf(digits, sizeof digits, "%d", number);
    return strcmp(cell, digits) == 0;
}

static int table_of(const pf_csv_row *row, table *found) {
    const char *corner = row->cells[0];
    *found = (table){row};
    if (is(corner, "setting"))
        return SETTINGS;
    for (int i = 0; i < 4; i++) {
        const char *prefix = i / 2 ? "free " : "";
        found->first = i % 2;
        while (found->reels + 2 < PF_CSV_COLUMNS &&
               names_reel(row->cells[found->first + found->reels], prefix, found->reels + 1))
            found->reels++;
        if (found->reels)
            return i / 2                                                 ? FREE_REELS
                   : is(corner, "line")                                  ? LINES
                   : is(row->cells[found->first + found->reels], "pays") ? PATTERNS
                                                                         : REELS;
    }
    return is(corner, "symbol") ? PAYS : NO_TABLE;
}

static pf_status find_tables(workbook *book, const pf_csv_row *row, pf_error *error) {
    table *current = NULL;
    for (; row; row = row->next) {
        table found;
        int kind = table_of(row, &found);
        if (kind == NO_TABLE && !current)
            return REFUSE(
                row,
                "'%s' begins neither JSON nor a table's headings, such as 'reel 1,reel 2,reel 3'",
                row->cells[0]);
        if (kind == NO_TABLE) {
            if (current != &book->tables[SETTINGS] && row->count > current->headings->count)
                return REFUSE(row, "'%s' is in a column without a heading",
                              row->cells[row->count - 1]);
            continue;
        }
        if (book->tables[kind].headings)
            return REFUSE(row, "there is such a table on line %d already",
                          book->tables[kind].headings->line);
        int known = found.first + found.reels + (kind == PATTERNS);
        if (found.reels && row->count > known)
            return REFUSE(row, "the heading '%s' is not that of reel %d", row->cells[known],
                          found.reels + 1);
        if (current)
            current->end = row;
        *(current = &book->tables[kind]) = found;
    }
    return PF_OK;
}

#define EACH_ROW(row, of)                                                                          \
    for (const pf_csv_row *(row) = (of)->headings ? (of)->headings->next : NULL;                   \
         (row) && (row) != (of)->end; (row) = (row)->next)

// Only digits will do, since "1.000" is a thousand in some places and one in others.
static pf_status put_number(workbook *book, const char *key, const pf_csv_row *row, int column,
                            bool blank_is_0, pf_error *error) {
    const char *cell = row->cells[column];
    cell = blank_is_0 && (!*cell || is(cell, "-")) ? "0" : cell;
    if (!*cell || cell[strspn(cell, "0123456789")] || strlen(cell) > 15)
        return REFUSE(row, "column %d must be a whole number in plain digits, not '%s'", column + 1,
                      cell);
    pf_json_int(&book->json, key, strtoll(cell, NULL, 10));
    return PF_OK;
}

static pf_status put_numbers(workbook *book, const char *key, const pf_csv_row *row, int first,
                             int end, bool blank_is_0, pf_error *error) {
    pf_json_array(&book->json, key);
    for (int column = first; column < end; column++)
        PF_TRY(put_number(book, NULL, row, column, blank_is_0, error));
    pf_json_array_end(&book->json);
    return PF_OK;
}

static pf_status put_reels(workbook *book, const table *reels, pf_error *error) {
    pf_json *json = &book->json;
    bool weighted = is(reels->headings->cells[0], "symbol");
    pf_json_array(json, "reels");
    for (int column = reels->first; column < reels->first + reels->reels; column++) {
        bool ended = false;
        (weighted ? pf_json_object : pf_json_array)(json, NULL);
        EACH_ROW(row, reels) {
            const char *cell = row->cells[column];
            if (*cell && ended && !weighted)
                return REFUSE(
                    row,
                    "reel %d has an empty cell above '%s'; give a blank stop a name, such as blank",
                    column - reels->first + 1, cell);
            if ((ended = !*cell))
                continue;
            if (weighted)
                pf_json_key(json, row->cells[0]);
            if (weighted)
                PF_TRY(put_number(book, NULL, row, column, true, error));
            else
                pf_json_string(json, NULL, cell);
        }
        (weighted ? pf_json_object_end : pf_json_array_end)(json);
    }
    pf_json_array_end(json);
    return PF_OK;
}

// A heading such as "3", "3x", "x3" or "3 of a kind" gives its column's run.
static pf_status put_pays_of(workbook *book, const char *key, const pf_csv_row *row,
                             pf_error *error) {
    const pf_csv_row *headings = book->tables[PAYS].headings;
    int columns[PF_DESIGN_CELLS + 1] = {0}, longest = 0;
    for (int column = 1; column < headings->count; column++) {
        const char *cell = headings->cells[column];
        long run = strtol(cell + strspn(cell, "xX "), NULL, 10);
        if (run < 1 || run > PF_DESIGN_CELLS || columns[run])
            return REFUSE(
                headings,
                "the heading '%s' must be the length of a run that no other has, such as 3", cell);
        columns[run] = column;
        longest = (int)pf_max(longest, run);
    }
    pf_json_array(&book->json, key);
    for (int run = 1; run <= longest; run++) {
        if (columns[run])
            PF_TRY(put_number(book, NULL, row, columns[run], true, error));
        else
            pf_json_int(&book->json, NULL, 0);
    }
    pf_json_array_end(&book->json);
    return PF_OK;
}

static bool is_scatter(const workbook *book, const pf_csv_row *row) {
    return book->settings[SCATTER] && strcmp(book->settings[SCATTER]->cells[1], row->cells[0]) == 0;
}

static pf_status put_pays(workbook *book, pf_error *error) {
    pf_json *json = &book->json;
    const table *lines = &book->tables[LINES], *patterns = &book->tables[PATTERNS];
    if (lines->headings) {
        pf_json_array(json, "lines");
        EACH_ROW(row, lines) {
            PF_TRY(put_numbers(book, NULL, row, 1, 1 + lines->reels, false, error));
        }
        pf_json_array_end(json);
    }
    if (patterns->headings) {
        pf_json_array(json, "patterns");
        EACH_ROW(row, patterns) {
            pf_json_object(json, NULL);
            PF_TRY(put_number(book, "pays", row, patterns->first + patterns->reels, false, error));
            pf_json_array(json, "show");
            for (int reel = 0; reel < patterns->reels; reel++)
                pf_json_string(json, NULL, row->cells[patterns->first + reel]);
            pf_json_array_end(json);
            pf_json_object_end(json);
        }
        pf_json_array_end(json);
    }
    bool open = false;
    EACH_ROW(row, &book->tables[PAYS]) {
        if (is_scatter(book, row))
            continue;
        if (!open)
            pf_json_object(json, "pays");
        open = true;
        pf_json_key(json, row->cells[0]);
        PF_TRY(put_pays_of(book, NULL, row, error));
    }
    if (open)
        pf_json_object_end(json);
    return PF_OK;
}

static pf_status find_settings(workbook *book, pf_error *error) {
    EACH_ROW(row, &book->tables[SETTINGS]) {
        int setting = 0;
        while (setting < SETTING_COUNT && !is(row->cells[0], setting_names[setting]))
            setting++;
        if (setting == SETTING_COUNT || book->settings[setting])
            return REFUSE(row, "the setting '%s' is %s", row->cells[0],
                          setting == SETTING_COUNT ? "unknown" : "given twice");
        if (row->count < 2 ||
            (row->count > 2 && setting != FREE_SPINS && setting != CASCADE && setting != BLANKS))
            return REFUSE(row, "the setting '%s' has %d values", row->cells[0], row->count - 1);
        book->settings[setting] = row;
    }
    return PF_OK;
}

static pf_status put_setting(workbook *book, int setting, const char *key, bool is_number,
                             pf_error *error) {
    const pf_csv_row *row = book->settings[setting];
    if (row && !is_number)
        pf_json_string(&book->json, key, row->cells[1]);
    return row && is_number ? put_number(book, key, row, 1, false, error) : PF_OK;
}

static pf_status put_wild(workbook *book, int symbol, int multiplier, pf_error *error) {
    if (!book->settings[symbol] && !book->settings[multiplier])
        return PF_OK;
    pf_json_object(&book->json, "wild");
    PF_TRY(put_setting(book, symbol, "symbol", false, error));
    PF_TRY(put_setting(book, multiplier, "multiplier", true, error));
    pf_json_object_end(&book->json);
    return PF_OK;
}

static pf_status put_features(workbook *book, pf_error *error) {
    pf_json *json = &book->json;
    const pf_csv_row *spins = book->settings[FREE_SPINS], *cascade = book->settings[CASCADE],
                     *blanks = book->settings[BLANKS];
    PF_TRY(put_wild(book, WILD, WILD_MULTIPLIER, error));
    if (book->settings[SCATTER] || spins) {
        pf_json_object(json, "scatter");
        PF_TRY(put_setting(book, SCATTER, "symbol", false, error));
        EACH_ROW(row, &book->tables[PAYS]) {
            PF_TRY(is_scatter(book, row) ? put_pays_of(book, "pays", row, error) : PF_OK);
        }
        PF_TRY(spins ? put_numbers(book, "free_spins", spins, 1, spins->count, true, error)
                     : PF_OK);
        pf_json_object_end(json);
    }
    if (cascade) {
        pf_json_object(json, "cascade");
        PF_TRY(put_numbers(book, "multipliers", cascade, 1, cascade->count, false, error));
        pf_json_object_end(json);
    }
    pf_json_object(json, "free");
    PF_TRY(put_setting(book, FREE_MULTIPLIER, "multiplier", true, error));
    PF_TRY(put_wild(book, FREE_WILD, FREE_WILD_MULTIPLIER, error));
    PF_TRY(book->tables[FREE_REELS].headings ? put_reels(book, &book->tables[FREE_REELS], error)
                                             : PF_OK);
    pf_json_object_end(json);
    pf_json_array(json, "blanks");
    for (int column = 1; blanks && column < blanks->count; column++)
        pf_json_string(json, NULL, blanks->cells[column]);
    pf_json_array_end(json);
    return PF_OK;
}

static pf_status convert(const char *text, pf_arena *arena, workbook *book, pf_error *error) {
    pf_csv_row *rows = NULL;
    PF_TRY(pf_csv_read(text, arena, &rows, error));
    PF_TRY(find_tables(book, rows, error));
    PF_TRY(find_settings(book, error));
    if (!book->tables[REELS].headings || !book->settings[COST])
        return PF_FAIL(error, PF_INVALID, NULL,
                       "a design in CSV needs a table headed 'reel 1,reel 2,...', and one headed "
                       "'setting,value' with a row such as 'cost,10'");
    pf_json_object(&book->json, NULL);
    for (int setting = NAME; setting <= WAYS; setting++)
        PF_TRY(put_setting(book, setting, setting_names[setting],
                           setting == COST || setting == ROWS, error));
    PF_TRY(put_reels(book, &book->tables[REELS], error));
    PF_TRY(put_pays(book, error));
    PF_TRY(put_features(book, error));
    pf_json_object_end(&book->json);
    return book->json.out->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

pf_status pf_design_from_csv(const char *text, pf_buffer *json, pf_error *error) {
    pf_arena arena = {0};
    pf_status status = convert(text, &arena, &(workbook){.json.out = json}, error);
    pf_arena_free(&arena);
    return status;
}
