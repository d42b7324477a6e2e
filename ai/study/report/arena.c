// The page of one row of an arena.
#include <math.h>
#include <stdio.h>

#include "ai/batch/sweep.h"
#include "ai/study/report/figures.h"

static void add_standings(pf_page *page, const cJSON *row, bool contest) {
    pf_table table = contest ? PF_TABLE("rank", "policy", "rating", "95% interval",
                                        "share of points", "95% interval")
                             : PF_TABLE("rank", "policy", "return", "95% interval");
    pf_point points[PF_MAX_PLAYERS];
    pf_chart chart = {contest ? "Bradley-Terry ratings, with 95% intervals"
                              : "Mean returns, with 95% intervals",
                      contest ? "rating" : "return", points, 0, NAN};
    for (const cJSON *entry = pf_first(row, "standings"); entry && chart.count < PF_MAX_PLAYERS;
         entry = entry->next) {
        pf_point *point = &points[chart.count++];
        point->y = pf_estimate_of(pf_get(entry, chart.x_name));
        snprintf(point->label, sizeof point->label, "%s", pf_string_of(entry, "policy"));
        pf_cell_value(&table, pf_get(entry, "rank"));
        pf_cell_value(&table, pf_get(entry, "policy"));
        pf_cells_estimate(&table, point->y);
        if (contest)
            pf_cells_estimate(&table, pf_estimate_of(pf_get(entry, "score")));
    }
    pf_page_table(page, &table);
    pf_chart_intervals(page, &chart);
}

static void add_pairs(pf_page *page, const cJSON *row, bool contest) {
    pf_table table = contest ? PF_TABLE("policy", "against", "share", "95% interval", "in seat 0",
                                        "in seat 1", "significant")
                             : PF_TABLE("policy", "against", "lead", "95% interval", "significant");
    for (const cJSON *pair = pf_first(row, "pairs"); pair; pair = pair->next) {
        pf_cell_value(&table, pf_get(pair, "policy"));
        pf_cell_value(&table, pf_get(pair, "against"));
        pf_cells_estimate(&table, pf_estimate_of(pf_get(pair, contest ? "score" : "lead")));
        for (int seat = 0; contest && seat < PF_MAX_SEATS; seat++) {
            pf_estimate share = pf_estimate_of(pf_get(pair, seat ? "seat_1" : "seat_0"));
            pf_table_number(&table, "%s", pf_words_figure(share.mean, share).text);
        }
        pf_table_text(&table, "%s", cJSON_IsTrue(pf_get(pair, "significant")) ? "yes" : "no");
    }
    pf_page_table(page, &table);
}

static void add_verdict(pf_page *page, const cJSON *row) {
    pf_buffer close = {0};
    for (const cJSON *pair = pf_first(row, "pairs"); pair; pair = pair->next)
        if (!cJSON_IsTrue(pf_get(pair, "significant")))
            pf_buffer_printf(&close, "%s%s and %s", close.size ? "; " : "",
                             pf_string_of(pair, "policy"), pf_string_of(pair, "against"));
    if (close.size)
        pf_page_note(page, "These differences are not significant, and could be luck: %s.",
                     pf_buffer_text(&close));
    else
        pf_page_note(page, "Every difference is significant.");
    pf_page_note(page, "Significance is at 5%% over all the pairs together (Holm's method).");
    pf_buffer_free(&close);
}

void pf_report_arena(pf_page *page, const cJSON *row) {
    bool contest = pf_get(pf_first(row, "standings"), "rating");
    add_standings(page, row, contest);
    add_pairs(page, row, contest);
    add_verdict(page, row);
    if (pf_number_of(row, "truncated") > 0)
        pf_page_note(page, "The cap of %s cut off %s; each counts as %s.",
                     pf_words_counted(pf_number_of(row, "max_steps"), "step").text,
                     pf_words_counted(pf_number_of(row, "truncated"), "episode").text,
                     contest ? "a draw" : "it stood");
}
