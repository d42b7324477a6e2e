// The page of one row of odds.
#include <math.h>
#include <stdio.h>

#include "ai/study/report/figures.h"
#include "sim/core/registry.h"

enum { MAX_POINTS = 256 };

static const char *meaning_of(const cJSON *row, const char *name) {
    const pf_game *game = NULL;
    if (pf_registry_find(pf_string_of(row, "game"), 0, &game, NULL) != PF_OK)
        return "";
    for (size_t i = 0; i < PF_TALLY_METRICS; i++) {
        const pf_metric *metric = pf_tally_metric(game, i);
        if (metric && strcmp(metric->name, name) == 0)
            return metric->help;
    }
    return "";
}

static void add_metrics(pf_page *page, const cJSON *row) {
    bool exact = false;
    for (const cJSON *metric = pf_first(row, "metrics"); metric; metric = metric->next)
        exact = exact || pf_get(metric, "exact");
    pf_table table = PF_TABLE("metric", "mean", "95% interval");
    if (exact)
        pf_table_column(&table, "exact");
    pf_table_column(&table, "meaning");
    for (const cJSON *metric = pf_first(row, "metrics"); metric && metric->string;
         metric = metric->next) {
        pf_table_text(&table, "%s", metric->string);
        pf_cells_estimate(&table, pf_estimate_of(metric));
        if (exact)
            pf_table_number(&table, "%s",
                            pf_words_figure(pf_number_of(metric, "exact"), (pf_estimate){0}).text);
        pf_table_text(&table, "%s", meaning_of(row, metric->string));
    }
    pf_page_table(page, &table);
}

// Metrics that are missing for one reason share a line.
static void add_unmeasured(pf_page *page, const cJSON *row) {
    pf_buffer names = {0};
    for (const cJSON *metric = pf_first(row, "unmeasured"); metric; metric = metric->next) {
        pf_buffer_printf(&names, "%s%s", names.size ? ", " : "", metric->string);
        if (cJSON_Compare(metric, metric->next, true))
            continue;
        pf_page_note(page, "Not measured: %s (%s).", pf_buffer_text(&names),
                     pf_words_of(metric).text);
        names.size = 0;
    }
    pf_buffer_free(&names);
}

void pf_report_odds_charts(pf_page *page, const cJSON *row) {
    pf_point points[MAX_POINTS];
    const char *headline = pf_string_of(row, "headline");
    const cJSON *metric = pf_get(pf_figures_of(row), headline);
    double episodes = pf_number_of(row, "episodes");
    pf_chart scores = {"Seat 0's scores, as a share of the episodes", "", points, 0, NAN};
    for (const cJSON *bar = pf_first(row, "histogram"); bar && scores.count < MAX_POINTS;
         bar = bar->next) {
        pf_point *point = &points[scores.count++];
        *point = (pf_point){.x = pf_number_of(bar, "from"),
                            .x_end = pf_number_of(bar, "to"),
                            .y = {pf_number_of(bar, "episodes") / episodes, NAN, NAN, NAN}};
        snprintf(point->label, sizeof point->label,
                 point->x < point->x_end ? "%.0f to %.0f" : "%.0f", point->x, point->x_end);
    }
    pf_chart_histogram(page, &scores);

    char title[PF_LABEL_SIZE];
    snprintf(title, sizeof title, "How %s and its 95%% interval settled", headline);
    pf_chart trail = {title, "episodes", points, 0, pf_number_of(metric, "exact")};
    for (const cJSON *at = pf_first(row, "convergence"); at && trail.count + 1 < MAX_POINTS;
         at = at->next)
        if (pf_number_of(at, "episodes") < episodes)
            points[trail.count++] =
                (pf_point){.x = pf_number_of(at, "episodes"), .y = pf_estimate_of(at)};
    points[trail.count++] = (pf_point){.x = episodes, .y = pf_estimate_of(metric)};
    pf_chart_band(page, &trail, true);
}

static void add_quantiles(pf_page *page, const cJSON *quantiles) {
    static const char *const parts[][2] = {
        {"value", "score"}, {"low", "at least"}, {"high", "at most"}};
    pf_table table = PF_TABLE("quantile");
    for (const cJSON *each = quantiles; each && each->string; each = each->next)
        pf_table_column(&table, each->string);
    for (size_t i = 0; i < PF_COUNT(parts); i++) {
        pf_table_text(&table, "%s", parts[i][1]);
        for (const cJSON *each = quantiles; each && each->string; each = each->next)
            pf_table_number(
                &table, "%s",
                pf_words_figure(pf_number_of(each, parts[i][0]), (pf_estimate){0}).text);
    }
    pf_page_table(page, &table);
}

// A terminal's histogram. The page has a chart.
static void add_histogram(pf_page *page, const cJSON *row) {
    enum { LONGEST_BAR = 40 };
    double most = 1;
    for (const cJSON *bar = pf_first(row, "histogram"); bar; bar = bar->next)
        most = fmax(most, pf_number_of(bar, "episodes"));
    pf_table table = PF_TABLE("score from", "to", "episodes", "share", "");
    for (const cJSON *bar = pf_first(row, "histogram"); bar; bar = bar->next) {
        double episodes = pf_number_of(bar, "episodes");
        pf_cell_value(&table, pf_get(bar, "from"));
        pf_cell_value(&table, pf_get(bar, "to"));
        pf_cell_value(&table, pf_get(bar, "episodes"));
        pf_table_number(&table, "%.6f", episodes / pf_number_of(row, "episodes"));
        pf_table_text(&table, "%.*s",
                      page->style == PF_STYLE_TEXT ? (int)fmax(episodes / most * LONGEST_BAR, 0)
                                                   : 0,
                      "########################################");
    }
    pf_page_table(page, &table);
}

static bool lacks_an_interval(const cJSON *row) {
    for (const cJSON *metric = pf_first(row, "metrics"); metric; metric = metric->next)
        if (isnan(pf_number_of(metric, "low")))
            return true;
    return false;
}

void pf_report_odds(pf_page *page, const cJSON *row) {
    add_metrics(page, row);
    if (lacks_an_interval(row))
        pf_page_note(page,
                     "There is no interval where the episodes are too few, or were all alike.");
    add_unmeasured(page, row);
    if (pf_number_of(row, "truncated") > 0)
        pf_page_note(page, "The cap of %s cut off %s; each counts as it stood.",
                     pf_words_counted(pf_number_of(row, "max_steps"), "step").text,
                     pf_words_counted(pf_number_of(row, "truncated"), "episode").text);
    if (pf_get(row, "precision"))
        pf_page_note(page, "%s is %sknown to within %g.", pf_string_of(row, "headline"),
                     cJSON_IsTrue(pf_get(row, "precision_reached")) ? "" : "NOT yet ",
                     pf_number_of(row, "precision"));
    if (pf_first(row, "quantiles"))
        add_quantiles(page, pf_first(row, "quantiles"));
    if (page->style != PF_STYLE_HTML && pf_get(row, "convergence"))
        add_histogram(page, row);
    pf_report_odds_charts(page, row);
}
