#include "ai/study/report/table.h"

#include <locale.h>
#include <wchar.h>

#include "sim/core/text.h"

// In `contents`, a cell is one of these marks and a terminated string. The headings come first.
enum { TEXT = 't', NUMBER = 'n' };
enum { GAP = 2 };

PF_PRINTF(3, 0)
static void add_cell(pf_table *table, char mark, const char *format, va_list arguments) {
    pf_buffer_putc(&table->contents, mark);
    pf_buffer_vprintf(&table->contents, format, arguments);
    pf_buffer_putc(&table->contents, '\0');
    table->cells++;
}

void pf_table_text(pf_table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_cell(table, TEXT, format, arguments);
    va_end(arguments);
}

void pf_table_number(pf_table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_cell(table, NUMBER, format, arguments);
    va_end(arguments);
}

void pf_table_column(pf_table *table, const char *heading) {
    pf_table_text(table, "%s", heading);
    table->columns++;
}

pf_table pf_table_start(const char *const *headings) {
    pf_table table = {0};
    for (; *headings; headings++)
        pf_table_column(&table, *headings);
    return table;
}

static const char *next_cell(const char *cell) {
    return cell + strlen(cell) + 1;
}

// Appends text (if there is an `out`) with '?' for what is unsafe, and returns its width on screen.
static size_t show(const char *text, pf_buffer *out) {
    size_t width = 0;
    for (size_t left = strlen(text), size = 0; left > 0; text += size, left -= size) {
        uint32_t character = 0;
        size = pf_utf8_decode(text, left, &character);
        bool safe = size > 0 && !pf_utf8_is_control(character);
        size = size ? size : 1;
        int columns = safe ? wcwidth((wchar_t)character) : 1;
        width += columns < 0 ? 1 : (size_t)columns;
        if (out)
            pf_buffer_add(out, safe ? text : "?", safe ? size : 1);
    }
    return width;
}

static void find_number_columns(const pf_table *table, bool *numbers) {
    const char *cell = table->contents.data;
    for (size_t i = 0; i < table->cells; i++, cell = next_cell(cell))
        numbers[i % table->columns] |= cell[0] == NUMBER;
}

static void lay_out(const pf_table *table, pf_buffer *out) {
    size_t widths[PF_MAX_COLUMNS] = {0};
    bool right[PF_MAX_COLUMNS] = {false};
    find_number_columns(table, right);
    const char *cell = table->contents.data;
    for (size_t i = 0; i < table->cells; i++, cell = next_cell(cell)) {
        size_t column = i % table->columns;
        widths[column] = (size_t)pf_max((int64_t)widths[column], (int64_t)show(cell + 1, NULL));
    }
    cell = table->contents.data;
    for (size_t i = 0; i < table->cells; i++, cell = next_cell(cell)) {
        size_t column = i % table->columns;
        size_t padding = widths[column] - show(cell + 1, NULL);
        pf_buffer_fill(out, ' ', right[column] ? padding : 0);
        show(cell + 1, out);
        pf_buffer_fill(out, ' ', (right[column] ? 0 : padding) + GAP);
        if (column + 1 == table->columns) {
            while (out->size > 0 && out->data[out->size - 1] == ' ')
                out->size--;
            pf_buffer_putc(out, '\n');
        }
    }
}

static void write_csv_cell(const char *cell, pf_buffer *out) {
    pf_buffer text = {0};
    // A spreadsheet takes text that starts like this for a formula, unless an apostrophe leads.
    const char *start = cell + 1 + strspn(cell + 1, " ");
    if (cell[0] == TEXT && *start && strchr("=+-@", *start))
        pf_buffer_putc(&text, '\'');
    show(cell + 1, &text);
    bool quoted = strpbrk(pf_buffer_text(&text), ",;\"") != NULL;
    pf_buffer_fill(out, '"', quoted);
    for (size_t i = 0; i < text.size; i++)
        pf_buffer_fill(out, text.data[i], text.data[i] == '"' ? 2 : 1);
    pf_buffer_fill(out, '"', quoted);
    out->failed = out->failed || text.failed;
    pf_buffer_free(&text);
}

static void write_csv(const pf_table *table, pf_buffer *out) {
    const char *cell = table->contents.data;
    for (size_t i = 1; i <= table->cells; i++, cell = next_cell(cell)) {
        write_csv_cell(cell, out);
        pf_buffer_putc(out, i % table->columns ? ',' : '\n');
    }
}

static void write_text(const pf_table *table, pf_buffer *out) {
    // wcwidth knows the wide characters only in a UTF-8 locale, whatever the user's is.
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    lay_out(table, out);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
}

void pf_style_escape(pf_style style, const char *text, pf_buffer *out) {
    pf_buffer shown = {0};
    show(text, &shown);
    for (size_t i = 0; i < shown.size; i++) {
        if (style == PF_STYLE_HTML && strchr("<>&\"'", shown.data[i]))
            pf_buffer_printf(out, "&#%d;", shown.data[i]);
        else
            pf_buffer_putc(out, shown.data[i]);
    }
    out->failed = out->failed || shown.failed;
    pf_buffer_free(&shown);
}

static void write_html(const pf_table *table, pf_buffer *out) {
    bool right[PF_MAX_COLUMNS] = {false};
    find_number_columns(table, right);
    pf_buffer_puts(out, "<div class=wide><table>");
    const char *cell = table->contents.data;
    for (size_t i = 0; i < table->cells; i++, cell = next_cell(cell)) {
        size_t column = i % table->columns;
        pf_buffer_printf(out, "%s<%s%s>", column ? "" : "\n<tr>", i < table->columns ? "th" : "td",
                         right[column] ? " class=number" : "");
        pf_style_escape(PF_STYLE_HTML, cell + 1, out);
    }
    pf_buffer_puts(out, "\n</table></div>\n");
}

void pf_table_finish(pf_table *table, pf_style style, pf_buffer *out) {
    if (table->contents.failed || table->columns > PF_MAX_COLUMNS)
        out->failed = true;
    else if (table->columns > 0)
        (style == PF_STYLE_CSV    ? write_csv
         : style == PF_STYLE_HTML ? write_html
                                  : write_text)(table, out);
    pf_buffer_free(&table->contents);
    *table = (pf_table){0};
}
