// A suite's result as JSON. It has every return, so that it can be compared with later agents.
#include "ai/suite/aggregate.h"

#define MAX_RETURN (INT64_C(1) << 40) // so that no sum of them overflows

static void write_runs(const pf_suite_run *runs, size_t count, const pf_task_protocol *task,
                       pf_json *json) {
    double sum = 0;
    pf_json_array(json, "runs");
    for (const pf_suite_run *run = runs; run < runs + count; run++) {
        pf_json_object(json, NULL);
        pf_json_string(json, "policy", run->policy);
        pf_json_double(json, "return", run->mean);
        pf_json_double(json, "score", pf_task_score(task, run->mean));
        pf_json_array(json, "returns");
        for (size_t i = 0; i < run->episodes; i++)
            pf_json_int(json, NULL, run->returns[i]);
        pf_json_array_end(json);
        pf_json_object_end(json);
        sum += run->mean;
    }
    pf_json_array_end(json);
    pf_json_double(json, "return", sum / (double)count);
}

static void write_agent(const pf_evaluation *self, const pf_suite_agent *agent, pf_json *json) {
    static const char *const names[PF_AGGREGATES] = {"iqm", "mean", "median", "optimality_gap"};
    size_t runs = agent->run_counts[__builtin_ctz(self->tasks)];
    pf_summary summary = {0};
    json->out->failed |= !pf_summarise(self, agent, &summary);
    pf_json_object(json, NULL);
    pf_json_string(json, "agent", agent->name);
    pf_json_int(json, "runs", (int64_t)runs);
    pf_json_string(json, "resampled", runs == 1 ? "episodes" : "runs");
    for (size_t i = 0; i < PF_AGGREGATES; i++)
        pf_estimate_write_as(summary.aggregates[i], json, names[i]);
    pf_json_object(json, "tasks");
    for (unsigned left = self->tasks; left; left &= left - 1) {
        int task = __builtin_ctz(left);
        pf_json_object(json, self->suite->tasks[task].protocol->name);
        pf_estimate_write_as(summary.tasks[task], json, "score");
        write_runs(agent->runs[task], runs, self->suite->tasks[task].protocol, json);
        pf_json_object_end(json);
    }
    pf_json_object_end(json);
    pf_json_object_end(json);
}

void pf_evaluation_write(const pf_evaluation *self, pf_json *json) {
    pf_json_string(json, "kind", "suite");
    pf_json_string(json, "suite", self->suite->name);
    pf_json_bool(json, "standard",
                 !self->episodes && self->tasks == (1U << self->suite->task_count) - 1);
    pf_json_array(json, "tasks");
    for (unsigned left = self->tasks; left; left &= left - 1) {
        pf_suite_task task = self->suite->tasks[__builtin_ctz(left)];
        pf_task_protocol played = *task.protocol;
        played.episodes = pf_evaluation_episodes(self, (size_t)__builtin_ctz(left));
        pf_json_object(json, NULL);
        pf_task_write(&(pf_suite_task){&played, task.observation}, json);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
    pf_json_array(json, "agents");
    for (size_t i = 0; i < self->agent_count; i++)
        write_agent(self, self->agents[i], json);
    pf_json_array_end(json);
    pf_json_array(json, "pairs");
    for (size_t a = 0; a < self->agent_count; a++) {
        for (size_t b = a + 1; b < self->agent_count; b++) {
            pf_json_object(json, NULL);
            pf_json_string(json, "agent", self->agents[a]->name);
            pf_json_string(json, "against", self->agents[b]->name);
            pf_estimate_write_as(pf_improvement(self, self->agents[a], self->agents[b]), json,
                                 "improvement");
            pf_json_object_end(json);
        }
    }
    pf_json_array_end(json);
}

// A member of what may be no object at all.
static const cJSON *member(const cJSON *value, const char *name) {
    return cJSON_IsObject(value) ? pf_get(value, name) : NULL;
}

static pf_status read_run(pf_evaluation *self, const char *agent, size_t task, const cJSON *given,
                          pf_error *error) {
    const cJSON *returns = member(given, "returns"), *item = NULL;
    const char *policy = cJSON_GetStringValue(member(given, "policy"));
    uint32_t wanted = pf_evaluation_episodes(self, task);
    if (!policy || !cJSON_IsArray(returns) || (uint32_t)cJSON_GetArraySize(returns) < wanted)
        return PF_FAIL(error, PF_INVALID, NULL, "%s has not played %u episodes of %s", agent,
                       wanted, self->suite->tasks[task].protocol->name);
    pf_suite_run *run = NULL;
    PF_TRY(pf_evaluation_add(self, agent, task, policy, &run, error));
    int64_t sum = 0;
    for (item = returns->child; run->episodes < wanted; item = item->next) {
        PF_TRY(pf_read_int(item, "returns", -MAX_RETURN, MAX_RETURN, &run->returns[run->episodes],
                           error));
        sum += run->returns[run->episodes++];
    }
    run->mean = (double)sum / wanted;
    return PF_OK;
}

pf_status pf_evaluation_read(pf_evaluation *self, const cJSON *result, pf_error *error) {
    const char *suite = cJSON_GetStringValue(member(result, "suite"));
    const cJSON *agents = member(result, "agents"), *agent = NULL, *run = NULL;
    if (!suite || !cJSON_IsArray(agents) || !agents->child)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "this is not what `playfield suite --json` prints of an agent");
    if (strcmp(suite, self->suite->name) != 0)
        return PF_FAIL(error, PF_INVALID, NULL, "this is a result of %.64s, not of %s", suite,
                       self->suite->name);
    cJSON_ArrayForEach (agent, agents) {
        const char *name = cJSON_GetStringValue(member(agent, "agent"));
        if (!name)
            return PF_FAIL(error, PF_INVALID, NULL, "an agent has no name");
        for (unsigned left = self->tasks; left; left &= left - 1) {
            size_t task = (size_t)__builtin_ctz(left);
            const cJSON *runs = member(
                member(member(agent, "tasks"), self->suite->tasks[task].protocol->name), "runs");
            cJSON_ArrayForEach (run, runs)
                PF_TRY(read_run(self, name, task, run, error));
        }
    }
    return PF_OK;
}
