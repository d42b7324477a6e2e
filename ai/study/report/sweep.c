// The page of a sweep of odds or solve: a row each, and charts of how each figure moves.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "ai/study/report/figures.h"

enum { LEAST_FOR_A_CURVE = 7, MOST_INTERVALS = 48, MOST_HEAT_MAPS = 16, MOST_DETAILED_ROWS = 4 };

static void add_figure(pf_table *table, const cJSON *figure) {
    pf_estimate estimate = pf_estimate_of(figure);
    pf_words mean = pf_words_figure(estimate.mean, estimate);
    if (isnan(estimate.low))
        pf_table_number(table, "%s", mean.text);
    else
        pf_table_number(
            table, "%s \u00B1%s", mean.text,
            pf_words_figure(fmax(estimate.high - estimate.mean, estimate.mean - estimate.low),
                            estimate)
                .text);
}

static void add_table(pf_page *page, const cJSON *result, const char *const *names, size_t count) {
    const cJSON *rows = pf_first(result, "rows");
    bool sampled = pf_get(rows, "episodes");
    double truncated = 0;
    pf_table table = {0};
    for (const cJSON *axis = pf_first(result, "sweep"); axis && axis->string; axis = axis->next)
        pf_table_column(&table, axis->string);
    if (pf_found_of(rows))
        pf_table_column(&table, "nearest");
    for (size_t i = 0; i < count; i++)
        pf_table_column(&table, names[i]);
    if (sampled)
        pf_table_column(&table, "episodes");
    for (const cJSON *row = rows; row; row = row->next) {
        for (const cJSON *axis = pf_first(result, "sweep"); axis && axis->string; axis = axis->next)
            pf_cell_value(&table, pf_get(pf_get(row, "swept"), axis->string));
        if (pf_found_of(rows))
            pf_cell_value(&table, pf_found_of(row));
        for (size_t i = 0; i < count; i++)
            add_figure(&table, pf_get(pf_figures_of(row), names[i]));
        if (sampled)
            pf_table_number(&table, "%s", pf_words_count(pf_number_of(row, "episodes")).text);
        truncated += pf_number_of(row, "truncated");
    }
    pf_page_table(page, &table);
    if (sampled)
        pf_page_note(page, "\u00B1 covers the 95%% interval. --csv and --json give its ends, and "
                           "any exact values.");
    if (truncated > 0)
        pf_page_note(page, "The step cap cut off %s; each counts as it stood.",
                     pf_words_counted(truncated, "episode").text);
    for (const cJSON *row = rows; row; row = row->next)
        for (const cJSON *warning = pf_first(row, "warnings"); warning; warning = warning->next)
            pf_page_note(page, "Warning for %s: %s", pf_words_of(pf_get(row, "swept")).text,
                         pf_words_of(warning).text);
}

// The labels of an axis, in `points`.
static pf_chart axis_chart(const cJSON *axis, pf_point *points) {
    pf_chart chart = {.x_name = axis->string, .points = points};
    for (const cJSON *value = axis->child; value; value = value->next)
        snprintf(points[chart.count++].label, PF_LABEL_SIZE, "%s", pf_words_of(value).text);
    return chart;
}

// One map of the last two axes for each combination of those before them.
static void add_heat_maps(pf_page *page, const cJSON *sweep, const pf_chart *all) {
    int axes = cJSON_GetArraySize(sweep);
    const cJSON *down = cJSON_GetArrayItem(sweep, axes - 2);
    pf_point *labels =
        calloc((size_t)cJSON_GetArraySize(down) + (size_t)cJSON_GetArraySize(down->next) + 1,
               sizeof *labels);
    if (!labels) {
        page->out->failed = true;
        return;
    }
    pf_chart rows = axis_chart(down, labels);
    pf_chart columns = axis_chart(down->next, labels + rows.count);
    size_t size = rows.count * columns.count;
    for (size_t first = 0; first < all->count && first < MOST_HEAT_MAPS * size; first += size) {
        // The label of a map's first row starts with the values that all of its rows share.
        const char *label = all->points[first].label;
        size_t shared = 0;
        for (int i = 0; i < axes - 2 && label[shared]; i++)
            shared += 1 + strcspn(label + shared + 1, ",");
        pf_words title;
        snprintf(title.text, sizeof title.text, "%s%s%.*s", all->x_name, shared ? " where " : "",
                 (int)shared, label);
        pf_chart cells = {title.text, "", all->points + first,
                          (size_t)pf_min((int64_t)size, (int64_t)(all->count - first)), NAN};
        pf_chart_heat(page, &cells, &columns, &rows);
    }
    free(labels);
}

static void add_charts(pf_page *page, const cJSON *result, const char *name, pf_point *points) {
    const cJSON *sweep = pf_get(result, "sweep");
    pf_chart chart = {name, name, points, 0, NAN};
    bool rising = true;
    for (const cJSON *row = pf_first(result, "rows"); row; row = row->next) {
        pf_point *point = &points[chart.count++];
        point->x = cJSON_GetNumberValue(pf_first(row, "swept"));
        point->y = pf_estimate_of(pf_get(pf_figures_of(row), name));
        snprintf(point->label, sizeof point->label, "%s", pf_words_of(pf_get(row, "swept")).text);
        rising = rising && (point == points || point->x > point[-1].x);
    }
    if (cJSON_GetArraySize(sweep) >= 2)
        add_heat_maps(page, sweep, &chart);
    if (cJSON_GetArraySize(sweep) == 1 && rising && chart.count >= LEAST_FOR_A_CURVE) {
        chart.x_name = sweep->child->string;
        pf_chart_band(page, &chart, false);
    } else if (cJSON_GetArraySize(sweep) == 1 ||
               (chart.count <= MOST_INTERVALS &&
                strcmp(name, pf_string_of(pf_first(result, "rows"), "headline")) == 0)) {
        pf_chart_intervals(page, &chart);
    }
}

void pf_report_sweep(pf_page *page, const cJSON *result) {
    const cJSON *rows = pf_first(result, "rows");
    const char *names[PF_MAX_FIGURES];
    size_t count = pf_figure_names(rows, names);
    pf_point *points = calloc((size_t)cJSON_GetArraySize(pf_get(result, "rows")), sizeof *points);
    page->out->failed = page->out->failed || !points;
    for (size_t i = 0; points && i < count; i++)
        add_charts(page, result, names[i], points);
    free(points);
    add_table(page, result, names, count);
    for (size_t i = 0;
         page->style == PF_STYLE_HTML && i < MOST_DETAILED_ROWS && pf_get(rows, "convergence");
         i++, rows = rows->next) {
        pf_page_heading(page, pf_words_of(pf_get(rows, "swept")).text);
        pf_report_odds_charts(page, rows);
    }
}
