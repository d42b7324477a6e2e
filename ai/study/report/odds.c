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
    pf_chart scores = {"Seat 0's scores, as a share of the episodes", "score", points, 0, NAN};
    for (const cJSON *bar = pf_first(row, "histogram"); bar && scores.count < MAX_POINTS;
         bar = bar->next)
        points[scores.count++] =
            (pf_point){.x = pf_number_of(bar, "from"),
                       .x_end = pf_number_of(bar, "to"),
                       .y = {pf_number_of(bar, "episodes") / episodes, NAN, NAN, NAN}};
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

void pf_report_odds(pf_page *page, const cJSON *row) {
    add_metrics(page, row);
    add_unmeasured(page, row);
    if (pf_number_of(row, "truncated") > 0)
        pf_page_note(page, "The cap of %s cut off %s; each counts as it stood.",
                     pf_words_counted(pf_number_of(row, "max_steps"), "step").text,
                     pf_words_counted(pf_number_of(row, "truncated"), "episode").text);
    if (pf_get(row, "precision"))
        pf_page_note(page, "%s is %sknown to within %g.", pf_string_of(row, "headline"),
                     cJSON_IsTrue(pf_get(row, "precision_reached")) ? "" : "NOT yet ",
                     pf_number_of(row, "precision"));
    pf_report_odds_charts(page, row);
}
