#include "ai/study/report/figures.h"

#include <math.h>
#include <stdio.h>

const cJSON *pf_first(const cJSON *object, const char *name) {
    const cJSON *member = pf_get(object, name);
    return member ? member->child : NULL;
}

double pf_number_of(const cJSON *object, const char *name) {
    return cJSON_GetNumberValue(pf_get(object, name));
}

const char *pf_string_of(const cJSON *object, const char *name) {
    const char *text = cJSON_GetStringValue(pf_get(object, name));
    return text ? text : "";
}

pf_estimate pf_estimate_of(const cJSON *value) {
    if (!cJSON_IsObject(value))
        return (pf_estimate){cJSON_GetNumberValue(value), NAN, NAN, NAN};
    return (pf_estimate){pf_number_of(value, "mean"), pf_number_of(value, "stderr"),
                         pf_number_of(value, "low"), pf_number_of(value, "high")};
}

static void add_plain(const cJSON *value, pf_buffer *out) {
    if (cJSON_IsString(value))
        pf_buffer_puts(out, value->valuestring);
    else if (cJSON_IsBool(value))
        pf_buffer_puts(out, cJSON_IsTrue(value) ? "true" : "false");
    else if (cJSON_IsNumber(value))
        pf_buffer_printf(out, "%.10g", value->valuedouble);
}

pf_words pf_words_of(const cJSON *value) {
    pf_buffer out = {0};
    add_plain(value, &out);
    for (const cJSON *item = value ? value->child : NULL; item; item = item->next) {
        if (item != value->child)
            pf_buffer_puts(&out, item->string ? ", " : " v ");
        if (item->string)
            pf_buffer_printf(&out, "%s=", item->string);
        add_plain(item, &out);
    }
    pf_words words;
    snprintf(words.text, sizeof words.text, "%s", pf_buffer_text(&out));
    pf_buffer_free(&out);
    return words;
}

pf_words pf_words_count(double count) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.0f", count);
    pf_words words = {{0}};
    for (size_t i = 0, size = strlen(digits), at = 0; i < size; i++) {
        if (i > 0 && (size - i) % 3 == 0)
            words.text[at++] = ',';
        words.text[at++] = digits[i];
    }
    return words;
}

pf_words pf_words_counted(double count, const char *noun) {
    pf_words words = pf_words_count(count);
    size_t used = strlen(words.text);
    snprintf(words.text + used, sizeof words.text - used, " %s%s", noun, count == 1 ? "" : "s");
    return words;
}

pf_words pf_words_figure(double number, pf_estimate estimate) {
    enum { MOST_DECIMALS = 9 };
    pf_words words = {"-"};
    double width = isnan(estimate.low) ? 4 * estimate.standard_error : estimate.high - estimate.low;
    // Two digits of the width, and four decimals of a share such as rtp.
    double least = fabs(estimate.mean) < 10 && width < 1 ? 4 : 0;
    if (width > 0 && !isnan(number))
        snprintf(words.text, sizeof words.text, "%.*f",
                 (int)fmin(fmax(1 - floor(log10(width)), least), MOST_DECIMALS), number);
    else if (!isnan(number))
        snprintf(words.text, sizeof words.text, "%.9g", number);
    return words;
}

void pf_cells_estimate(pf_table *table, pf_estimate estimate) {
    pf_table_number(table, "%s", pf_words_figure(estimate.mean, estimate).text);
    if (isnan(estimate.low))
        pf_table_number(table, "-");
    else
        pf_table_number(table, "%s to %s", pf_words_figure(estimate.low, estimate).text,
                        pf_words_figure(estimate.high, estimate).text);
}

void pf_cell_value(pf_table *table, const cJSON *value) {
    (cJSON_IsNumber(value) ? pf_table_number : pf_table_text)(table, "%s", pf_words_of(value).text);
}

const cJSON *pf_figures_of(const cJSON *row) {
    const cJSON *metrics = pf_get(row, "metrics");
    return metrics ? metrics : pf_get(row, "values");
}

const cJSON *pf_found_of(const cJSON *row) {
    return pf_get(pf_first(row, "nearest"), "varied");
}

size_t pf_figure_names(const cJSON *first_row, const char *names[PF_MAX_FIGURES]) {
    size_t count = 0;
    for (const cJSON *row = first_row; row; row = row->next) {
        const cJSON *figures = pf_figures_of(row);
        for (const cJSON *figure = figures ? figures->child : NULL; figure && figure->string;
             figure = figure->next) {
            size_t at = 0;
            while (at < count && strcmp(names[at], figure->string) != 0)
                at++;
            if (at == count && count < PF_MAX_FIGURES)
                names[count++] = figure->string;
        }
    }
    return count;
}
