// SVG charts for an HTML page. A text page leaves them out.
#pragma once

#include "ai/batch/estimate.h"
#include "ai/study/report/page.h"

enum { PF_LABEL_SIZE = 96 };

// A figure with its place: a label, or for a histogram the scores from `x` to `x_end`.
typedef struct {
    char label[PF_LABEL_SIZE];
    double x, x_end;
    pf_estimate y; // a mean of NaN is left out
} pf_point;

typedef struct {
    const char *title, *x_name;
    const pf_point *points;
    size_t count;
    double exact;          // a line to compare with, or NaN
    const char *line_name; // what that is, if not the exact value
} pf_chart;

// A row for each point, with its mean and interval.
void pf_chart_intervals(pf_page *page, const pf_chart *chart);

// The mean and its interval along `x`, which rises.
void pf_chart_band(pf_page *page, const pf_chart *chart, bool logarithmic);

// A row for each point, with a bar from zero.
void pf_chart_bars(pf_page *page, const pf_chart *chart);

// A bar for each point: along a scale if that is fair, and else in rows by their labels.
void pf_chart_histogram(pf_page *page, const pf_chart *chart);

// A coloured grid of the means, row by row. The labels are those of `columns` and `rows`.
void pf_chart_heat(pf_page *page, const pf_chart *cells, const pf_chart *columns,
                   const pf_chart *rows);
