// Each run of a task is a row of `odds`, whose returns are kept one by one.
#include <stdio.h>
#include <stdlib.h>

#include "ai/batch/odds.h"
#include "ai/solve/running.h"
#include "ai/study/kind.h"
#include "ai/suite/suite.h"

static pf_status find_agent(pf_evaluation *self, const char *name, pf_suite_agent **agent,
                            pf_error *error) {
    for (size_t i = 0; i < self->agent_count; i++)
        if (strcmp((*agent = self->agents[i])->name, name) == 0)
            return PF_OK;
    if (!*name || strlen(name) >= sizeof(*agent)->name)
        return PF_FAIL(error, PF_INVALID, "policy",
                       "an agent's name has 1 to %zu bytes; give one as NAME=SPEC",
                       sizeof(*agent)->name - 1);
    if (self->agent_count == PF_MAX_AGENTS)
        return PF_FAIL(error, PF_INVALID, "policy", "a suite compares at most %d agents",
                       PF_MAX_AGENTS);
    if (!(*agent = pf_arena_alloc(&self->arena, sizeof **agent)))
        return PF_FAIL_MEMORY(error);
    memset(*agent, 0, sizeof **agent);
    snprintf((*agent)->name, sizeof(*agent)->name, "%s", name);
    self->agents[self->agent_count++] = *agent;
    return PF_OK;
}

pf_status pf_evaluation_add(pf_evaluation *self, const char *name, size_t task, const char *policy,
                            pf_suite_run **run, pf_error *error) {
    pf_suite_agent *agent = NULL;
    PF_TRY(find_agent(self, name, &agent, error));
    if (agent->run_counts[task] == PF_MAX_RUNS)
        return PF_FAIL(error, PF_INVALID, "policy", "an agent has at most %d runs", PF_MAX_RUNS);
    char *copy = pf_arena_alloc(&self->arena, strlen(policy) + 1);
    int64_t *returns =
        pf_arena_alloc(&self->arena, pf_evaluation_episodes(self, task) * sizeof *returns);
    if (!copy || !returns)
        return PF_FAIL_MEMORY(error);
    *run = &agent->runs[task][agent->run_counts[task]++];
    **run = (pf_suite_run){memcpy(copy, policy, strlen(policy) + 1), .returns = returns};
    return PF_OK;
}

// The outside agent, held to a task's view.
typedef struct {
    pf_agent agent;
    pf_agent *outsider;
    const pf_suite_task *task;
} examinee;

static pf_observation observation(void *context, const char *name) {
    (void)name;
    return ((examinee *)context)->task->observation;
}

static pf_status ask(void *context, const pf_question *question, uint16_t *actions,
                     pf_error *error) {
    const examinee *self = context;
    pf_question named = *question;
    named.task = self->task->protocol->name;
    return self->outsider->ask(self->outsider->context, &named, actions, error);
}

static pf_status read_study(const pf_task_protocol *task, const char *policy, pf_study *study,
                            pf_error *error) {
    pf_buffer text = {0};
    pf_json json = {.out = &text};
    pf_json_object(&json, NULL);
    pf_json_string(&json, "kind", "odds");
    pf_task_write_request(task, &json);
    pf_json_array(&json, "policies");
    pf_json_string(&json, NULL, policy);
    if (task->opponent)
        pf_json_string(&json, NULL, task->opponent);
    pf_json_array_end(&json);
    pf_json_object_end(&json);
    pf_arena arena = {0};
    const cJSON *request = NULL;
    pf_status status = text.failed ? PF_FAIL_MEMORY(error)
                                   : pf_parse(text.data, text.size, &arena, &request, error);
    if (status == PF_OK)
        status = pf_study_read(request, study, error);
    pf_arena_free(&arena);
    pf_buffer_free(&text);
    return status;
}

static pf_status keep_returns(void *context, uint64_t first, size_t count,
                              const pf_outcome *outcomes, pf_error *error) {
    (void)error;
    for (size_t i = 0; i < count; i++)
        ((pf_suite_run *)context)->returns[first + i] = outcomes[i].returns[0];
    return PF_OK;
}

typedef struct {
    pf_study study;
    pf_sweep_row row;
    pf_match match;
    pf_tally tally;
    examinee examinee;
} workspace;

// Without a runner, it only checks that the run can be played.
static pf_status play_run(workspace *desk, const pf_suite_task *task, uint32_t episodes,
                          pf_suite_run *run, const pf_runner *runner, pf_error *error) {
    desk->examinee.task = task;
    PF_TRY(read_study(task->protocol, run->policy, &desk->study, error));
    PF_TRY(pf_study_row(&desk->study, 0, &desk->row, error));
    pf_setup seated = pf_sweep_row_seated(&desk->row);
    if (!runner && pf_setup_is_slow(&seated))
        return PF_OK;
    PF_TRY(pf_solve_tables(&seated, runner, error));
    PF_TRY(pf_match_prepare(&desk->match, &desk->row.setup, desk->row.players, desk->row.conditions,
                            desk->examinee.outsider ? &desk->examinee.agent : NULL, error));
    desk->tally = (pf_tally){0};
    pf_status status = runner ? pf_odds_play(&desk->tally, &desk->match, PF_SUITE_TEST_SEED,
                                             (pf_batch){.count = episodes, .done_after = 1}, runner,
                                             &(pf_listener){keep_returns, run}, error)
                              : PF_OK;
    pf_setup_release(&desk->match.setup);
    if (status == PF_OK && runner) {
        run->episodes = episodes;
        run->mean = (double)desk->tally.metrics[PF_METRIC_RETURN].value / episodes;
    }
    return status;
}

static pf_status play_agent(const pf_evaluation *self, pf_suite_agent *agent, workspace *desk,
                            const pf_runner *runner, pf_error *error) {
    size_t runs = agent->run_counts[__builtin_ctz(self->tasks)], done = 0;
    for (unsigned left = self->tasks; left; left &= left - 1) {
        size_t task = (size_t)__builtin_ctz(left);
        const char *name = self->suite->tasks[task].protocol->name;
        if (!agent->run_counts[task] || agent->run_counts[task] != runs)
            return PF_FAIL(
                error, PF_INVALID, "policy",
                "%s has %zu runs of %s; an agent needs as many on every task, and at least one",
                agent->name, agent->run_counts[task], name);
        for (pf_suite_run *run = agent->runs[task]; run < agent->runs[task] + runs; run++) {
            pf_solve_stage stage;
            const pf_runner *part = pf_solve_stage_start(
                &stage, runner, done++, runs * (size_t)__builtin_popcount(self->tasks));
            if (!run->episodes &&
                play_run(desk, &self->suite->tasks[task], pf_evaluation_episodes(self, task), run,
                         runner ? part : NULL, error) != PF_OK)
                return PF_FAIL(error, error->status, "policy", "%s on %s: %s", agent->name, name,
                               error->message);
        }
    }
    return PF_OK;
}

pf_status pf_evaluation_play(pf_evaluation *self, pf_agent *outsider, const pf_runner *runner,
                             pf_error *error) {
    workspace *desk = calloc(1, sizeof *desk);
    if (!desk)
        return PF_FAIL_MEMORY(error);
    desk->examinee = (examinee){{observation, ask, &desk->examinee}, outsider};
    pf_status status = PF_OK;
    for (size_t i = 0; status == PF_OK && i < self->agent_count; i++)
        status = play_agent(self, self->agents[i], desk, NULL, error);
    for (size_t i = 0; status == PF_OK && i < self->agent_count; i++) {
        pf_solve_stage stage;
        status = play_agent(self, self->agents[i], desk,
                            pf_solve_stage_start(&stage, runner, i, self->agent_count), error);
    }
    free(desk);
    return status;
}
