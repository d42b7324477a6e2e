#include "proto/csv.h"

#include <string.h>

typedef struct {
    const char *at;
    char *out; // where the next cell's text goes
    int line;
    char between;
} reader;

// The first that stands outside quotes.
static char find_separator(const char *text) {
    for (bool quoted = false; *text; text++) {
        quoted ^= *text == '"';
        if (!quoted && strchr(",;\t", *text))
            return *text;
    }
    return ',';
}

static void skip_spaces(reader *in) {
    while (*in->at == ' ' || (*in->at == '\t' && in->between != '\t'))
        in->at++;
}

static pf_status read_quoted(reader *in, pf_error *error) {
    int opened = in->line;
    for (in->at++; *in->at != '"' || *++in->at == '"'; *in->out++ = *in->at++) {
        if (!*in->at)
            return PF_FAIL(error, PF_INVALID, NULL, "line %d: a quote is never closed", opened);
        in->line += *in->at == '\n';
    }
    skip_spaces(in);
    if (*in->at && *in->at != '\n' && *in->at != in->between)
        return PF_FAIL(error, PF_INVALID, NULL, "line %d: there is text after a closing quote",
                       in->line);
    return PF_OK;
}

static pf_status read_cell(reader *in, const char **cell, pf_error *error) {
    char *start = in->out;
    skip_spaces(in);
    if (*in->at == '"')
        PF_TRY(read_quoted(in, error));
    while (*in->at && *in->at != '\n' && *in->at != in->between)
        *in->out++ = *in->at++;
    while (in->out > start && (in->out[-1] == ' ' || in->out[-1] == '\t'))
        in->out--;
    *in->out++ = '\0';
    *cell = start + strspn(start, " ");
    return PF_OK;
}

static pf_status read_row(reader *in, pf_csv_row *row, pf_error *error) {
    *row = (pf_csv_row){.line = in->line};
    for (int i = 0; i < PF_CSV_COLUMNS; i++)
        row->cells[i] = "";
    in->at += strncmp(in->at, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (int column = 0;; column++, in->at++) {
        const char *cell = "";
        PF_TRY(read_cell(in, &cell, error));
        if (*cell && column >= PF_CSV_COLUMNS)
            return PF_FAIL(error, PF_INVALID, NULL, "line %d has more than %d columns", in->line,
                           PF_CSV_COLUMNS);
        if (*cell) {
            row->cells[column] = cell;
            row->count = column + 1;
        }
        if (*in->at != in->between)
            break;
    }
    in->at += *in->at == '\n';
    in->line++;
    return PF_OK;
}

pf_status pf_csv_read(const char *text, pf_arena *arena, pf_csv_row **first, pf_error *error) {
    reader in = {text, pf_arena_alloc(arena, strlen(text) + 1), 1, find_separator(text)};
    if (!in.out)
        return PF_FAIL_MEMORY(error);
    if (strncmp(text, "sep=", 4) == 0 && text[4] && text[5] == '\n') // Excel's own first line
        in = (reader){text + 6, in.out, 2, text[4]};
    for (*first = NULL; *in.at;) {
        pf_csv_row row;
        PF_TRY(read_row(&in, &row, error));
        if (!row.count)
            continue;
        if (!(*first = pf_arena_alloc(arena, sizeof row)))
            return PF_FAIL_MEMORY(error);
        **first = row;
        first = &(*first)->next;
    }
    return PF_OK;
}
