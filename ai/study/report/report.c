#include "ai/study/report/report.h"

#include <stdio.h>

#include "ai/study/report/figures.h"

static bool is_kind(const cJSON *result, const char *kind) {
    return strcmp(pf_string_of(result, "kind"), kind) == 0;
}

// What the first row shares with all the others: whatever is not swept or searched for.
static void add_setting(pf_page *page, const cJSON *result, const cJSON *row) {
    pf_buffer options = {0};
    for (const cJSON *option = pf_first(row, "options"); option; option = option->next)
        if (!pf_get(pf_get(result, "sweep"), option->string) &&
            (row == result || !pf_get(pf_found_of(row), option->string)))
            pf_buffer_printf(&options, "%s%s=%s", options.size ? ", " : "", option->string,
                             pf_words_of(option).text);
    if (options.size)
        pf_page_note(page, "Options: %s.", pf_buffer_text(&options));
    pf_buffer_free(&options);

    if (pf_get(row, "repeat"))
        pf_page_note(page, "In %s%s, each action is held for %s, with a sticky chance of %g.",
                     strlen(pf_string_of(row, "seats")) > 1 ? "each seat" : "seat ",
                     strlen(pf_string_of(row, "seats")) > 1 ? "" : pf_string_of(row, "seats"),
                     pf_words_counted(pf_number_of(row, "repeat"), "step").text,
                     pf_number_of(row, "sticky"));
    if (pf_get(row, "replay"))
        pf_page_note(page, "Each episode goes on from step %.0f of a replay, with luck of its own.",
                     pf_number_of(row, "step"));
    const cJSON *shard = pf_get(result, "shard");
    if (shard)
        pf_page_note(page,
                     "Shard %.0f of %.0f; 'playfield merge' adds up the shards' --json output.",
                     pf_number_of(shard, "index"), pf_number_of(shard, "count"));
    if (cJSON_IsTrue(pf_get(result, "partial")))
        pf_page_note(page, "PARTIAL: the run was stopped, and this is the result so far.");
    if (is_kind(result, "solve"))
        return;
    if (row == result)
        pf_page_note(page, "%s from seed %s, in %.3g s. Digest %s.",
                     pf_words_counted(pf_number_of(row, "episodes"),
                                      is_kind(result, "odds") ? "episode" : "paired seed")
                         .text,
                     pf_string_of(row, "seed"), pf_number_of(result, "elapsed_s"),
                     pf_string_of(row, "digest"));
    else
        pf_page_note(page, "Every row starts from seed %s. All took %.3g s.",
                     pf_string_of(row, "seed"), pf_number_of(result, "elapsed_s"));
}

// Whether every row has the same players, so that the title can name them.
static bool same_players(const cJSON *rows) {
    for (const cJSON *row = rows; row; row = row->next)
        if (!cJSON_Compare(pf_get(rows, "policies"), pf_get(row, "policies"), true))
            return false;
    return true;
}

static void add_body(pf_page *page, const cJSON *result) {
    const cJSON *rows = pf_first(result, "rows");
    if (is_kind(result, "odds") || is_kind(result, "solve")) {
        (rows                      ? pf_report_sweep
         : is_kind(result, "odds") ? pf_report_odds
                                   : pf_report_solve)(page, result);
        return;
    }
    void (*add_row)(pf_page *, const cJSON *) =
        is_kind(result, "arena") ? pf_report_arena : pf_report_exploit;
    if (!rows)
        add_row(page, result);
    for (const cJSON *row = rows; row; row = row->next) {
        pf_page_heading(page, pf_words_of(pf_get(row, "swept")).text);
        pf_page_note(page, "%s. Digest %s.",
                     pf_words_counted(pf_number_of(row, "episodes"), "paired seed").text,
                     pf_string_of(row, "digest"));
        add_row(page, row);
    }
}

static void add_study(pf_page *page, const cJSON *result) {
    const cJSON *rows = pf_first(result, "rows");
    const cJSON *row = rows ? rows : result;
    bool named = !is_kind(result, "arena") && pf_first(row, "policies") && same_players(rows);
    pf_words title;
    snprintf(title.text, sizeof title.text, "%s %s%s%s",
             is_kind(result, "odds")      ? "Odds of"
             : is_kind(result, "arena")   ? "Arena for"
             : is_kind(result, "exploit") ? "Best response in"
                                          : "Exact values of",
             pf_string_of(result, "game"), named ? ": " : "",
             named ? pf_words_of(is_kind(result, "exploit") ? pf_first(row, "policies")
                                                            : pf_get(row, "policies"))
                         .text
                   : "");

    pf_page_begin(page, title.text);
    add_setting(page, result, row);
    add_body(page, result);
}

static void write_page(const cJSON *result, pf_style style, pf_buffer *out) {
    pf_page page = {out, style};
    (is_kind(result, "suite") ? pf_report_suite : add_study)(&page, result);
    if (style != PF_STYLE_TEXT) {
        pf_page_heading(&page, "To reproduce this");
        pf_page_command(&page, pf_string_of(result, "command"));
    }
    pf_page_end(&page);
}

void pf_report_write(const cJSON *result, pf_style style, pf_buffer *out) {
    if (style == PF_STYLE_CSV) {
        pf_table table = (is_kind(result, "suite") ? pf_report_suite_flat : pf_report_flat)(result);
        pf_table_finish(&table, style, out);
    } else {
        write_page(result, style, out);
    }
}

pf_status pf_report_text(const pf_buffer *result, pf_style style, bool whole, pf_buffer *out,
                         pf_error *error) {
    pf_arena arena = {0};
    const cJSON *root = NULL;
    pf_status status =
        pf_parse_checked((pf_span){result->data, result->size}, &arena, &root, error);
    if (status == PF_OK)
        (whole ? write_page : pf_report_write)(root, style, out);
    pf_arena_free(&arena);
    return status == PF_OK && out->failed ? PF_FAIL_MEMORY(error) : status;
}
