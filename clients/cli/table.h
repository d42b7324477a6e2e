// What commands print: a table for people, or CSV or JSON for programs.
#pragma once

#include "ai/study/report/table.h"
#include "clients/cli/command.h"

typedef enum { PF_FORMAT_TABLE, PF_FORMAT_CSV, PF_FORMAT_JSON } pf_format;

// --json and --csv.
extern const pf_flag pf_format_flags[];

// Reads which of them was given.
pf_status pf_format_read(const pf_args *args, pf_format *format, pf_error *error);

// Prints the table, as CSV if `format` says so, to standard output, and releases it.
pf_status pf_table_print(pf_table *table, pf_format format, pf_error *error);

// Prints a buffer and a newline to standard output, and releases it.
pf_status pf_print_line(pf_buffer *line, pf_error *error);
