// The page of one row of solve.
#include <math.h>
#include <stdio.h>

#include "ai/solve/solve.h"
#include "ai/study/report/figures.h"

enum { MAX_BARS = 32 };

// Nine decimals, unless they would show a rare bust as an impossible one. In other figures, so
// small a value may be mere rounding.
static void add_exact(pf_table *table, const char *name, double value) {
    bool rare = strcmp(name, "bust_rate") == 0 && value > 0 && value < 1e-6;
    pf_table_number(table, rare ? "%.3e" : "%.9f", value);
}

static void add_values(pf_page *page, const cJSON *row) {
    pf_table table = PF_TABLE("figure", "value", "meaning");
    for (const cJSON *value = pf_first(row, "values"); value && value->string;
         value = value->next) {
        pf_table_text(&table, "%s", value->string);
        add_exact(&table, value->string, cJSON_GetNumberValue(value));
        pf_table_text(&table, "%s", pf_solve_help(pf_string_of(row, "game"), value->string));
    }
    pf_page_table(page, &table);
}

static void add_lines(pf_page *page, const cJSON *lines) {
    pf_point points[MAX_BARS];
    pf_chart chart = {"What each line gives of the return to player", "share of rtp", points, 0,
                      NAN};
    pf_table table = PF_TABLE("line", "pays", "chance", "one in", "share of rtp");
    for (const cJSON *line = lines; line && chart.count < MAX_BARS; line = line->next) {
        double chance = pf_number_of(line, "chance");
        pf_point *point = &points[chart.count++];
        point->y = pf_estimate_of(pf_get(line, "share"));
        snprintf(point->label, sizeof point->label, "%s", pf_string_of(line, "line"));
        pf_table_text(&table, "%s", point->label);
        pf_cell_value(&table, pf_get(line, "pays"));
        pf_table_number(&table, "%.9f", chance);
        if (chance > 0)
            pf_table_number(&table, "%.1f", 1 / chance);
        else
            pf_table_number(&table, "never");
        pf_table_number(&table, "%.6f", point->y.mean);
    }
    pf_page_heading(page, "Pay lines, in the long run");
    pf_page_table(page, &table);
    pf_chart_intervals(page, &chart);
}

static void add_bands(pf_page *page, const cJSON *bands) {
    pf_table table = PF_TABLE("pulls", "lowest rtp", "highest rtp");
    for (const cJSON *band = bands; band; band = band->next) {
        pf_table_number(&table, "%s", pf_words_count(pf_number_of(band, "pulls")).text);
        pf_table_number(&table, "%.4f", pf_number_of(band, "low"));
        pf_table_number(&table, "%.4f", pf_number_of(band, "high"));
    }
    pf_page_heading(page, "Where the return lies, 9 times in 10");
    pf_page_table(page, &table);
}

static void add_nearest(pf_page *page, const cJSON *row) {
    const cJSON *target = pf_get(row, "target");
    const char *name = pf_string_of(target, "name");
    pf_table table = PF_TABLE("options", name, "off by");
    for (const cJSON *variant = pf_first(row, "nearest"); variant; variant = variant->next) {
        double value = pf_number_of(pf_get(variant, "values"), name);
        pf_cell_value(&table, pf_get(variant, "varied"));
        add_exact(&table, name, value);
        pf_table_number(&table, "%+.9f", value - pf_number_of(target, "value"));
    }
    pf_page_note(page, "Of %s, these come nearest to %s = %g. The first is shown below.",
                 pf_words_counted(pf_number_of(row, "tried"), "variant").text, name,
                 pf_number_of(target, "value"));
    pf_page_table(page, &table);
}

void pf_report_solve(pf_page *page, const cJSON *row) {
    if (pf_first(row, "nearest"))
        add_nearest(page, row);
    add_values(page, row);
    if (pf_first(row, "lines"))
        add_lines(page, pf_first(row, "lines"));
    if (pf_first(row, "bands"))
        add_bands(page, pf_first(row, "bands"));
    for (const cJSON *warning = pf_first(row, "warnings"); warning; warning = warning->next)
        pf_page_note(page, "Warning: %s", pf_words_of(warning).text);
}
