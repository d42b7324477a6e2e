// The page of one row of solve.
#include <math.h>
#include <stdio.h>

#include "ai/solve/solve.h"
#include "ai/study/report/figures.h"
#include "sim/core/registry.h"

enum { MAX_BARS = 32 };

// Nine decimals, unless they would show a rare bust as an impossible one. In other figures, so
// small a value may be mere rounding.
static void add_exact(pf_table *table, const char *name, double value) {
    bool rare = strcmp(name, "bust_rate") == 0 && value > 0 && value < 1e-6;
    pf_table_number(table,
                    rare                                ? "%.3e"
                    : strncmp(name, "largest_", 8) == 0 ? "%.0f"
                                                        : "%.9f",
                    value);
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
    pf_chart_bars(page, &chart);
}

static void add_nearest(pf_page *page, const cJSON *row) {
    cJSON only = *pf_get(row, "target"); // a stored result may lack `targets`
    only.next = NULL;
    const cJSON *targets = pf_get(row, "targets") ? pf_first(row, "targets") : &only;
    pf_buffer wanted = {0};
    pf_table table = PF_TABLE("options");
    for (const cJSON *target = targets; target; target = target->next) {
        pf_table_column(&table, pf_string_of(target, "name"));
        pf_table_column(&table, "off by");
        pf_buffer_printf(&wanted, "%s%s = %g", wanted.size ? " and " : "",
                         pf_string_of(target, "name"), pf_number_of(target, "value"));
    }
    for (const cJSON *variant = pf_first(row, "nearest"); variant; variant = variant->next) {
        pf_table_text(&table, "%s",
                      pf_get(row, "changes") ? "the new design"
                                             : pf_words_of(pf_get(variant, "varied")).text);
        for (const cJSON *target = targets; target; target = target->next) {
            double value = pf_number_of(pf_get(variant, "values"), pf_string_of(target, "name"));
            add_exact(&table, pf_string_of(target, "name"), value);
            pf_table_number(&table, "%+.9f", value - pf_number_of(target, "value"));
        }
    }
    pf_page_note(page, "Of %s, these come nearest to %s. The first is shown below.",
                 pf_words_counted(pf_number_of(row, "tried"), "variant").text,
                 pf_buffer_text(&wanted));
    if (cJSON_IsFalse(pf_get(row, "met")))
        pf_page_note(page, "It is NOT within the tolerance of every target.");
    pf_buffer_free(&wanted);
    pf_page_table(page, &table);
}

static void add_changes(pf_page *page, const cJSON *changes) {
    pf_table table = PF_TABLE("changed", "from", "to");
    for (const cJSON *change = changes; change; change = change->next) {
        pf_cell_value(&table, pf_get(change, "key"));
        pf_cell_value(&table, pf_get(change, "from"));
        pf_cell_value(&table, pf_get(change, "to"));
    }
    pf_page_table(page, &table);
}

static void add_parameters(pf_page *page, const cJSON *row) {
    const pf_game *game = NULL;
    if (pf_registry_find(pf_string_of(row, "game"), 0, &game, NULL) != PF_OK)
        return;
    pf_table table = PF_TABLE("option", "value", "meaning");
    for (const pf_option *option = game->options.items;
         option < game->options.items + game->options.count; option++) {
        pf_table_text(&table, "%s", option->name);
        pf_cell_value(&table, pf_get(pf_get(row, "parameters"), option->name));
        pf_table_text(&table, "%s", option->help);
    }
    pf_page_heading(page, "Every option");
    pf_page_table(page, &table);
}

void pf_report_solve(pf_page *page, const cJSON *row) {
    if (pf_first(row, "nearest"))
        add_nearest(page, row);
    if (pf_first(row, "changes"))
        add_changes(page, pf_first(row, "changes"));
    add_values(page, row);
    if (pf_first(row, "lines"))
        add_lines(page, pf_first(row, "lines"));
    pf_report_design(page, row);
    pf_report_bankroll(page, row);
    if (page->style != PF_STYLE_TEXT && pf_get(row, "parameters")) {
        add_parameters(page, row);
        pf_report_strips(page, row);
    }
    for (const cJSON *warning = pf_first(row, "warnings"); warning; warning = warning->next)
        pf_page_note(page, "Warning: %s", pf_words_of(warning).text);
}
