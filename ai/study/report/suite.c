// The page of a suite: its tasks, and the agents that played them.
#include <math.h>
#include <stdio.h>

#include "ai/study/report/figures.h"
#include "ai/suite/suite.h"

static void add_anchor(pf_table *table, const cJSON *anchor) {
    pf_table_text(table, "%s %g", pf_string_of(anchor, "policy"), pf_number_of(anchor, "return"));
}

static pf_table protocols(const cJSON *result) {
    static const char *const fields[] = {"task",   "game",   "options",   "opponent", "observe",
                                         "repeat", "sticky", "max_steps", "episodes", NULL};
    pf_table table = pf_table_start(fields);
    pf_table_column(&table, "score 0");
    pf_table_column(&table, "score 1");
    for (const cJSON *task = pf_first(result, "tasks"); task; task = task->next) {
        for (const char *const *field = fields; *field; field++)
            pf_cell_value(&table, pf_get(task, *field));
        add_anchor(&table, pf_get(task, "trivial"));
        add_anchor(&table, pf_get(task, "built_in"));
    }
    return table;
}

// A chart of one figure for every agent: a task's score, or else an aggregate.
static void add_chart(pf_page *page, const cJSON *result, const char *title, const char *task) {
    pf_point points[PF_MAX_AGENTS];
    pf_chart chart = {title, "score", points, 0, NAN};
    for (const cJSON *agent = pf_first(result, "agents"); agent && chart.count < PF_MAX_AGENTS;
         agent = agent->next) {
        pf_point *point = &points[chart.count++];
        point->y = pf_estimate_of(task ? pf_get(pf_get(pf_get(agent, "tasks"), task), "score")
                                       : pf_get(agent, "iqm"));
        snprintf(point->label, sizeof point->label, "%s", pf_string_of(agent, "agent"));
    }
    pf_chart_intervals(page, &chart);
}

static void add_aggregates(pf_page *page, const cJSON *result) {
    pf_table table =
        PF_TABLE("agent", "runs", "IQM", "95% interval", "mean", "median", "optimality gap");
    bool single = false;
    for (const cJSON *agent = pf_first(result, "agents"); agent; agent = agent->next) {
        pf_estimate iqm = pf_estimate_of(pf_get(agent, "iqm"));
        pf_cell_value(&table, pf_get(agent, "agent"));
        pf_cell_value(&table, pf_get(agent, "runs"));
        pf_table_number(&table, "%.3f", iqm.mean);
        pf_table_number(&table, "%.3f to %.3f", iqm.low, iqm.high);
        pf_table_number(&table, "%.3f", pf_number_of(pf_get(agent, "mean"), "mean"));
        pf_table_number(&table, "%.3f", pf_number_of(pf_get(agent, "median"), "mean"));
        pf_table_number(&table, "%.3f", pf_number_of(pf_get(agent, "optimality_gap"), "mean"));
        single |= pf_number_of(agent, "runs") == 1;
    }
    pf_page_table(page, &table);
    if (single)
        pf_page_note(
            page,
            "With one run, an interval covers the luck of the episodes, but not that of training.");
    add_chart(page, result, "The interquartile mean of the scores, with 95% intervals", NULL);
}

static void add_tasks(pf_page *page, const cJSON *result) {
    pf_table table = PF_TABLE("task");
    for (const cJSON *agent = pf_first(result, "agents"); agent; agent = agent->next)
        pf_table_column(&table, pf_string_of(agent, "agent"));
    for (const cJSON *task = pf_first(result, "tasks"); task; task = task->next) {
        pf_cell_value(&table, pf_get(task, "task"));
        for (const cJSON *agent = pf_first(result, "agents"); agent; agent = agent->next) {
            const cJSON *played = pf_get(pf_get(agent, "tasks"), pf_string_of(task, "task"));
            double mean = pf_number_of(played, "return");
            pf_table_number(&table, "%.*f (%.2f)", fabs(mean) < 10 ? 3 : fabs(mean) < 1000, mean,
                            pf_number_of(pf_get(played, "score"), "mean"));
        }
    }
    pf_page_heading(page, "Mean returns, and their scores");
    pf_page_table(page, &table);
    for (const cJSON *task = pf_first(result, "tasks"); task; task = task->next)
        add_chart(page, result, pf_string_of(task, "task"), pf_string_of(task, "task"));
}

static void add_pairs(pf_page *page, const cJSON *pairs) {
    pf_table table = PF_TABLE("agent", "against", "chance", "95% interval");
    for (const cJSON *pair = pairs; pair; pair = pair->next) {
        pf_estimate chance = pf_estimate_of(pf_get(pair, "improvement"));
        pf_cell_value(&table, pf_get(pair, "agent"));
        pf_cell_value(&table, pf_get(pair, "against"));
        pf_table_number(&table, "%.2f", chance.mean);
        pf_table_number(&table, isnan(chance.low) ? "needs more runs" : "%.2f to %.2f", chance.low,
                        chance.high);
    }
    pf_page_heading(
        page, "The chance that a run does better than another agent's, on a task picked at random");
    pf_page_table(page, &table);
}

void pf_report_suite(pf_page *page, const cJSON *result) {
    char title[PF_LABEL_SIZE];
    snprintf(title, sizeof title, "The suite %s", pf_string_of(result, "suite"));
    pf_page_begin(page, title);
    pf_page_note(
        page, "A score of 0 is the best trivial policy's return, and 1 the best built-in one's.");
    bool played = pf_first(result, "agents");
    if (played && !cJSON_IsTrue(pf_get(result, "standard")))
        pf_page_note(
            page,
            "NOT STANDARD: with other tasks or episodes, this compares with no one else's result.");
    if (played) {
        add_aggregates(page, result);
        add_tasks(page, result);
    }
    if (pf_first(result, "pairs"))
        add_pairs(page, pf_first(result, "pairs"));
    if (!played || page->style != PF_STYLE_TEXT) {
        pf_table table = protocols(result);
        pf_page_heading(page, "The tasks");
        pf_page_table(page, &table);
    }
}

pf_table pf_report_suite_flat(const cJSON *result) {
    if (!pf_first(result, "agents"))
        return protocols(result);
    pf_table table = PF_TABLE("agent", "task", "run", "policy", "return", "score");
    for (const cJSON *agent = pf_first(result, "agents"); agent; agent = agent->next) {
        for (const cJSON *task = pf_first(agent, "tasks"); task; task = task->next) {
            int number = 0;
            for (const cJSON *run = pf_first(task, "runs"); run; run = run->next) {
                pf_cell_value(&table, pf_get(agent, "agent"));
                pf_table_text(&table, "%s", task->string);
                pf_table_number(&table, "%d", number++);
                pf_cell_value(&table, pf_get(run, "policy"));
                pf_table_number(&table, "%.15g", pf_number_of(run, "return"));
                pf_table_number(&table, "%.15g", pf_number_of(run, "score"));
            }
        }
    }
    return table;
}
