// The pieces that the pages of results share. Only this folder includes it.
#pragma once

#include "ai/study/report/charts.h"
#include "proto/fields.h"

// A short text, by value.
typedef struct {
    char text[400];
} pf_words;

// The items of a list or object, which may be absent: `for (item = pf_first(...); item; ...)`.
const cJSON *pf_first(const cJSON *object, const char *name);

// A member that is a number, or NaN; a member that is a string, or "".
double pf_number_of(const cJSON *object, const char *name);
const char *pf_string_of(const cJSON *object, const char *name);

// An estimate's object; or a bare number, as a mean without an interval.
pf_estimate pf_estimate_of(const cJSON *value);

// A string, number or boolean; for an object "a=1, b=2"; for a list "a v b".
pf_words pf_words_of(const cJSON *value);

// A count, as in 1,000,000.
pf_words pf_words_count(double count);

// A count with its noun, as in "1 episode" and "1,000 episodes".
pf_words pf_words_counted(double count, const char *noun);

// A number with the decimals that the estimate's interval warrants.
pf_words pf_words_figure(double number, pf_estimate estimate);

// Adds the cell "LOW to HIGH" after a cell with the mean.
void pf_cells_estimate(pf_table *table, pf_estimate estimate);

// Adds a cell that holds any value, set to the right if it is a number.
void pf_cell_value(pf_table *table, const cJSON *value);

// A row's figures by name: the `metrics` of odds, or the `values` of solve.
const cJSON *pf_figures_of(const cJSON *row);

// The options that a search for a `target` chose for a row, or NULL.
const cJSON *pf_found_of(const cJSON *row);

// Lists the names of the figures that any of these rows has, and gives their number.
enum { PF_MAX_FIGURES = 24 };
size_t pf_figure_names(const cJSON *first_row, const char *names[PF_MAX_FIGURES]);

// The body of one row, for each kind of study.
void pf_report_odds(pf_page *page, const cJSON *row);
void pf_report_solve(pf_page *page, const cJSON *row);
void pf_report_arena(pf_page *page, const cJSON *row);
void pf_report_exploit(pf_page *page, const cJSON *row);

// Parts of a row of solve, if it has them: a machine's design, pays and distribution; its lines and
// strips; and bands and bankrolls.
void pf_report_design(pf_page *page, const cJSON *row);
void pf_report_strips(pf_page *page, const cJSON *row);
void pf_report_bankroll(pf_page *page, const cJSON *row);

// The histogram and convergence of a row of odds, if it has them.
void pf_report_odds_charts(pf_page *page, const cJSON *row);

// The body of a sweep of odds or solve.
void pf_report_sweep(pf_page *page, const cJSON *result);

// A result as one flat table, with numbers in full.
pf_table pf_report_flat(const cJSON *result);

// A suite's page, from its title on; and a line for each run of each task.
void pf_report_suite(pf_page *page, const cJSON *result);
pf_table pf_report_suite_flat(const cJSON *result);
