// A result as one flat table: a line for each row, or for each policy of an arena's row, or for
// each machine that a search found.
#include <stdio.h>

#include "ai/study/report/figures.h"

static const char *const estimate_parts[] = {"mean", "stderr", "low", "high", "exact"};

// One list of cells serves for the headings and for each line.
typedef struct {
    pf_table table;
    bool headings;
} flat_table;

static void add(flat_table *flat, const char *name, const cJSON *value) {
    if (flat->headings) {
        pf_table_column(&flat->table, name);
    } else if (cJSON_IsNumber(value)) {
        pf_buffer number = {0};
        pf_json_double(&(pf_json){.out = &number}, NULL, value->valuedouble);
        pf_table_number(&flat->table, "%s", pf_buffer_text(&number));
        pf_buffer_free(&number);
    } else {
        pf_cell_value(&flat->table, value);
    }
}

static void add_estimate(flat_table *flat, const char *name, const cJSON *estimate, bool exact) {
    for (size_t i = 0; i < PF_COUNT(estimate_parts) - !exact; i++) {
        char heading[2 * PF_NAME_SIZE];
        snprintf(heading, sizeof heading, "%s%s%s", name, i ? "_" : "", i ? estimate_parts[i] : "");
        add(flat, heading, pf_get(estimate, estimate_parts[i]));
    }
}

static bool any_exact(const cJSON *rows, const char *name) {
    for (const cJSON *row = rows; row; row = row->next)
        if (pf_get(pf_get(pf_figures_of(row), name), "exact"))
            return true;
    return false;
}

typedef struct {
    const char *names[PF_MAX_FIGURES];
    bool exact[PF_MAX_FIGURES];
    size_t count;
} figure_columns;

// `pulls` is both an option of slots and one of its figures, so such an option gets a prefix.
static void add_options(flat_table *flat, const figure_columns *figures, const cJSON *row,
                        const cJSON *options, const char *prefix) {
    for (const cJSON *option = options; option && option->string; option = option->next) {
        bool taken = pf_get(pf_get(row, "unmeasured"), option->string);
        for (size_t i = 0; i < figures->count; i++)
            taken = taken || strcmp(figures->names[i], option->string) == 0;
        char heading[2 * PF_NAME_SIZE];
        snprintf(heading, sizeof heading, "%s%s", taken ? prefix : "", option->string);
        add(flat, heading, option);
    }
}

// The first of a row's standings or machines, if it has either.
static const cJSON *first_entry(const cJSON *row) {
    return pf_first(row, pf_get(row, "nearest") ? "nearest" : "standings");
}

static void add_line(flat_table *flat, const figure_columns *figures, const cJSON *row,
                     const cJSON *entry) {
    static const char *const standing_estimates[] = {"score", "rating", "return"};
    static const char *const sample_fields[] = {"episodes", "truncated", "seed", "digest",
                                                "partial"};
    bool sampled = pf_get(row, "episodes");
    const cJSON *standing = sampled ? entry : NULL, *machine = sampled ? NULL : entry;
    add(flat, "game", pf_get(row, "game"));
    add_options(flat, figures, row, pf_first(row, "swept"), "swept_");
    add_options(flat, figures, row, pf_first(machine, "varied"), "varied_");
    if (standing) {
        add(flat, "rank", pf_get(standing, "rank"));
        add(flat, "policy", pf_get(standing, "policy"));
    } else {
        add(flat, "policies", pf_get(row, "policies"));
    }
    if (pf_get(row, "method")) {
        add(flat, "method", pf_get(row, "method"));
        standing = row; // its score
    }
    for (size_t i = 0; i < PF_COUNT(standing_estimates); i++)
        if (pf_get(standing, standing_estimates[i]))
            add_estimate(flat, standing_estimates[i], pf_get(standing, standing_estimates[i]),
                         false);
    for (size_t i = 0; i < figures->count; i++) {
        const cJSON *figure = pf_get(pf_figures_of(machine ? machine : row), figures->names[i]);
        if (sampled)
            add_estimate(flat, figures->names[i], figure, figures->exact[i]);
        else
            add(flat, figures->names[i], figure);
    }
    for (size_t i = 0; sampled && i < PF_COUNT(sample_fields); i++)
        add(flat, sample_fields[i], pf_get(row, sample_fields[i]));
}

pf_table pf_report_flat(const cJSON *result) {
    cJSON alone = *result; // without its neighbours in a job's reply
    alone.next = NULL;
    const cJSON *rows = pf_get(result, "rows") ? pf_first(result, "rows") : &alone;
    figure_columns figures;
    figures.count = pf_figure_names(rows, figures.names);
    for (size_t i = 0; i < figures.count; i++)
        figures.exact[i] = any_exact(rows, figures.names[i]);

    flat_table flat = {.headings = true};
    add_line(&flat, &figures, rows, first_entry(rows));
    flat.headings = false;
    for (const cJSON *row = rows; row; row = row->next) {
        const cJSON *entry = first_entry(row);
        do
            add_line(&flat, &figures, row, entry);
        while (entry && (entry = entry->next));
    }
    return flat.table;
}
