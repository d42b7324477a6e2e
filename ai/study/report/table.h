// A table for a terminal, a spreadsheet or a web page. A cell's text stays text in each: it cannot
// steer the terminal, or become a formula or markup.
#pragma once

#include "sim/core/buffer.h"

enum { PF_MAX_COLUMNS = 160 };

typedef enum { PF_STYLE_TEXT, PF_STYLE_CSV, PF_STYLE_HTML } pf_style;

// Appends anyone's text so that a terminal, or with PF_STYLE_HTML a browser, shows it as text.
void pf_style_escape(pf_style style, const char *text, pf_buffer *out);

// A zeroed table is empty and ready. Name the columns, then add cells row by row.
typedef struct {
    size_t columns, cells;
    pf_buffer contents;
} pf_table;

// A table with these headings, which end with NULL; or `PF_TABLE("rank", "player")`.
pf_table pf_table_start(const char *const *headings);
#define PF_TABLE(...) pf_table_start((const char *const[]){__VA_ARGS__, NULL})

// Adds a column.
void pf_table_column(pf_table *table, const char *heading);

// Adds a cell of text.
void pf_table_text(pf_table *table, const char *format, ...) PF_PRINTF(2, 3);

// Adds a cell that holds a number of the program's own, set to the right.
void pf_table_number(pf_table *table, const char *format, ...) PF_PRINTF(2, 3);

// Appends the table, and releases it.
void pf_table_finish(pf_table *table, pf_style style, pf_buffer *out);
