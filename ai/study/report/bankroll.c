// The tables of what many pulls do to a pot.
#include <math.h>

#include "ai/study/report/figures.h"

enum { MAX_POINTS = 32 };

static void add_method(pf_table *table, const cJSON *row) {
    const char *method = pf_string_of(row, "method");
    if (pf_get(row, "episodes"))
        pf_table_text(table, "simulated, %s",
                      pf_words_counted(pf_number_of(row, "episodes"), "episode").text);
    else
        pf_table_text(table, "%s",
                      strcmp(method, "bound") == 0   ? "outer bounds only"
                      : strcmp(method, "exact") == 0 ? method
                                                     : "normal approximation");
}

static void add_number(pf_table *table, double value, int decimals) {
    if (isnan(value))
        pf_table_number(table, "-");
    else
        pf_table_number(table, "%.*f", decimals, value);
}

static void add_pulls(const pf_page *page, pf_table *table, double pulls) {
    if (page->style == PF_STYLE_CSV)
        add_number(table, pulls, 0);
    else
        pf_table_number(table, "%s", pf_words_count(pulls).text);
}

static void add_bands(pf_page *page, const cJSON *row) {
    pf_point points[MAX_POINTS];
    pf_chart chart = {"The median return to player, and where it lies 9 times in 10", "pulls",
                      points, 0, pf_number_of(pf_get(row, "values"), "rtp")};
    pf_table table = PF_TABLE("pulls", "lowest rtp", "median", "highest rtp", "method");
    for (const cJSON *band = pf_first(row, "bands"); band; band = band->next) {
        pf_point point = {.x = pf_number_of(band, "pulls"),
                          .y = {pf_number_of(pf_get(band, "rtp"), "p50"), NAN,
                                pf_number_of(band, "low"), pf_number_of(band, "high")}};
        add_pulls(page, &table, point.x);
        add_number(&table, point.y.low, 4);
        add_number(&table, point.y.mean, 4);
        add_number(&table, point.y.high, 4);
        add_method(&table, band);
        if (chart.count < MAX_POINTS && (!chart.count || point.x > points[chart.count - 1].x))
            points[chart.count++] = point;
    }
    pf_page_heading(page, "Where the return lies, 9 times in 10");
    pf_page_table(page, &table);
    pf_chart_band(page, &chart, true);
}

static void add_figure(pf_table *table, const cJSON *figure) {
    pf_estimate estimate = pf_estimate_of(figure);
    if (isnan(estimate.low))
        pf_table_number(table, "%.6g", estimate.mean);
    else
        pf_table_number(table, "%s (%s to %s)", pf_words_figure(estimate.mean, estimate).text,
                        pf_words_figure(estimate.low, estimate).text,
                        pf_words_figure(estimate.high, estimate).text);
}

static void add_horizons(pf_page *page, const cJSON *rows) {
    pf_table table =
        PF_TABLE("pulls", "bust", "ended", "mean return", "5%", "median", "95%", "method");
    const cJSON *whole = NULL;
    for (const cJSON *row = rows; row; row = row->next) {
        add_pulls(page, &table, pf_number_of(row, "pulls"));
        add_figure(&table, pf_get(row, "bust_rate"));
        add_figure(&table, pf_get(row, "ended_rate"));
        add_figure(&table, pf_get(row, "return"));
        add_number(&table, pf_number_of(pf_get(row, "returns"), "p5"), 0);
        add_number(&table, pf_number_of(pf_get(row, "returns"), "p50"), 0);
        add_number(&table, pf_number_of(pf_get(row, "returns"), "p95"), 0);
        add_method(&table, row);
        whole = pf_get(row, "lengths") ? row : whole;
    }
    pf_page_heading(page, "The bankroll, after at most so many pulls");
    pf_page_table(page, &table);
    if (!whole)
        return;
    pf_estimate length = pf_estimate_of(pf_get(whole, "length"));
    const cJSON *lengths = pf_get(whole, "lengths");
    pf_page_note(page,
                 "Simulated episodes last %s steps on average. Half last up to %.0f, and 9 in 10 "
                 "from %.0f to %.0f.",
                 pf_words_figure(length.mean, length).text, pf_number_of(lengths, "p50"),
                 pf_number_of(lengths, "p5"), pf_number_of(lengths, "p95"));
}

void pf_report_bankroll(pf_page *page, const cJSON *row) {
    if (pf_first(row, "bands"))
        add_bands(page, row);
    if (pf_first(row, "bankroll"))
        add_horizons(page, pf_first(row, "bankroll"));
}
