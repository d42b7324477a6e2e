// Output as a table for people or CSV for programs. A cell's text stays text in both: it cannot
// steer a terminal or become a spreadsheet's formula.
#pragma once

#include "clients/cli/command.h"
#include "sim/core/buffer.h"

enum { PF_MAX_COLUMNS = 160 };

typedef enum { PF_FORMAT_TABLE, PF_FORMAT_CSV, PF_FORMAT_JSON } pf_format;

// --json and --csv.
extern const pf_flag pf_format_flags[];

// Reads which of them was given.
pf_status pf_format_read(const pf_args *args, pf_format *format, pf_error *error);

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

// Appends the table, as CSV if `format` says so.
void pf_table_write(const pf_table *table, pf_format format, pf_buffer *out);

// Prints the table, as CSV if `format` says so, to standard output, and releases it.
pf_status pf_table_print(pf_table *table, pf_format format, pf_error *error);

// Prints a buffer and a newline to standard output, and releases it.
pf_status pf_print_line(pf_buffer *line, pf_error *error);
