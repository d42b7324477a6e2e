#include "clients/cli/table.h"

#include <stdio.h>

const pf_flag pf_format_flags[] = {
    {"json", NULL, "print JSON, for programs"},
    {"csv", NULL, "print CSV, for programs and spreadsheets"},
    {0},
};

pf_status pf_format_read(const pf_args *args, pf_format *format, pf_error *error) {
    bool json = pf_args_has(args, "json");
    bool csv = pf_args_has(args, "csv");
    if (json && csv)
        return PF_FAIL(error, PF_INVALID, NULL, "give --json or --csv, not both");
    *format = json ? PF_FORMAT_JSON : csv ? PF_FORMAT_CSV : PF_FORMAT_TABLE;
    return PF_OK;
}

static pf_status print_and_free(pf_buffer *out, pf_error *error) {
    bool failed = out->failed;
    if (!failed && out->size)
        fwrite(out->data, 1, out->size, stdout);
    pf_buffer_free(out);
    return failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

pf_status pf_table_print(pf_table *table, pf_format format, pf_error *error) {
    pf_buffer out = {0};
    pf_table_finish(table, format == PF_FORMAT_CSV ? PF_STYLE_CSV : PF_STYLE_TEXT, &out);
    return print_and_free(&out, error);
}

pf_status pf_print_line(pf_buffer *line, pf_error *error) {
    pf_buffer_putc(line, '\n');
    return print_and_free(line, error);
}
