#include "ai/suite/tasks.h"

#include "sim/core/text.h"

// clang-format off
static const pf_task_protocol
    duel_p90 = {"duel-p90", "transfer", "{\"edition\":\"p90\",\"hints\":false}", "p90",
        1, 0, 2000, 1000, {"random", -0.984}, {"planner", 1}},
    duel_planner = {"duel-planner", "transfer", "{\"player_droid\":516,\"hints\":false}", "planner",
        1, 0, 2000, 1000, {"random", -0.971}, {"mixed", 0.99}},
    ladder = {"ladder", "ladder", "{\"hints\":false}", NULL,
        1, 0, 20000, 1000, {"random", 13.6075}, {"optimal:duel=planner", 3764.3425}},
    pong = {"pong", "pong", "{}", "vic:level=8",
        1, 0.25, 10000, 200, {"random", -13.416}, {"track", -1.898}},
    breakout = {"breakout", "breakout", "{}", NULL,
        2, 0.25, 20000, 200, {"idle", 27.1445}, {"track", 424.602}},
    defender = {"defender", "defender", "{}", NULL,
        4, 0.25, 20000, 200, {"tap", 367.7375}, {"pilot", 61281.825}},
    uridium = {"uridium", "uridium", "{}", NULL,
        2, 0.25, 20000, 200, {"tap", 4011.26}, {"pilot", 23976.395}},
    double_dare = {"double-dare", "double-dare", "{\"target\":40,\"weight_bar\":3}", "optimal",
        1, 0, 2000, 20000, {"random", -0.2147}, {"optimal", -0.012}},
    take_it = {"take-it", "take-it", "{}", "optimal",
        1, 0, 4000, 20000, {"idle", -0.6887}, {"optimal", 0.0034}};

// A language model takes seconds for a move, so its episodes are short and few.
static const pf_task_protocol
    text_duel = {"duel-p90", "transfer", "{\"edition\":\"p90\",\"hints\":false}", "p90",
        1, 0, 400, 30, {"random", -0.984}, {"planner", 1}},
    text_pong = {"pong", "pong", "{\"points\":3}", "vic:level=5",
        1, 0, 400, 30, {"random", -1.6365}, {"vic:level=9", 2.994}},
    text_breakout = {"breakout", "breakout", "{}", NULL,
        2, 0.25, 800, 30, {"idle", 27.1445}, {"track", 183.176}},
    text_defender = {"defender", "defender", "{}", NULL,
        8, 0.25, 2400, 30, {"random", 133.975}, {"pilot", 3134.675}},
    text_take_it = {"take-it", "take-it", "{\"pot\":20,\"target\":40}", "optimal",
        1, 0, 400, 200, {"idle", -0.375}, {"optimal", -0.038}};
// clang-format on

static const pf_suite_task vector_1[] = {
    {&duel_p90, PF_OBSERVE_VECTOR}, {&duel_planner, PF_OBSERVE_VECTOR},
    {&ladder, PF_OBSERVE_VECTOR},   {&pong, PF_OBSERVE_VECTOR},
    {&breakout, PF_OBSERVE_VECTOR}, {&defender, PF_OBSERVE_VECTOR},
    {&uridium, PF_OBSERVE_VECTOR},  {&double_dare, PF_OBSERVE_VECTOR},
    {&take_it, PF_OBSERVE_VECTOR},
};

// In gray, the elements on the duel's wires look alike.
static const pf_suite_task pixels_1[] = {
    {&duel_p90, PF_OBSERVE_RGB},  {&pong, PF_OBSERVE_GRAY},    {&breakout, PF_OBSERVE_GRAY},
    {&defender, PF_OBSERVE_GRAY}, {&uridium, PF_OBSERVE_GRAY},
};

static const pf_suite_task text_1[] = {
    {&text_duel, PF_OBSERVE_TEXT},     {&text_pong, PF_OBSERVE_TEXT},
    {&text_breakout, PF_OBSERVE_TEXT}, {&text_defender, PF_OBSERVE_TEXT},
    {&text_take_it, PF_OBSERVE_TEXT},
};

static const pf_suite suites[] = {
    {"vector-1", "For agents that see a vector of numbers.", PF_COUNT(vector_1), vector_1},
    {"pixels-1", "For agents that see the screen.", PF_COUNT(pixels_1), pixels_1},
    {"text-1", "Short episodes, for language models.", PF_COUNT(text_1), text_1},
};

const pf_suite *pf_suite_at(size_t index) {
    return index < PF_COUNT(suites) ? &suites[index] : NULL;
}

pf_status pf_suite_find(const char *name, const pf_suite **suite, pf_error *error) {
    pf_guess guess = {.given = name};
    for (size_t i = 0; (*suite = pf_suite_at(i)); i++) {
        if (strcmp((*suite)->name, name) == 0)
            return PF_OK;
        pf_guess_offer(&guess, (*suite)->name);
    }
    return pf_guess_fail(&guess, "suite", "suite", error);
}

pf_status pf_suite_find_task(const pf_suite *suite, const char *name, size_t *index,
                             pf_error *error) {
    pf_guess guess = {.given = name};
    for (*index = 0; *index < suite->task_count; ++*index) {
        if (strcmp(suite->tasks[*index].protocol->name, name) == 0)
            return PF_OK;
        pf_guess_offer(&guess, suite->tasks[*index].protocol->name);
    }
    return pf_guess_fail(&guess, "task", "task", error);
}

void pf_task_write_request(const pf_task_protocol *task, pf_json *json) {
    pf_json_string(json, "game", task->game);
    pf_json_int(json, "rules", 1);
    pf_json_raw(json, "options", task->options, strlen(task->options));
    pf_json_int(json, "repeat", task->repeat);
    pf_json_double(json, "sticky", task->sticky);
    pf_json_int(json, "max_steps", task->max_steps);
}

static void write_anchor(pf_anchor anchor, pf_json *json, const char *key) {
    pf_json_object(json, key);
    pf_json_string(json, "policy", anchor.policy);
    pf_json_double(json, "return", anchor.mean);
    pf_json_object_end(json);
}

void pf_task_write(const pf_suite_task *task, pf_json *json) {
    const pf_task_protocol *protocol = task->protocol;
    pf_json_string(json, "task", protocol->name);
    pf_task_write_request(protocol, json);
    pf_json_string(json, "opponent", protocol->opponent);
    pf_json_string(json, "observe", pf_observe_name(task->observation));
    pf_json_int(json, "episodes", protocol->episodes);
    pf_json_seed(json, "test_seed", PF_SUITE_TEST_SEED);
    pf_json_seed(json, "training_seeds_below", PF_SUITE_TRAINING_SEEDS);
    write_anchor(protocol->trivial, json, "trivial");
    write_anchor(protocol->built_in, json, "built_in");
}
