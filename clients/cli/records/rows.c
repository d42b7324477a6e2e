// Shows the rows of a JSON result as a table.
#include "clients/cli/records/rows.h"

static void add_plain(const cJSON *value, pf_buffer *out) {
    if (cJSON_IsString(value))
        pf_buffer_puts(out, value->valuestring);
    else if (cJSON_IsNull(value))
        pf_buffer_putc(out, '-');
    else
        pf_parse_write(value, &(pf_json){.out = out}, NULL);
}

// As a person would type it: "a=1,b=left" for an object, "1 2" for an array.
static void add_value(const cJSON *value, pf_buffer *out) {
    if (!cJSON_IsObject(value) && !cJSON_IsArray(value)) {
        if (value)
            add_plain(value, out);
        return;
    }
    const cJSON *item;
    cJSON_ArrayForEach (item, value) {
        if (item != value->child)
            pf_buffer_putc(out, cJSON_IsObject(value) ? ',' : ' ');
        if (cJSON_IsObject(value))
            pf_buffer_printf(out, "%s=", item->string);
        add_plain(item, out);
    }
}

static const char *ending_of(const cJSON *row) {
    if (cJSON_IsTrue(pf_get(row, "terminated")))
        return "terminated";
    return cJSON_IsTrue(pf_get(row, "truncated")) ? "truncated" : "abandoned";
}

// Whether a value shows as digits alone, which no spreadsheet could take for a formula.
static bool is_figure(const cJSON *value) {
    if (cJSON_IsArray(value) && value->child && !value->child->next)
        value = value->child;
    return cJSON_IsNumber(value);
}

static void add_cell(pf_table *table, const cJSON *row, const char *field, pf_format format) {
    const cJSON *value = pf_get(row, field);
    bool rounds = format == PF_FORMAT_TABLE;
    pf_buffer text = {0};
    if (strcmp(field, "ending") == 0)
        pf_buffer_puts(&text, ending_of(row));
    else if (rounds && cJSON_IsString(value) && strcmp(field, "at") == 0)
        pf_buffer_printf(&text, "%.19sZ", value->valuestring);
    else if (rounds && cJSON_IsNumber(value) &&
             (!strcmp(field, "mean") || !strcmp(field, "low") || !strcmp(field, "high")))
        pf_buffer_printf(&text, "%.3f", value->valuedouble);
    else
        add_value(value, &text);
    if (is_figure(value))
        pf_table_number(table, "%s", pf_buffer_text(&text));
    else
        pf_table_text(table, "%s", pf_buffer_text(&text));
    pf_buffer_free(&text);
}

pf_status pf_rows_print(const cJSON *rows, const char *const *fields, pf_format format,
                        pf_error *error) {
    pf_table table = {0};
    for (const char *const *field = fields; *field; field++)
        pf_table_column(&table, *field);
    const cJSON *row;
    cJSON_ArrayForEach (row, rows)
        for (const char *const *field = fields; *field; field++)
            add_cell(&table, row, *field, format);
    return pf_table_print(&table, format, error);
}

pf_status pf_rows_print_one(const cJSON *result, const char *const *fields, pf_format format,
                            pf_error *error) {
    return pf_rows_print(&(cJSON){.child = (cJSON *)result}, fields, format, error);
}
